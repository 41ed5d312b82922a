//! The features of the game, each a folder with a plugin. No feature imports another.

mod about;
mod achievements;
mod battle;
mod campaign;
mod course;
mod editor;
mod help;
pub(super) mod lianliankan;
mod local_gomoku;
mod menu;
pub(crate) mod mods;
mod online;
mod openings;
mod players;
pub(crate) mod puzzles;
mod rules;
mod settings;
mod study;
mod tutorials;

use bevy::prelude::*;

/// The plugin of every feature.
pub(super) const FEATURES: &[fn(&mut App)] = &[
    about::plugin,
    achievements::plugin,
    battle::plugin,
    campaign::plugin,
    course::plugin,
    editor::plugin,
    help::plugin,
    tutorials::plugin,
    menu::plugin,
    mods::plugin,
    online::plugin,
    openings::plugin,
    players::plugin,
    puzzles::plugin,
    rules::plugin,
    local_gomoku::plugin,
    settings::plugin,
    study::plugin,
    lianliankan::plugin,
];
