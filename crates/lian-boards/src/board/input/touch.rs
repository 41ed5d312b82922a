//! Touch input: a tap chooses a cell, and a long press inspects the cell.

use std::time::Duration;

use bevy::{
    picking::pointer::{PointerAction, PointerId, PointerInput},
    prelude::*,
};
use lian_runtime::Wake;

use super::{
    BoardControl,
    cursor::{CellPressed, Cursors},
    listeners::Listeners,
    pointer::CellPicker,
};
use crate::board::zoom::Drag;

const HOLD: Duration = Duration::from_millis(450);

/// Marks a board that supports long presses, so a touch chooses a cell only once it is known to be
/// a tap. On other boards a touch chooses at once.
#[derive(Component, Default)]
pub(crate) struct Inspectable;

/// A touch that may still become a long press.
pub(super) struct Finger {
    id: PointerId,
    press: CellPressed,
    held_at: Duration,
}

pub(super) fn follow_fingers(
    mut inputs: MessageReader<PointerInput>,
    (listeners, picker): (Listeners, CellPicker),
    inspectable: Query<(), With<Inspectable>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut fingers: Local<Vec<Finger>>,
    mut cursors: Cursors,
) {
    let touchable = || listeners.iter().filter(|listener| listener.input.touch);
    fingers.retain(|finger| touchable().any(|listener| listener.board == finger.press.board));
    fingers.retain(|finger| {
        !cursors
            .zooms
            .get(finger.press.board)
            .is_ok_and(|zoom| zoom.drag == Drag::Moving)
    });
    for input in inputs.read().filter(|input| input.pointer_id.is_touch()) {
        let is_cancelled = matches!(input.action, PointerAction::Cancel);
        let is_lifted = is_cancelled || matches!(input.action, PointerAction::Release(_));
        for listener in touchable() {
            let board = listener.board;
            let cell = picker.cell_under(input, &listener).filter(|_| !is_lifted);
            cursors.point(&listener, cell);
            // A finger that lifts or slides off counts as a tap on the cell that it first touched.
            let may_drag = cursors
                .zooms
                .get(board)
                .is_ok_and(|zoom| zoom.drag == Drag::Possible);
            let has_left = |finger: &mut Finger| {
                (finger.id, finger.press.board) == (input.pointer_id, board)
                    && (is_lifted || !may_drag && cell != Some(finger.press.coordinates))
            };
            for finger in fingers.extract_if(.., has_left).filter(|_| !is_cancelled) {
                cursors.press(finger.press, BoardControl::Choose);
            }
            let (Some(cell), PointerAction::Press(_)) = (cell, input.action) else {
                continue;
            };
            let press = listener.press(cell);
            if inspectable.contains(board) {
                fingers.push(Finger {
                    id: input.pointer_id,
                    press,
                    held_at: time.elapsed() + HOLD,
                });
            } else {
                cursors.press(press, BoardControl::Choose);
            }
        }
    }
    for finger in fingers.extract_if(.., |finger| finger.held_at <= time.elapsed()) {
        cursors.press(finger.press, BoardControl::Inspect);
    }
    if !fingers.is_empty() {
        wake.now();
    }
}
