//! A Lianliankan board in a plain Bevy app: `cargo run --example tiles`.

use bevy::prelude::*;
use lian::{
    prelude::*,
    tiles::{built_in_level, rules::Game},
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.94, 0.89, 0.81)))
        .add_systems(Startup, spawn_board)
        .add_systems(Update, announce_ending)
        .run()
}

fn spawn_board(mut commands: Commands) -> Result {
    let level = built_in_level("beginner").ok_or("no such level")?;
    commands.spawn(Camera2d);
    commands.spawn(TileBoard::new(Game::new(&level, 1)?));
    Ok(())
}

fn announce_ending(mut reports: MessageReader<TileReport>) {
    for report in reports.read() {
        if let TileEvent::Ended(status) = report.event {
            info!("the level has ended: {status:?}");
        }
    }
}
