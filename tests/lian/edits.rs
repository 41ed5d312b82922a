//! A host that tracks a tile board's pieces, edits the board, and loads other games.

use bevy::prelude::*;
use lian::{
    gomoku::{StoneColor, StonePoint, rules::Player},
    prelude::*,
    tiles::{
        RemovedTile, TileFace, TilePos, TileSpecial,
        rules::{
            Cell, Change, Edit, EditError, Effect, Face, Game, Grid, Item, Pos, Shift, Special,
            Status,
        },
    },
};

use crate::host::*;

#[derive(Component, Clone, Copy)]
struct Cursed;

fn table(fields: &str) -> (App, Entity) {
    let mut app = host(TilesPlugin::default());
    let board = spawn(&mut app, TileBoard::new(tile_game(fields)));
    (app, board)
}

fn edit(changes: impl IntoIterator<Item = Change>) -> TileAction {
    TileAction::Edit(Edit::new(changes))
}

fn take(a: (i32, i32), b: (i32, i32)) -> TileAction {
    TileAction::Take(a.into(), b.into())
}

fn load(game: &Game) -> TileAction {
    TileAction::Load(Box::new(game.clone()))
}

fn curse_all(app: &mut App, board: Entity) {
    for child in Vec::from_iter(app.world().get::<Children>(board).unwrap().iter()) {
        app.world_mut().entity_mut(child).insert(Cursed);
    }
}

