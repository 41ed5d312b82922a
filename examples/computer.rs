//! Renju against the computer, with sound: `cargo run --example computer`.

use bevy::prelude::*;
use lian::{
    engine::Level,
    gomoku::rules::{Game, Player, Rule, Rules},
    prelude::*,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, GomokuPlugin::default()))
        .add_plugins((ComputerPlugin::default(), SoundPlugin::default()))
        .add_systems(Startup, spawn_board)
        .run()
}

fn spawn_board(mut commands: Commands) -> Result {
    commands.spawn(Camera2d);
    commands.spawn((
        GomokuBoard::new(Game::new(Rules::new(Rule::Renju))),
        ComputerPlayer::new(Level::try_from(4)?, Player::Second),
    ));
    Ok(())
}
