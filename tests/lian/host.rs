//! A minimal app with no window, as a host of the plugins.

use std::time::{Duration, Instant};

use bevy::{
    app::{Plugins, TerminalCtrlCHandlerPlugin},
    gilrs::GilrsPlugin,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use lian::{
    board::BoardCell,
    gomoku::rules::{self as gomoku, Action, Player},
    prelude::*,
    tiles::rules::{Game, Level},
};

/// An app with `plugins`, in which time passes only in [`wait`].
pub fn host<M>(plugins: impl Plugins<M>) -> App {
    start(MinimalPlugins, plugins)
}

/// An app with both games, a 2D camera, and all of Bevy except the desktop, the graphics card and
/// real gamepads.
pub fn full_host() -> App {
    let no_card = WgpuSettings {
        backends: None,
        ..default()
    };
    let bevy = DefaultPlugins
        .set(RenderPlugin {
            render_creation: no_card.into(),
            ..default()
        })
        .set(AssetPlugin {
            watch_for_changes_override: Some(false),
            ..default()
        })
        .disable::<WinitPlugin>()
        .disable::<GilrsPlugin>()
        .disable::<LogPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>();
    let mut app = start(bevy, (TilesPlugin::default(), GomokuPlugin::default()));
    spawn(&mut app, Camera2d);
    app
}

fn start<M, N>(bevy: impl Plugins<M>, plugins: impl Plugins<N>) -> App {
    let mut app = App::new();
    app.add_plugins(bevy)
        .add_plugins(plugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    app.finish();
    app.cleanup();
    app.update();
    app
}

/// Runs frames until `is_done`, to wait for another thread. The time limit only keeps a failing
/// test from hanging.
#[track_caller]
pub fn until(app: &mut App, mut is_done: impl FnMut(&mut App) -> bool) {
    let start = Instant::now();
    while !is_done(app) {
        assert!(start.elapsed() < Duration::from_secs(60), "it never came");
        std::thread::sleep(Duration::from_millis(2));
        app.update();
    }
}

/// A game dealt from a level with these fields.
pub fn tile_game(fields: &str) -> Game {
    let level = Level::from_ron(format!("(name: \"\", {fields})").as_bytes());
    Game::new(&level.unwrap(), 1).unwrap()
}

pub fn tiles(app: &App, board: Entity) -> &TileBoard {
    app.world().get(board).unwrap()
}

pub fn gomoku(app: &App, board: Entity) -> &gomoku::Game {
    app.world().get::<GomokuBoard>(board).unwrap().game()
}

/// Sends all the actions within one frame, and returns what has been reported since the last call.
pub fn ask_tiles(
    app: &mut App,
    board: Entity,
    actions: impl IntoIterator<Item = TileAction>,
) -> Vec<TileEvent> {
    let requests = actions
        .into_iter()
        .map(|action| TileRequest::new(board, action));
    app.world_mut().write_message_batch(requests);
    app.update();
    let reports = heard::<TileReport>(app).into_iter();
    reports.map(|report| report.event).collect()
}

/// Like [`ask_tiles`], for a seat on a Gomoku board.
pub fn ask_gomoku(
    app: &mut App,
    board: Entity,
    seat: Player,
    actions: impl IntoIterator<Item = GomokuAction>,
) -> Vec<GomokuEvent> {
    let requests = actions
        .into_iter()
        .map(|action| GomokuRequest::new(board, seat, action));
    app.world_mut().write_message_batch(requests);
    app.update();
    let reports = heard::<GomokuReport>(app).into_iter();
    reports.map(|report| report.event).collect()
}

pub fn clicks<const N: usize>(cells: [(i32, i32); N]) -> [TileAction; N] {
    cells.map(|cell| TileAction::Select(cell.into()))
}

pub fn place(point: &str) -> GomokuAction {
    GomokuAction::Act(Action::Place(point.parse().unwrap()))
}

pub fn spawn(app: &mut App, board: impl Bundle) -> Entity {
    let board = app.world_mut().spawn(board).id();
    app.update();
    board
}

pub fn wait(app: &mut App, seconds: u64) {
    wait_for(app, Duration::from_secs(seconds));
}

pub fn wait_for(app: &mut App, time: Duration) {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(time));
    app.update();
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
}

/// Presses all the keys within one frame.
pub fn press(app: &mut App, keys: &[KeyCode]) {
    set_keys(app, keys, ButtonState::Pressed);
}

pub fn set_keys(app: &mut App, keys: &[KeyCode], state: ButtonState) {
    let window = Entity::PLACEHOLDER;
    let input = |&key_code| KeyboardInput {
        key_code,
        logical_key: Key::Fn,
        state,
        text: None,
        repeat: false,
        window,
    };
    app.world_mut().write_message_batch(keys.iter().map(input));
    app.update();
}

/// The messages since the last call.
pub fn heard<M: Message>(app: &mut App) -> Vec<M> {
    app.world_mut()
        .resource_mut::<Messages<M>>()
        .drain()
        .collect()
}

/// The board's children that have both components.
pub fn pieces<A: Component + Copy, B: Component + Copy>(
    app: &App,
    board: Entity,
) -> Vec<(Entity, A, B)> {
    let world = app.world();
    let children = world.get::<Children>(board).into_iter().flatten();
    children
        .filter_map(|&child| Some((child, *world.get(child)?, *world.get(child)?)))
        .collect()
}

/// The points that have been played, in order.
pub fn played(app: &App, board: Entity) -> Vec<String> {
    let points = gomoku(app, board)
        .moves()
        .iter()
        .filter_map(|made| made.point);
    points.map(|point| point.to_string()).collect()
}

/// Whether an inspector would find a `C` on `entity`.
pub fn is_reflected<C: Component>(app: &App, entity: Entity) -> bool {
    let types = app.world().resource::<AppTypeRegistry>().read();
    let component = types.get_type_data::<ReflectComponent>(std::any::TypeId::of::<C>());
    component.is_some_and(|component| component.reflect(app.world().entity(entity)).is_some())
}

/// The entity of the piece in a cell.
pub fn piece(app: &App, board: Entity, cell: impl BoardCell) -> Option<Entity> {
    app.world().get::<BoardPieces>(board).unwrap().get(cell)
}

pub fn point(name: &str) -> gomoku::Point {
    name.parse().unwrap()
}
