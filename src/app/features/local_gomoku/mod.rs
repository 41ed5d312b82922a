//! Gomoku on this computer, between two people or against a computer opponent. Games are played one
//! after another as a "series", with a scoreboard for each opponent.
//!
//! Start with `save.rs`, whose `Series` holds the current game and the scoreboards. `games.rs`
//! starts and resumes games, and `panel.rs` is the panel beside the board.

mod commands;
mod engines;
mod games;
mod menu;
mod opponents;
mod panel;
mod save;
mod scoreboard;
mod settings;
mod stats;
mod victory;

use bevy::prelude::*;

use crate::app::{platform, shell::prelude::*};

const GOMOKU: Screen = Screen::new("Gomoku").resumable();
const OPPONENTS: Screen = Screen::new("Opponents");

pub(crate) fn plugin(app: &mut App) {
    stats::GROUP.register(app);
    app.add_plugins((
        platform::settings::load_and_save::<settings::NewGameSettings>,
        save::plugin,
        games::plugin,
        menu::plugin,
        engines::plugin,
        victory::plugin,
    ))
    .add_screen(GOMOKU, panel::view)
    .add_systems(OnExit(GOMOKU), |mut commands: Commands| {
        commands.remove_resource::<commands::GameMenu>()
    })
    .add_screen(OPPONENTS, opponents::view);
}

/// Marks the board that holds the series' current game, or a new game that becomes the current game
/// with its first move.
#[derive(Component)]
struct InSeries;
