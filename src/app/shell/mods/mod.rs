//! The loaded mods: which are on, and loading them again when they change.

mod look;
mod problems;
mod watch;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
pub(crate) use look::ChosenTileSet;
pub(crate) use problems::ModProblem;

use super::language::{self, MissingFont};
use crate::{
    app::platform::{
        jobs::{Job, Jobs},
        settings::{ModChoice, Settings},
        store::Store,
    },
    callback::Callback,
    content::{Content, Library, Manifest, children, extension},
};

/// Takes the `Content` that it finds for what the command line asked for, and lays that over the player's mods.
pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let installed = list(world.resource(), world.resource());
    let mods = Mods {
        extra: world.resource::<Content>().layers.clone(),
        installed,
        loading: None,
    };
    let content = mods.content();
    app.insert_resource(Library::default().reloaded(&content))
        .insert_resource(content)
        .insert_resource(mods)
        .add_message::<LevelChanged>()
        .add_plugins((watch::plugin, look::plugin, problems::plugin));
}

#[derive(Resource)]
pub(crate) struct Mods {
    /// From the command line. They are always on, and on top.
    extra: Vec<PathBuf>,
    /// What is in the mods folder, from the bottom up.
    pub(crate) installed: Vec<Installed>,
    loading: Option<Job>,
}

impl Mods {
    fn content(&self) -> Content {
        Content {
            layers: [layers(&self.installed), self.extra.clone()].concat(),
        }
    }
}

pub(crate) struct Installed {
    pub(crate) path: PathBuf,
    pub(crate) manifest: Option<Manifest>,
    pub(crate) choice: ModChoice,
}

/// The level with this name has been loaded again, and differs.
#[derive(Message)]
pub(crate) struct LevelChanged(pub(crate) String);

pub(crate) fn folder(store: &Store) -> PathBuf {
    store.folder().join("mods")
}

/// What the mods folder holds, from the bottom up. A mod that is new is on, and on top.
fn list(store: &Store, settings: &Settings) -> Vec<Installed> {
    let chosen = &settings.mods;
    let describe = |path: PathBuf| {
        let name = path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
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
    let is_mod = |path: &Path| path.is_dir() || extension(path) == "ron";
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

/// The mods that the window would use, for a command that has none.
pub(crate) fn enabled(store: &Store) -> Vec<PathBuf> {
    layers(&list(store, &store.peek()))
}

/// Reads everything again on a thread, and then applies it.
pub(crate) fn reload(
    mut mods: ResMut<Mods>,
    store: Res<Store>,
    settings: Res<Settings>,
    library: Res<Library>,
    jobs: Jobs,
) {
    mods.installed = list(&store, &settings);
    let (content, library) = (mods.content(), library.clone());
    mods.loading = Some(jobs.run(
        move || (library.reloaded(&content), content),
        Callback::new(finish_loading),
    ));
}

fn finish_loading(
    In((loaded, content)): In<(Library, Content)>,
    mut library: ResMut<Library>,
    mut changes: MessageWriter<LevelChanged>,
    mut commands: Commands,
) {
    let changed = loaded
        .levels
        .iter()
        .filter(|&(name, level)| library.levels.get(name) != Some(level));
    changes.write_batch(changed.map(|(name, _)| LevelChanged(name.to_owned())));
    *library = loaded;
    commands.insert_resource(content);
    commands.run_system_cached_with(language::apply, MissingFont::Ignore);
}
