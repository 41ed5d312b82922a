//! The computer as a player: who it is, and how it thinks without holding up the window.

mod opponent;
mod seat;
mod thinker;

use bevy::prelude::*;
pub(crate) use opponent::Opponent;
pub(crate) use seat::ComputerPlayer;
pub(crate) use thinker::Thinker;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(seat::plugin);
}
