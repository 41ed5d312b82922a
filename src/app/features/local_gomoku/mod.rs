//! Gomoku at one computer, for two or against the computer: the series of games, its scoreboard and its save.

mod engines;
mod games;
mod menu;
mod opponents;
mod panel;
mod save;
mod scoreboard;
mod victory;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const GOMOKU: Screen = Screen::new("Gomoku").resumable();
const OPPONENTS: Screen = Screen::new("Opponents");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        save::plugin,
        games::plugin,
        menu::plugin,
        engines::plugin,
        victory::plugin,
    ))
    .add_screen(GOMOKU, panel::view)
    .add_screen(OPPONENTS, opponents::view);
}

/// The board holds the series' game, or one that becomes that with its first move.
#[derive(Component)]
struct InSeries;
