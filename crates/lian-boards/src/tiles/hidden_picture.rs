//! A picture under the tiles, which is uncovered cell by cell.

use bevy::prelude::*;
use lian_content::{
    artwork::{Artwork, PHOTO_PIXELS},
    graphic::Inset,
};
use lian_tiles::{Cell, Level, Pos, Status};

use super::{TileArt, TileBoard, WithTiles, art, cell, layers};
use crate::board::{
    BoardSystems,
    draw::{Decor, Mark},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (remove.before(uncover), uncover.in_set(WithTiles));
    app.add_systems(Update, systems.in_set(BoardSystems::Mirror));
}

/// A picture that lies under a level's tiles. Insert it on a [`TileBoard`] of that level. Each tile
/// that goes uncovers its part, and a cleared board shows all parts.
#[derive(Component, Clone, Debug)]
#[require(Uncovered)]
pub struct HiddenPicture {
    /// Each cell's part, and whether the level has a tile or a crate there.
    parts: Vec<(Pos, Artwork, bool)>,
}

/// The cells whose parts are shown.
#[derive(Component, Default, PartialEq)]
struct Uncovered(Vec<Pos>);

impl HiddenPicture {
    /// Crops `picture` to the proportions of the level's board, and cuts it into cells.
    pub fn new(picture: &Artwork, level: &Level) -> Self {
        let rows = &level.draft().layout;
        let width = rows
            .iter()
            .map(|row| row.chars().count())
            .max()
            .unwrap_or(0);
        let cells = UVec2::new(width as u32, rows.len() as u32).max(UVec2::ONE);
        let scale = (PHOTO_PIXELS as f32 / (cells.as_vec2() * art::PITCH).element_product()).sqrt();
        let size = cells * (art::PITCH * scale).as_uvec2();
        let parts = picture
            .trimmed(size.as_vec2())
            .covering(size.x, size.y)
            .and_then(|whole| whole.cells(cells.x, cells.y, 0, 0));
        let part = |(artwork, index): (Artwork, usize)| {
            let (row, column) = (index / width, index % width);
            let is_covered = rows[row]
                .chars()
                .nth(column)
                .is_some_and(|symbol| !". #".contains(symbol));
            (Pos::new(row as i32, column as i32), artwork, is_covered)
        };
        Self {
            parts: parts.into_iter().flatten().zip(0..).map(part).collect(),
        }
    }
}

fn uncover(
    mut boards: Query<(
        Entity,
        &TileBoard,
        Ref<HiddenPicture>,
        &TileArt,
        &mut Uncovered,
    )>,
    mut decor: Decor,
) {
    for (entity, board, picture, own_art, mut uncovered) in &mut boards {
        let is_cleared = board.game.status() == Status::Cleared;
        let shown = picture.parts.iter().filter(|&&(pos, _, is_covered)| {
            is_cleared || is_covered && board.game.grid().get(pos) == Cell::Empty
        });
        if uncovered.set_if_neq(Uncovered(shown.clone().map(|&(pos, ..)| pos).collect()))
            || picture.is_changed()
        {
            let mark = |(pos, part, _): &(Pos, Artwork, bool)| {
                // Parts overlap a little, so that rounding leaves no line between them.
                let part = Inset::new(part, art::PITCH + 1.5).covering(0.0);
                Mark::new(own_art.reshaped(part.into()), cell(*pos))
            };
            decor.show(entity, layers::HIDDEN_PICTURE, shown.map(mark));
        }
    }
}

fn remove(mut removed: RemovedComponents<HiddenPicture>, mut decor: Decor) {
    for board in removed.read() {
        decor.show(board, layers::HIDDEN_PICTURE, []);
    }
}
