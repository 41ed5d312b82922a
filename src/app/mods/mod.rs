//! Mods in the running game: which are on, loading them again when they change, and showing their problems.

mod screen;
mod watch;

use std::path::{Path, PathBuf};

use bevy::prelude::*;
pub(super) use screen::{install, view};
use serde::{Deserialize, Serialize};

use super::{
    background::{self, Ticket},
    language,
    settings::Settings,
    store::Store,
    tiles,
};
use crate::{
    board::BoardSystems,
    content::{Content, Library, Manifest, Problem, Theme, TileSet, children, extension},
    ui::{Type, View, space::*, t, widgets::*},
};

const FOLDER: &str = "mods";
const SHOWN_PROBLEMS: usize = 3;

/// Takes the `Content` that it finds for what the command line asked for, and lays that over the player's mods.
pub(super) fn plugin(app: &mut App) {
    let world = app.world_mut();
    let extra = world.resource::<Content>().layers.clone();
    world.insert_resource(Mods { extra, installed: Vec::new(), loading: None, is_dismissed: false, page: 0 });
    let content = scan(world);
    world.insert_resource(Library::default().reloaded(&content));
    world.insert_resource(content);
    let is_outdated = resource_changed::<Library>.or_else(resource_changed::<Settings>);
    app.add_plugins(watch::plugin).add_systems(Update, dress.before(BoardSystems::Clock).run_if(is_outdated));
}

#[derive(Resource)]
struct Mods {
    /// From the command line. They are always on, and on top.
    extra: Vec<PathBuf>,
    /// What is in the mods folder, from the bottom up.
    installed: Vec<Installed>,
    loading: Option<Ticket>,
    /// Whether the player has closed the list of problems.
    is_dismissed: bool,
    page: usize,
}

#[derive(Clone)]
struct Installed {
    path: PathBuf,
    manifest: Option<Manifest>,
    choice: ModChoice,
}

/// Whether a mod is on. The settings list these in the mods' order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ModChoice {
    /// Its name in the mods folder.
    name: String,
    on: bool,
}

pub(super) fn folder(world: &World) -> PathBuf {
    world.resource::<Store>().folder().join(FOLDER)
}

/// What a mods folder holds, from the bottom up. A mod that is new is on, and on top.
fn list(folder: &Path, chosen: &[ModChoice]) -> Vec<Installed> {
    let describe = |path: PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let choice = chosen.iter().find(|choice| choice.name == name).cloned().unwrap_or(ModChoice { name, on: true });
        Installed { manifest: Manifest::of(&path).ok().flatten(), path, choice }
    };
    let mut installed: Vec<_> =
        children(folder).into_iter().filter(|path| path.is_dir() || extension(path) == "ron").map(describe).collect();
    installed.sort_by_key(|found| chosen.iter().position(|choice| *choice == found.choice).unwrap_or(usize::MAX));
    installed
}

fn layers(installed: &[Installed]) -> Vec<PathBuf> {
    installed.iter().filter(|found| found.choice.on).map(|found| found.path.clone()).collect()
}

/// The mods that the window would use, for a command that has none.
pub(super) fn enabled(store: &Store) -> Vec<PathBuf> {
    layers(&list(&store.folder().join(FOLDER), &store.peek::<Settings>().mods))
}

fn scan(world: &mut World) -> Content {
    let installed = list(&folder(world), &world.resource::<Settings>().mods);
    let mut mods = world.resource_mut::<Mods>();
    mods.installed = installed;
    Content { layers: [layers(&mods.installed), mods.extra.clone()].concat() }
}

/// Reads everything again on a thread, and then applies it.
pub(super) fn reload(world: &mut World) {
    let (content, library) = (scan(world), world.resource::<Library>().clone());
    let ticket = background::run(
        world,
        move || (library.reloaded(&content), content),
        |world, ticket, (library, content)| {
            if world.resource::<Mods>().loading == Some(ticket) {
                let is_same = library.problems == world.resource::<Library>().problems;
                world.resource_mut::<Mods>().is_dismissed &= is_same;
                let before = std::mem::replace(&mut *world.resource_mut::<Library>(), library);
                world.insert_resource(content);
                language::apply(world);
                tiles::follow_library(world, &before);
            }
        },
    );
    world.resource_mut::<Mods>().loading = Some(ticket);
}

/// The chosen tile set. If its mod has gone the choice stays, for when it is back.
pub(super) fn tile_set(world: &World) -> TileSet {
    world.resource::<Library>().tile_sets.get(&world.resource::<Settings>().tile_set).cloned().unwrap_or_default()
}

fn dress(world: &mut World) {
    let theme: Theme =
        world.resource::<Library>().themes.get(&world.resource::<Settings>().theme).cloned().unwrap_or_default();
    world.resource_mut::<Theme>().set_if_neq(theme);
    let faces = tile_set(world);
    for mut shown in world.query::<&mut TileSet>().iter_mut(world) {
        shown.set_if_neq(faces.clone());
    }
}

/// Adds a problem that was found after loading. It stays until the next reload.
pub(super) fn report(world: &mut World, problem: Problem) {
    let problems = &mut world.resource_mut::<Library>().into_inner().problems;
    if !problems.contains(&problem) {
        problems.push(problem);
        world.resource_mut::<Mods>().is_dismissed = false;
    }
}

/// A card at the top of the window, which takes no input from the game and goes when the files are put right.
pub(super) fn problems_view(world: &World) -> Option<View> {
    let problems = &world.resource::<Library>().problems;
    if problems.is_empty() || world.resource::<Mods>().is_dismissed {
        return None;
    }
    let close =
        command(world, "close", &["F8"]).on(|world| world.resource_mut::<Mods>().is_dismissed = true).unfocusable();
    let header =
        row(M).child(text(Type::Heading, t!(world, "mod-problems", count = problems.len())).grow()).child(low(close));
    let lines = problems
        .iter()
        .take(SHOWN_PROBLEMS)
        .map(|problem| text(Type::Small, problem.to_string().chars().take(300).collect::<String>()));
    Some(overlay().padding(S).child(card(XS).padding(M).width(560.0).child(header).children(lines)))
}
