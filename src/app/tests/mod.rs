//! Tests of the whole game without a window, which press its buttons and read its text.

mod apps;
mod bag;
mod battles;
mod book;
mod campaign;
mod club;
mod coach;
mod devices;
mod editor;
mod feel;
mod formats;
mod gamepad;
mod gomoku;
mod layers;
mod layout;
mod learning;
mod looks;
mod losses;
mod maker;
mod mod_ids;
mod modes;
mod mods;
mod online;
mod openings;
mod opponent;
mod players;
mod records;
mod rulings;
mod screens;
mod shell;
mod specials;
mod storage;
mod study;
mod texts;
mod tiles;
mod tutorial;
mod worksheets;

use std::{
    fs,
    path::Path,
    rc::Rc,
    thread,
    time::{Duration, Instant},
};

use bevy::{
    a11y::AccessibilityNode,
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput},
    },
    prelude::*,
    time::TimeUpdateStrategy,
    ui_widgets::Activate,
    window::{PrimaryWindow, WindowEvent},
};
use lian_ui::{Controls, Role, SkipMotions};
use tempfile::TempDir;

use self::apps::{app, bare_bevy, game, headless_bevy};
use super::{
    features::{FEATURES, lianliankan::Opening},
    platform::store::Writer,
    play::{finale::Finale, messages::ReturnToRoom},
    shell::prelude::{Callback, Screen, ScreenBoard},
};
use crate::{board::CellPressed, computer::EngineThreads};

/// This limit only keeps a failing test from hanging.
const TIMEOUT: Duration = Duration::from_secs(120);

struct Lian {
    app: App,
    folder: Rc<TempDir>,
    /// Whether openings, celebrations and counters are shown as a player sees them. Otherwise they
    /// are skipped.
    is_watching: bool,
}

impl Lian {
    fn new() -> Self {
        Self::with_files("en", &[])
    }

