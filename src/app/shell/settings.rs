//! The settings of the shell: the language, the look, the mods, the sound and the window.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::rewards::Reward;
use crate::app::platform::{settings::Section, store::Corrections};

#[derive(Resource, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// `None` follows the system.
    pub(crate) language: Option<String>,
    /// The theme and the tile set, each as the name of a file in `themes` or `tilesets` without its
    /// extension. They are empty until the player chooses.
    pub(crate) theme: String,
    pub(crate) tile_set: String,
    /// Whether the player's theme, tile set and music are used even in a level that names its own.
    pub(crate) own_look: bool,
    /// The reward that version 3 stored here. It is moved to the first player's rewards.
    pub(super) charm: Option<Reward>,
    pub(crate) mods: Vec<ModChoice>,
    pub(crate) music: Channel,
    pub(crate) effects: Channel,
    pub(crate) reduced_motion: bool,
    pub(crate) full_screen: bool,
    /// `None` lets the interface grow with the window.
    pub(crate) interface_percent: Option<u8>,
}

impl Default for Settings {
    fn default() -> Self {
        let channel = |percent| Channel { on: true, percent };
        Self {
            language: None,
            theme: String::new(),
            tile_set: String::new(),
            own_look: false,
            charm: None,
            mods: Vec::new(),
            music: channel(70),
            effects: channel(90),
            reduced_motion: false,
            full_screen: false,
            interface_percent: None,
        }
    }
}

impl Section for Settings {
    fn correct(&mut self, corrections: &mut Corrections) {
        if let Some(percent) = &mut self.interface_percent {
            corrections.clamp("interface_percent", percent, 75..=200);
        }
        corrections.clamp("music.percent", &mut self.music.percent, 0..=100);
        corrections.clamp("effects.percent", &mut self.effects.percent, 0..=100);
    }
}

/// The on/off switch and the volume of the music or of the sound effects.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Channel {
    pub(crate) on: bool,
    pub(crate) percent: u8,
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

/// Whether a mod is on. The settings list these in the mods' order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ModChoice {
    /// The mod's file or folder name in the mods folder.
    pub(crate) name: String,
    pub(crate) on: bool,
}
