//! The picture that stands for a mod.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{
    Library, Part, Theme,
    graphic::{Graphic, Inset},
};

use crate::app::{
    play::previews,
    shell::{mods::ChosenTileSet, prelude::*},
};

#[derive(SystemParam)]
pub(super) struct Covers<'w> {
    pub(super) library: Res<'w, Library>,
    theme: Res<'w, Theme>,
    faces: Res<'w, ChosenTileSet>,
}

impl Covers<'_> {
    /// The cover of the campaign of the mod in the folder called `owner`. Without one, a sample of
    /// the mod's tiles, its theme or its first level. `size` has the proportions of a preview.
    pub(super) fn view(&self, owner: &str, size: Vec2) -> View {
        let Self {
            library,
            theme,
            faces,
        } = self;
        let own_theme = library.themes.of_mod(owner).next().map(|(_, theme)| theme);
        let cover = library
            .campaigns
            .of_mod(owner)
            .find_map(|(_, campaign)| campaign.cover());
        let tiles = || {
            Some(previews::tile_set(
                library.tile_sets.of_mod(owner).next()?.1,
                own_theme.unwrap_or(theme),
            ))
        };
        let stones = || {
            library
                .books
                .of_mod(owner)
                .next()
                .map(|_| previews::position("..o... .oxx.. ..xo.. ...x..", theme))
        };
        let graphic = cover
            .map(|cover| Graphic::from(Inset::new(&cover.trimmed(size), size).covering(8.0)))
            .or_else(tiles)
            .or_else(|| Some(previews::theme(own_theme?, &faces.0)))
            .or_else(stones);
        let shown = match (graphic, library.levels.of_mod(owner).next()) {
            (Some(graphic), _) => picture(graphic, size.x),
            (None, Some((_, level))) => {
                previews::shape(theme, level.draft(), size - S, size.x / 8.0)
            }
            (None, None) => picture(
                theme.picture(Part::Backdrop, size).covering(8.0).into(),
                size.x,
            ),
        };
        row(0.0).centred().width(size.x).height(size.y).child(shown)
    }
}
