//! Lets the views fall a frame or two behind, when a frame has enough to do without them.

use bevy::prelude::*;

const MOST_FRAMES: u8 = 2;

/// Whether the views are built in this frame or in a later one. They wait for at most two frames. A click
/// or a key is held back until they are up to date, and they do not wait any longer then.
#[derive(Resource, Default)]
pub struct Postponement {
    is_asked: bool,
    frames_behind: u8,
    is_input_held: bool,
}

impl Postponement {
    /// Asks for this frame's changes to be shown in the next frame. Call it before
    /// [`UiSystems::Show`](crate::UiSystems::Show).
    pub fn ask(&mut self) {
        self.is_asked = true;
    }

    /// Whether the views wait in this frame. The system that shows them calls it once a frame.
    pub fn decide(&mut self) -> bool {
        let is_urgent =
            std::mem::take(&mut self.is_input_held) || self.frames_behind == MOST_FRAMES;
        let waits = std::mem::take(&mut self.is_asked) && !is_urgent;
        self.frames_behind = if waits { self.frames_behind + 1 } else { 0 };
        waits
    }

    /// Whether a click or a key has to wait for the next frame.
    pub(super) fn holds_input(&mut self) -> bool {
        self.is_input_held = self.frames_behind > 0;
        self.is_input_held
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn views_wait_for_two_busy_frames_or_until_there_is_input() {
        let mut postponement = Postponement::default();
        let waits = "bbbbi.b".chars().map(|frame| {
            assert!(frame != 'i' || postponement.holds_input());
            if frame != '.' {
                postponement.ask();
            }
            postponement.decide()
        });
        assert_eq!(
            Vec::from_iter(waits),
            [true, true, false, true, false, false, true]
        );
    }
}
