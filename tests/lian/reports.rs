//! Every request gets an answer, every change gets a report, and clocks follow the chosen time.

use std::time::Duration;

use bevy::prelude::*;
use lian::{
    board::IgnoreReason::*,
    gomoku::rules::{Action, Clock, Game, Player, Rules},
    prelude::*,
    tiles::rules::{Face, Pos},
};
use proptest::prelude::*;

use crate::host::*;

fn both() -> App {
    host((TilesPlugin::default(), GomokuPlugin::default()))
}

fn timed_gomoku() -> GomokuBoard {
    let clock = Clock::Game {
        seconds: 60.try_into().unwrap(),
        increment: 0,
    };
    GomokuBoard::new(Game::new(Rules::default().with_clock(clock)))
}

fn tile_action() -> impl Strategy<Value = TileAction> {
    let pos = || (-1..3, -1..5).prop_map(|(row, col)| Pos::new(row, col));
    prop_oneof![
        12 => pos().prop_map(TileAction::Select),
        2 => (pos(), pos()).prop_map(|(a, b)| TileAction::Take(a, b)),
        3 => pos().prop_map(TileAction::Light),
        1 => Just(TileAction::Hint),
        1 => Just(TileAction::Shuffle),
        1 => Just(TileAction::Pause),
        3 => Just(TileAction::Resume),
        1 => Just(TileAction::Load(Box::new(tile_game(r#"layout: ["abba"]"#)))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(40))]

    #[test]
    fn a_listener_knows_the_selection_the_light_and_the_pause(actions in prop::collection::vec(tile_action(), 40)) {
        let mut app = host(TilesPlugin::default());
        let board = spawn(&mut app, TileBoard::new(tile_game(r#"layout: ["aabb", "b#.b"]"#)));
        let (mut selected, mut lit, mut is_paused) = (None, None, false);
        for action in actions {
            let events = ask_tiles(&mut app, board, [action.clone()]);
            prop_assert!(!events.is_empty(), "no answer to {action:?}");
            for event in events {
                match event {
                    TileEvent::Selected(pos) => prop_assert_eq!(selected.replace(pos), None),
                    TileEvent::Deselected(pos) => prop_assert_eq!(selected.take(), Some(pos)),
                    TileEvent::Lit(face) => lit = face,
                    TileEvent::Paused => is_paused = true,
                    TileEvent::Resumed => is_paused = false,
                    _ => {}
                }
            }
            let board = tiles(&app, board);
            prop_assert_eq!((selected, lit, is_paused), (board.selected(), board.lit(), board.is_paused()));
        }
    }
}

#[test]
fn a_tile_request_that_changes_nothing_says_why() {
    let mut app = both();
    let board = spawn(&mut app, TileBoard::new(tile_game(r#"layout: ["a.a"]"#)));
    let light = |col| TileAction::Light(Pos::new(0, col));
    let lit = TileEvent::Lit(Some(Face::from_index(0)));
    for (action, event) in [
        (
            TileAction::Select(Pos::new(0, 1)),
            TileEvent::Ignored(NoTile),
        ),
        (light(1), TileEvent::Ignored(NoTile)),
        (TileAction::Resume, TileEvent::Ignored(NotPaused)),
        (TileAction::Pause, TileEvent::Paused),
        (TileAction::Pause, TileEvent::Ignored(Paused)),
        (light(0), TileEvent::Ignored(Paused)),
        (TileAction::Resume, TileEvent::Resumed),
        (light(0), lit),
        (light(2), TileEvent::Lit(None)),
    ] {
        assert_eq!(ask_tiles(&mut app, board, [action]), [event]);
    }
    let events = ask_tiles(&mut app, board, clicks([(0, 0), (0, 2), (0, 0)]));
    assert_eq!(events.last(), Some(&TileEvent::Ignored(Over)));
}

#[test]
fn a_request_waits_a_frame_for_the_first_board_and_is_answered_if_none_comes() {
    let mut app = both();
    let [never, late] = [(); 2].map(|()| spawn(&mut app, ()));
    assert_eq!(ask_tiles(&mut app, never, [TileAction::Hint]), []);
    assert_eq!(
        ask_tiles(&mut app, never, []),
        [TileEvent::Ignored(NoBoard)]
    );

    ask_gomoku(&mut app, late, Player::First, [place("h8")]);
    app.world_mut()
        .entity_mut(late)
        .insert(GomokuBoard::default());
    let events = ask_gomoku(&mut app, never, Player::First, [place("h8")]);
    assert_eq!(
        (played(&app, late), &events[1..]),
        (vec!["h8".into()], &[GomokuEvent::Ignored(NoBoard)][..])
    );
}

#[test]
fn a_combo_that_runs_out_is_reported_once() {
    let mut app = both();
    let board = spawn(&mut app, TileBoard::new(tile_game(r#"layout: ["aabb"]"#)));
    ask_tiles(&mut app, board, clicks([(0, 0), (0, 1)]));
    for events in [vec![TileEvent::ComboEnded], vec![]] {
        wait(&mut app, 30);
        assert_eq!(ask_tiles(&mut app, board, []), events);
    }
}

#[test]
fn undo_and_redo_reports_name_the_action() {
    use GomokuAction::{Redo, Undo};
    let mut app = both();
    let board = spawn(&mut app, GomokuBoard::default());
    let requests = [place("h8"), Redo, Undo, Undo, Redo];
    let requests = requests.map(|action| GomokuRequest::new(board, Player::First, action));
    app.world_mut().write_message_batch(requests);
    app.update();
    let reports = heard::<GomokuReport>(&mut app).into_iter().skip(1);
    let stone = Some((Player::First, Action::Place("h8".parse().unwrap())));
    assert_eq!(
        reports
            .map(|report| (report.event, report.action))
            .collect::<Vec<_>>(),
        [
            (GomokuEvent::Ignored(NothingToRedo), None),
            (GomokuEvent::Undone, stone),
            (GomokuEvent::Ignored(NothingToUndo), None),
            (GomokuEvent::Redone, stone),
        ]
    );
}

#[test]
fn a_boards_observers_hear_its_reports_and_no_others() {
    #[derive(Resource, Default)]
    struct Heard(Vec<String>);

    let mut app = both();
    app.init_resource::<Heard>();
    let [own, other] = [(); 2].map(|()| spawn(&mut app, TileBoard::default()));
    let stones = spawn(&mut app, GomokuBoard::default());
    let world = app.world_mut();
    world
        .entity_mut(own)
        .observe(|report: On<TileReport>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?}", report.event));
        });
    world
        .entity_mut(stones)
        .observe(|report: On<GomokuReport>, mut heard: ResMut<Heard>| {
            heard.0.push(format!("{:?}", report.event));
        });
    ask_tiles(&mut app, other, [TileAction::Shuffle]);
    ask_tiles(&mut app, own, [TileAction::Pause, TileAction::Resume]);
    ask_gomoku(&mut app, stones, Player::First, [GomokuAction::Undo]);
    assert_eq!(
        app.world().resource::<Heard>().0,
        ["Paused", "Resumed", "Ignored(NothingToUndo)"]
    );
}

#[test]
fn an_observer_may_despawn_its_board_in_the_middle_of_a_match() {
    let mut app = full_host();
    let board = spawn(&mut app, TileBoard::new(tile_game(r#"layout: ["aa"]"#)));
    let leave = |report: On<TileReport>, mut commands: Commands| {
        if matches!(report.event, TileEvent::Ended(_)) {
            commands.entity(report.board).despawn();
        }
    };
    app.world_mut().entity_mut(board).observe(leave);
    spawn(&mut app, TileBoard::default());
    ask_tiles(&mut app, board, clicks([(0, 0), (0, 1)]));
    assert!(app.world().get_entity(board).is_err());
}

#[test]
fn a_paused_gomoku_board_stops_its_clock_and_takes_no_move() {
    let mut app = both();
    let board = spawn(&mut app, timed_gomoku());
    let ask = |app: &mut App, action| ask_gomoku(app, board, Player::First, [action]);
    wait(&mut app, 5);
    assert_eq!(ask(&mut app, GomokuAction::Pause), [GomokuEvent::Paused]);
    wait(&mut app, 100);
    assert_eq!(ask(&mut app, place("h8")), [GomokuEvent::Ignored(Paused)]);
    assert_eq!(ask(&mut app, GomokuAction::Resume), [GomokuEvent::Resumed]);
    assert_eq!(
        ask(&mut app, GomokuAction::Resume),
        [GomokuEvent::Ignored(NotPaused)]
    );
    wait(&mut app, 5);
    assert_eq!(
        gomoku(&app, board).time_left(Player::First),
        Some(Duration::from_secs(50))
    );
}

#[test]
fn the_hosts_pause_and_speed_apply_to_boards_in_virtual_time() {
    let mut app = both();
    let level = tile_game(r#"layout: ["aa"], seconds: 60"#);
    let times = [BoardTime::Real, BoardTime::Virtual, BoardTime::Stopped];
    let boards = times.map(|time| {
        let tiles = spawn(&mut app, (TileBoard::new(level.clone()), time));
        (tiles, spawn(&mut app, (timed_gomoku(), time)))
    });
    let mut time = app.world_mut().resource_mut::<Time<Virtual>>();
    time.set_max_delta(Duration::from_secs(60));
    time.set_relative_speed(0.5);
    wait(&mut app, 4);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    wait(&mut app, 10);
    for ((tile_board, stones), seconds) in boards.into_iter().zip([46, 58, 60]) {
        let left = Some(Duration::from_secs(seconds));
        assert_eq!(tiles(&app, tile_board).game().time_left(), left);
        assert_eq!(gomoku(&app, stones).time_left(Player::First), left);
    }
    press(&mut app, &[KeyCode::Space, KeyCode::Space]);
    app.update();
    assert_eq!(
        boards.map(|(_, stones)| played(&app, stones).len()),
        [1, 0, 1]
    );
}
