//! Puts into words what a tile board reports and does not show.

use bevy::prelude::*;
use lian_tiles::{Outlook, Refusal};

use crate::{
    app::shell::toast::Toasts,
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        tell_news
            .after(BoardSystems::Referee)
            .before(BoardSystems::Mirror),
    );
}

fn tell_news(
    board: Single<Entity, With<TileBoard>>,
    mut reports: MessageReader<TileReport>,
    mut toasts: Toasts,
) {
    for report in reports.read().filter(|report| report.board == *board) {
        toasts.show(match &report.event {
            TileEvent::Matched(_, matched) if matched.lost_life => "lost-life",
            TileEvent::Missed(_, Refusal::NoPath) => "no-path",
            TileEvent::Hinted(_, Outlook::Hopeless) => "hint-hopeless",
            TileEvent::Hinted(_, Outlook::Unknown) => "hint-unknown",
            TileEvent::Refused(Refusal::NoHints) => "no-hints",
            TileEvent::Refused(Refusal::NoShuffles) => "no-shuffles",
            TileEvent::Refused(Refusal::Unclearable) => "no-useful-shuffle",
            _ => continue,
        });
    }
}
