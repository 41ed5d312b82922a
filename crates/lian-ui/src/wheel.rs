//! Turns a mouse wheel or a touchpad into whole steps.

use bevy::input::mouse::{MouseScrollUnit, MouseWheel};

const PIXELS_A_STEP: f32 = 40.0;

/// The part of a step that has been scrolled so far.
#[derive(Default)]
pub struct Wheel(f32);

impl Wheel {
    /// The steps that these turns complete, downwards.
    pub fn steps<'a>(&mut self, turns: impl Iterator<Item = &'a MouseWheel>) -> isize {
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
