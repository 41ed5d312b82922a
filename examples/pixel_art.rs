//! Tiles from your own sprite sheet, sharp at any size: `cargo run --example pixel_art`.

use bevy::prelude::*;
use lian::prelude::*;

const CELL: UVec2 = UVec2::splat(16);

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
    // The sheet has a tile, a wall, and eight faces.
    let sheet = assets.load("sprites.png");
    let layout = assets.add(TextureAtlasLayout::from_grid(CELL, 10, 1, None, None));
    let part = |index| {
        let atlas = TextureAtlas::from(layout.clone()).with_index(index);
        Sprite::from_atlas_image(sheet.clone(), atlas)
    };
    let art = TileArt::default()
        .with_body(part(0))
        .with_wall(part(1))
        .with_atlas_faces(&sheet, &layout, 2..10)
        .pixel_art(CELL);
    commands.spawn(Camera2d);
    commands.spawn((
        TileLevel::new(assets.load("gate.level.ron")),
        art,
        BoardDrawing::ALL.without(BoardPart::TimerBar),
    ));
}
