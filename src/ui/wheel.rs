//! Turns a mouse wheel, a touchpad or a drag into whole steps.

use bevy::{
    input::mouse::{MouseScrollUnit, MouseWheel},
    prelude::*,
};

use crate::callback::Callback;

const PIXELS_A_STEP: f32 = 40.0;
/// About a line of text, so that it follows the finger.
const DRAG_PIXELS_A_STEP: f32 = 20.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(scroll_by_drag);
}

#[derive(Component)]
pub(super) struct DragScroll(pub(super) Callback<isize>);

fn scroll_by_drag(drag: On<Pointer<Drag>>, boxes: Query<&DragScroll>, mut commands: Commands) {
    let steps = |pixels: f32| (pixels / DRAG_PIXELS_A_STEP) as isize;
    let new_steps = steps(drag.distance.y) - steps(drag.distance.y - drag.delta.y);
    if let (Ok(DragScroll(scroll)), true) = (boxes.get(drag.entity), new_steps != 0) {
        commands.queue(scroll.clone().call(new_steps));
    }
}

/// The part of a step that has been scrolled so far.
#[derive(Default)]
pub(crate) struct Wheel(f32);

impl Wheel {
    /// The steps that these turns complete, downwards.
    pub(crate) fn steps<'a>(&mut self, turns: impl Iterator<Item = &'a MouseWheel>) -> isize {
        self.0 -= turns
            .map(|turn| {
                if turn.unit == MouseScrollUnit::Line {
                    turn.y
                } else {
                    turn.y / PIXELS_A_STEP
                }
            })
            .sum::<f32>();
        let steps = self.0.trunc();
        self.0 -= steps;
        steps as isize
    }
}
