//! A level, a tile set and a theme from your app's assets: `cargo run --example level_asset`.
//!
//! If you change a file in `examples/assets` while the example runs, the board updates. This needs
//! Bevy's `file_watcher` feature.

use bevy::prelude::*;
use lian::{board::ThemeHandle, prelude::*, tiles::TileSetHandle};

fn main() -> AppExit {
    let assets = AssetPlugin {
        file_path: "examples/assets".into(),
        ..default()
    };
    App::new()
        .add_plugins((DefaultPlugins.set(assets), TilesPlugin::default()))
        .add_systems(Startup, spawn_board)
        .run()
}

fn spawn_board(assets: Res<AssetServer>, mut commands: Commands) {
    commands.spawn(Camera2d);
    commands.spawn(Text::default());
    commands.insert_resource(ThemeHandle(assets.load("sea.theme.ron")));
    let level = TileLevel::new(assets.load("gate.level.ron"));
    let faces = TileSetHandle(assets.load("sea.tileset.ron"));
    commands.spawn((level, faces)).observe(show_mistakes);
}

fn show_mistakes(report: On<TileReport>, mut text: Single<&mut Text>) {
    match &report.event {
        TileEvent::LoadFailed(cause) => text.0.clone_from(cause),
        TileEvent::Loaded => text.clear(),
        _ => {}
    }
}
