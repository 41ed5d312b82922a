//! The computer as a player: who it is, how it thinks without holding up the window, and choosing it.

mod choose;
mod seat;
mod thinker;

use std::path::PathBuf;

use bevy::prelude::*;
pub(super) use choose::view as choose_view;
use lian_engine::Level;
use lian_gomoku::Player;
pub(super) use seat::{Seat, prompt};
use serde::{Deserialize, Serialize};
pub(super) use thinker::Thinker;

use super::settings::Settings;
use crate::ui::t;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((seat::plugin, choose::plugin));
}

/// What finds the computer's moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Mind {
    Level(Level),
    /// A Gomocup engine. Its path comes only from the player, and is stored only among the player's own files.
    Program(PathBuf),
}

impl Default for Mind {
    fn default() -> Self {
        Self::Level(Level::default())
    }
}

impl Mind {
    pub(super) fn name(&self, world: &World) -> String {
        match self {
            Self::Level(level) => t!(world, &format!("opponent-{level}")),
            Self::Program(path) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                stem.trim_start_matches("pbrain-").chars().take(lian_net::NAME_LENGTH).collect()
            }
        }
    }

    /// The level that stands in for a program, where the protocol cannot ask it.
    pub(super) fn level(&self) -> Level {
        if let Self::Level(level) = self { *level } else { Level::MAX }
    }
}

/// The computer in one of a game's two seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Opponent {
    pub(super) mind: Mind,
    pub(super) seat: Player,
    /// A game that began in the middle does not count towards the results.
    #[serde(default)]
    pub(super) is_practice: bool,
}

impl Opponent {
    /// The names of the first and the second player.
    pub(super) fn names(&self, world: &World) -> [String; 2] {
        let own = Some(world.resource::<Settings>().name.trim().to_owned()).filter(|name| !name.is_empty());
        let mut names = [self.mind.name(world), own.unwrap_or_else(|| t!(world, "the-player"))];
        names.rotate_left(self.seat as usize);
        names
    }
}

/// Who opens a game against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Opener {
    #[default]
    Player,
    Computer,
    InTurn,
}

impl Opener {
    /// The computer's seat, given the one that it had in the game before.
    pub(super) fn seat(self, before: Option<Player>) -> Player {
        match (self, before) {
            (Self::Computer, _) | (Self::InTurn, Some(Player::Second)) => Player::First,
            _ => Player::Second,
        }
    }
}
