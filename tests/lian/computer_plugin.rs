//! `ComputerPlugin` in a host.

use bevy::prelude::*;
use lian::{
    computer::{ComputerFailure, NodeLimit},
    engine::{Computer, ExternalError, Level, Limits},
    gomoku::{
        LocalSeat,
        rules::{Game, Opening, Player, Rule, Rules},
    },
    prelude::*,
};

use crate::host::*;

fn table(nodes: u64) -> App {
    let mut app = host((GomokuPlugin::default(), ComputerPlugin::default()));
    app.insert_resource(NodeLimit(Some(nodes)));
    app
}

fn against(app: &mut App, seat: Player, more: impl Bundle) -> Entity {
    let computer = ComputerPlayer::new(Level::MAX, seat).with_seed(1);
    spawn(app, (GomokuBoard::default(), computer, more))
}

/// Gives the computer time to move, by waiting until a computer that started later on another board
/// has made two moves.
fn give_it_time(app: &mut App) {
    for _ in 0..2 {
        let later = against(app, Player::First, ());
        until(app, |app| !played(app, later).is_empty());
    }
}

#[test]
fn the_computer_plays_either_seat_to_the_end_under_every_rule_and_opening() {
    let openings = Opening::ALL
        .iter()
        .map(|&opening| Rules::new(Rule::Renju).with_opening(opening));
    let mut app = table(500);
    for rules in [Rule::Freestyle, Rule::Standard]
        .map(Rules::new)
        .into_iter()
        .chain(openings)
    {
        for seat in [Player::First, Player::Second] {
            let computer = ComputerPlayer::new(Level::MAX, seat);
            let board = spawn(&mut app, (GomokuBoard::new(Game::new(rules)), computer));
            let mut child = Computer::new(Level::MIN, 0);
            until(&mut app, |app| {
                let action = child.decide(
                    gomoku(app, board),
                    !seat,
                    &Limits::default().with_nodes(200),
                );
                let events = ask_gomoku(app, board, !seat, action.map(GomokuAction::Act));
                assert!(
                    !events
                        .iter()
                        .any(|event| matches!(event, GomokuEvent::Refused(..))),
                    "{rules:?}: {events:?}"
                );
                gomoku(app, board).outcome().is_some()
            });
            app.world_mut().despawn(board);
        }
    }
}

#[test]
fn the_computer_takes_its_seat_from_the_devices_and_gives_it_back_when_removed_during_a_search() {
    let mut app = table(u64::MAX);
    let board = against(&mut app, Player::Second, ());
    press(
        &mut app,
        &[
            KeyCode::Space,
            KeyCode::Space,
            KeyCode::ArrowUp,
            KeyCode::Space,
        ],
    );
    app.update();
    assert_eq!(app.world().get(board), Some(&LocalSeat(Player::First)));

    app.world_mut().entity_mut(board).remove::<ComputerPlayer>();
    app.insert_resource(NodeLimit(Some(500)));
    give_it_time(&mut app);
    assert_eq!(played(&app, board), ["h8"]);
    press(&mut app, &[KeyCode::Space]);
    until(&mut app, |app| played(app, board) == ["h8", "h9"]);
}

#[test]
fn the_computer_waits_through_either_kind_of_pause() {
    let mut app = table(500);
    app.world_mut().resource_mut::<Time<Virtual>>().pause();
    let in_hosts_pause = against(&mut app, Player::First, BoardTime::Virtual);
    let paused = against(&mut app, Player::First, ());
    ask_gomoku(&mut app, paused, Player::Second, [GomokuAction::Pause]);
    give_it_time(&mut app);
    let moves = |app: &App| [in_hosts_pause, paused].map(|board| played(app, board).len());
    assert_eq!(moves(&app), [0, 0]);

    app.world_mut().resource_mut::<Time<Virtual>>().unpause();
    ask_gomoku(&mut app, paused, Player::Second, [GomokuAction::Resume]);
    until(&mut app, |app| moves(app) == [1, 1]);
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_never_played() {
    let mut app = table(500);
    let board = against(&mut app, Player::Second, ());
    ask_gomoku(
        &mut app,
        board,
        Player::First,
        [place("b2"), GomokuAction::Pause],
    );
    give_it_time(&mut app);
    let actions = [GomokuAction::Resume, GomokuAction::Undo, place("n14")];
    ask_gomoku(&mut app, board, Player::First, actions);
    until(&mut app, |app| played(app, board).len() == 2);
    let answer = gomoku(&app, board).moves()[1].point.unwrap();
    assert!(answer.col() > 7 && answer.row() > 7, "{answer}");
}

#[test]
fn a_program_that_cannot_start_is_reported_and_asked_again_on_request() {
    let mut app = table(500);
    let computer = ComputerPlayer::new(Level::MIN, Player::First).with_program("no/such/pbrain");
    let board = spawn(&mut app, (GomokuBoard::default(), computer));
    for _ in 0..2 {
        until(&mut app, |app| {
            app.world().get::<ComputerFailure>(board).is_some()
        });
        let failure = app.world_mut().entity_mut(board).take::<ComputerFailure>();
        assert!(matches!(failure.unwrap().cause(), ExternalError::Launch(_)));
    }
    assert!(played(&app, board).is_empty() && is_reflected::<ComputerPlayer>(&app, board));
}

#[test]
fn requests_that_change_nothing_do_not_delay_the_computer() {
    let mut app = table(500);
    let board = against(&mut app, Player::First, ());
    until(&mut app, |app| {
        ask_gomoku(
            app,
            board,
            Player::Second,
            [GomokuAction::Resume, place("a1")],
        );
        !played(app, board).is_empty()
    });
}

#[test]
fn a_seat_that_the_host_has_chosen_stays_when_the_computer_is_removed() {
    let mut app = table(500);
    let board = against(&mut app, Player::Second, ());
    let own = LocalSeat(Player::Second);
    app.world_mut()
        .entity_mut(board)
        .insert(own)
        .remove::<ComputerPlayer>();
    app.update();
    assert_eq!(app.world().get(board), Some(&own));
}
