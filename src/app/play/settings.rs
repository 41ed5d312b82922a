//! The settings that several features share.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_gomoku::Rules;
use serde::{Deserialize, Serialize};

use super::computer::OpponentKind;
use crate::app::platform::settings::Section;

#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PlaySettings {
    /// The name that the player last gave, to a leaderboard or for network play.
    pub(crate) name: String,
    /// The rules last chosen for Gomoku.
    pub(crate) gomoku: Rules,
    pub(crate) move_numbers: bool,
    /// Whether threats are marked on the board.
    pub(crate) warnings: bool,
    /// The computer opponent last chosen.
    pub(crate) opponent: OpponentKind,
    /// Whether a game that is continued from a record's position is played against the computer.
    #[serde(rename = "plays_on_alone")]
    pub(crate) continues_against_computer: bool,
    /// The Gomocup engines that the player has added.
    pub(crate) engines: Vec<PathBuf>,
}

impl Section for PlaySettings {}
