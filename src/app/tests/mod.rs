//! The whole game without a window, played through its buttons and read through its words.

mod campaign;
mod coach;
mod editor;
mod gomoku;
mod mods;
mod online;
mod opponent;
mod records;
mod storage;
mod tiles;
mod tutorial;

use std::{fs, path::Path, rc::Rc, time::Duration};

use bevy::{
    input::{
        ButtonState, InputPlugin,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    state::app::StatesPlugin,
    time::TimeUpdateStrategy,
};
use tempfile::TempDir;

use super::{
    background,
    language::ForcedLanguage,
    screen::{RulesFor, Screen},
    store::{self, Store},
    table,
};
use crate::{
    board::CellPressed,
    content::Content,
    ui::{Controls, Role},
};

struct Lian {
    app: App,
    folder: Rc<TempDir>,
}

fn app(folder: &Path, language: &str) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO))
        .insert_resource(Content::with_mods(vec![folder.to_owned()]).unwrap())
        .insert_resource(Store::new(Some(folder.join("data"))).unwrap())
        .insert_resource(background::Effort(Some(4000)))
        .insert_resource(ForcedLanguage(Some(language.to_owned())))
        .add_plugins(super::plugin);
    app
}

impl Lian {
    fn new() -> Self {
        Self::with_files("en", &[])
    }

