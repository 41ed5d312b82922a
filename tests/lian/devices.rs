//! The mouse, fingers, keys and gamepads on a host's boards, as its window would send them.

use bevy::{
    input::{
        ButtonState,
        gamepad::*,
        mouse::MouseButtonInput,
        touch::{TouchInput, TouchPhase},
    },
    prelude::*,
    window::{PrimaryWindow, WindowEvent},
};
use lian::{
    board::{BoardBindings, BoardCell, BoardControl, Gamepads, Hand, Partner},
    gomoku::{
        SeatInputs, StoneColor, StonePoint,
        rules::{Player, Point},
    },
    prelude::*,
    tiles::rules::Pos,
};

use crate::host::*;

const KEYS: BoardInput = BoardInput::NONE.with_keyboard(true);

pub fn only<F: bevy::ecs::query::QueryFilter>(app: &mut App) -> Entity {
    let world = app.world_mut();
    world.query_filtered::<Entity, F>().single(world).unwrap()
}

fn row_of_tiles(app: &mut App, more: impl Bundle) -> Entity {
    let board = spawn(
        app,
        (TileBoard::new(tile_game(r#"layout: ["aabb"]"#)), more),
    );
    app.update();
    board
}

pub fn on_screen<C: Component>(app: &mut App, board: Entity, cell: impl BoardCell) -> Vec2 {
    let camera = only::<With<C>>(app);
    let [camera, board] = app.world().entity([camera, board]);
    let place = board
        .get::<BoardGeometry>()
        .unwrap()
        .world_position(cell, board.get().unwrap());
    let on_screen = camera
        .get::<Camera>()
        .unwrap()
        .world_to_viewport(camera.get().unwrap(), place);
    on_screen.unwrap()
}

pub fn click(app: &mut App, position: Vec2, button: MouseButton) {
    let window = only::<With<PrimaryWindow>>(app);
    let moved = CursorMoved {
        window,
        position,
        delta: None,
    };
    app.world_mut().write_message(WindowEvent::from(moved));
    for state in [ButtonState::Pressed, ButtonState::Released] {
        let input = MouseButtonInput {
            button,
            state,
            window,
        };
        app.world_mut().write_message(WindowEvent::from(input));
    }
    app.update();
}

fn touch(app: &mut App, position: Vec2, phase: TouchPhase) {
    finger(app, 1, position, phase);
}

pub fn finger(app: &mut App, id: u64, position: Vec2, phase: TouchPhase) {
    let input = TouchInput {
        phase,
        position,
        window: only::<With<PrimaryWindow>>(app),
        force: None,
        id,
    };
    app.world_mut().write_message(WindowEvent::from(input));
    app.update();
}

fn plug_in(app: &mut App) -> Entity {
    let gamepad = app.world_mut().spawn_empty().id();
    let connection = GamepadConnection::Connected {
        name: "Pad".into(),
        vendor_id: None,
        product_id: None,
    };
    app.world_mut()
        .write_message(GamepadConnectionEvent::new(gamepad, connection));
    app.update();
    gamepad
}

fn push(app: &mut App, gamepad: Entity, buttons: &[GamepadButton]) {
    for &button in buttons {
        for value in [1.0, 0.0] {
            let event = RawGamepadButtonChangedEvent::new(gamepad, button, value);
            app.world_mut().write_message(RawGamepadEvent::from(event));
            app.update();
        }
    }
}

fn cursor<C: BoardCell>(app: &App, board: Entity) -> Option<C> {
    let board = app.world().entity(board);
    board.get::<BoardCursor>()?.cell(board.get()?)
}

#[test]
fn a_turned_and_scaled_board_says_where_its_cells_are_and_which_is_under_the_mouse() {
    let mut app = full_host();
    let placement = Transform::from_xyz(90.0, -20.0, 3.0)
        .with_rotation(Quat::from_rotation_z(0.4))
        .with_scale(Vec3::splat(0.7));
    let board = spawn(&mut app, (GomokuBoard::default(), placement));
    let point: Point = "c12".parse().unwrap();
    let position = on_screen::<Camera2d>(&mut app, board, point);
    click(&mut app, position, MouseButton::Left);
    assert_eq!(
        (played(&app, board), cursor(&app, board)),
        (vec!["c12".into()], Some(point))
    );
    assert_eq!(cursor(&app, board), Some(IVec2::new(2, 3)));

    let geometry = *app.world().get::<BoardGeometry>(board).unwrap();
    let stone = pieces::<StonePoint, Transform>(&app, board)[0]
        .2
        .translation
        .truncate();
    assert_eq!(stone, geometry.position(point));
    assert_eq!(
        geometry.cell_at(stone + geometry.cell_size()),
        "d13".parse::<Point>().ok()
    );
    assert_eq!(geometry.cell_at::<Point>(Vec2::splat(9000.0)), None);
    assert_eq!(geometry.cell_at::<Point>(Vec2::NAN), None);
}

#[test]
fn a_board_in_3d_is_clicked_through_its_camera_and_has_flat_pieces_with_no_sprite() {
    let mut app = full_host();
    let viewpoint = Transform::from_xyz(2.0, 9.0, 7.0).looking_at(Vec3::ZERO, Vec3::Y);
    let camera = spawn(&mut app, (Camera3d::default(), viewpoint));
    let flat = Transform::from_rotation(Quat::from_rotation_x(-std::f32::consts::FRAC_PI_2));
    let area = BoardArea(Vec2::splat(6.0));
    let board = spawn(
        &mut app,
        (GomokuBoard::default(), BoardCamera(camera), flat, area),
    );
    for point in ["a15", "n2"] {
        let position = on_screen::<Camera3d>(&mut app, board, point.parse::<Point>().unwrap());
        click(&mut app, position, MouseButton::Left);
    }
    assert_eq!(played(&app, board), ["a15", "n2"]);
    for (stone, _, place) in pieces::<StoneColor, Transform>(&app, board) {
        assert!(place.translation.z == 0.0 && place.translation.abs().max_element() < 3.0);
        assert!(app.world().get::<Sprite>(stone).is_none());
    }
}

#[test]
fn a_tap_selects_and_a_long_press_highlights_without_selecting() {
    let mut app = full_host();
    let board = row_of_tiles(&mut app, ());
    let [first, third] = [0, 2].map(|col| on_screen::<Camera2d>(&mut app, board, Pos::new(0, col)));
    let state = |app: &App| {
        (
            tiles(app, board).selected(),
            tiles(app, board).lit().is_some(),
        )
    };

    touch(&mut app, first, TouchPhase::Started);
    touch(&mut app, first, TouchPhase::Canceled);
    wait(&mut app, 1);
    assert_eq!(state(&app), (None, false));

    touch(&mut app, first, TouchPhase::Started);
    touch(&mut app, first, TouchPhase::Ended);
    assert_eq!(state(&app), (Some(Pos::new(0, 0)), false));

    touch(&mut app, third, TouchPhase::Started);
    wait(&mut app, 1);
    touch(&mut app, third, TouchPhase::Ended);
    assert_eq!(state(&app), (Some(Pos::new(0, 0)), true));
    assert_eq!(cursor::<Pos>(&app, board), None);
}

#[test]
fn a_finger_that_slips_off_a_tile_has_tapped_it_and_a_stone_lands_at_the_touch() {
    let mut app = full_host();
    let board = row_of_tiles(&mut app, ());
    let [first, second] =
        [0, 1].map(|col| on_screen::<Camera2d>(&mut app, board, Pos::new(0, col)));
    touch(&mut app, first, TouchPhase::Started);
    touch(&mut app, second, TouchPhase::Moved);
    touch(&mut app, second, TouchPhase::Ended);
    assert_eq!(tiles(&app, board).selected(), Some(Pos::new(0, 0)));

    let stones = spawn(&mut app, GomokuBoard::default());
    let position = on_screen::<Camera2d>(&mut app, stones, IVec2::ZERO);
    touch(&mut app, position, TouchPhase::Started);
    assert_eq!(played(&app, stones), ["a15"]);
}

#[test]
fn the_mouse_and_touch_can_have_a_board_each() {
    let mut app = full_host();
    let inputs = [
        BoardInput::NONE.with_mouse(true),
        BoardInput::NONE.with_touch(true),
    ];
    let boards = inputs.map(|input| row_of_tiles(&mut app, input));
    let [first, last] =
        [0, 3].map(|col| on_screen::<Camera2d>(&mut app, boards[0], Pos::new(0, col)));
    click(&mut app, first, MouseButton::Left);
    touch(&mut app, last, TouchPhase::Started);
    touch(&mut app, last, TouchPhase::Ended);
    let selected = boards.map(|board| tiles(&app, board).selected().unwrap().col);
    assert_eq!(selected, [0, 3]);
}

#[test]
fn the_hosts_ui_blocks_clicks_only_if_the_host_asks_for_that() {
    let mut app = full_host();
    let inputs = [true, false].map(|blocked| BoardInput::default().blocked_by_ui(blocked));
    let boards = inputs.map(|input| spawn(&mut app, (GomokuBoard::default(), input)));
    let cover = |width| Node {
        position_type: PositionType::Absolute,
        width: percent(width),
        height: percent(100),
        ..default()
    };
    spawn(&mut app, cover(50));
    spawn(&mut app, (cover(100), Pickable::IGNORE));
    for point in ["b2", "n2"] {
        let position = on_screen::<Camera2d>(&mut app, boards[0], point.parse::<Point>().unwrap());
        click(&mut app, position, MouseButton::Left);
        app.update();
    }
    let position = on_screen::<Camera2d>(&mut app, boards[0], IVec2::ZERO);
    touch(&mut app, position, TouchPhase::Started);
    app.update();
    assert_eq!(
        boards.map(|board| played(&app, board)),
        [vec!["n2"], vec!["b2", "n2", "a15"]]
    );
}

#[test]
fn the_click_that_closes_the_hosts_menu_does_not_reach_the_board() {
    let mut app = full_host();
    let board = row_of_tiles(&mut app, BoardInput::default().blocked_by_ui(true));
    let window_wide = Node {
        width: percent(100),
        height: percent(100),
        ..default()
    };
    let menu = spawn(&mut app, window_wide);
    let close =
        move |_: On<Pointer<Press>>, mut commands: Commands| commands.entity(menu).despawn();
    app.world_mut().entity_mut(menu).observe(close);
    let position = on_screen::<Camera2d>(&mut app, board, Pos::new(0, 0));
    for selected in [None, Some(Pos::new(0, 0))] {
        click(&mut app, position, MouseButton::Left);
        assert_eq!(tiles(&app, board).selected(), selected);
    }
}

#[test]
fn each_racer_has_a_gamepad_and_a_spare_one_goes_with_the_keyboard() {
    use GamepadButton::{DPadLeft, DPadRight, South, West};
    let mut app = full_host();
    let [first, second, spare] = [(); 3].map(|()| plug_in(&mut app));
    let own = |gamepad| BoardInput::NONE.with_gamepad(Gamepads::One(gamepad));
    let inputs = [own(first), own(second), KEYS, BoardInput::NONE];
    let boards = inputs.map(|input| row_of_tiles(&mut app, input));
    push(&mut app, first, &[South, South, DPadLeft, South]);
    push(&mut app, second, &[DPadRight, DPadRight, West]);
    push(&mut app, spare, &[South, South]);
    let states = boards.map(|board| tiles(&app, board)).map(|board| {
        (
            board.game().score(),
            board.lit().is_some(),
            board.selected().is_some(),
        )
    });
    let expected = [
        (10, false, false),
        (0, true, false),
        (0, false, true),
        (0, false, false),
    ];
    assert_eq!(states, expected);
}

#[test]
fn a_held_stick_keeps_moving_the_cursor_unless_the_window_is_unfocused() {
    let mut app = full_host();
    let (gamepad, board) = (plug_in(&mut app), spawn(&mut app, GomokuBoard::default()));
    let lean = RawGamepadAxisChangedEvent::new(gamepad, GamepadAxis::LeftStickY, 0.9);
    app.world_mut().write_message(RawGamepadEvent::from(lean));
    app.update();
    (0..2).for_each(|_| wait(&mut app, 1));
    let window = only::<With<PrimaryWindow>>(&mut app);
    app.world_mut().get_mut::<Window>(window).unwrap().focused = false;
    wait(&mut app, 1);
    assert_eq!(cursor(&app, board), "h10".parse::<Point>().ok());
}

#[test]
fn two_racers_share_a_keyboard_and_a_bound_shift_stops_neither() {
    use KeyCode::*;
    let mut app = host(TilesPlugin::default());
    let left = BoardBindings::wasd().with(ShiftLeft, BoardControl::Choose);
    let boards = [left, default()].map(|bindings| row_of_tiles(&mut app, bindings));
    press(
        &mut app,
        &[KeyA, Enter, ShiftLeft, ArrowRight, KeyA, Enter, KeyE],
    );
    let states = boards.map(|board| {
        (
            tiles(&app, board).game().score(),
            tiles(&app, board).selected(),
        )
    });
    assert_eq!(states, [(10, None), (0, Some(Pos::new(0, 2)))]);
}

#[test]
fn a_partner_has_a_cursor_and_a_selection_of_their_own() {
    use KeyCode::*;
    let mut app = host(TilesPlugin::default());
    let game = tile_game(r#"layout: ["aabbcc"], shift: Left"#);
    let board = spawn(
        &mut app,
        (
            TileBoard::new(game),
            Partner::new(KEYS, BoardBindings::wasd()),
        ),
    );
    app.update();
    let selections =
        |app: &App| Hand::BOTH.map(|hand| tiles(app, board).selected_by(hand).map(|pos| pos.col));
    press(&mut app, &[KeyD, KeyD, KeyD, KeyE, Enter, Enter]);
    assert_eq!(selections(&app), [Some(2), Some(4)]);
    press(&mut app, &[ArrowRight, Enter]);
    assert_eq!(
        selections(&app),
        [None, Some(2)],
        "the selection slides with its tile"
    );
    press(&mut app, &[Enter, KeyA, KeyE]);
    assert_eq!(
        (selections(&app), tiles(&app, board).game().grid().pairs()),
        ([None, None], 1)
    );
}

#[test]
fn the_mouses_buttons_can_be_rebound() {
    let mut app = full_host();
    let bindings = BoardBindings::default()
        .without(PointerButton::Primary)
        .with(PointerButton::Secondary, BoardControl::Choose);
    let board = row_of_tiles(&mut app, bindings);
    for (col, button) in [(0, MouseButton::Left), (1, MouseButton::Right)] {
        let position = on_screen::<Camera2d>(&mut app, board, Pos::new(0, col));
        click(&mut app, position, button);
    }
    assert_eq!(tiles(&app, board).selected(), Some(Pos::new(0, 1)));
}

#[test]
fn each_seat_plays_with_its_own_device_and_only_for_itself() {
    use {GamepadButton::*, KeyCode::*};
    let mut app = full_host();
    let gamepad = plug_in(&mut app);
    let seats = SeatInputs::new(KEYS, BoardInput::NONE.with_gamepad(Gamepads::Any))
        .with_bindings(Player::First, BoardBindings::wasd());
    let board = spawn(&mut app, (GomokuBoard::default(), seats));
    push(&mut app, gamepad, &[South, South]);
    press(&mut app, &[KeyE, KeyE, KeyW, KeyE]);
    press(&mut app, &[KeyW, KeyE]);
    push(&mut app, gamepad, &[DPadRight, South, DPadRight, South]);
    assert_eq!(played(&app, board), ["h8", "i9"]);

    app.world_mut().entity_mut(board).insert(BoardInput::NONE);
    press(&mut app, &[KeyW, KeyE]);
    let mut entity = app.world_mut().entity_mut(board);
    entity.remove::<SeatInputs>().insert(KEYS);
    press(&mut app, &[ArrowRight, Space]);
    assert_eq!(played(&app, board), ["h8", "i9", "j9"]);
}
