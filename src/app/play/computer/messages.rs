//! The messages with which any feature asks for a game of Gomoku or another opponent.

use bevy::prelude::*;
use lian_gomoku::Game;

use super::opponent::Opponent;
use crate::app::{platform::settings::OpponentKind, play::messages::SavedGame};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartGame>()
        .add_message::<ReplaceOpponent>();
}

/// Plays Gomoku at this computer.
#[derive(Message, Clone)]
pub(crate) struct StartGame {
    pub(crate) game: Game,
    pub(crate) opponent: Option<Opponent>,
    pub(crate) saved: SavedGame,
}

/// Lets another computer player go on with the game.
#[derive(Message, Clone)]
pub(crate) struct ReplaceOpponent(pub(crate) OpponentKind);
