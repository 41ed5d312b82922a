//! The features of the game, each a folder with a plugin. No feature imports another.

mod about;
mod achievements;
mod campaign;
mod course;
mod editor;
mod help;
mod lessons;
mod menu;
mod mods;
mod online;
mod puzzles;
mod rules;
mod series;
mod settings;
mod study;
mod tiles;

use bevy::prelude::*;

/// The plugin of every feature.
pub(super) const FEATURES: &[fn(&mut App)] = &[
    about::plugin,
    achievements::plugin,
    campaign::plugin,
    course::plugin,
    editor::plugin,
    help::plugin,
    lessons::plugin,
    menu::plugin,
    mods::plugin,
    online::plugin,
    puzzles::plugin,
    rules::plugin,
    series::plugin,
    settings::plugin,
    study::plugin,
    tiles::plugin,
];
