//! Tells the player why the board has refused an action.

use bevy::prelude::*;

use super::words;
use crate::{
    app::shell::boards::WithBoard,
    app::shell::{boards::ScreenBoard, toast::Toasts},
    board::BoardSystems,
    gomoku::{GomokuBoard, GomokuEvent, GomokuReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        explain_refusals
            .after(BoardSystems::Draw)
            .in_set(WithBoard::Gomoku),
    );
}

fn explain_refusals(
    board: Single<Entity, (With<GomokuBoard>, With<ScreenBoard>)>,
    mut reports: MessageReader<GomokuReport>,
    mut toasts: Toasts,
) {
    for report in reports.read().filter(|report| report.board == *board) {
        if let GomokuEvent::Refused(_, refusal) = report.event
            && let Some(why) = words::refusal(&toasts.locale, refusal)
        {
            toasts.show_text(why);
        }
    }
}
