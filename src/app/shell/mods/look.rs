//! Applies the look (theme, tile set and music) that a level names, or else the player's choice.
//!
//! If a chosen theme or tile set is in a mod that has gone, the choice is kept for when the mod is
//! back.

use bevy::prelude::*;
use lian_boards::music::Playlist;
use lian_content::{
    Content, Library, Look, Part, Theme, TileSet, artwork::Artwork, sounds::MUSIC, split,
};

use crate::{
    app::shell::{rewards::UsedRewards, settings::Settings},
    board::BoardSystems,
};

pub(crate) const DEFAULT_THEME: &str = "spring-garden";
const DEFAULT_TILE_SET: &str = "china";
/// A mod that replaces the file of one of these names makes its own look the default.
const BASE_THEME: &str = "light";
const BASE_TILE_SET: &str = "garden";

pub(super) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Library>
        .or_else(resource_changed::<Settings>)
        .or_else(resource_changed::<UsedRewards>)
        .or_else(resource_changed::<RequestedLook>);
    let systems = (
        find_requested_look,
        (apply_look, choose_music).chain().run_if(is_outdated),
    );
    app.init_resource::<ChosenTileSet>()
        .init_resource::<RequestedLook>()
        .init_resource::<Playlist>()
        .add_systems(Update, systems.chain().before(BoardSystems::Clock));
}

/// This look is applied while an entity has this component, unless the player has chosen to keep
/// their own look.
#[derive(Component, Default, PartialEq)]
pub(crate) struct WantedLook(pub(crate) Look);

/// Makes an entity's [`WantedLook`] apply even if the player has chosen to keep their own look.
#[derive(Component)]
pub(crate) struct ShownAnyway;

/// A picture that fills the window while an entity has this component, whatever the look.
#[derive(Component, Default)]
pub(crate) struct Scenery(pub(crate) Option<Artwork>);

impl Settings {
    /// The name of the theme that the player has chosen, or else of the default.
    pub(crate) fn theme_in(&self, library: &Library) -> &str {
        match &*self.theme {
            "" if library.themes.owner(BASE_THEME).is_some() => BASE_THEME,
            "" => DEFAULT_THEME,
            chosen => chosen,
        }
    }

    /// The name of the tile set that the player has chosen, or else of the default.
    pub(crate) fn tile_set_in(&self, library: &Library) -> &str {
        match &*self.tile_set {
            "" if library.tile_sets.owner(BASE_TILE_SET).is_some() => BASE_TILE_SET,
            "" => DEFAULT_TILE_SET,
            chosen => chosen,
        }
    }

    /// Whether the player has a theme of special interest, such as a mod's or High Contrast.
    fn has_own_theme(&self, library: &Library) -> bool {
        let name = self.theme_in(library);
        library.themes.owner(name).is_some() || ![DEFAULT_THEME, BASE_THEME].contains(&name)
    }
}

/// The tile set to give a new board.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ChosenTileSet(pub(crate) TileSet);

/// The look that is requested through [`WantedLook`], or the default if no request applies.
#[derive(Resource, Default, PartialEq)]
struct RequestedLook(Look);

fn find_requested_look(
    wanted: Query<(&WantedLook, Has<ShownAnyway>)>,
    scenery: Query<&Scenery>,
    (settings, library): (Res<Settings>, Res<Library>),
    mut requested: ResMut<RequestedLook>,
) {
    let wanted = wanted
        .iter()
        .next()
        .filter(|&(_, anyway)| anyway || !settings.own_look);
    let mut look = wanted
        .map(|(wanted, _)| wanted.0.clone())
        .unwrap_or_default();
    // A chapter's picture goes with the chapter's theme or the default, not with the player's own.
    let fits = || look.theme.is_some() || !settings.has_own_theme(&library);
    let scenery = scenery.iter().find_map(|scenery| scenery.0.clone());
    look.backdrop = scenery.or(look.backdrop.filter(|_| fits()));
    requested.set_if_neq(RequestedLook(look));
}

fn apply_look(
    library: Res<Library>,
    (settings, rewards): (Res<Settings>, Res<UsedRewards>),
    requested: Res<RequestedLook>,
    mut theme: ResMut<Theme>,
    mut chosen: ResMut<ChosenTileSet>,
    mut boards: Query<&mut TileSet>,
) {
    let RequestedLook(look) = &*requested;
    let mut themes = look
        .theme
        .as_deref()
        .into_iter()
        .chain([settings.theme_in(&library), DEFAULT_THEME]);
    let mut sets = look
        .tileset
        .as_deref()
        .into_iter()
        .chain([settings.tile_set_in(&library)]);
    let set = sets.find_map(|name| library.tile_sets.get(name));
    let mut wanted = themes
        .find_map(|name| library.themes.get(name))
        .cloned()
        .unwrap_or_default();
    rewards.apply_to(&mut wanted);
    if let Some(backdrop) = &look.backdrop {
        wanted.replace(Part::Backdrop, backdrop.clone());
    }
    theme.set_if_neq(wanted);
    chosen.set_if_neq(ChosenTileSet(set.cloned().unwrap_or_default()));
    for mut shown in &mut boards {
        shown.set_if_neq(chosen.0.clone());
    }
}

/// Music that the player has installed takes priority over a built-in theme's music.
fn choose_music(
    content: Res<Content>,
    requested: Res<RequestedLook>,
    theme: Res<Theme>,
    mut playlist: ResMut<Playlist>,
) {
    let usual = content.playlist(MUSIC);
    let is_usual_built_in = usual.iter().all(|piece| piece.is_built_in());
    let themed = theme
        .music
        .iter()
        .filter(|name| is_usual_built_in || split(name).0.is_some());
    let mut named = requested
        .0
        .music
        .iter()
        .chain(themed)
        .map(|name| content.playlist(name));
    let pieces = named.find(|pieces| !pieces.is_empty());
    playlist.set_if_neq(Playlist::new(pieces.unwrap_or(usual)));
}
