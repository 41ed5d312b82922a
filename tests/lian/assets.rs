//! Levels, tile sets and themes from a host's asset server.

use std::fs;

use bevy::{asset::LoadState, prelude::*};
use lian::{
    board::{Theme, ThemeHandle},
    prelude::*,
    tiles::{LevelAsset, TileSet, TileSetHandle},
};
use tempfile::TempDir;

use crate::host::*;

const DOT: &str =
    r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="3"/></svg>"#;

struct Host {
    app: App,
    folder: TempDir,
}

impl Host {
    fn with_files(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let assets = AssetPlugin {
            file_path: folder.path().canonicalize().unwrap().display().to_string(),
            watch_for_changes_override: Some(true),
            ..default()
        };
        let app = host((TilesPlugin::default(), assets));
        Self { app, folder }
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    fn load<A: Asset>(&self, name: &'static str) -> Handle<A> {
        self.app.world().resource::<AssetServer>().load(name)
    }

    fn next_report(&mut self) -> TileEvent {
        let mut next = None;
        until(&mut self.app, |app| {
            next = heard::<TileReport>(app).pop();
            next.is_some()
        });
        next.unwrap().event
    }

    fn failure<A: Asset>(&mut self, name: &'static str) -> String {
        let handle = self.load::<A>(name);
        let state = |app: &App| app.world().resource::<AssetServer>().load_state(&handle);
        until(&mut self.app, |app| !state(app).is_loading());
        match state(&self.app) {
            LoadState::Failed(error) => error.to_string(),
            other => panic!("{name} is {other:?}"),
        }
    }
}

#[test]
fn a_board_waits_for_its_level_follows_edits_and_survives_a_broken_edit() {
    let fields = r#"layout: ["****", "****"], kinds: 4"#;
    let mut host = Host::with_files(&[("lock.ron", &format!("\u{FEFF}(name: \"\",\r\n{fields})"))]);
    let level = TileLevel::new(host.load("lock.ron")).with_seed(1);
    let board = host.app.world_mut().spawn(level).id();
    assert_eq!(host.next_report(), TileEvent::Loaded);
    assert_eq!(*tiles(&host.app, board).game(), tile_game(fields));
    let geometry = host.app.world().get::<BoardGeometry>(board).unwrap();
    assert_eq!(geometry.cells(), IVec2::new(4, 2));
    (0..3).for_each(|_| assert_eq!(ask_tiles(&mut host.app, board, []), []));

    host.write("lock.ron", "(name: \"\",\nlayout: [\"aa\"],\nsecnds: 9)");
    let TileEvent::LoadFailed(cause) = host.next_report() else {
        panic!("the broken level was taken");
    };
    assert_eq!(
        cause,
        "lock.ron:3:1: unknown field `secnds`; the nearest is `seconds`"
    );
    assert_eq!(*tiles(&host.app, board).game(), tile_game(fields));

    host.write("lock.ron", r#"(name: "", layout: ["aa"])"#);
    until(&mut host.app, |app| {
        tiles(app, board).game().grid().pairs() == 1
    });
}

#[test]
fn a_level_that_failed_earlier_is_reported_to_a_later_board() {
    let mut host = Host::with_files(&[]);
    let level = host.load("missing.level.ron");
    host.failure::<LevelAsset>("missing.level.ron");
    (0..9).for_each(|_| host.app.update());
    let board = host.app.world_mut().spawn(TileLevel::new(level)).id();
    let event = host.next_report();
    assert!(
        matches!(&event, TileEvent::LoadFailed(cause) if cause.contains("missing.level.ron")),
        "{event:?}"
    );
    assert!(host.app.world().get::<TileBoard>(board).is_none());
}

#[test]
fn a_level_made_in_code_is_dealt_once_and_again_for_another_seed() {
    let mut host = Host::with_files(&[]);
    let level = LevelAsset::from(lian::tiles::built_in_level("beginner").unwrap());
    let level = host
        .app
        .world_mut()
        .resource_mut::<Assets<LevelAsset>>()
        .add(level);
    let board = spawn(&mut host.app, ());
    for seed in [5, 6] {
        let deal = TileLevel::new(level.clone()).with_seed(seed);
        host.app.world_mut().entity_mut(board).insert(deal);
        let events: Vec<_> = (0..4)
            .flat_map(|_| ask_tiles(&mut host.app, board, []))
            .collect();
        assert_eq!(
            (events, tiles(&host.app, board).game().seed()),
            (vec![TileEvent::Loaded], seed)
        );
    }
}

#[test]
fn tile_sets_and_themes_reload_when_their_files_change() {
    let theme = |color| format!(r##"(name: "Own", colors: {{jade: "#{color}"}})"##);
    let mut host = Host::with_files(&[
        (
            "sets/own.ron",
            r#"(name: "Custom", faces: ["🚀", "art/#1.svg"])"#,
        ),
        ("sets/art/#1.svg", DOT),
        ("own.ron", &theme("111111")),
    ]);
    let (faces, colors) = (
        TileSetHandle(host.load("sets/own.ron")),
        ThemeHandle(host.load("own.ron")),
    );
    host.app.insert_resource(colors);
    let board = spawn(&mut host.app, (TileBoard::default(), faces));
    let shows = |picture: &str, color| {
        let (set, theme) = (
            TileSet::new(["🚀", picture]).unwrap(),
            Theme::from_ron(&theme(color)).unwrap(),
        );
        move |app: &mut App| {
            app.world().get(board) == Some(&set) && *app.world().resource::<Theme>() == theme
        }
    };
    until(&mut host.app, shows(DOT, "111111"));

    let larger = DOT.replace("\"3\"", "\"4\"");
    host.write("sets/art/#1.svg", &larger);
    host.write("own.ron", &theme("222222"));
    until(&mut host.app, shows(&larger, "222222"));
}

#[test]
fn a_mistake_is_named_by_its_file_and_line() {
    let mut host = Host::with_files(&[
        ("a/gone.ron", "(name: \"\",\nfaces: [\"gone.png\"])"),
        ("a/outside.ron", "(name: \"\",\n\nfaces: [\"../dot.svg\"])"),
        ("dot.svg", DOT),
        ("pale.ron", "(name: \"\",\ncolors: {jade: \"pale\"})"),
        ("long.ron", &" ".repeat(2 << 20)),
    ]);
    for (failure, expected) in [
        (
            host.failure::<TileSet>("a/gone.ron"),
            "gone.ron:2:9: the picture \"gone.png\" cannot be read",
        ),
        (
            host.failure::<TileSet>("a/outside.ron"),
            "outside.ron:3:9: the picture \"../dot.svg\" must be in",
        ),
        (
            host.failure::<Theme>("pale.ron"),
            "pale.ron:2:16: \"pale\" is not a colour",
        ),
        (
            host.failure::<LevelAsset>("long.ron"),
            "long.ron: the file is longer than the limit of 1 MiB",
        ),
    ] {
        assert!(failure.contains(expected), "{failure}");
    }
}
