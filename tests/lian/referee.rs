//! A host as the referee of either board.

use std::time::Duration;

use bevy::prelude::*;
use lian::{
    board::{CellPressed, IgnoreReason, Origin, Proposal},
    computer::NodeLimit,
    engine::Level,
    gomoku::rules::{Action, Clock, Game, Player, Refusal, Rules},
    prelude::*,
    tiles::rules::{self as tile_rules, Pos, Status},
};

use crate::host::*;

fn table(board: impl Bundle) -> (App, Entity) {
    let mut app = host((
        TilesPlugin::default(),
        GomokuPlugin::default(),
        ComputerPlugin::default(),
    ));
    app.insert_resource(NodeLimit(Some(500)));
    let board = spawn(&mut app, board);
    (app, board)
}

fn press_cells(app: &mut App, board: Entity, cells: &[(i32, i32)]) {
    app.world_mut().write_message_batch(
        cells
            .iter()
            .map(|&cell| CellPressed::new(board, cell.into())),
    );
    app.update();
}

fn tile_proposals(app: &mut App) -> Vec<Proposal<TileRequest>> {
    let proposal = |report: TileReport| match report.event {
        TileEvent::Proposed(proposal) => Some(proposal),
        _ => None,
    };
    heard(app).into_iter().filter_map(proposal).collect()
}

/// Runs frames until a move is proposed.
fn next_proposal(app: &mut App) -> Proposal<GomokuRequest> {
    let mut found = None;
    until(app, |app| {
        found = heard::<GomokuReport>(app)
            .into_iter()
            .find_map(|report| match report.event {
                GomokuEvent::Proposed(proposal) => Some(proposal),
                _ => None,
            });
        found.is_some()
    });
    found.unwrap()
}

fn answer(app: &mut App, request: GomokuRequest) -> Vec<(GomokuEvent, Origin)> {
    app.world_mut().trigger(request);
    app.update();
    heard::<GomokuReport>(app)
        .into_iter()
        .map(|report| (report.event, report.origin))
        .collect()
}

#[test]
fn a_device_only_proposes_a_stone_and_the_host_may_take_its_time() {
    let (mut app, board) = table((GomokuBoard::default(), HostReferee::default()));
    let [first, second] = [(7, 7), (0, 0)].map(|cell| {
        press_cells(&mut app, board, &[cell]);
        next_proposal(&mut app)
    });
    assert_eq!(
        (&first.action, first.seat, first.origin),
        (&place("h8"), Player::First, Origin::Device)
    );
    wait(&mut app, 60);
    assert_eq!(
        answer(&mut app, second.reject()),
        [(
            GomokuEvent::Rejected(Player::First, place("a15")),
            Origin::Device
        )]
    );
    assert!(played(&app, board).is_empty());
    assert_eq!(
        answer(&mut app, first.accept()),
        [(
            GomokuEvent::Acted(Player::First, Action::Place(point("h8"))),
            Origin::Device
        )]
    );

    ask_gomoku(
        &mut app,
        board,
        Player::First,
        [GomokuAction::Undo, place("b2")],
    );
    assert_eq!(
        answer(&mut app, second.accept())[0].0,
        GomokuEvent::Ignored(IgnoreReason::Outdated)
    );
    press_cells(&mut app, board, &[(1, 13)]);
    assert_eq!(
        heard::<GomokuReport>(&mut app)[0].event,
        GomokuEvent::Refused(Player::Second, Refusal::Occupied(point("b2")))
    );
}

#[test]
fn a_computer_waits_for_the_verdict_and_proposes_something_else_after_a_rejection() {
    let computer = ComputerPlayer::new(Level::MIN, Player::First);
    let (mut app, board) = table((
        GomokuBoard::default(),
        computer.clone(),
        HostReferee::default(),
    ));
    let mut proposal = next_proposal(&mut app);
    let other = spawn(&mut app, (GomokuBoard::default(), computer));
    until(&mut app, |app| {
        assert!(
            heard::<GomokuReport>(app)
                .iter()
                .all(|report| report.board == other)
        );
        !played(app, other).is_empty()
    });
    let mut rejected = Vec::new();
    for _ in 0..3 {
        assert!(proposal.origin == Origin::Computer && !rejected.contains(&proposal.action));
        rejected.push(proposal.action.clone());
        app.world_mut().write_message(proposal.reject());
        proposal = next_proposal(&mut app);
    }
    app.world_mut().write_message(proposal.discard());
    proposal = next_proposal(&mut app);
    ask_gomoku(&mut app, board, Player::Second, [GomokuAction::Pause]);
    answer(&mut app, proposal.accept());
    app.world_mut().write_message(GomokuRequest::new(
        board,
        Player::Second,
        GomokuAction::Resume,
    ));
    let again = next_proposal(&mut app);
    answer(&mut app, again.accept());
    assert_eq!(played(&app, board).len(), 1);
}

#[test]
fn a_hosts_system_between_input_and_the_referee_sees_the_computers_move_first() {
    #[derive(Resource, Default)]
    struct Held(Vec<GomokuRequest>);

    let hold = |mut requests: ResMut<Messages<GomokuRequest>>, mut held: ResMut<Held>| {
        held.0.extend(requests.drain())
    };
    let (mut app, board) = table(GomokuBoard::default());
    app.init_resource::<Held>().add_systems(
        Update,
        hold.after(BoardSystems::Input)
            .before(BoardSystems::Referee),
    );
    app.world_mut()
        .entity_mut(board)
        .insert(ComputerPlayer::new(Level::MIN, Player::First));
    until(&mut app, |app| !app.world().resource::<Held>().0.is_empty());
    assert_eq!(app.world().resource::<Held>().0[0].origin, Origin::Computer);
    assert!(played(&app, board).is_empty());
}

