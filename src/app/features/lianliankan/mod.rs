//! Lianliankan as the game plays it: a run through the levels, its panel, pausing, saving and the leaderboard.

mod aids;
mod calendar;
mod daily;
mod ending;
mod endless;
mod guide;
mod leaderboard;
mod menu;
mod panel;
mod pause;
mod relaxed;
mod results;
mod run;
mod save;
mod scores;
mod seed;
mod tally;
mod undo;

use bevy::prelude::*;

use crate::app::shell::prelude::*;

const TILES: Screen = Screen::new("Tiles");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        run::plugin,
        panel::plugin,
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
    ))
    .add_plugins((
        menu::plugin,
        calendar::plugin,
        endless::plugin,
        relaxed::plugin,
        undo::plugin,
    ));
}

/// The board holds the [`Run`]'s game.
#[derive(Component)]
struct InRun;
