//! The loaded mods: which are on, and loading them again when they change.

pub(crate) mod export;
mod guard;
mod look;
mod problems;
pub(crate) mod saving;
mod watch;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use bevy::prelude::*;
use lian_content::{
    Content, Library, Locale, Manifest, Problems, children, extension, file_name, split, unused,
};
use lian_text::phrase;
use lian_ui::callback::Callback;
pub(crate) use look::{ChosenTileSet, DEFAULT_THEME, Scenery, ShownAnyway, WantedLook};
pub(crate) use problems::ModProblem;

use super::language::{self, MissingFont};
use crate::app::{
    platform::{
        jobs::{Job, Jobs},
        settings,
        store::Store,
    },
    shell::settings::{ModChoice, Settings},
};

/// Treats the layers of the existing `Content` resource as the mods from the command line, and puts
/// them on top of the player's mods.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins(guard::plugin);
    let world = app.world();
    let store = world.resource();
    let mods = Mods {
        extra: world.resource::<Content>().layers.clone(),
        installed: list(store, world.resource()),
        loading: None,
        load_lock: Arc::default(),
    };
    let content = mods.content(store);
    if !content.layers.is_empty() {
        guard::create_marker(store);
    }
    // The window opens with everything except the mods' pictures, which a thread loads afterwards.
    let is_unfinished = !content.layers.is_empty() || !stray_file_warnings(store).is_empty();
    app.add_systems(Startup, reload.run_if(move || is_unfinished))
        .insert_resource(Library::without_pictures(&content))
        .insert_resource(content)
        .insert_resource(mods)
        .add_message::<LevelChanged>()
        .add_plugins((watch::plugin, look::plugin, problems::plugin));
}

#[derive(Resource)]
pub(crate) struct Mods {
    /// The mods from the command line, which are always on, and on top.
    extra: Vec<PathBuf>,
    /// The mods in the mods folder, from the lowest priority to the highest.
    pub(crate) installed: Vec<Installed>,
    loading: Option<Job>,
    /// Lets only one thread load at a time, however fast the files change.
    load_lock: Arc<Mutex<()>>,
}

impl Mods {
    pub(crate) fn is_loading(&self) -> bool {
        self.loading.is_some()
    }

    fn content(&self, store: &Store) -> Content {
        Content {
            layers: [layers(&self.installed), self.extra.clone()].concat(),
            cache: Some(store.folder().join("cache/pictures")),
        }
    }
}

/// A mod in the mods folder.
pub(crate) struct Installed {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Option<Manifest>,
    pub(crate) choice: ModChoice,
}

impl Installed {
    pub(crate) fn title(&self, locale: &Locale) -> String {
        let named = self
            .manifest
            .as_ref()
            .map(|manifest| language::local(locale, &manifest.name));
        named.unwrap_or_else(|| self.choice.name.clone())
    }
}

/// The level with this file stem has been reloaded, and has changed.
#[derive(Message)]
pub(crate) struct LevelChanged(pub(crate) String);

pub(crate) fn folder(store: &Store) -> PathBuf {
    store.folder().join("mods")
}

/// The folder of the mod that the editor saves in, unless the player chooses another.
pub(crate) const OWN_MOD: &str = "my-levels";

/// The folder that removed or replaced mods are moved to, so that nothing is lost.
pub(crate) fn removed_folder(store: &Store) -> PathBuf {
    store.folder().join("removed-mods")
}

fn is_mod(path: &Path) -> bool {
    path.is_dir() || extension(path) == "ron"
}

/// A warning for each file in the mods folder that is not a mod.
fn stray_file_warnings(store: &Store) -> Problems {
    let paths = children(&folder(store)).into_iter();
    let warning = |path: PathBuf| {
        let fix = unused::fix_by_kind(&path).filter(|_| extension(&path) == "zip");
        let otherwise = phrase!(
            "fix-stray",
            "a mod is a folder, or a level that ends in .ron"
        );
        unused::problem(&path, fix.unwrap_or(otherwise))
    };
    paths
        .filter(|path| !is_mod(path) && !unused::is_documentation(path))
        .map(warning)
        .collect()
}

/// The mods in the mods folder, from the lowest priority to the highest. A new mod is on, and has
/// the highest priority.
fn list(store: &Store, settings: &Settings) -> Vec<Installed> {
    let chosen = &settings.mods;
    let describe = |path: PathBuf| {
        let name = file_name(&path);
        let choice = chosen
            .iter()
            .find(|choice| choice.name == name)
            .cloned()
            .unwrap_or(ModChoice { name, on: true });
        Installed {
            manifest: Manifest::of(&path).ok().flatten(),
            path,
            choice,
        }
    };
    let mut installed: Vec<_> = children(&folder(store))
        .into_iter()
        .filter(|path| is_mod(path))
        .map(describe)
        .collect();
    installed.sort_by_key(|found| {
        chosen
            .iter()
            .position(|choice| *choice == found.choice)
            .unwrap_or(usize::MAX)
    });
    installed
}

fn layers(installed: &[Installed]) -> Vec<PathBuf> {
    installed
        .iter()
        .filter(|found| found.choice.on)
        .map(|found| found.path.clone())
        .collect()
}

/// The mods that the window would use, for a command that opens no window.
pub(crate) fn enabled(store: &Store) -> Vec<PathBuf> {
    layers(&list(store, &settings::peek(store)))
}

/// Reloads all content on another thread, and then applies the result.
pub(crate) fn reload(
    mut mods: ResMut<Mods>,
    store: Res<Store>,
    settings: Res<Settings>,
    library: Res<Library>,
    jobs: Jobs,
) {
    mods.installed = list(&store, &settings);
    let (content, library, load_lock) = (
        mods.content(&store),
        library.clone(),
        mods.load_lock.clone(),
    );
    let stray_file_warnings = stray_file_warnings(&store);
    guard::create_marker(&store);
    mods.loading = Some(jobs.start(move |worker| {
        let _lock = load_lock.lock();
        let stop = worker.stop().clone();
        if let Some(mut loaded) = library.reloaded_unless(&content, move || stop.is_raised()) {
            loaded.warnings.extend(stray_file_warnings);
            worker.send(
                Callback::new(finish_loading).then(guard::remove_marker),
                (loaded, content),
            );
        }
    }));
}

fn finish_loading(
    In((loaded, content)): In<(Library, Content)>,
    (mut library, mut mods): (ResMut<Library>, ResMut<Mods>),
    mut changes: MessageWriter<LevelChanged>,
    mut commands: Commands,
) {
    let changed = loaded
        .levels
        .keyed()
        .filter(|(key, level)| library.levels.get(key) != Some(level));
    changes.write_batch(changed.map(|(key, _)| LevelChanged(split(&key).1.to_owned())));
    debug!("the mods are loaded");
    (*library, mods.loading) = (loaded, None);
    commands.insert_resource(content);
    commands.run_system_cached_with(language::apply, MissingFont::Ignore);
}
