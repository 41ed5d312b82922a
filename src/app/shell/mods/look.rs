//! Applies the theme, the tile set and the music: a level's, or else the player's.
//!
//! If the mod of one has gone the choice stays, for when it is back.

use bevy::prelude::*;
use lian_boards::music::Playlist;
use lian_content::{Content, Icon, Library, Look, Part, Theme, TileSet, sounds::MUSIC, split};

use crate::{
    app::{platform::settings::Settings, shell::illustrations::illustration},
    board::BoardSystems,
};

pub(super) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Library>
        .or_else(resource_changed::<Settings>)
        .or_else(resource_changed::<Asked>);
    let systems = (
        find_asked,
        (apply_look, choose_music).chain().run_if(is_outdated),
    );
    app.init_resource::<ChosenTileSet>()
        .init_resource::<Asked>()
        .init_resource::<Playlist>()
        .add_systems(Update, systems.chain().before(BoardSystems::Clock));
}

/// The look holds for as long as an entity has this, unless the player keeps their own.
#[derive(Component, Default, PartialEq)]
pub(crate) struct WantedLook(pub(crate) Look);

/// The faces for a new board.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct ChosenTileSet(pub(crate) TileSet);

#[derive(Resource, Default, PartialEq)]
struct Asked(Look);

fn find_asked(wanted: Query<&WantedLook>, settings: Res<Settings>, mut asked: ResMut<Asked>) {
    let wanted = wanted.iter().next().filter(|_| !settings.own_look);
    asked.set_if_neq(Asked(
        wanted.map(|wanted| wanted.0.clone()).unwrap_or_default(),
    ));
}

fn apply_look(
    library: Res<Library>,
    settings: Res<Settings>,
    asked: Res<Asked>,
    mut theme: ResMut<Theme>,
    mut chosen: ResMut<ChosenTileSet>,
    mut boards: Query<&mut TileSet>,
) {
    let mut themes = asked.0.theme.iter().chain([&settings.theme]);
    let mut sets = asked.0.tileset.iter().chain([&settings.tile_set]);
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

/// Whoever has installed music of their own wants that more than a built-in theme's.
fn choose_music(
    content: Res<Content>,
    asked: Res<Asked>,
    theme: Res<Theme>,
    mut playlist: ResMut<Playlist>,
) {
    let usual = content.playlist(MUSIC);
    let is_usual_built_in = usual.iter().all(|piece| piece.is_built_in());
    let themed = theme
        .music
        .iter()
        .filter(|name| is_usual_built_in || split(name).0.is_some());
    let mut named = asked
        .0
        .music
        .iter()
        .chain(themed)
        .map(|name| content.playlist(name));
    let pieces = named.find(|pieces| !pieces.is_empty());
    playlist.set_if_neq(Playlist::new(pieces.unwrap_or(usual)));
}
