//! Accepts or refuses requests.

use bevy::prelude::*;
use lian_gomoku::Player;

use super::{GomokuAction, GomokuBoard, GomokuEvent, GomokuReport, GomokuRequest};
use crate::board::{
    IgnoreReason,
    reports::{Announce, Judge, has_requests, trigger_reports},
};

pub(super) fn plugin(app: &mut App) {
    let judge = judge_requests.run_if(has_requests::<GomokuBoard, GomokuRequest>);
    let announce = trigger_reports::<GomokuReport>;
    app.add_systems(Update, (judge.in_set(Judge), announce.in_set(Announce)));
}

/// A server decides this board's game. An action that looks legal is left for the app to send there, and the verdict
/// comes back as a `Load`.
#[derive(Component)]
pub(crate) struct RemoteReferee;

fn judge_requests(
    mut requests: MessageReader<GomokuRequest>,
    mut boards: Query<(&mut GomokuBoard, Has<RemoteReferee>)>,
    mut reports: MessageWriter<GomokuReport>,
) {
    for request in requests.read() {
        let (seat, report) = (request.seat, |event| {
            GomokuReport::new(request.board, event)
        });
        let Ok((mut board, is_remote)) = boards.get_mut(request.board) else {
            reports.write(report(GomokuEvent::Ignored(IgnoreReason::NoBoard)));
            continue;
        };
        if let GomokuAction::Act(action) = request.action
            && is_remote
            && board.game.check(seat, action).is_ok()
        {
            continue;
        }
        let last_before = board.game.actions().next_back();
        let event = board.answer(seat, &request.action);
        let has_advanced = matches!(event, GomokuEvent::Acted(..) | GomokuEvent::Redone);
        let action = match event {
            GomokuEvent::Undone => last_before,
            GomokuEvent::Redone => board.game.actions().next_back(),
            _ => None,
        };
        reports.write(GomokuReport {
            action,
            ..report(event)
        });
        let ending = board.game.outcome().filter(|_| has_advanced);
        reports.write_batch(ending.map(GomokuEvent::Ended).map(report));
    }
}

impl GomokuBoard {
    fn answer(&mut self, seat: Player, action: &GomokuAction) -> GomokuEvent {
        use GomokuEvent::*;
        match action {
            GomokuAction::Load(game) => {
                self.game.clone_from(game);
                Loaded
            }
            GomokuAction::Resume if self.paused => {
                self.paused = false;
                Resumed
            }
            GomokuAction::Resume => Ignored(IgnoreReason::NotPaused),
            _ if self.paused => Ignored(IgnoreReason::Paused),
            GomokuAction::Pause => {
                self.paused = true;
                Paused
            }
            &GomokuAction::Act(action) => match self.game.act(seat, action) {
                Ok(()) => Acted(seat, action),
                Err(refusal) => Refused(seat, refusal),
            },
            GomokuAction::Undo if self.game.undo() => Undone,
            GomokuAction::Undo => Ignored(IgnoreReason::NothingToUndo),
            GomokuAction::Redo if self.game.redo() => Redone,
            GomokuAction::Redo => Ignored(IgnoreReason::NothingToRedo),
        }
    }
}
