//! The settings for a new game against the computer.

use bevy::prelude::*;
use lian_gomoku::Player;
use serde::{Deserialize, Serialize};

use crate::app::platform::settings::Section;

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct NewGameSettings {
    pub(super) opener: Opener,
    /// Whether the game is rated, and played with no help.
    pub(super) serious: bool,
}

impl Section for NewGameSettings {}

/// Who moves first in a game against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Opener {
    #[default]
    Player,
    Computer,
    InTurn,
}

impl Opener {
    /// The computer's seat in the next game, given its seat in the previous game.
    pub(super) fn seat(self, before: Option<Player>) -> Player {
        match (self, before) {
            (Self::Computer, _) | (Self::InTurn, Some(Player::Second)) => Player::First,
            _ => Player::Second,
        }
    }
}