    /// Starts the game with `files` in a temporary folder. The folder is a mod, and holds the
    /// user's files under `data`.
    fn with_files(language: &str, files: &[(&str, &str)]) -> Self {
        Self::start(|folder| {
            for (name, text) in files {
                let path = folder.join(name);
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
            app(folder, language)
        })
    }

    fn with_features(features: &[fn(&mut App)]) -> Self {
        Self::start(|folder| game(bare_bevy(), features, folder, "en"))
    }

    fn with_layout() -> Self {
        Self::start(|folder| game(headless_bevy(), FEATURES, folder, "en"))
    }

    fn start(app: impl FnOnce(&Path) -> App) -> Self {
        let folder = Rc::new(TempDir::new().unwrap());
        let mut lian = Self {
            app: app(folder.path()),
            folder,
            is_watching: false,
        };
        lian.settle();
        lian
    }

    /// Another copy of the game on the same files.
    fn twin(&self) -> Self {
        let mut twin = Self {
            app: app(self.folder.path(), "en"),
            folder: self.folder.clone(),
            is_watching: false,
        };
        twin.settle();
        twin
    }

    /// Quits, and starts again on the same files.
    fn reopen(&mut self) {
        self.restart();
        self.world().write_message(ReturnToRoom);
        self.settle();
    }

    /// Replaces the app with a new one on the same files, and runs no frame of the new app.
    fn restart(&mut self) {
        self.world().write_message(AppExit::Success);
        self.app.update();
        self.app = App::empty();
        self.app = app(self.folder.path(), "en");
    }

    fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Runs a few frames without advancing time, and checks that every message on the screen was
    /// found in the language.
    fn settle(&mut self) {
        for _ in 0..8 {
            if !self.is_watching {
                self.world().remove_resource::<Finale>();
                self.world().remove_resource::<Opening>();
                self.world().write_message(SkipMotions);
            }
            self.app.update();
            let start = Instant::now();
            while self.is_busy() {
                assert!(start.elapsed() < TIMEOUT, "a job has not ended");
                thread::sleep(Duration::from_millis(1));
            }
            self.app.world().resource::<Writer>().flush();
        }
        let words = self.words();
        assert!(
            !words.contains('{'),
            "a message or an argument is missing in: {words}"
        );
    }

    fn is_busy(&mut self) -> bool {
        self.world()
            .run_system_cached(|threads: EngineThreads| threads.is_busy())
            .unwrap()
    }

    /// Waits for another thread or the network.
    #[track_caller]
    fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(
                start.elapsed() < TIMEOUT,
                "waited in vain at: {}",
                self.words()
            );
            thread::sleep(Duration::from_millis(5));
            self.settle();
        }
    }

    #[track_caller]
    fn until(&mut self, text: &str) {
        // What has arrived while another window was driven may take the same words off the screen.
        self.settle();
        self.wait_until(|lian| lian.words().contains(text));
    }

    fn run(&mut self, callback: Callback) {
        callback.call(()).apply(self.world());
        self.settle();
    }

    fn send(&mut self, message: impl Message) {
        self.world().write_message(message);
        self.settle();
    }

    fn screen(&self) -> String {
        format!("{:?}", self.app.world().resource::<State<Screen>>().get())
    }

    fn wait(&mut self, seconds: u64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(
                seconds,
            )));
        self.app.update();
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        self.settle();
    }

    fn words_under(&self, entity: Entity) -> Vec<String> {
        let entity = self.app.world().entity(entity);
        let children = entity
            .get::<Children>()
            .into_iter()
            .flatten()
            .flat_map(|&child| self.words_under(child));
        entity
            .get::<Text>()
            .map(|text| text.0.clone())
            .into_iter()
            .chain(children)
            .collect()
    }

    /// All text on the screen in reading order, separated by `|`.
    fn words(&mut self) -> String {
        let world = self.app.world_mut();
        let root = world
            .query_filtered::<Entity, (With<Node>, Without<ChildOf>)>()
            .single(world)
            .unwrap();
        self.words_under(root).join("|")
    }

    #[track_caller]
    fn expect(&mut self, text: &str) {
        let words = self.words();
        assert!(words.contains(text), "{text:?} is not in: {words}");
    }

    fn find_button(&self, label: &str) -> Option<Entity> {
        let has_label = |entity| {
            let node = self.app.world().get::<AccessibilityNode>(entity);
            self.words_under(entity).join("|").starts_with(label)
                || node
                    .and_then(|node| node.label())
                    .is_some_and(|name| name.starts_with(label))
        };
        let controls = &self.app.world().resource::<Controls>().0;
        let buttons = controls
            .iter()
            .filter(|(_, control)| control.enabled && matches!(control.role, Role::Button(_)));
        buttons
            .map(|&(entity, _)| entity)
            .find(|&entity| has_label(entity))
    }

    /// The usable button whose label starts with `label`. On the menu, every page is searched, and
    /// in a game, its pause or its menu.
    #[track_caller]
    fn button(&mut self, label: &str) -> Entity {
        if self.app.world().resource::<State<Screen>>().is_menu() {
            for page in self
                .screens()
                .into_iter()
                .filter(|screen| screen.is_menu())
                .rev()
            {
                if self.find_button(label).is_none() {
                    self.open(page);
                }
            }
        }
        for (screen, menu) in [("Tiles", "Pause"), ("Gomoku", "More")] {
            if self.screen() == screen
                && self.find_button(label).is_none()
                && self.find_button(menu).is_some()
            {
                self.press(menu);
            }
        }
        match self.find_button(label) {
            Some(entity) => entity,
            None => panic!("no button {label:?} in: {}", self.words()),
        }
    }

    #[track_caller]
    fn press(&mut self, label: &str) {
        let entity = self.button(label);
        self.world().trigger(Activate { entity });
        self.world().flush();
        self.settle();
    }

    /// Replaces the text of the last field on the screen.
    fn type_in(&mut self, text: &str) {
        self.type_in_field(0, text);
    }

    fn type_in_field(&mut self, from_last: usize, text: &str) {
        let controls = self.app.world().resource::<Controls>().0.iter().rev();
        let field = controls
            .filter(|(_, control)| matches!(control.role, Role::Field(_)))
            .nth(from_last)
            .unwrap()
            .0;
        self.world()
            .get_mut::<bevy::text::EditableText>(field)
            .unwrap()
            .editor_mut()
            .set_text(text);
        self.settle();
    }

    fn window(&mut self) -> Entity {
        let world = self.world();
        world
            .query_filtered::<Entity, With<PrimaryWindow>>()
            .single(world)
            .unwrap()
    }

    /// Queues an event, as the window does between two frames.
    fn queue(&mut self, event: impl Into<WindowEvent>) {
        self.world().write_message(event.into());
    }

    /// Queues a key press with no release.
    fn queue_key(&mut self, key_code: KeyCode, logical_key: Key) {
        let (state, window) = (ButtonState::Pressed, self.window());
        self.queue(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }

    fn key(&mut self, key_code: KeyCode, logical_key: Key) {
        self.queue_key(key_code, logical_key);
        self.settle();
    }

    fn letter(&mut self, letter: &str) {
        self.key(KeyCode::KeyA, Key::Character(letter.into()));
    }

    fn board_entity(&self) -> Entity {
        let world = self.app.world();
        world
            .try_query_filtered::<Entity, With<ScreenBoard>>()
            .unwrap()
            .single(world)
            .unwrap()
    }

    fn click_cell(&mut self, cell: IVec2) {
        self.send(CellPressed::new(self.board_entity(), cell));
    }

    fn board<C: Component>(&self) -> &C {
        self.app.world().get(self.board_entity()).unwrap()
    }

    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}
