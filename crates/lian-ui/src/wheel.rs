//! Turns a mouse wheel or a touchpad into whole steps.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};

const PIXELS_PER_STEP: f32 = 40.0;

/// Counts whole scroll steps, and remembers the fraction of a step that is left over.
#[derive(Default)]
pub struct Wheel(f32);

impl Wheel {
    /// The number of steps that these wheel events complete. Positive is downwards.
    pub fn steps<'a>(&mut self, turns: impl Iterator<Item = &'a MouseWheel>) -> isize {
        self.0 -= turns
            .map(|turn| {
                if turn.unit == MouseScrollUnit::Line {
                    turn.y
                } else {
                    turn.y / PIXELS_PER_STEP
                }
            })
            .sum::<f32>();
        let steps = self.0.trunc();
        self.0 -= steps;
        steps as isize
    }
}
