//! Two boards at once: `cargo run --example side_by_side`.
//!
//! The mouse plays on both boards, and the keyboard plays on the right board.

use bevy::prelude::*;
use lian::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            TilesPlugin::default(),
            GomokuPlugin::default(),
        ))
        .add_systems(Startup, spawn_boards)
        .run()
}

fn spawn_boards(mut commands: Commands) {
    let place = |x| {
        (
            Transform::from_xyz(x, 0.0, 0.0),
            BoardArea(Vec2::splat(600.0)),
        )
    };
    commands.spawn(Camera2d);
    commands.spawn((
        TileBoard::default(),
        place(-310.0),
        BoardInput::default().with_keyboard(false),
    ));
    commands.spawn((GomokuBoard::default(), place(310.0)));
}
