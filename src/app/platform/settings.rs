//! The settings, as data.

use std::{
    num::{NonZeroU8, NonZeroU32},
    path::PathBuf,
    time::Duration,
};

use bevy::prelude::*;
use lian_engine::Level;
use lian_gomoku::{Player, Rules};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::store::{Corrections, Document, Merge};

const VERSION: u32 = 3;

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    version: Version<VERSION>,
    /// `None` follows the system.
    pub(crate) language: Option<String>,
    /// The theme and the tile set, each as the name of a file in `themes` or `tilesets` without its
    /// extension.
    pub(crate) theme: String,
    pub(crate) tile_set: String,
    /// Whether the player's theme, tile set and music are used even in a level that names its own.
    pub(crate) own_look: bool,
    /// The particles that fly from a matched pair in place of the theme's sparks.
    pub(crate) charm: Option<Charm>,
    pub(crate) mods: Vec<ModChoice>,
    pub(crate) music: Channel,
    pub(crate) effects: Channel,
    pub(crate) pause_on_focus_loss: bool,
    pub(crate) move_numbers: bool,
    pub(crate) reduced_motion: bool,
    pub(crate) full_screen: bool,
    /// `None` lets the interface grow with the window.
    pub(crate) interface_percent: Option<u8>,
    /// The name last given to the leaderboard.
    pub(crate) name: String,
    /// The rules last chosen for Gomoku.
    pub(crate) gomoku: Rules,
    /// The computer opponent last chosen, and who moves first against the computer.
    pub(crate) opponent: OpponentKind,
    pub(crate) opener: Opener,
    /// Whether a game continued from a record's position is also played against the computer.
    pub(crate) plays_on_alone: bool,
    /// The Gomocup engines that the player has added.
    pub(crate) engines: Vec<PathBuf>,
    /// Whether threats are marked on the board.
    pub(crate) warnings: bool,
    /// The rule assumed for a record that names no rule.
    pub(crate) record_rule: lian_gomoku::Rule,
    /// Whether records open in the study room.
    pub(crate) study_room: bool,
    pub(crate) analysis: Analysis,
    /// Whether a new game against the computer is serious: rated, and played with no help.
    pub(crate) serious: bool,
}

/// The study room's analysis settings. Every other screen uses the defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Analysis {
    /// How many of the best moves are shown, each with its continuation.
    pub(crate) lines: u8,
    /// `None` uses all cores but one, which is left for the window.
    pub(crate) threads: Option<NonZeroU8>,
    /// The time limit for each position. With `None` there is no limit.
    pub(crate) seconds: Option<NonZeroU32>,
    /// A Gomocup engine that the player has added, to use in place of Lian's engine.
    pub(crate) program: Option<PathBuf>,
}

impl Analysis {
    pub(crate) const MOST_LINES: u8 = 10;

    pub(crate) fn time(&self) -> Option<Duration> {
        Some(Duration::from_secs(self.seconds?.get().into()))
    }
}

impl Default for Analysis {
    /// The default has a time limit, so that a window left open stops using the processor.
    fn default() -> Self {
        Self {
            lines: 3,
            threads: None,
            seconds: NonZeroU32::new(30),
            program: None,
        }
    }
}

/// The on/off switch and the volume of the music or of the sound effects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Channel {
    pub(crate) on: bool,
    pub(crate) percent: u8,
}

impl Document for Settings {
    const FILE: &str = "settings.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> =
        Some(|before, ours, theirs| changed_fields(before, &ours, &theirs).unwrap_or(ours));

    fn correct(&mut self, corrections: &mut Corrections) {
        if let Some(percent) = &mut self.interface_percent {
            corrections.clamp("interface_percent", percent, 75..=200);
        }
        corrections.clamp(
            "analysis.lines",
            &mut self.analysis.lines,
            1..=Analysis::MOST_LINES,
        );
        corrections.clamp("music.percent", &mut self.music.percent, 0..=100);
        corrections.clamp("effects.percent", &mut self.effects.percent, 0..=100);
    }
}

/// `theirs`, with each field that differs between `before` and `ours` taken from `ours`.
fn changed_fields(before: &Settings, ours: &Settings, theirs: &Settings) -> Option<Settings> {
    let [before, ours, mut merged] =
        [before, ours, theirs].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    for (name, value) in ours
        .as_object()?
        .iter()
        .filter(|&(name, value)| before[name] != *value)
    {
        merged[name] = value.clone();
    }
    serde_json::from_value(merged).ok()
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Version,
            language: None,
            theme: "light".into(),
            tile_set: "garden".into(),
            own_look: false,
            charm: None,
            mods: Vec::new(),
            music: Channel {
                on: true,
                percent: 70,
            },
            effects: Channel {
                on: true,
                percent: 90,
            },
            pause_on_focus_loss: true,
            move_numbers: false,
            reduced_motion: false,
            full_screen: false,
            interface_percent: None,
            name: String::new(),
            gomoku: Rules::default(),
            opponent: OpponentKind::default(),
            opener: Opener::default(),
            plays_on_alone: false,
            engines: Vec::new(),
            warnings: false,
            record_rule: default(),
            study_room: false,
            analysis: default(),
            serious: false,
        }
    }
}

impl Channel {
    /// The volume slider's position from 0 to 1, even when the channel is off.
    pub(crate) fn level(self) -> f32 {
        f32::from(self.percent) / 100.0
    }

    /// The volume to play at, from 0 to 1. Zero when the channel is off.
    pub(crate) fn volume(self) -> f32 {
        if self.on { self.level() } else { 0.0 }
    }
}

/// A particle effect for matches, which the player unlocks with stars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Charm {
    Blossom,
    Leaf,
    Snow,
    Coin,
    Butterfly,
    Carp,
}

impl Charm {
    pub(crate) const ALL: [Self; 6] = [
        Self::Blossom,
        Self::Leaf,
        Self::Snow,
        Self::Coin,
        Self::Butterfly,
        Self::Carp,
    ];

    /// The number of stars that unlocks this charm.
    pub(crate) fn stars(self) -> u32 {
        [9, 30, 60, 110, 180, 260][self as usize]
    }

    pub(crate) fn illustration(self) -> String {
        format!("charms/{self:?}").to_lowercase()
    }
}

/// Whether a mod is on. The settings list these in the mods' order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModChoice {
    /// The mod's file or folder name in the mods folder.
    pub(crate) name: String,
    pub(crate) on: bool,
}

/// What chooses the computer's moves: a built-in level or an external engine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum OpponentKind {
    Level(Level),
    /// A Gomocup engine. The path comes only from the player, and is stored only in the player's
    /// own files.
    Program(PathBuf),
}

impl Default for OpponentKind {
    fn default() -> Self {
        Self::Level(Level::default())
    }
}

impl OpponentKind {
    /// The built-in level. For an external engine this is the strongest level, which makes the
    /// decisions that the Gomocup protocol cannot ask for.
    pub(crate) fn level(&self) -> Level {
        if let Self::Level(level) = self {
            *level
        } else {
            Level::MAX
        }
    }
}

/// Who moves first in a game against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Opener {
    #[default]
    Player,
    Computer,
    InTurn,
}

impl Opener {
    /// The computer's seat in the next game, given its seat in the previous game.
    pub(crate) fn seat(self, before: Option<Player>) -> Player {
        match (self, before) {
            (Self::Computer, _) | (Self::InTurn, Some(Player::Second)) => Player::First,
            _ => Player::Second,
        }
    }
}
