//! Sends random requests, several in a frame, and checks after each frame that the entities match
//! the game.

use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use lian::{
    board::{Origin, Proposal},
    gomoku::{
        StoneColor, StonePoint,
        rules::{self as gomoku, Action, Player, Point, Size},
    },
    prelude::*,
    tiles::{
        TileFace, TilePos, TileSpecial,
        rules::{Cell, Change, Edit, Face, Game, Item, Pos, Special, Status},
    },
};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

use crate::host::*;

const SEEDS: u64 = 24;
const FRAMES: usize = 120;
const LEVELS: [&str; 4] = [
    r#"layout: ["******", "******", "******"], kinds: 4, shift: Down, lives: 1"#,
    r#"layout: ["****", "*#+*", "****"], specials: ["i..g", "....", "k.hl"], kinds: 3, hints: 9"#,
    r#"layout: ["******", "******"], specials: ["f"], kinds: 6, shift: Inward, seconds: 40"#,
    r#"layout: ["ab", "ab"]"#,
];

/// A component like a host's own: the game that a piece was dealt for, and the piece's face or
/// colour at that time.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
struct Tag<T>(usize, T);

fn any_pos(random: &mut ChaCha8Rng) -> Pos {
    Pos::new(random.random_range(0..3), random.random_range(0..6))
}

fn any_changes(random: &mut ChaCha8Rng, game: &Game) -> Vec<Change> {
    let (a, b) = (any_pos(random), any_pos(random));
    let (x, y) = game
        .grid()
        .moves()
        .choose(random)
        .copied()
        .unwrap_or((a, b));
    let tile = Cell::Tile(Face::from_index(random.random_range(0..8)));
    match random.random_range(0..9) {
        0 => vec![Change::Set(x, Cell::Empty), Change::Set(y, Cell::Crate)],
        1 => vec![Change::Set(x, tile), Change::Set(y, tile)],
        2 => vec![Change::Set(a, Cell::Wall)],
        3 => vec![Change::SetSpecial(a, Special::ALL.choose(random).copied())],
        4 => vec![Change::Swap(a, y)],
        5 => vec![Change::AddPairs(1)],
        6 => vec![Change::Refill],
        7 => vec![Change::Mirror],
        _ => vec![
            Change::Give(Item::Hammer, 1),
            Change::Give(Item::Shuffle, 1),
        ],
    }
}

fn any_tile_action(random: &mut ChaCha8Rng, game: &Game, earlier: &[Game]) -> TileAction {
    let fallback = (any_pos(random), any_pos(random));
    let (a, b) = game
        .grid()
        .moves()
        .choose(random)
        .copied()
        .unwrap_or(fallback);
    match random.random_range(0..24) {
        0..8 => TileAction::Take(a, b),
        8..11 => TileAction::Select(any_pos(random)),
        11 => TileAction::Shuffle,
        12 => TileAction::Hammer(any_pos(random)),
        13 => [
            TileAction::ToggleHammer,
            TileAction::Hint,
            TileAction::Pause,
        ]
        .choose(random)
        .unwrap()
        .clone(),
        14 => TileAction::Resume,
        15 => TileAction::Load(Box::new(tile_game(LEVELS.choose(random).unwrap()))),
        16 => TileAction::Update(Box::new(earlier.choose(random).unwrap_or(game).clone())),
        turn => {
            let edit = Edit::new([any_changes(random, game), any_changes(random, game)].concat());
            TileAction::Edit(if turn % 2 == 0 {
                edit.keeping_clearable()
            } else {
                edit
            })
        }
    }
}

/// Answers some of the proposals that are waiting, and leaves the others for a later frame.
fn verdicts<R>(
    random: &mut ChaCha8Rng,
    waiting: &mut Vec<Proposal<R>>,
    [accept, reject]: [fn(&Proposal<R>) -> R; 2],
) -> Vec<R> {
    let due: Vec<_> = waiting
        .extract_if(.., |_| random.random_bool(0.7))
        .collect();
    due.iter()
        .map(|proposal| {
            if random.random_bool(0.8) {
                accept(proposal)
            } else {
                reject(proposal)
            }
        })
        .collect()
}

