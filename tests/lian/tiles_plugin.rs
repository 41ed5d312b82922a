//! `TilesPlugin` alone.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use lian::{
    board::IgnoreReason,
    prelude::*,
    tiles::{
        TileFace, TilePos, built_in_level,
        rules::{Game, Refusal, Status},
    },
};

use crate::host::{
    ask_tiles, clicks, host, is_reflected, pieces, press, spawn, tile_game as game, tiles as state,
    wait,
};

fn table(fields: &str) -> (App, Entity) {
    let mut app = host(TilesPlugin::default());
    let board = spawn(&mut app, TileBoard::new(game(fields)));
    (app, board)
}

/// Sends all the actions within one frame, and checks that the entities then match the grid.
fn send(
    app: &mut App,
    board: Entity,
    actions: impl IntoIterator<Item = TileAction>,
) -> Vec<TileEvent> {
    let events = ask_tiles(app, board, actions);
    let mut tiles: Vec<_> = pieces::<TilePos, TileFace>(app, board)
        .into_iter()
        .map(|(_, pos, face)| (*pos, *face))
        .collect();
    tiles.sort();
    assert_eq!(
        tiles,
        state(app, board).game().grid().tiles().collect::<Vec<_>>()
    );
    events
}

#[test]
fn the_three_levels_have_their_sizes_and_six_of_each_face() {
    for (name, width, height, faces) in [
        ("beginner", 9, 8, 12),
        ("intermediate", 10, 9, 15),
        ("advanced", 12, 10, 20),
    ] {
        let deal = built_in_level(name).unwrap().deal(0).unwrap();
        let copies = |index| {
            deal.grid()
                .tiles()
                .filter(|(_, face)| face.index() == index)
                .count()
        };
        assert_eq!((deal.grid().width(), deal.grid().height()), (width, height));
        assert_eq!((0..faces).map(copies).collect::<Vec<_>>(), vec![6; faces]);
    }
}

#[test]
fn a_whole_level_clicked_within_one_frame_is_cleared() {
    let level = built_in_level("advanced").unwrap();
    let mut app = host(TilesPlugin::default());
    let board = spawn(&mut app, TileBoard::new(Game::new(&level, 4).unwrap()));
    let events = send(
        &mut app,
        board,
        level
            .deal(4)
            .unwrap()
            .solution()
            .iter()
            .flat_map(|&(a, b)| [a, b])
            .map(TileAction::Select),
    );
    assert_eq!(events.last(), Some(&TileEvent::Ended(Status::Cleared)));
}

