//! Where features register their screens, overlays, menu entries, settings rows and file handlers.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_ui::{
    IntoViewSystem, UiSystems, View, ViewSystem,
    callback::Callback,
    schedule::{HandOver, Interface},
};
use serde::{Deserialize, Serialize};

use super::screens::Screen;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Registry<Screen>>()
        .init_resource::<Registry<Layer>>()
        .init_resource::<Registry<MenuEntry>>()
        .init_resource::<Registry<SettingsRow>>()
        .init_resource::<FileHandlers>();
}

/// The stacking order of overlays, from the bottom up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    /// A dialog that belongs to one screen, and shows nothing on any other.
    Screen,
    /// A feature's dialog that can come up on any screen.
    Feature,
    Dialog,
    /// This layer and the layers above stay usable while a dialog is open.
    Banner,
    Toast,
    Keys,
}

/// A place on a page of the menu.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MenuEntry {
    pub(crate) section: MenuSection,
    pub(crate) row: u8,
    column: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum MenuSection {
    /// The first screen's button for continuing a game. Only the entry of the game that was played
    /// last is shown.
    Continue(GameKind),
    /// On the first screen. Row 0 has the large entries, and row 1 the small entries.
    Home,
    /// On that game's page.
    Game(GameKind),
    /// On the "More" page.
    More,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum GameKind {
    #[default]
    Lianliankan,
    Gomoku,
}

impl MenuSection {
    pub(crate) const LIANLIANKAN: Self = Self::Game(GameKind::Lianliankan);
    pub(crate) const GOMOKU: Self = Self::Game(GameKind::Gomoku);

    pub(crate) fn at(self, row: u8, column: u8) -> MenuEntry {
        MenuEntry {
            section: self,
            row,
            column,
        }
    }
}

/// A part of the settings screen, and the order within it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SettingsRow {
    Choice(u8),
    WindowSwitch(u8),
    BoardSwitch(u8),
}

/// Views, each under a key.
#[derive(Resource)]
pub(crate) struct Registry<K: Send + Sync + 'static>(pub(super) Vec<(K, ViewSystem)>);

impl<K: Send + Sync> Default for Registry<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

#[cfg(test)]
impl Registry<Screen> {
    pub(crate) fn screens(&self) -> Vec<Screen> {
        self.0.iter().map(|&(screen, _)| screen).collect()
    }
}

/// The latest views of a registry in the order of their keys, for the screen that shows the views.
#[derive(Resource)]
pub(crate) struct Entries<K: Send + Sync + 'static>(Vec<(K, View)>);

impl<K: Copy + Send + Sync> Entries<K> {
    pub(crate) fn keys(&self) -> impl Iterator<Item = K> {
        self.0.iter().map(|&(key, _)| key)
    }

    pub(crate) fn matching(&self, is_wanted: impl Fn(K) -> bool) -> Vec<View> {
        self.0
            .iter()
            .filter(|&&(key, _)| is_wanted(key))
            .map(|(_, view)| view.clone())
            .collect()
    }
}

/// The kind of dropped file or folder that a handler accepts.
#[derive(Clone, Copy)]
pub(crate) enum Dropped {
    /// A file with one of these extensions.
    File(&'static [&'static str]),
    Folder,
    /// A file or a folder that the function recognises by its content. Such a handler takes
    /// priority over all others.
    Recognised(fn(&Path) -> bool),
    /// Anything that no other handler accepts.
    Other,
}

/// The callback that opens each kind of dropped file.
#[derive(Resource, Default)]
pub(super) struct FileHandlers(pub(super) Vec<(Dropped, Callback<PathBuf>)>);

