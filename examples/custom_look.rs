//! A board with your own colours and tile faces: `cargo run --example custom_look`.

use bevy::prelude::*;
use lian::{board::Theme, prelude::*, tiles::TileSet};

/// A theme, in the same format as a mod's theme file.
const NIGHT: &str = r##"(name: "Night", colors: {
    tray_light: "#4A4F7A", tray_dark: "#33365A", tray_grain: "#1E2040", felt_light: "#1B1D3A", felt_dark: "#101228",
    tile_light: "#F1F3FF", tile_dark: "#C9CEF0", tile_side: "#7F86C4", jade: "#8FE3FF",
    card: "#1B1D3A", edge: "#4A4F7A", paper_deep: "#33365A",
})"##;
const RING: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
    <circle cx="5" cy="5" r="3.5" fill="none" stroke="#5B3FD9" stroke-width="2"/></svg>"##;

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .insert_resource(ClearColor(Color::srgb(0.03, 0.03, 0.09)))
        .add_systems(Startup, spawn_board)
        .run()
}

fn spawn_board(mut commands: Commands) -> Result {
    let faces = TileSet::new([
        "🚀", "🪐", "🌍", "🌙", "⭐", "☄️", "🛸", "👽", "🔭", "🛰️", "🌞", RING,
    ])?;
    commands.insert_resource(Theme::from_ron(NIGHT)?);
    commands.spawn(Camera2d);
    commands.spawn((TileBoard::default(), faces));
    Ok(())
}
