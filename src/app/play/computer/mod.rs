//! The computer as a player: which opponent plays, and what the panel shows about that opponent.

pub(crate) mod messages;
mod opponent;
pub(crate) mod portrait;
mod seat;

use bevy::prelude::*;
pub(crate) use opponent::{Opponent, OpponentKind};
pub(crate) use seat::{SeatedOpponent, failure_words};

pub(super) fn plugin(app: &mut App) {
    messages::plugin(app);
    app.add_plugins((seat::plugin, portrait::plugin));
}
