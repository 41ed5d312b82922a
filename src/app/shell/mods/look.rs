//! Applies the chosen theme and tile set. If the mod of one has gone the choice stays, for when it is back.

use bevy::prelude::*;

use crate::{
    app::platform::settings::Settings,
    board::BoardSystems,
    content::{Library, Theme, TileSet},
};

pub(super) fn plugin(app: &mut App) {
    let tile_set = ChosenTileSet::of(app.world().resource(), app.world().resource());
    let is_outdated = resource_changed::<Library>.or_else(resource_changed::<Settings>);
    app.insert_resource(tile_set).add_systems(
        Update,
        apply_look.before(BoardSystems::Clock).run_if(is_outdated),
    );
}

/// The faces for a new board.
#[derive(Resource, PartialEq)]
pub(crate) struct ChosenTileSet(pub(crate) TileSet);

impl ChosenTileSet {
    fn of(library: &Library, settings: &Settings) -> Self {
        Self(
            library
                .tile_sets
                .get(&settings.tile_set)
                .cloned()
                .unwrap_or_default(),
        )
    }
}

fn apply_look(
    library: Res<Library>,
    settings: Res<Settings>,
    mut theme: ResMut<Theme>,
    mut chosen: ResMut<ChosenTileSet>,
    mut boards: Query<&mut TileSet>,
) {
    theme.set_if_neq(
        library
            .themes
            .get(&settings.theme)
            .cloned()
            .unwrap_or_default(),
    );
    chosen.set_if_neq(ChosenTileSet::of(&library, &settings));
    for mut shown in &mut boards {
        shown.set_if_neq(chosen.0.clone());
    }
}