/// The methods of `App` with which a feature registers its views and file handlers.
pub(crate) trait Registries {
    /// Shows `view` as the whole window while `screen` is the current state.
    fn add_screen<M>(&mut self, screen: Screen, view: impl IntoViewSystem<M>) -> &mut Self;
    fn add_overlay<M>(&mut self, layer: Layer, view: impl IntoViewSystem<M>) -> &mut Self;
    fn add_menu_entry<M>(&mut self, place: MenuEntry, view: impl IntoViewSystem<M>) -> &mut Self;
    fn add_settings_row<M>(
        &mut self,
        place: SettingsRow,
        view: impl IntoViewSystem<M>,
    ) -> &mut Self;
    fn add_file_handler(&mut self, kind: Dropped, open: Callback<PathBuf>) -> &mut Self;
    /// Switches to `screen` when any feature sends the message `M`.
    fn open_on<M: Message>(&mut self, screen: Screen) -> &mut Self;
    /// Keeps [`Entries<K>`] up to date on the screens for which `is_shown` is true.
    fn show_entries<K: Copy + Send + Sync + 'static>(
        &mut self,
        is_shown: fn(Screen) -> bool,
    ) -> &mut Self;
}

impl Registries for App {
    fn add_screen<M>(&mut self, screen: Screen, view: impl IntoViewSystem<M>) -> &mut Self {
        register(self, screen, view)
    }

    fn add_overlay<M>(&mut self, layer: Layer, view: impl IntoViewSystem<M>) -> &mut Self {
        register(self, layer, view)
    }

    fn add_menu_entry<M>(&mut self, place: MenuEntry, view: impl IntoViewSystem<M>) -> &mut Self {
        register(self, place, view)
    }

    fn add_settings_row<M>(
        &mut self,
        place: SettingsRow,
        view: impl IntoViewSystem<M>,
    ) -> &mut Self {
        register(self, place, view)
    }

    fn add_file_handler(&mut self, kind: Dropped, open: Callback<PathBuf>) -> &mut Self {
        self.world_mut()
            .resource_mut::<FileHandlers>()
            .0
            .push((kind, open));
        self
    }

    fn open_on<M: Message>(&mut self, screen: Screen) -> &mut Self {
        let open = move |mut commands: Commands| commands.set_state_if_neq(screen);
        self.add_systems(PreUpdate, open.run_if(on_message::<M>).in_set(HandOver))
    }

    fn show_entries<K: Copy + Send + Sync + 'static>(
        &mut self,
        is_shown: fn(Screen) -> bool,
    ) -> &mut Self {
        let rebuild = rebuild_entries::<K>
            .after(UiSystems::Prepare)
            .before(UiSystems::Show);
        self.insert_resource(Entries::<K>(Vec::new())).add_systems(
            Interface,
            rebuild.run_if(move |screen: Res<State<Screen>>| is_shown(**screen)),
        )
    }
}

fn register<K: Ord + Send + Sync + 'static, M>(
    app: &mut App,
    key: K,
    view: impl IntoViewSystem<M>,
) -> &mut App {
    let view = ViewSystem::new(app, view);
    let views = &mut app.world_mut().resource_mut::<Registry<K>>().into_inner().0;
    views.insert(
        views.partition_point(|(other, _)| *other <= key),
        (key, view),
    );
    app
}

/// Rebuilds the views whose keys are wanted. Returns `None` for each view that is still up to date.
pub(super) fn rebuild<K: Copy + Send + Sync + 'static>(
    world: &mut World,
    is_wanted: impl Fn(K) -> bool,
) -> Vec<(K, Option<View>)> {
    let mut views = std::mem::take(&mut world.resource_mut::<Registry<K>>().0);
    let wanted = views.iter_mut().filter(|(key, _)| is_wanted(*key));
    let rebuilt = wanted
        .map(|(key, view)| (*key, view.rebuild(world)))
        .collect();
    world.resource_mut::<Registry<K>>().0 = views;
    rebuilt
}

fn rebuild_entries<K: Copy + Send + Sync + 'static>(world: &mut World) {
    for (index, (key, view)) in rebuild::<K>(world, |_| true).into_iter().enumerate() {
        let Some(view) = view else { continue };
        let entries = &mut world.resource_mut::<Entries<K>>().into_inner().0;
        match entries.get_mut(index) {
            Some(entry) => *entry = (key, view),
            None => entries.push((key, view)),
        }
    }
}