fn any_origin(random: &mut ChaCha8Rng) -> Origin {
    if random.random_bool(0.3) {
        Origin::Device
    } else {
        Origin::Host
    }
}

/// Tags each new piece, and checks that every other piece still has the right tag.
fn check_tags<T: Copy + PartialEq + std::fmt::Debug + Send + Sync + 'static>(
    app: &mut App,
    game: usize,
    pieces: impl IntoIterator<Item = (Entity, T)>,
) {
    for (entity, kind) in pieces {
        let mut piece = app.world_mut().entity_mut(entity);
        assert_eq!(
            piece.insert_if_new(Tag(game, kind)).get(),
            Some(&Tag(game, kind))
        );
    }
}

fn check_tiles(app: &App, board: Entity) -> Vec<(Entity, Face)> {
    let (game, shown) = (
        tiles(app, board).game(),
        pieces::<TilePos, TileFace>(app, board),
    );
    let mut faces = Vec::from_iter(shown.iter().map(|(_, pos, face)| (**pos, **face)));
    faces.sort();
    assert_eq!(faces, Vec::from_iter(game.grid().tiles()));
    let entities = BTreeMap::from_iter(shown.iter().map(|&(tile, pos, _)| (*pos, tile)));
    for (pos, _) in game.grid().cells() {
        assert_eq!(piece(app, board, pos), entities.get(&pos).copied());
        let special = entities
            .get(&pos)
            .and_then(|&tile| app.world().get::<TileSpecial>(tile));
        assert_eq!(special.map(|special| **special), game.grid().special(pos));
    }
    assert!(game.status() != Status::Playing || game.grid().has_move());
    assert!(
        tiles(app, board)
            .selected()
            .is_none_or(|pos| entities.contains_key(&pos) && game.grid().refusal_at(pos).is_none())
    );
    shown
        .into_iter()
        .map(|(tile, _, face)| (tile, *face))
        .collect()
}

/// Checks that, once every motion has ended, each piece is at full size in its cell, and that
/// removed pieces are despawned.
fn check_at_rest<
    C: Component + Copy + std::ops::Deref<Target: lian::board::BoardCell>,
    T: Copy + Send + Sync + 'static,
>(
    app: &mut App,
    board: Entity,
) {
    (0..3).for_each(|_| wait(app, 2));
    let geometry = *app.world().get::<BoardGeometry>(board).unwrap();
    let placed = pieces::<C, Transform>(app, board);
    for (_, cell, transform) in &placed {
        let off_centre =
            (transform.translation.truncate() - geometry.position(**cell)) / geometry.cell_size();
        assert!(
            off_centre.length() < 0.15 && transform.scale == Vec3::ONE,
            "{transform:?}"
        );
    }
    assert_eq!(pieces::<Tag<T>, Transform>(app, board).len(), placed.len());
    let children = app.world().get::<Children>(board).unwrap();
    assert!(
        children
            .iter()
            .all(|child| app.world().entity(child).contains::<Transform>())
    );
}

#[test]
fn tiles_mirror_the_game_after_every_frame() {
    let mut seen = BTreeSet::new();
    for seed in 0..SEEDS {
        let (mut app, random) = (
            host(TilesPlugin::default()),
            &mut ChaCha8Rng::seed_from_u64(seed),
        );
        let board = spawn(
            &mut app,
            (
                TileBoard::new(tile_game(LEVELS[seed as usize % 4])),
                HostReferee::default(),
            ),
        );
        let (mut earlier, mut waiting, mut games, mut gone) =
            (Vec::new(), Vec::new(), 0, BTreeSet::new());
        for frame in 0..FRAMES {
            let game = tiles(&app, board).game().clone();
            let mut requests = verdicts(random, &mut waiting, [Proposal::accept, Proposal::reject]);
            for _ in 0..random.random_range(0..6) {
                requests.push(
                    TileRequest::new(board, any_tile_action(random, &game, &earlier))
                        .with_origin(any_origin(random)),
                );
            }
            earlier.push(game);
            app.world_mut().write_message_batch(requests);
            wait(&mut app, random.random_bool(0.2).into());
            for report in heard::<TileReport>(&mut app) {
                for tile in &report.removed {
                    assert!(gone.insert(tile.entity), "seed {seed}, frame {frame}");
                    let tag = app.world().get::<Tag<Face>>(tile.entity);
                    assert!(tag.is_none_or(|tag| tag.1 == tile.face));
                }
                seen.insert(
                    format!("{:?}", report.event)
                        .split('(')
                        .next()
                        .unwrap()
                        .to_owned(),
                );
                match report.event {
                    TileEvent::Matched(..) => assert_eq!(report.removed.len(), 2),
                    TileEvent::Loaded => games += 1,
                    TileEvent::Proposed(proposal) => waiting.push(proposal),
                    _ => {}
                }
            }
            let shown = check_tiles(&app, board);
            assert!(shown.iter().all(|(tile, _)| !gone.contains(tile)));
            check_tags(&mut app, games, shown);
        }
        check_at_rest::<TilePos, Face>(&mut app, board);
    }
    for event in [
        "Matched",
        "Hammered",
        "Shuffled",
        "Edited",
        "EditRefused",
        "Loaded",
        "Updated",
        "Rejected",
        "Ended",
    ] {
        assert!(seen.contains(event), "no {event} in {seen:?}");
    }
}

