//! The computer as a player: who it is, and what the panel says of it.

pub(crate) mod messages;
mod opponent;
pub(crate) mod portrait;
mod seat;

use bevy::prelude::*;
pub(crate) use opponent::Opponent;
pub(crate) use seat::{SeatedOpponent, failure_words};

pub(super) fn plugin(app: &mut App) {
    messages::plugin(app);
    app.add_plugins((seat::plugin, portrait::plugin));
}
