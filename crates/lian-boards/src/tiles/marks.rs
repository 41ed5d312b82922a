//! The host's own marks on a tile board.

use bevy::prelude::*;
use lian_content::{
    Frame,
    art::{CELL, dot, marks},
    graphic::Graphic,
    palette,
};
use lian_tiles::{Path, Pos};

use super::{TileArt, WithTiles, art, cell, layers};
use crate::board::{
    BoardGeometry, BoardSystems, MarkShape, Theme,
    draw::{Decor, Gesture, HostPicture, Mark, Picture},
};

/// The position of the badge for labels and shapes: the cell's upper right corner, which leaves the
/// face visible.
const CORNER: Vec2 = Vec2::new(0.24, -0.27);
const BADGE_SCALE: f32 = 0.62;
const POINTER: Vec2 = Vec2::new(70.0, 80.0);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        draw_marks.in_set(BoardSystems::Mirror).in_set(WithTiles),
    );
}

/// The host's marks on a tile board, each with its cell. The marks stay on their cells until the
/// host changes them, even if the tiles move.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct TileMarks(pub Vec<(Pos, TileMark)>);

/// A mark on a cell of a tile board.
#[derive(Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TileMark {
    /// Up to six characters, on a badge in the cell's corner.
    Label(String),
    /// A shape, on a badge in the cell's corner.
    Shape(MarkShape),
    /// An arrow from the marked cell to this cell.
    Arrow(Pos),
    /// The same frame as a hint.
    Frame,
    /// A dotted line along a path that starts at the marked cell.
    Path(Path),
    /// A picture such as a hand, which flies in and points at the cell from the lower right.
    Pointer(Handle<Image>),
}

fn draw_marks(
    boards: Query<
        (Entity, &TileMarks, &BoardGeometry, &TileArt),
        Or<(Changed<TileMarks>, Changed<BoardGeometry>)>,
    >,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    for (board, wanted, geometry, own_art) in &boards {
        let (mut guides, mut pictures, mut labels) = (Vec::new(), Vec::new(), Vec::new());
        let is_on_board = |pos: Pos| {
            (0..geometry.cells.x).contains(&pos.col) && (0..geometry.cells.y).contains(&pos.row)
        };
        let badge = |face: Graphic| {
            (marks::badge(palette::IVORY, palette::INK) + face).scaled(Vec2::splat(BADGE_SCALE))
        };
        for (pos, mark) in wanted.iter().filter(|&&(pos, _)| is_on_board(pos)) {
            let at = cell(*pos);
            match mark {
                TileMark::Label(text) => {
                    let (text, size) = marks::fit_label(text, 60.0);
                    pictures.push(Mark::new(badge(Graphic::empty(Vec2::ZERO)), at + CORNER));
                    labels.push(Mark::new(
                        Picture::Text(text, size * BADGE_SCALE * 0.9, palette::INK),
                        at + CORNER,
                    ));
                }
                &TileMark::Shape(shape) => pictures.push(Mark::new(
                    badge(marks::shape(shape, palette::INK)),
                    at + CORNER,
                )),
                &TileMark::Arrow(to) if to != *pos && is_on_board(to) => {
                    let span =
                        (cell(to) - at) * geometry.cell_pixels / geometry.cell_pixels.x * CELL;
                    pictures.push(Mark::new(marks::arrow(span), at.midpoint(cell(to))));
                }
                TileMark::Arrow(_) => {}
                TileMark::Frame => guides.push(Mark::new(
                    own_art.reshaped(art::frame(Frame::Hint, &theme)),
                    at,
                )),
                TileMark::Path(path) => guides.extend(dotted(path, geometry)),
                TileMark::Pointer(image) => {
                    let picture = HostPicture::inside(&image.clone().into(), POINTER);
                    labels.push(
                        Mark::new(picture, at + Vec2::new(0.3, 0.5))
                            .entering(Gesture::Fly(Vec2::splat(0.8)).now()),
                    );
                }
            }
        }
        decor.show(board, layers::HOST_GUIDES, guides);
        decor.show(board, layers::HOST_MARKS, pictures);
        decor.show(board, layers::HOST_LABELS, labels);
    }
}

/// The dots of a path: four per cell, but none on the tiles at the ends.
fn dotted(path: &Path, geometry: &BoardGeometry) -> Vec<Mark> {
    let corners = path
        .points()
        .iter()
        .map(|&pos| art::onto_ring(cell(pos), Vec2::ZERO, geometry.cells.as_vec2()));
    let corners: Vec<_> = corners.collect();
    let places = corners.windows(2).flat_map(|leg| {
        let count = (leg[0].distance(leg[1]) * 4.0).round().max(1.0);
        (0..count as u16).map(move |step| leg[0].lerp(leg[1], f32::from(step) / count))
    });
    let is_clear = |place: &Vec2| {
        corners
            .first()
            .into_iter()
            .chain(corners.last())
            .all(|end| end.distance(*place) > 0.45)
    };
    places
        .filter(is_clear)
        .map(|place| Mark::new(dot(7.0, palette::GOLD), place))
        .collect()
}