#[test]
fn a_match_names_its_face_specials_and_entities_though_other_tiles_slide_into_their_cells() {
    let (mut app, board) = table(r#"layout: ["bb", "aa"], specials: ["..", ".g"], shift: Down"#);
    let (cells, face) = (
        [Pos::new(1, 1), Pos::new(1, 0)],
        tiles(&app, board)
            .game()
            .grid()
            .get(Pos::new(1, 0))
            .face()
            .unwrap(),
    );
    let [right, left] = cells.map(|pos| piece(&app, board, pos).unwrap());
    let upper = piece(&app, board, Pos::new(0, 0));
    app.world_mut().entity_mut(left).insert(Cursed);
    app.add_observer(
        |report: On<TileReport>,
         cursed: Query<(), (With<Cursed>, With<TileFace>)>,
         mut commands: Commands| {
            for _ in report
                .removed
                .iter()
                .filter(|tile| cursed.contains(tile.entity))
            {
                commands.entity(report.board).insert(Cursed);
            }
        },
    );
    app.world_mut()
        .write_message(TileRequest::new(board, take((1, 1), (1, 0))));
    app.update();
    let expected = [
        RemovedTile::new(right, cells[0], face, Some(Special::Gift)),
        RemovedTile::new(left, cells[1], face, None),
    ];
    assert_eq!(heard::<TileReport>(&mut app)[0].removed, expected);
    assert!(app.world().entity(board).contains::<Cursed>());
    assert_eq!(
        [cells[1], Pos::new(0, 0)].map(|pos| piece(&app, board, pos)),
        [upper, None]
    );
}

#[test]
fn a_match_and_a_load_of_the_same_deal_in_one_frame_leave_every_tile_there() {
    let (mut app, board) = table(r#"layout: ["aabb"]"#);
    let game = tiles(&app, board).game().clone();
    ask_tiles(&mut app, board, [take((0, 0), (0, 1)), load(&game)]);
    wait(&mut app, 2);
    assert_eq!(pieces::<TilePos, TileFace>(&app, board).len(), 4);
}

#[test]
fn a_new_game_has_new_pieces_and_an_update_keeps_them() {
    let (mut app, board) = table(r#"layout: ["aabb"]"#);
    let game = tiles(&app, board).game().clone();
    let cursed = |app: &App| pieces::<TilePos, Cursed>(app, board).len();
    ask_tiles(&mut app, board, [take((0, 0), (0, 1))]);
    curse_all(&mut app, board);
    assert_eq!(
        ask_tiles(
            &mut app,
            board,
            [TileAction::Update(Box::new(game.clone()))]
        ),
        [TileEvent::Updated]
    );
    assert_eq!(
        (cursed(&app), pieces::<TilePos, TileFace>(&app, board).len()),
        (2, 4)
    );
    ask_tiles(&mut app, board, [load(&tile_game(r#"layout: ["abba"]"#))]);
    assert_eq!(cursed(&app), 0);
    curse_all(&mut app, board);
    app.world_mut()
        .entity_mut(board)
        .insert(TileBoard::new(game));
    app.update();
    assert_eq!(cursed(&app), 0);
}

#[test]
fn a_new_game_has_new_stones_and_an_update_keeps_them() {
    let mut app = host(GomokuPlugin::default());
    let board = spawn(&mut app, GomokuBoard::default());
    ask_gomoku(&mut app, board, Player::First, [place("h8")]);
    curse_all(&mut app, board);
    let game = Box::new(gomoku(&app, board).clone());
    for (action, kept) in [
        (GomokuAction::Update(game.clone()), 1),
        (GomokuAction::Load(game), 0),
    ] {
        ask_gomoku(&mut app, board, Player::First, [action]);
        assert_eq!(pieces::<StonePoint, Cursed>(&app, board).len(), kept);
        assert_eq!(
            piece(&app, board, point("h8")),
            Some(pieces::<StonePoint, StoneColor>(&app, board)[0].0)
        );
    }
}

#[test]
fn a_board_with_no_move_is_reshuffled_or_ends_however_the_game_is_loaded() {
    let [a, b] = [0, 1].map(|index| Cell::Tile(Face::from_index(index)));
    let dead = Game::from_grid(
        Grid::try_from(vec![vec![a, b], vec![b, a]]).unwrap(),
        Shift::None,
        None,
    );
    let saved = ron::to_string(&dead)
        .unwrap()
        .replace("OutOfMoves", "Playing");
    let with_a_life: Game = ron::from_str(&saved.replace("lives:0", "lives:1")).unwrap();
    let ended = TileEvent::Ended(Status::OutOfMoves);
    for (game, news) in [
        (dead, &ended),
        (ron::from_str(&saved).unwrap(), &ended),
        (with_a_life, &TileEvent::Shuffled),
    ] {
        let (mut app, board) = table(r#"layout: ["aa"]"#);
        assert_eq!(
            ask_tiles(&mut app, board, [load(&game)]),
            [TileEvent::Loaded, news.clone()]
        );
        let spawned = spawn(&mut app, TileBoard::new(game));
        assert_eq!(ask_tiles(&mut app, spawned, []), std::slice::from_ref(news));
        let game = tiles(&app, spawned).game();
        assert_eq!(game.status() == Status::Playing, game.grid().has_move());
    }
}

#[test]
fn an_edit_keeps_the_other_pieces_the_combo_and_the_selection_and_is_animated() {
    let (mut app, board) = table(r#"layout: ["aabbcc"], seconds: 60"#);
    ask_tiles(
        &mut app,
        board,
        [take((0, 0), (0, 1)), TileAction::Select(Pos::new(0, 2))],
    );
    wait(&mut app, 1);
    let [selected, frozen] = [2, 5].map(|col| piece(&app, board, Pos::new(0, col)).unwrap());
    let place = |app: &App| {
        app.world()
            .get::<Transform>(selected)
            .unwrap()
            .translation
            .x
    };
    let before = place(&app);
    let changes = [
        Change::SetSpecial(Pos::new(0, 5), Some(Special::Ice)),
        Change::AddPairs(1),
        Change::Mirror,
        Change::Give(Item::Clock, 1),
    ];
    let events = ask_tiles(&mut app, board, [edit(changes)]);
    let [
        TileEvent::Deselected(_),
        TileEvent::Selected(_),
        TileEvent::Edited(edited),
        earned,
    ] = &events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!(
        (&edited.added[..], earned),
        (
            &[Pos::new(0, 4), Pos::new(0, 5)][..],
            &TileEvent::Affected(Effect::Earned(Item::Clock))
        )
    );
    assert_eq!(
        [3, 0].map(|col| piece(&app, board, Pos::new(0, col))),
        [Some(selected), Some(frozen)]
    );
    assert_eq!(
        app.world().get::<TileSpecial>(frozen).map(|it| **it),
        Some(Special::Ice)
    );
    let now = tiles(&app, board);
    assert_eq!(
        (
            now.selected(),
            now.game().combo(),
            now.game().time_left().unwrap().as_secs()
        ),
        (Some(Pos::new(0, 3)), 1, 59)
    );
    assert_eq!(place(&app), before);
    wait(&mut app, 1);
    assert_eq!(place(&app), -before);
}

#[test]
fn a_refused_edit_changes_nothing_and_a_refill_revives_a_cleared_board_in_the_same_frame() {
    let (mut app, board) = table(r#"layout: ["aa"]"#);
    let events = ask_tiles(
        &mut app,
        board,
        [edit([Change::Mirror, Change::AddPairs(1)])],
    );
    assert_eq!(events, [TileEvent::EditRefused(EditError::NoRoom(0))]);
    let events = ask_tiles(
        &mut app,
        board,
        [
            take((0, 0), (0, 1)),
            edit([Change::Refill]),
            take((0, 0), (0, 1)),
            edit([Change::Give(Item::Hint, 1)]),
        ],
    );
    let endings = events
        .iter()
        .filter(|&event| *event == TileEvent::Ended(Status::Cleared));
    assert_eq!((endings.count(), tiles(&app, board).game().combo()), (2, 2));
}
