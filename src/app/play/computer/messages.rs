//! The messages with which any feature asks for a game of Gomoku or another opponent.

use bevy::prelude::*;
use lian_gomoku::Game;

use super::{OpponentKind, opponent::Opponent};
use crate::app::play::messages::SavedGame;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<StartGame>()
        .add_message::<ReplaceOpponent>();
}

/// Starts a local game of Gomoku, for two people or against the computer.
#[derive(Message, Clone)]
pub(crate) struct StartGame {
    pub(crate) game: Game,
    pub(crate) opponent: Option<Opponent>,
    pub(crate) saved: SavedGame,
}

/// Replaces the computer opponent in the current game.
#[derive(Message, Clone)]
pub(crate) struct ReplaceOpponent(pub(crate) OpponentKind);
