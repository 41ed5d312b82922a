//! Zooming and panning a large board.

use bevy::{
    input::{
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use lian::{prelude::*, tiles::TilePos};

use crate::{
    devices::{click, finger, on_screen, only},
    host::*,
};

fn large_board() -> (App, Entity) {
    let mut app = full_host();
    let game = tile_game(&format!(
        "layout: {:?}, kinds: 60",
        vec!["*".repeat(30); 16]
    ));
    let board = spawn(&mut app, (TileBoard::new(game), BoardZoom::default()));
    app.update();
    (app, board)
}

/// The first and the last cell whose tile is shown.
fn in_view(app: &App, board: Entity) -> IRect {
    let geometry = *app.world().get::<BoardGeometry>(board).unwrap();
    let mut corners = IRect::EMPTY;
    for (_, pos, visibility) in pieces::<TilePos, Visibility>(app, board) {
        assert_eq!(geometry.shows(*pos), visibility != Visibility::Hidden);
        if geometry.shows(*pos) {
            corners = corners.union_point(IVec2::new(pos.col, pos.row));
        }
    }
    corners
}

fn turn_wheel(app: &mut App, y: f32) {
    let turn = MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y,
        window: only::<With<PrimaryWindow>>(app),
        phase: TouchPhase::Moved,
    };
    app.world_mut().write_message(WindowEvent::from(turn));
    app.update();
}

#[test]
fn the_wheel_zooms_towards_the_pointer_and_only_cells_in_view_take_clicks() {
    let (mut app, board) = large_board();
    let (whole, target) = (in_view(&app, board), IVec2::new(26, 3));
    let position = on_screen::<Camera2d>(&mut app, board, target);
    click(&mut app, position, MouseButton::Middle);
    (0..9).for_each(|_| turn_wheel(&mut app, 1.0));
    let view = in_view(&app, board);
    assert!(view.contains(target) && view.width() < 10, "{view:?}");

    for (cell, is_selected) in [(view.min - IVec2::X, false), (target, true)] {
        let position = on_screen::<Camera2d>(&mut app, board, cell);
        click(&mut app, position, MouseButton::Left);
        assert_eq!(
            tiles(&app, board).selected(),
            is_selected.then(|| (cell.y, cell.x).into())
        );
    }
    turn_wheel(&mut app, -9.0);
    assert_eq!(in_view(&app, board), whole);
}

#[test]
fn keys_zoom_and_the_view_follows_the_cursor_and_a_hint() {
    let (mut app, board) = large_board();
    press(&mut app, &[KeyCode::Equal; 5]);
    let before = in_view(&app, board);
    assert!(before.min.x > 0 && before.max.x < 29);
    press(&mut app, &[KeyCode::ArrowLeft]);
    (0..15).for_each(|_| press(&mut app, &[KeyCode::ArrowLeft]));
    let after = in_view(&app, board);
    assert_eq!((after.min.x, after.size()), (0, before.size()));

    ask_tiles(&mut app, board, [TileAction::Hint]);
    until(&mut app, |app| tiles(app, board).game().hint().is_some());
    let (a, b) = tiles(&app, board).game().hint().unwrap();
    let view = in_view(&app, board);
    assert!(
        [a, b]
            .iter()
            .all(|pos| view.contains(IVec2::new(pos.col, pos.row)))
    );
}

#[test]
fn two_fingers_zoom_and_one_finger_pans_and_neither_selects() {
    let (mut app, board) = large_board();
    let centre = on_screen::<Camera2d>(&mut app, board, IVec2::new(15, 8));
    let mut stroke =
        |id, offset: f32, phase| finger(&mut app, id, centre + Vec2::X * offset, phase);
    stroke(1, -40.0, TouchPhase::Started);
    stroke(2, 40.0, TouchPhase::Started);
    for phase in [TouchPhase::Moved, TouchPhase::Ended] {
        stroke(1, -100.0, phase);
        stroke(2, 100.0, phase);
    }
    let before = in_view(&app, board);
    assert!((9..14).contains(&before.width()), "{before:?}");

    let pitch = app
        .world()
        .get::<BoardGeometry>(board)
        .unwrap()
        .cell_size()
        .x;
    let edge = on_screen::<Camera2d>(&mut app, board, before.center()) + Vec2::X * pitch * 0.45;
    finger(&mut app, 3, edge, TouchPhase::Started);
    for step in 1..=40_u8 {
        finger(
            &mut app,
            3,
            edge + Vec2::X * pitch * f32::from(step) / 10.0,
            TouchPhase::Moved,
        );
    }
    finger(&mut app, 3, edge + Vec2::X * pitch * 4.0, TouchPhase::Ended);
    assert_eq!(in_view(&app, board).min.x, before.min.x - 4);
    assert_eq!(tiles(&app, board).selected(), None);

    for phase in [TouchPhase::Started, TouchPhase::Ended] {
        finger(&mut app, 4, centre, phase);
    }
    assert!(tiles(&app, board).selected().is_some());
}
