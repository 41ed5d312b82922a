//! Special tiles and items, as a host sees them.

use bevy::prelude::*;
use lian::{
    prelude::*,
    tiles::{
        TileFaceDown, TilePos, TileSpecial,
        rules::{Effect, Refusal, Special, Status},
    },
};

use crate::host::{ask_tiles, clicks, host, pieces, spawn, tile_game, tiles, wait};

fn table(fields: &str) -> (App, Entity) {
    let mut app = host(TilesPlugin::default());
    let board = spawn(&mut app, TileBoard::new(tile_game(fields)));
    (app, board)
}

/// Checks that the components match the grid, and returns the special tiles' entities in reading
/// order.
fn special_tiles(app: &App, board: Entity) -> Vec<Entity> {
    let mut found = pieces::<TilePos, TileSpecial>(app, board);
    found.sort_by_key(|(_, pos, _)| **pos);
    let shown = found.iter().map(|(_, pos, special)| (**pos, **special));
    assert!(shown.eq(tiles(app, board).game().grid().specials()));
    found.into_iter().map(|(entity, ..)| entity).collect()
}

fn face_down(app: &App, board: Entity) -> Vec<i32> {
    let found = pieces::<TilePos, TileFaceDown>(app, board);
    let mut columns: Vec<_> = found.iter().map(|(_, pos, _)| pos.col).collect();
    columns.sort_unstable();
    columns
}

#[test]
fn specials_stay_on_their_entities_and_each_effect_is_reported() {
    let (mut app, board) = table(r#"layout: ["+aabbccdd"], specials: [".k.i.l.f"], shift: Left"#);
    let before = special_tiles(&app, board);
    assert_eq!(
        ask_tiles(&mut app, board, clicks([(0, 3), (0, 5)])),
        [
            TileEvent::Blocked((0, 3).into(), Refusal::Frozen),
            TileEvent::Blocked((0, 5).into(), Refusal::Locked)
        ]
    );
    let events = ask_tiles(&mut app, board, clicks([(0, 1), (0, 2)]));
    let effects = [
        Effect::Broken((0, 0).into()),
        Effect::Melted((0, 3).into()),
        Effect::Unlocked((0, 5).into()),
    ];
    assert!(matches!(events[2], TileEvent::Matched(..)));
    assert_eq!(events[3..], effects.map(TileEvent::Affected));
    assert_eq!(special_tiles(&app, board), before[3..]);
    assert!(matches!(
        **app.world().get::<TileSpecial>(before[3]).unwrap(),
        Special::Fuse(..7)
    ));

    ask_tiles(&mut app, board, [TileAction::Shuffle]);
    assert_eq!(special_tiles(&app, board).len(), 1);
}

#[test]
fn a_hidden_tile_shows_while_selected_and_for_a_moment_after_a_miss() {
    let (mut app, board) = table(r#"layout: ["aabb"], specials: ["hhh"]"#);
    assert_eq!(face_down(&app, board), [0, 1, 2]);
    ask_tiles(&mut app, board, [TileAction::Light((0, 0).into())]);
    assert_eq!(tiles(&app, board).lit(), None);
    ask_tiles(&mut app, board, clicks([(0, 0)]));
    assert_eq!(face_down(&app, board), [1, 2]);
    ask_tiles(&mut app, board, clicks([(0, 2)]));
    assert_eq!(face_down(&app, board), [1]);
    wait(&mut app, 1);
    assert_eq!(face_down(&app, board), [0, 1]);

    ask_tiles(
        &mut app,
        board,
        [
            TileAction::Select((0, 2).into()),
            TileAction::Take((0, 0).into(), (0, 1).into()),
        ],
    );
    let mut marked = app.world_mut().query::<&TileFaceDown>();
    assert_eq!(
        marked.iter(app.world()).count(),
        1,
        "a matched tile vanishes face up"
    );
}

#[test]
fn items_are_spent_by_request_and_refused_when_there_is_none() {
    let (mut app, board) = table(r#"layout: ["aabbcc"], specials: ["gggg"], seconds: 60"#);
    let spend = || [TileAction::StopClock, TileAction::ToggleHammer];
    assert_eq!(
        ask_tiles(&mut app, board, spend()),
        [Refusal::NoClocks, Refusal::NoHammers].map(TileEvent::Refused)
    );
    ask_tiles(&mut app, board, clicks([(0, 0), (0, 1), (0, 2), (0, 3)]));
    assert_eq!(
        ask_tiles(&mut app, board, spend()),
        [TileEvent::ClockStopped, TileEvent::HammerRaised(true)]
    );
    wait(&mut app, 16);
    let events = ask_tiles(&mut app, board, clicks([(0, 0), (0, 4)]));
    assert!(
        matches!(
            events[..],
            [
                TileEvent::ComboEnded,
                TileEvent::ClockStarted,
                TileEvent::Refused(Refusal::NothingThere),
                TileEvent::HammerRaised(false),
                TileEvent::Hammered(..),
                TileEvent::Ended(Status::Cleared)
            ]
        ),
        "{events:?}"
    );
    assert!(pieces::<TilePos, Transform>(&app, board).is_empty());
}