#[test]
fn a_server_keeps_the_time_and_its_game_is_reported_action_by_action() {
    let mut server = Game::new(Rules::default().with_clock(Clock::Move {
        seconds: 5.try_into().unwrap(),
    }));
    server
        .act(Player::First, Action::Place(point("h8")))
        .unwrap();
    let (mut app, board) = table((
        GomokuBoard::new(server.clone()),
        HostReferee::default().keeping_time(),
    ));
    wait(&mut app, 60);
    assert_eq!(gomoku(&app, board).outcome(), None);
    heard::<GomokuReport>(&mut app);

    server.undo();
    server
        .act(Player::First, Action::Place(point("a1")))
        .unwrap();
    server.tick(Duration::from_secs(5));
    let events = ask_gomoku(
        &mut app,
        board,
        Player::First,
        [GomokuAction::Update(Box::new(server.clone()))],
    );
    assert_eq!(
        events[..3],
        [
            GomokuEvent::Updated,
            GomokuEvent::Undone,
            GomokuEvent::Acted(Player::First, Action::Place(point("a1")))
        ]
    );
    assert_eq!(
        events.last(),
        server.outcome().map(GomokuEvent::Ended).as_ref()
    );
    assert_eq!(
        ask_gomoku(
            &mut app,
            board,
            Player::First,
            [GomokuAction::Update(Box::new(server))]
        ),
        [GomokuEvent::Updated]
    );
}

#[test]
fn matches_wait_for_the_host_while_the_player_goes_on() {
    let (mut app, board) = table((
        TileBoard::new(tile_game(r#"layout: ["aabbcc"]"#)),
        HostReferee::default(),
    ));
    press_cells(
        &mut app,
        board,
        &[(0, 0), (1, 0), (2, 0), (3, 0), (0, 0), (4, 0)],
    );
    let [first, second] = tile_proposals(&mut app).try_into().unwrap();
    assert_eq!(
        (&first.action, first.origin),
        (
            &TileAction::Take(Pos::new(0, 0), Pos::new(0, 1)),
            Origin::Device
        )
    );
    assert_eq!(tiles(&app, board).game().score(), 0);
    app.world_mut()
        .write_message_batch([first.accept(), second.reject()]);
    let events = ask_tiles(&mut app, board, []);
    assert!(
        matches!(&events[..], [TileEvent::Matched(..), TileEvent::Rejected(action)] if *action == second.action),
        "{events:?}"
    );
    assert_eq!(tiles(&app, board).selected(), Some(Pos::new(0, 4)));

    ask_tiles(
        &mut app,
        board,
        [TileAction::Edit(tile_rules::Change::Mirror.into())],
    );
    app.world_mut().write_message(second.accept());
    assert_eq!(
        ask_tiles(&mut app, board, []),
        [TileEvent::Ignored(IgnoreReason::Outdated)]
    );
}

#[test]
fn a_players_item_is_proposed_too_and_a_server_ends_a_tile_game() {
    let mut server = tile_game(r#"layout: ["aabb"], seconds: 10, hints: 0"#);
    let (mut app, board) = table((
        TileBoard::new(server.clone()),
        HostReferee::default().keeping_time(),
    ));
    let requests = [TileAction::Hint, TileAction::Shuffle]
        .map(|action| TileRequest::new(board, action).with_origin(Origin::Device));
    app.world_mut().write_message_batch(requests.clone());
    let events = ask_tiles(&mut app, board, []);
    assert!(
        matches!(&events[..], [TileEvent::Refused(_), TileEvent::Proposed(proposal)] if **proposal == requests[1]),
        "{events:?}"
    );

    wait(&mut app, 60);
    assert_eq!(tiles(&app, board).game().status(), Status::Playing);
    heard::<TileReport>(&mut app);
    server.tick(Duration::from_secs(10));
    assert_eq!(
        ask_tiles(&mut app, board, [TileAction::Update(Box::new(server))]),
        [TileEvent::Updated, TileEvent::Ended(Status::OutOfTime)]
    );
}

#[test]
fn a_rivals_match_or_an_edit_elsewhere_spoils_neither_a_selection_nor_a_proposal() {
    let (mut app, board) = table((
        TileBoard::new(tile_game(r#"layout: ["aabbcc"]"#)),
        HostReferee::default(),
    ));
    press_cells(&mut app, board, &[(0, 0), (1, 0), (2, 0)]);
    let [proposal] = tile_proposals(&mut app).try_into().unwrap();
    let others = [
        TileAction::Take(Pos::new(0, 4), Pos::new(0, 5)),
        TileAction::Edit(tile_rules::Change::AddPairs(1).into()),
    ];
    app.world_mut()
        .write_message_batch(others.map(|action| TileRequest::new(board, action)));
    app.world_mut().write_message(proposal.accept());
    app.update();
    let reports = heard::<TileReport>(&mut app);
    assert_eq!(
        Vec::from_iter(
            reports
                .iter()
                .map(|report| (report.removed.len(), report.added.len()))
        ),
        [(2, 0), (0, 2), (2, 0)]
    );
    assert_eq!(
        Some(reports[1].added[0]),
        piece(&app, board, Pos::new(0, 4))
    );
    assert_eq!(tiles(&app, board).selected(), Some(Pos::new(0, 2)));
}

#[test]
fn a_computer_plays_though_the_host_sets_the_clocks_in_every_frame() {
    let (mut app, board) = table((
        GomokuBoard::default(),
        ComputerPlayer::new(Level::MIN, Player::First),
    ));
    until(&mut app, |app| {
        let same = GomokuAction::Update(Box::new(gomoku(app, board).clone()));
        app.world_mut()
            .write_message(GomokuRequest::new(board, Player::First, same));
        !played(app, board).is_empty()
    });
}
