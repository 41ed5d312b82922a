//! Lets the views fall one frame behind, when a frame has enough to do without them.

use bevy::prelude::*;

/// Whether the views are built in this frame or in the next. They never wait two frames in a row, and a
/// click or a key waits until they are up to date.
#[derive(Resource, Default)]
pub struct Postponement {
    is_asked: bool,
    pub(super) are_views_behind: bool,
}

impl Postponement {
    /// Asks for this frame's changes to be shown in the next frame. Call it before
    /// [`UiSystems::Show`](crate::UiSystems::Show).
    pub fn ask(&mut self) {
        self.is_asked = true;
    }

    /// Whether the views wait in this frame. The system that shows them calls it once a frame.
    pub fn decide(&mut self) -> bool {
        self.are_views_behind = std::mem::take(&mut self.is_asked) && !self.are_views_behind;
        self.are_views_behind
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn views_are_shown_in_every_second_frame_however_busy_the_frames_are() {
        let mut postponement = Postponement::default();
        let waits = [true, true, true, true, false].map(|is_busy| {
            if is_busy {
                postponement.ask();
            }
            postponement.decide()
        });
        assert_eq!(waits, [true, false, true, false, false]);
    }
}
