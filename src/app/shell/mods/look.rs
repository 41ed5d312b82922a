//! Applies the look (theme, tile set and music) that a level names, or else the player's choice.
//!
//! If a chosen theme or tile set is in a mod that has gone, the choice is kept for when the mod is
//! back.

use bevy::prelude::*;
use lian_boards::music::Playlist;
use lian_content::{Content, Icon, Library, Look, Part, Theme, TileSet, sounds::MUSIC, split};

use crate::{
    app::shell::{illustrations::illustration, settings::Settings},
    board::BoardSystems,
};

pub(super) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Library>
        .or_else(resource_changed::<Settings>)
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

/// The tile set to give a new board.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ChosenTileSet(pub(crate) TileSet);

/// The look that is requested through [`WantedLook`], or the default if no request applies.
#[derive(Resource, Default, PartialEq)]
struct RequestedLook(Look);

fn find_requested_look(
    wanted: Query<&WantedLook>,
    settings: Res<Settings>,
    mut requested: ResMut<RequestedLook>,
) {
    let wanted = wanted.iter().next().filter(|_| !settings.own_look);
    requested.set_if_neq(RequestedLook(
        wanted.map(|wanted| wanted.0.clone()).unwrap_or_default(),
    ));
}

fn apply_look(
    library: Res<Library>,
    settings: Res<Settings>,
    requested: Res<RequestedLook>,
    mut theme: ResMut<Theme>,
    mut chosen: ResMut<ChosenTileSet>,
    mut boards: Query<&mut TileSet>,
) {
    let mut themes = requested.0.theme.iter().chain([&settings.theme]);
    let mut sets = requested.0.tileset.iter().chain([&settings.tile_set]);
    let set = sets.find_map(|name| library.tile_sets.get(name));
    let mut wanted = themes
        .find_map(|name| library.themes.get(name))
        .cloned()
        .unwrap_or_default();
    if let Some(charm) = settings.charm {
        wanted.replace(Part::Icon(Icon::Spark), illustration(&charm.illustration()));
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
