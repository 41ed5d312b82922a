//! A Renju board in a plain Bevy app: `cargo run --example gomoku`.

use bevy::prelude::*;
use lian::{
    gomoku::rules::{Game, Rule, Rules},
    prelude::*,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GomokuPlugin::default()))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn(GomokuBoard::new(Game::new(Rules::new(Rule::Renju))));
        })
        .run()
}
