//! A Lianliankan board in a plain Bevy app: `cargo run --example tiles`.

use bevy::prelude::*;
use lian::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Camera2d);
            commands.spawn(TileBoard::default());
        })
        .run()
}
