//! `GomokuPlugin` alone.

use bevy::prelude::*;
use lian::{
    gomoku::{
        LocalSeat, StoneColor, StonePoint,
        rules::{Color, Game, Player, Refusal, Rules, Size},
    },
    prelude::*,
};

use crate::host::{ask_gomoku, gomoku as game, host, is_reflected, pieces, place, press, spawn};

/// Sends the action, and checks that the entities then match the position.
fn send(app: &mut App, board: Entity, seat: Player, action: GomokuAction) -> Vec<GomokuEvent> {
    let events = ask_gomoku(app, board, seat, [action]);
    let stones = pieces::<StonePoint, StoneColor>(app, board);
    assert_eq!(stones.len(), game(app, board).board().stones().count());
    assert!(
        stones
            .iter()
            .all(|(_, point, color)| game(app, board).board().get(**point) == Some(**color))
    );
    events
}

#[test]
fn a_game_is_won_undone_and_redone() {
    let mut app = host(GomokuPlugin::default());
    let board = spawn(&mut app, GomokuBoard::default());
    let mut events = Vec::new();
    for (point, seat) in "h8 a1 h9 a3 h10 a5 h11 a7 h12"
        .split(' ')
        .zip([Player::First, Player::Second].into_iter().cycle())
    {
        events = send(&mut app, board, seat, place(point));
    }
    let outcome = game(&app, board).outcome().unwrap();
    assert_eq!(
        (outcome.winner(), &events[1]),
        (Some(Color::Black), &GomokuEvent::Ended(outcome))
    );
    assert_eq!(
        send(&mut app, board, Player::Second, place("a9")),
        [GomokuEvent::Refused(Player::Second, Refusal::Over)]
    );
    assert_eq!(
        send(&mut app, board, Player::Second, GomokuAction::Undo),
        [GomokuEvent::Undone]
    );
    assert_eq!(
        send(&mut app, board, Player::First, GomokuAction::Redo),
        [GomokuEvent::Redone, GomokuEvent::Ended(outcome)]
    );
    let larger = Box::new(Game::new(Rules::default().with_size(Size::GO)));
    assert_eq!(
        send(&mut app, board, Player::First, GomokuAction::Load(larger)),
        [GomokuEvent::Loaded]
    );
}

#[test]
fn nobody_moves_for_the_other_seat() {
    let mut app = host(GomokuPlugin::default());
    let board = spawn(
        &mut app,
        (GomokuBoard::default(), LocalSeat(Player::Second)),
    );
    press(&mut app, &[KeyCode::Space, KeyCode::Space]);
    assert_eq!(
        send(&mut app, board, Player::Second, place("a1")),
        vec![GomokuEvent::Refused(Player::Second, Refusal::NotYourTurn); 2]
    );
}

#[test]
fn two_moves_within_one_frame_both_count_beside_a_tile_board() {
    let mut app = host((GomokuPlugin::default(), TilesPlugin::default()));
    let board = spawn(&mut app, GomokuBoard::default());
    press(
        &mut app,
        &[
            KeyCode::ArrowUp,
            KeyCode::Enter,
            KeyCode::ArrowUp,
            KeyCode::ArrowRight,
            KeyCode::Space,
        ],
    );
    app.update();
    let moves: Vec<_> = game(&app, board)
        .moves()
        .iter()
        .map(|made| (made.color, made.point.unwrap().to_string()))
        .collect();
    assert_eq!(
        moves,
        [(Color::Black, "h8".into()), (Color::White, "i9".into())]
    );
}

#[test]
fn with_reduced_motion_a_stone_lands_at_its_own_size() {
    let landing_scale = |is_reduced| {
        let mut app = host(GomokuPlugin::default());
        app.insert_resource(lian::board::ReducedMotion(is_reduced));
        let board = spawn(&mut app, GomokuBoard::default());
        send(&mut app, board, Player::First, place("h8"));
        pieces::<StonePoint, Transform>(&app, board)[0].2.scale.x
    };
    assert_eq!([false, true].map(landing_scale), [1.4, 1.0]);
}

#[test]
fn a_board_under_a_hidden_parent_takes_no_keys() {
    let mut app = host(GomokuPlugin::default());
    let parent = spawn(&mut app, (Transform::default(), Visibility::Hidden));
    let board = spawn(&mut app, (GomokuBoard::default(), ChildOf(parent)));
    for (visibility, moves) in [(Visibility::Hidden, 0), (Visibility::Inherited, 1)] {
        app.world_mut().entity_mut(parent).insert(visibility);
        press(&mut app, &[KeyCode::Space, KeyCode::Space]);
        assert_eq!(game(&app, board).moves().len(), moves);
    }
}

#[test]
fn a_key_with_a_modifier_places_no_stone() {
    let mut app = host(GomokuPlugin::default());
    let board = spawn(&mut app, GomokuBoard::new(Game::new(Rules::default())));
    press(&mut app, &[KeyCode::ArrowUp]);
    for modifier in [
        KeyCode::ControlLeft,
        KeyCode::ShiftRight,
        KeyCode::AltLeft,
        KeyCode::SuperLeft,
    ] {
        press(
            &mut app,
            &[modifier, KeyCode::Space, KeyCode::Enter, KeyCode::ArrowLeft],
        );
        crate::host::set_keys(&mut app, &[modifier], bevy::input::ButtonState::Released);
    }
    assert!(game(&app, board).moves().is_empty());
    press(&mut app, &[KeyCode::Space]);
    assert_eq!(game(&app, board).moves()[0].point, "h8".parse().ok());
}

#[test]
fn an_inspector_finds_the_board_and_its_stones() {
    let mut app = host(GomokuPlugin::default());
    let board = spawn(&mut app, (GomokuBoard::default(), LocalSeat(Player::First)));
    send(&mut app, board, Player::First, place("h8"));
    let (stone, ..) = pieces::<StonePoint, StoneColor>(&app, board)[0];
    assert!(is_reflected::<GomokuBoard>(&app, board) && is_reflected::<LocalSeat>(&app, board));
    assert!(is_reflected::<GomokuArt>(&app, board) && is_reflected::<Name>(&app, board));
    assert!(is_reflected::<StonePoint>(&app, stone) && is_reflected::<StoneColor>(&app, stone));
}
