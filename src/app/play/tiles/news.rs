//! Shows a toast for the tile board's events that the board itself does not explain.

use bevy::prelude::*;
use lian_tiles::{Effect, Item, Outlook, Refusal, Shift, Status};

use crate::{
    app::shell::boards::WithBoard,
    app::shell::{boards::ScreenBoard, toast::Toasts},
    board::BoardSystems,
    tiles::{TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        show_event_toasts
            .after(BoardSystems::Referee)
            .in_set(WithBoard::Tiles)
            .before(BoardSystems::Mirror),
    );
}

fn show_event_toasts(
    board: Single<(Entity, &TileBoard), With<ScreenBoard>>,
    mut reports: MessageReader<TileReport>,
    mut toasts: Toasts,
) {
    let is_on = board.1.game().status() == Status::Playing;
    let (board, shift) = (board.0, board.1.game().shift());
    let (mut has_shown_toast, mut has_shuffled) = (false, false);
    for report in reports.read().filter(|report| report.board == board) {
        has_shuffled |= report.event == TileEvent::Shuffled;
        let news = match &report.event {
            TileEvent::Matched(_, matched) if matched.lost_life => "lost-life",
            TileEvent::Matched(_, matched) if matched.spent_shuffle => "spent-shuffle",
            TileEvent::Missed(_, Refusal::NoPath) => "no-path",
            TileEvent::Hinted(_, Outlook::Hopeless) => "hint-hopeless",
            TileEvent::Hinted(_, Outlook::Unknown) => "hint-unknown",
            TileEvent::Refused(Refusal::NoHints) => "no-hints",
            TileEvent::Refused(Refusal::NoShuffles) => "no-shuffles",
            TileEvent::Refused(Refusal::Unclearable) => "no-useful-shuffle",
            TileEvent::Refused(Refusal::NoClocks) => "no-clocks",
            TileEvent::Refused(Refusal::NoHammers) => "no-hammers",
            TileEvent::Blocked(_, Refusal::Frozen) => "tile-frozen",
            TileEvent::Blocked(_, Refusal::Locked) => "tile-locked",
            TileEvent::HammerRaised(true) => "hammer-raised",
            TileEvent::Hammered(_, strike) if strike.is_reshuffled => "hammer-reshuffled",
            TileEvent::Hammered(_, strike) if strike.outlook == Outlook::Hopeless => {
                "hint-hopeless"
            }
            // Where tiles do not slide, removing an obstacle cannot make the board unsolvable.
            TileEvent::Hammered(_, strike)
                if strike.outlook == Outlook::Unknown
                    && (strike.pair.is_some() || shift != Shift::None) =>
            {
                "hammer-unknown"
            }
            TileEvent::Affected(_) if has_shuffled => "shuffle-freed",
            TileEvent::Affected(Effect::Exploded(_)) => "fuse-went-off",
            // Bad news in the same move matters more.
            TileEvent::Affected(Effect::Earned(item)) if !has_shown_toast && is_on => match item {
                Item::Hint => "earned-hint",
                Item::Shuffle => "earned-shuffle",
                Item::Clock => "earned-clock",
                _ => "earned-hammer",
            },
            TileEvent::HammerRaised(false) => {
                toasts.dismiss();
                continue;
            }
            _ => continue,
        };
        toasts.show(news);
        has_shown_toast = true;
    }
}
