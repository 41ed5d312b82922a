//! Reads the rows of a level's layout as cells, for drawing the level.

use bevy::math::IVec2;
use lian_tiles::{Draft, Grid};

/// The number of columns and rows, clamped to the sizes that a grid can have.
pub(crate) fn size(draft: &Draft) -> IVec2 {
    let width = draft
        .layout
        .iter()
        .map(|row| row.chars().count())
        .max()
        .unwrap_or(0);
    IVec2::new(width as i32, draft.layout.len() as i32)
        .clamp(IVec2::ONE, IVec2::splat(Grid::MAX_SIDE as i32))
}

/// Each symbol with its column and row.
pub(crate) fn cells<'a>(
    rows: impl IntoIterator<Item = &'a str>,
) -> impl Iterator<Item = (IVec2, char)> {
    (0..).zip(rows).flat_map(|(y, row)| {
        (0..)
            .zip(row.chars())
            .map(move |(x, symbol)| (IVec2::new(x, y), symbol))
    })
}
