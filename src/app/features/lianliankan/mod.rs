//! The Lianliankan screens and modes: classic, daily, endless and relaxed. The board and the rules
//! come from the tiles plugin.
//!
//! A run is one attempt at a level or at a series of levels. Start with `run.rs`, which defines a
//! run and its modes, and `deal.rs`, which spawns its board. `screen.rs` draws the screen,
//! `opening.rs` opens a level, `ending.rs` and `results.rs` end a run, and `save.rs` keeps an
//! unfinished run. `scores.rs` stores the leaderboard.

mod bag;
mod bar;
mod calendar;
mod daily;
mod deal;
mod ending;
mod endless;
mod goals;
mod guide;
mod item_buttons;
mod leaderboard;
mod menu;
mod novelty;
mod opening;
mod pause;
mod relaxed;
mod results;
mod run;
mod save;
mod saved_runs;
mod scores;
mod screen;
mod seed;
mod start;
mod stats;
mod tally;
mod undo;

use bevy::prelude::*;
#[cfg(test)]
pub(crate) use opening::Opening;
pub(crate) use run::{Run, random_seed};
pub(crate) use start::StartRun;

use crate::app::shell::prelude::*;

const TILES: Screen = Screen::new("Tiles");

pub(crate) fn plugin(app: &mut App) {
    stats::GROUP.register(app);
    app.configure_sets(Update, WithRun.run_if(any_with_component::<InRun>));
    app.add_plugins((
        start::plugin,
        saved_runs::plugin,
        deal::plugin,
        screen::plugin,
        pause::plugin,
        seed::plugin,
        ending::plugin,
        results::plugin,
    ))
    .add_plugins((
        save::plugin,
        scores::plugin,
        leaderboard::plugin,
        tally::plugin,
        guide::plugin,
        opening::plugin,
        novelty::plugin,
        bag::plugin,
    ))
    .add_plugins((
        menu::plugin,
        calendar::plugin,
        endless::plugin,
        relaxed::plugin,
        undo::plugin,
    ));
}

/// Marks the board on which the current run is played.
#[derive(Component)]
struct InRun;

/// Systems in `Update` that need that board. One check skips them all.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct WithRun;
