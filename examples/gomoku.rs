//! A Renju board in a plain Bevy app: `cargo run --example gomoku`.

use bevy::prelude::*;
use lian::{
    gomoku::rules::{Game, Rule, Rules},
    prelude::*,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GomokuPlugin::default()))
        .add_systems(Startup, spawn_board)
        .add_systems(Update, announce_ending)
        .run()
}

fn spawn_board(mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(GomokuBoard::new(Game::new(Rules::new(Rule::Renju))));
}

fn announce_ending(mut reports: MessageReader<GomokuReport>) {
    for report in reports.read() {
        if let GomokuEvent::Ended(outcome) = report.event {
            info!("the game has ended: {outcome:?}");
        }
    }
}
