//! What a Bevy programmer expects of any plugin: triggers, serde, reflection, and a warning when
//! the plugin is missing.

use std::{
    any::TypeId,
    sync::{Arc, Mutex},
};

use bevy::{
    ecs::reflect::ReflectMessage,
    log::{tracing, tracing_subscriber},
    prelude::*,
    reflect::GetPath,
};
use lian::{
    computer::Analyse,
    engine::Level,
    gomoku::{
        GomokuDiagram,
        rules::{Player, Point},
    },
    prelude::*,
    tiles::{
        TileDiagram,
        rules::{Change, Edit, Item, Match, Pos, Special},
    },
};

use crate::host::*;

#[test]
fn requests_can_be_triggered_and_keep_their_order_with_written_ones() {
    let mut app = host((TilesPlugin::default(), GomokuPlugin::default()));
    let (tray, wood) = (
        spawn(&mut app, TileBoard::default()),
        spawn(&mut app, GomokuBoard::default()),
    );
    app.world_mut()
        .trigger(TileRequest::new(tray, TileAction::Pause));
    assert_eq!(
        ask_tiles(&mut app, tray, [TileAction::Resume]),
        [TileEvent::Paused, TileEvent::Resumed]
    );
    app.world_mut()
        .trigger(GomokuRequest::new(wood, Player::First, place("h8")));
    ask_gomoku(&mut app, wood, Player::Second, [place("a1")]);
    assert_eq!(played(&app, wood), ["h8", "a1"]);
}

#[test]
fn actions_and_boards_survive_a_round_trip_through_ron_and_json() {
    fn copied<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
        let from_ron: T = ron::from_str(&ron::to_string(value).unwrap()).unwrap();
        serde_json::from_str(&serde_json::to_string(&from_ron).unwrap()).unwrap()
    }

    let game = tile_game(r#"layout: ["aabb"], specials: ["g..h"], seconds: 9"#);
    let edit = Edit::new([
        Change::SetSpecial(Pos::new(0, 1), Some(Special::Fuse(3))),
        Change::Give(Item::Clock, 1),
    ]);
    for action in [
        TileAction::Hammer(Pos::new(1, 2)),
        TileAction::Edit(edit.keeping_clearable()),
        TileAction::Load(Box::new(game.clone())),
    ] {
        assert_eq!(copied(&action), action);
    }
    assert_eq!(copied(&TileBoard::new(game.clone())).game(), &game);

    let mut app = host(GomokuPlugin::default());
    let board = spawn(&mut app, GomokuBoard::default());
    ask_gomoku(&mut app, board, Player::First, [copied(&place("h8"))]);
    let saved = copied(app.world().get::<GomokuBoard>(board).unwrap());
    let restored = spawn(&mut app, saved);
    assert_eq!(played(&app, restored), ["h8"]);
}

#[test]
fn cells_and_reports_are_reflected_and_a_host_can_make_its_own() {
    #[derive(Reflect)]
    struct Trap(Pos, Point);

    let trap = Trap(Pos::new(3, 4), point("h8"));
    assert_eq!(
        (trap.path(".0.col"), trap.path(".1")),
        (Ok(&4), Ok(&point("h8")))
    );

    let app = host((TilesPlugin::default(), GomokuPlugin::default()));
    let pair = (Pos::new(0, 0), Pos::new(0, 1));
    let report = TileReport::new(
        Entity::PLACEHOLDER,
        TileEvent::Matched(pair, Match::new(pair)),
    );
    assert_eq!(report.path(".event"), Ok(&report.event));
    let types = app.world().resource::<AppTypeRegistry>().read();
    for id in [TypeId::of::<TileReport>(), TypeId::of::<GomokuReport>()] {
        assert!(types.get_type_data::<ReflectMessage>(id).is_some());
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Returns what is logged when `bundle` is spawned.
fn warnings(mut app: App, bundle: impl Bundle) -> String {
    let log = Log::default();
    let writer = log.clone();
    let subscriber = tracing_subscriber::fmt()
        .with_writer(move || writer.clone())
        .finish();
    tracing::subscriber::with_default(subscriber, || spawn(&mut app, bundle));
    String::from_utf8(log.0.lock().unwrap().clone()).unwrap()
}

#[test]
fn a_component_whose_plugin_is_missing_names_it_in_a_warning() {
    let computer = || ComputerPlayer::new(Level::MIN, Player::First);
    for (logged, plugin) in [
        (
            warnings(host(GomokuPlugin::default()), TileBoard::default()),
            "TilesPlugin",
        ),
        (
            warnings(host(()), TileDiagram::new(IVec2::ONE)),
            "TilesPlugin",
        ),
        (
            warnings(host(TilesPlugin::default()), GomokuDiagram::default()),
            "GomokuPlugin",
        ),
        (
            warnings(
                host(ComputerPlugin::default()),
                (GomokuBoard::default(), computer()),
            ),
            "GomokuPlugin",
        ),
        (
            warnings(
                host(GomokuPlugin::default()),
                (GomokuBoard::default(), computer()),
            ),
            "ComputerPlugin",
        ),
        (
            warnings(host(GomokuPlugin::default()), Analyse::default()),
            "ComputerPlugin",
        ),
    ] {
        assert!(
            logged.contains("WARN")
                && logged.contains(&format!("add_plugins({plugin}::default())")),
            "{logged}"
        );
    }
    assert_eq!(
        warnings(host(TilesPlugin::default()), TileBoard::default()),
        ""
    );
}