#[test]
fn stones_mirror_the_game_after_every_frame() {
    let points = Vec::from_iter(
        Size::STANDARD
            .points()
            .filter(|point: &Point| point.col() < 6 && point.row() < 3),
    );
    for seed in 0..SEEDS {
        let (mut app, random) = (
            host(GomokuPlugin::default()),
            &mut ChaCha8Rng::seed_from_u64(seed),
        );
        let board = spawn(&mut app, (GomokuBoard::default(), HostReferee::default()));
        let (mut earlier, mut waiting, mut games) = (Vec::new(), Vec::new(), 0);
        for _ in 0..FRAMES {
            earlier.push(Box::new(gomoku(&app, board).clone()));
            let mut requests = verdicts(random, &mut waiting, [Proposal::accept, Proposal::reject]);
            for _ in 0..random.random_range(0..6) {
                let action = match random.random_range(0..20) {
                    0..3 => GomokuAction::Undo,
                    3 => GomokuAction::Redo,
                    4 => GomokuAction::Load(earlier.choose(random).unwrap().clone()),
                    5 => GomokuAction::Update(earlier.choose(random).unwrap().clone()),
                    _ => GomokuAction::Act(Action::Place(*points.choose(random).unwrap())),
                };
                let seat = *[Player::First, Player::Second].choose(random).unwrap();
                requests
                    .push(GomokuRequest::new(board, seat, action).with_origin(any_origin(random)));
            }
            app.world_mut().write_message_batch(requests);
            wait(&mut app, random.random_bool(0.2).into());
            for report in heard::<GomokuReport>(&mut app) {
                match report.event {
                    GomokuEvent::Loaded => games += 1,
                    GomokuEvent::Proposed(proposal) => waiting.push(proposal),
                    _ => {}
                }
            }
            let (position, shown) = (
                gomoku(&app, board).board(),
                pieces::<StonePoint, StoneColor>(&app, board),
            );
            assert_eq!(shown.len(), position.stones().count());
            for &point in &points {
                let stone = shown.iter().find(|stone| *stone.1 == point);
                assert_eq!(
                    (stone.map(|stone| *stone.2), stone.map(|stone| stone.0)),
                    (position.get(point), piece(&app, board, point))
                );
            }
            check_tags(
                &mut app,
                games,
                shown.into_iter().map(|(stone, _, color)| (stone, *color)),
            );
        }
        check_at_rest::<StonePoint, gomoku::Color>(&mut app, board);
    }
}

#[test]
fn a_piece_that_the_host_despawns_is_replaced() {
    let mut app = host((TilesPlugin::default(), GomokuPlugin::default()));
    let (tray, wood) = (
        spawn(&mut app, TileBoard::default()),
        spawn(&mut app, GomokuBoard::default()),
    );
    ask_gomoku(&mut app, wood, Player::First, [place("h8")]);
    for lost in [
        check_tiles(&app, tray)[0].0,
        piece(&app, wood, point("h8")).unwrap(),
    ] {
        app.world_mut().despawn(lost);
    }
    app.update();
    check_tiles(&app, tray);
    assert_eq!(pieces::<StonePoint, StoneColor>(&app, wood).len(), 1);
}