#[test]
fn fast_clicks_on_three_equal_tiles_remove_exactly_two() {
    let (mut app, board) = table(r#"layout: ["aaaa"]"#);
    send(&mut app, board, clicks([(0, 0), (0, 1), (0, 2)]));
    assert_eq!(
        (
            state(&app, board).game().grid().tiles().count(),
            state(&app, board).selected()
        ),
        (2, Some((0, 2).into()))
    );
}

#[test]
fn a_vanishing_tile_cannot_be_selected_and_others_can() {
    let (mut app, board) = table(r#"layout: ["aabb"]"#);
    send(&mut app, board, clicks([(0, 0), (0, 1)]));
    assert_eq!(
        send(&mut app, board, clicks([(0, 1), (0, 2)])),
        [
            TileEvent::Ignored(IgnoreReason::NoTile),
            TileEvent::Selected((0, 2).into())
        ]
    );
}

#[test]
fn a_miss_is_reported_and_another_face_takes_the_selection() {
    let (mut app, board) = table(r#"layout: ["aaab", "..ba"]"#);
    let events = send(&mut app, board, clicks([(0, 0), (0, 3), (1, 2)]));
    let [first, second, third] = [(0, 0), (0, 3), (1, 2)].map(Into::into);
    let misses = [
        TileEvent::Deselected(first),
        TileEvent::Missed((first, second), Refusal::DifferentFaces),
        TileEvent::Selected(second),
        TileEvent::Deselected(second),
        TileEvent::Missed((second, third), Refusal::NoPath),
    ];
    assert_eq!(
        (&events[1..], state(&app, board).selected()),
        (&misses[..], None)
    );
}

#[test]
fn a_sliding_tile_keeps_its_entity_and_a_hint_is_for_the_settled_board() {
    let (mut app, board) = table(r#"layout: ["bb", "aa"], shift: Down"#);
    let at = |app: &App, cell: (i32, i32)| {
        pieces::<TilePos, TileFace>(app, board)
            .into_iter()
            .find(|tile| *tile.1 == cell.into())
            .unwrap()
            .0
    };
    let slider = at(&app, (0, 0));
    let events = send(
        &mut app,
        board,
        clicks([(1, 0), (1, 1)])
            .into_iter()
            .chain([TileAction::Hint]),
    );
    assert_eq!(
        (at(&app, (1, 0)), events.last()),
        (
            slider,
            Some(&TileEvent::Hinted(
                ((1, 0).into(), (1, 1).into()),
                lian::tiles::rules::Outlook::Clearable
            ))
        )
    );
}

#[test]
fn effects_leave_nothing_behind() {
    let (mut app, board) = table(r#"layout: ["aabbcc"]"#);
    let children = |app: &App| app.world().get::<Children>(board).unwrap().len();
    let before = children(&app);
    send(&mut app, board, clicks([(0, 0), (0, 2), (0, 3)]));
    assert!(children(&app) > before);
    wait(&mut app, 1);
    assert_eq!(children(&app), before - 2);
}

#[test]
fn the_clock_runs_in_real_time_warns_and_stops_for_a_pause() {
    let (mut app, board) = table(r#"layout: ["aa"], seconds: 60"#);
    wait(&mut app, 52);
    assert_eq!(
        send(&mut app, board, [TileAction::Pause]),
        [TileEvent::TimeLow(8), TileEvent::Paused]
    );
    wait(&mut app, 100);
    assert_eq!(
        send(
            &mut app,
            board,
            clicks([(0, 0)])
                .into_iter()
                .chain([TileAction::Hint, TileAction::Resume])
        ),
        [
            TileEvent::Ignored(IgnoreReason::Paused),
            TileEvent::Ignored(IgnoreReason::Paused),
            TileEvent::Resumed
        ]
    );
    wait(&mut app, 8);
    assert_eq!(
        send(&mut app, board, []),
        [TileEvent::Ended(Status::OutOfTime)]
    );
}

#[test]
fn shuffling_and_loading_replace_the_tiles() {
    let (mut app, board) = table(r#"layout: ["******", "******"], kinds: 6"#);
    assert_eq!(
        send(&mut app, board, [TileAction::Shuffle]),
        [TileEvent::Shuffled]
    );
    assert_eq!(
        send(
            &mut app,
            board,
            [TileAction::Load(Box::new(game(r#"layout: ["a", "a"]"#)))]
        ),
        [TileEvent::Loaded]
    );
}

#[test]
fn of_two_boards_only_one_has_the_keyboard_and_each_has_its_layer() {
    let (mut app, first) = table(r#"layout: ["aabb"]"#);
    let second = spawn(
        &mut app,
        (
            TileBoard::new(game(r#"layout: ["aabb"]"#)),
            BoardInput::NONE,
            RenderLayers::layer(3),
        ),
    );
    press(
        &mut app,
        &[
            KeyCode::Space,
            KeyCode::Space,
            KeyCode::ArrowLeft,
            KeyCode::Enter,
        ],
    );
    assert_eq!(
        [first, second].map(|board| state(&app, board).game().score()),
        [10, 0]
    );
    let layers = |board| {
        app.world()
            .get::<Children>(board)
            .unwrap()
            .iter()
            .map(|child| app.world().get::<RenderLayers>(child))
    };
    assert!(
        layers(first).all(|layer| layer.is_none())
            && layers(second).all(|layer| layer == Some(&RenderLayers::layer(3)))
    );
}

#[test]
fn a_paused_board_drops_the_hint_that_it_was_searching_for() {
    let (mut app, board) = table(&format!(
        "layout: {:?}, kinds: 60, shift: Down",
        vec!["*".repeat(30); 16]
    ));
    let events = send(
        &mut app,
        board,
        [TileAction::Hint, TileAction::Hint, TileAction::Pause],
    );
    let expected = [
        TileEvent::Ignored(IgnoreReason::HintPending),
        TileEvent::Paused,
        TileEvent::Ignored(IgnoreReason::HintDropped),
    ];
    assert_eq!(
        (events, state(&app, board).game().hints()),
        (expected.into(), 3)
    );

    send(&mut app, board, [TileAction::Resume, TileAction::Hint]);
    crate::host::until(&mut app, |app| state(app, board).game().hints() == 2);
}

#[test]
fn an_inspector_finds_the_board_and_its_tiles() {
    let (app, board) = table(r#"layout: ["aa"]"#);
    let (tile, ..) = pieces::<TilePos, TileFace>(&app, board)[0];
    assert!(is_reflected::<TileBoard>(&app, board));
    assert!(is_reflected::<BoardArea>(&app, board) && is_reflected::<BoardInput>(&app, board));
    assert!(is_reflected::<BoardGeometry>(&app, board) && is_reflected::<BoardCursor>(&app, board));
    assert!(is_reflected::<BoardDrawing>(&app, board) && is_reflected::<BoardTime>(&app, board));
    assert!(is_reflected::<TileArt>(&app, board) && is_reflected::<Name>(&app, board));
    assert!(is_reflected::<TilePos>(&app, tile) && is_reflected::<TileFace>(&app, tile));
}
