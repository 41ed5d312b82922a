//! Runs the clock, and hands each request to the system that decides it.

use bevy::prelude::*;
use lian_tiles::Status;

use super::{
    TileAction, TileBoard, TileEvent, TileReport, TileRequest, WithTiles, art, connect, hint,
    select, timer_bar,
};
use crate::{
    board::{BoardSystems, Measure, Shape, whole_seconds},
    wake::Wake,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        run_clock.in_set(BoardSystems::Clock).in_set(WithTiles),
    )
    .add_systems(
        Update,
        (dispatch, hint::collect)
            .chain()
            .in_set(BoardSystems::Referee)
            .in_set(WithTiles),
    )
    .add_systems(Update, measure.in_set(Measure).in_set(WithTiles));
}

fn run_clock(
    mut boards: Query<(Entity, &mut TileBoard)>,
    time: Res<Time<Real>>,
    mut reports: MessageWriter<TileReport>,
) {
    for (entity, mut board) in &mut boards {
        // The time before a board's first frame is not the player's.
        if board.is_added() || board.paused || board.game.status() != Status::Playing {
            continue;
        }
        let shown_before = board.game.time_left().map(whole_seconds);
        board.game.tick(time.delta());
        let shown = board.game.time_left().map(whole_seconds);
        let event = match (board.game.status(), shown) {
            (Status::Playing, Some(seconds))
                if shown != shown_before && timer_bar::is_low(&board.game) =>
            {
                TileEvent::TimeLow(seconds)
            }
            (Status::Playing, _) => continue,
            (ending, _) => TileEvent::Ended(ending),
        };
        reports.write(TileReport {
            board: entity,
            event,
        });
    }
}

/// Each request is done before the next is looked at, so several clicks in one frame count as they would in several.
fn dispatch(mut requests: MessageReader<TileRequest>, mut commands: Commands) {
    for TileRequest { board, action } in requests.read().cloned() {
        match action {
            TileAction::Select(pos) => {
                commands.run_system_cached_with(select::select_tile, (board, pos))
            }
            TileAction::Take(a, b) => {
                commands.run_system_cached_with(connect::check_connection, (board, (a, b)))
            }
            TileAction::Hint => commands.run_system_cached_with(hint::ask, board),
            other => commands.run_system_cached_with(manage, (board, other)),
        }
    }
}

fn manage(
    In((entity, action)): In<(Entity, TileAction)>,
    mut boards: Query<&mut TileBoard>,
    mut reports: MessageWriter<TileReport>,
) {
    let Ok(mut board) = boards.get_mut(entity) else {
        return;
    };
    let outcome = match action {
        TileAction::Pause | TileAction::Resume => {
            return board.paused = matches!(action, TileAction::Pause);
        }
        TileAction::Load(game) => {
            (board.game, board.selected, board.lit) = (*game, None, None);
            Ok(TileEvent::Loaded)
        }
        _ if board.paused => return,
        TileAction::Light(pos) => {
            return board.lit = board
                .game
                .grid()
                .get(pos)
                .face()
                .filter(|&face| Some(face) != board.lit);
        }
        TileAction::Shuffle => board.game.shuffle().map(|()| {
            board.selected = None;
            TileEvent::Shuffled
        }),
        _ => return,
    };
    reports.write(TileReport {
        board: entity,
        event: outcome.unwrap_or_else(TileEvent::Refused),
    });
}

/// Says how much room the board needs, and when its clock next needs a frame.
fn measure(mut boards: Query<(&TileBoard, &mut Shape)>, mut wake: ResMut<Wake>) {
    for (TileBoard { game, paused, .. }, mut shape) in &mut boards {
        let cells = IVec2::new(game.grid().width(), game.grid().height());
        let header = if game.time_limit().is_some() {
            timer_bar::room(cells)
        } else {
            0.0
        };
        shape.set_if_neq(Shape {
            cells,
            aspect: art::ASPECT,
            margin: art::margin(cells),
            header,
        });
        if let Some(left) = game
            .time_left()
            .filter(|_| !paused && game.status() == Status::Playing)
        {
            wake.on_next_second(left);
        }
    }
}

#[test]
fn a_paused_board_lights_nothing() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, super::TilesPlugin::default()));
    let game = lian_tiles::Game::new(&super::built_in_level("beginner").unwrap(), 0).unwrap();
    let board = app.world_mut().spawn(TileBoard::new(game)).id();
    let lit = [TileAction::Pause, TileAction::Resume].map(|action| {
        let requests = [action, TileAction::Light((0, 0).into())]
            .map(|action| TileRequest::new(board, action));
        app.world_mut().write_message_batch(requests);
        app.update();
        app.world().get::<TileBoard>(board).unwrap().lit.is_some()
    });
    assert_eq!(lit, [false, true]);
}
