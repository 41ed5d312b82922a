//! Two people race on the same deal: `cargo run --example race`.
//!
//! The left player uses W, A, S, D and E. The right player uses a gamepad or the mouse.

use bevy::prelude::*;
use lian::{
    board::{BoardBindings, Gamepads},
    prelude::*,
    tiles::rules::Status,
};

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, TilesPlugin::default()))
        .add_systems(Startup, spawn_boards)
        .add_observer(end_race)
        .run()
}

fn spawn_boards(mut commands: Commands) {
    let board = TileBoard::default();
    let left = BoardInput::NONE.with_keyboard(true);
    let right = BoardInput::NONE
        .with_gamepad(Gamepads::Any)
        .with_pointer(true);
    commands.spawn(Camera2d);
    for (name, x, input) in [("Left", -310.0, left), ("Right", 310.0, right)] {
        let place = (
            Transform::from_xyz(x, 0.0, 0.0),
            BoardArea(Vec2::splat(600.0)),
        );
        let devices = (input, BoardBindings::wasd());
        commands.spawn((board.clone(), Name::new(name), place, devices));
    }
}

fn end_race(
    report: On<TileReport>,
    boards: Query<(Entity, &Name), With<TileBoard>>,
    mut requests: MessageWriter<TileRequest>,
    mut commands: Commands,
) {
    if report.event != TileEvent::Ended(Status::Cleared) {
        return;
    }
    for (board, name) in &boards {
        if board == report.board {
            commands.spawn(Text(format!("{name} wins!")));
        } else {
            requests.write(TileRequest::new(board, TileAction::Pause));
        }
    }
}
