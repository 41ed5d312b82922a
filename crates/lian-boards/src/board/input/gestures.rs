//! Zooms and pans a board by wheel, drag and pinch.

use bevy::{
    input::mouse::MouseScrollUnit,
    picking::pointer::{PointerAction, PointerId, PointerInput},
    prelude::*,
};

use super::{
    listeners::{Listener, Listeners},
    pointer::CellPicker,
};
use crate::board::{
    BoardGeometry, BoardZoom,
    zoom::{Drag, STEP},
};

/// How far a finger must move, in cells, before the touch stops being a tap.
const DRAG_THRESHOLD: f32 = 0.3;

/// A finger or a mouse button that is held down on a board. Positions are in the board's local
/// space.
pub(super) struct Grip {
    pointer: PointerId,
    board: Entity,
    start: Vec2,
    now: Vec2,
}

pub(super) fn zoom_and_pan(
    mut inputs: MessageReader<PointerInput>,
    (listeners, picker): (Listeners, CellPicker),
    mut zooms: Query<&mut BoardZoom>,
    mut grips: Local<Vec<Grip>>,
) {
    for input in inputs.read() {
        let (pointer, is_touch) = (input.pointer_id, input.pointer_id.is_touch());
        if matches!(
            input.action,
            PointerAction::Release(_) | PointerAction::Cancel
        ) {
            grips.retain(|grip| grip.pointer != pointer);
        }
        let hears = |it: &Listener| {
            if is_touch {
                it.input.touch
            } else {
                it.input.mouse
            }
        };
        for listener in listeners.iter().filter(hears) {
            let board = listener.board;
            let Ok(mut zoom) = zooms.get_mut(board) else {
                continue;
            };
            let Some(&(place, geometry)) = picker.places_under(input, &listener).first() else {
                continue;
            };
            let is_on_board = geometry.view.shows(geometry.coordinates_at(place));
            match input.action {
                PointerAction::Scroll { unit, x, y, .. } if is_on_board => match unit {
                    MouseScrollUnit::Line => {
                        zoom.zoom(y, geometry.coordinates_at(place));
                        zoom.pan(Vec2::NEG_X * x);
                    }
                    MouseScrollUnit::Pixel => zoom.pan(-Vec2::new(x, y) / geometry.cell_pixels),
                },
                PointerAction::Press(button)
                    if is_on_board && (is_touch || listener.bindings.control(button).is_none()) =>
                {
                    let has_other_grip = grips.iter().any(|grip| grip.board == board);
                    zoom.drag = match zoom.drag {
                        Drag::Moving if has_other_grip => Drag::Moving,
                        _ if has_other_grip || geometry.view.cells != geometry.cells => {
                            Drag::Possible
                        }
                        _ => Drag::None,
                    };
                    grips.push(Grip {
                        pointer,
                        board,
                        start: place,
                        now: place,
                    });
                }
                PointerAction::Move { .. } => {
                    let own = grips.iter_mut().filter(|grip| grip.board == board);
                    let (mut moved, others): (Vec<_>, Vec<_>) =
                        own.partition(|grip| grip.pointer == pointer);
                    if let Some(grip) = moved.pop() {
                        drag(
                            grip,
                            place,
                            others.first().map(|other| other.now),
                            geometry,
                            &mut zoom,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}

/// Pans the board, or pinches to zoom if an `other` finger is down.
fn drag(
    grip: &mut Grip,
    to: Vec2,
    other: Option<Vec2>,
    geometry: &BoardGeometry,
    zoom: &mut BoardZoom,
) {
    if zoom.drag == Drag::Possible
        && to.distance(grip.start) > DRAG_THRESHOLD * geometry.cell_size().x
    {
        zoom.drag = Drag::Moving;
    }
    if zoom.drag != Drag::Moving {
        return;
    }
    let from = std::mem::replace(&mut grip.now, to);
    let way = geometry.coordinates_at(from) - geometry.coordinates_at(to);
    match other {
        Some(other) => {
            let spread = to.distance(other).max(1.0) / from.distance(other).max(1.0);
            zoom.zoom(
                spread.log(STEP),
                geometry.coordinates_at(to.midpoint(other)),
            );
            zoom.pan(way / 2.0);
        }
        None => zoom.pan(way),
    }
}

/// Zooms around the cursor, because a touchpad's pinch has no position.
#[cfg(feature = "gestures")]
pub(super) fn pinch_touchpad(
    mut pinches: MessageReader<bevy::input::gestures::PinchGesture>,
    mut boards: Query<(&mut BoardZoom, &super::BoardCursor)>,
) {
    for pinch in pinches.read() {
        for (mut zoom, cursor) in &mut boards {
            if let super::BoardCursor::Pointer(cell) = *cursor {
                zoom.zoom(pinch.0.ln_1p() / STEP.ln(), cell.as_vec2());
            }
        }
    }
}
