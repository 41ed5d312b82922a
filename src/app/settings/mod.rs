//! The settings.

mod screen;

use std::path::PathBuf;

use bevy::prelude::*;
use lian_gomoku::Rules;
use lian_text::Version;
pub(super) use screen::view;
use serde::{Deserialize, Serialize};

use super::{
    mods::ModChoice,
    opponent::{Mind, Opener},
    store::{self, Corrections, Document, Merge},
};

const VERSION: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Settings>);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Settings {
    version: Version<VERSION>,
    /// `None` follows the system.
    pub(super) language: Option<String>,
    /// The stems of files in `themes` and `tilesets`.
    pub(super) theme: String,
    pub(super) tile_set: String,
    pub(super) mods: Vec<ModChoice>,
    pub(super) music: Channel,
    pub(super) effects: Channel,
    pub(super) pause_on_focus_loss: bool,
    pub(super) move_numbers: bool,
    pub(super) reduced_motion: bool,
    pub(super) full_screen: bool,
    /// `None` lets the interface grow with the window.
    pub(super) interface_percent: Option<u8>,
    /// The name last given to the leaderboard.
    pub(super) name: String,
    /// The rules last chosen for Gomoku.
    pub(super) gomoku: Rules,
    /// The computer opponent last chosen, and who opens against it.
    pub(super) opponent: Mind,
    pub(super) opener: Opener,
    /// Whether a game from a record's position is against it too.
    pub(super) plays_on_alone: bool,
    /// The Gomocup engines that the player has added.
    pub(super) engines: Vec<PathBuf>,
    /// Whether threats are marked on the board.
    pub(super) warnings: bool,
}

/// A switch, and the volume that it switches.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Channel {
    on: bool,
    percent: u8,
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
        corrections.clamp("music.percent", &mut self.music.percent, 0..=100);
        corrections.clamp("effects.percent", &mut self.effects.percent, 0..=100);
    }
}

/// `theirs`, with each field that differs between `before` and `ours` taken from `ours`.
fn changed_fields(before: &Settings, ours: &Settings, theirs: &Settings) -> Option<Settings> {
    let [before, ours, mut merged] =
        [before, ours, theirs].map(|settings| serde_json::to_value(settings).unwrap_or_default());
    for (name, value) in ours.as_object()?.iter().filter(|&(name, value)| before[name] != *value) {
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
            mods: Vec::new(),
            music: Channel { on: true, percent: 70 },
            effects: Channel { on: true, percent: 90 },
            pause_on_focus_loss: true,
            move_numbers: false,
            reduced_motion: false,
            full_screen: false,
            interface_percent: None,
            name: String::new(),
            gomoku: Rules::default(),
            opponent: Mind::default(),
            opener: Opener::default(),
            plays_on_alone: false,
            engines: Vec::new(),
            warnings: false,
        }
    }
}

impl Channel {
    fn level(self) -> f32 {
        f32::from(self.percent) / 100.0
    }

    /// From 0, when it is off, to 1.
    pub(super) fn volume(self) -> f32 {
        if self.on { self.level() } else { 0.0 }
    }
}