    /// The folder is a mod, and holds the user's files under `data`.
    fn with_files(language: &str, files: &[(&str, &str)]) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        let mut lian = Self { app: app(folder.path(), language), folder };
        lian.settle();
        lian
    }

    /// Another copy of the game on the same files.
    fn twin(&self) -> Self {
        let mut twin = Self { app: app(self.folder.path(), "en"), folder: self.folder.clone() };
        twin.settle();
        twin
    }

    /// Quits, and starts again on the same files.
    fn reopen(&mut self) {
        self.world().write_message(AppExit::Success);
        self.app.update();
        self.app = App::empty();
        self.app = app(self.folder.path(), "en");
        super::online::return_to_seat(self.world());
        self.settle();
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Runs a few frames in no time, and checks that every word on the screen was found in the language.
    fn settle(&mut self) {
        for _ in 0..8 {
            self.app.update();
            while background::is_busy(self.app.world()) {
                std::thread::sleep(Duration::from_millis(1));
            }
            store::flush(self.app.world());
        }
        let words = self.words();
        assert!(!words.contains('{'), "a message or an argument is missing in: {words}");
    }

    fn wait(&mut self, seconds: u64) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(seconds)));
        self.app.update();
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.settle();
    }

    fn words_under(&self, entity: Entity) -> Vec<String> {
        let entity = self.app.world().entity(entity);
        let children = entity.get::<Children>().into_iter().flatten().flat_map(|&child| self.words_under(child));
        entity.get::<Text>().map(|text| text.0.clone()).into_iter().chain(children).collect()
    }

    /// All text on the screen in reading order, separated by `|`.
    fn words(&mut self) -> String {
        let world = self.app.world_mut();
        let root = world.query_filtered::<Entity, (With<Node>, Without<ChildOf>)>().single(world).unwrap();
        self.words_under(root).join("|")
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let words = self.words();
        assert!(words.contains(text), "{text:?} is not in: {words}");
    }

    /// Presses the usable button whose label starts with `label`.
    #[track_caller]
    fn press(&mut self, label: &str) {
        let has_label = |entity| self.words_under(entity).join("|").starts_with(label);
        let controls = &self.app.world().resource::<Controls>().0;
        let found = controls.iter().find(|(entity, control)| control.enabled && has_label(*entity));
        let Some(Role::Button(action)) = found.map(|(_, control)| control.role.clone()) else {
            panic!("no button {label:?} in: {}", self.words());
        };
        action(self.world(), ());
        self.settle();
    }

    /// Replaces the text of the last field on the screen.
    fn type_in(&mut self, text: &str) {
        self.type_in_field(0, text);
    }

    fn type_in_field(&mut self, from_last: usize, text: &str) {
        let controls = self.app.world().resource::<Controls>().0.iter().rev();
        let field = controls.filter(|(_, control)| matches!(control.role, Role::Field(_))).nth(from_last).unwrap().0;
        self.world().get_mut::<bevy::text::EditableText>(field).unwrap().editor_mut().set_text(text);
        self.settle();
    }

    fn key(&mut self, key_code: KeyCode, logical_key: Key) {
        let (state, window) = (ButtonState::Pressed, Entity::PLACEHOLDER);
        self.world().write_message(KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window });
        self.settle();
    }

    fn click_cell(&mut self, cell: IVec2) {
        let board = table::board(self.world()).unwrap();
        self.world().write_message(CellPressed { board, cell });
        self.settle();
    }

    fn board<C: Component>(&self) -> &C {
        table::get(self.app.world()).unwrap()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn every_page_has_its_words_in_both_languages() {
    for (language, tabs, back) in [
        ("en", ["Gomoku", "Renju fouls", "Openings", "Keyboard"], "Back"),
        ("zh", ["五子棋", "连珠禁手", "开局规则", "键盘"], "返回"),
    ] {
        let mut lian = Lian::with_files(language, &[]);
        for screen in [
            Screen::Leaderboard,
            Screen::Rules(RulesFor::TwoPlayers),
            Screen::Opponents,
            Screen::Puzzles,
            Screen::Settings,
            Screen::About,
            Screen::Finder,
            Screen::Map,
            Screen::Relaxed,
            Screen::Mods,
            Screen::Help,
        ] {
            screen.open(lian.world());
            lian.settle();
            lian.expect(back);
        }
        tabs.into_iter().for_each(|tab| lian.press(tab));
    }
}

#[test]
fn the_language_switches_at_once_and_is_stored() {
    let mut lian = Lian::new();
    lian.press("Settings");
    lian.press("简体中文");
    lian.expect("跟随系统");
    assert!(lian.file("data/settings.ron").contains("language: \"zh\""));
}

#[test]
fn tab_enter_escape_and_letters_work_the_menu() {
    let mut lian = Lian::new();
    lian.key(KeyCode::KeyA, Key::Character("a".into()));
    lian.expect("Twemoji");
    lian.key(KeyCode::Escape, Key::Escape);
    (0..2).for_each(|_| lian.key(KeyCode::Tab, Key::Tab));
    lian.key(KeyCode::Enter, Key::Enter);
    lian.expect("Level 2 of 3");
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut lian = Lian::new();
    let monitor = lian.world().spawn_empty().id();
    let window = lian.world().spawn((Window::default(), bevy::window::OnMonitor(monitor))).id();
    lian.settle();
    lian.world().despawn(monitor);
    assert!(lian.world().get_entity(window).is_ok());
}

#[test]
fn a_new_monitor_shrinks_only_a_window_that_does_not_fit() {
    use bevy::window::{Monitor, PrimaryWindow};

    let mut lian = Lian::new();
    let window = lian.world().spawn((Window::default(), PrimaryWindow)).id();
    let plug_in = |lian: &mut Lian, left, physical_width, physical_height| {
        let (name, refresh_rate_millihertz, video_modes, physical_position) =
            (None, None, Vec::new(), IVec2::new(left, 0));
        let monitor = Monitor {
            name,
            physical_width,
            physical_height,
            physical_position,
            refresh_rate_millihertz,
            scale_factor: 1.0,
            video_modes,
        };
        let monitor = lian.world().spawn(monitor).id();
        lian.settle();
        (monitor, lian.world().get::<Window>(window).unwrap().size())
    };
    let (first, _) = plug_in(&mut lian, 0, 1920, 1080);
    lian.world().get_mut::<Window>(window).unwrap().resolution.set(1900.0, 1040.0);
    let (second, size) = plug_in(&mut lian, 1920, 1280, 720);
    assert_eq!(size, Vec2::new(1900.0, 1040.0));
    [first, second].into_iter().for_each(|monitor| _ = lian.world().despawn(monitor));
    assert_eq!(plug_in(&mut lian, 0, 1280, 720).1, Vec2::new(1126.0, 633.0));
}
