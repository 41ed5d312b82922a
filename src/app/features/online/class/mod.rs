//! The class board. The pupils see whichever Gomoku board the teacher has open, on any screen.

mod board;
mod panel;
mod teacher;

use bevy::prelude::*;
pub(super) use board::show;
pub(super) use panel::{parts, pupil_buttons};
pub(super) use teacher::play_answer;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((board::plugin, teacher::plugin));
}
