//! Paints and resizes a draft's layout and specials.

use bevy::math::IVec2;
use lian_tiles::{Draft, Special};

use crate::app::play::layout::size;

/// What a stroke puts in a cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Brush {
    /// A character of the layout. Painting anything but a tile also removes the cell's special.
    Cell(char),
    /// Sets or removes the special of the tile in the cell.
    Special(Option<Special>),
}

/// The directions in which a stroke is mirrored.
#[derive(Clone, Copy, Default)]
pub(super) struct Mirror {
    pub(super) across: bool,
    pub(super) down: bool,
}

/// Cuts cells off, or adds empty ones, at the right and at the bottom.
pub(super) fn resize(draft: &mut Draft, size: IVec2) {
    for rows in [&mut draft.layout, &mut draft.specials] {
        rows.resize(size.y as usize, String::new());
        for row in rows {
            *row = row
                .replace(' ', ".")
                .chars()
                .chain(std::iter::repeat('.'))
                .take(size.x as usize)
                .collect();
        }
    }
}

/// The draft with all rows padded to the same length, and a row of specials for each layout row.
pub(super) fn padded(mut draft: Draft) -> Draft {
    let size = size(&draft);
    resize(&mut draft, size);
    draft
}

pub(super) fn paint(draft: &mut Draft, cell: IVec2, brush: Brush, mirror: Mirror) {
    let is_tile = |symbol: char| symbol == '*' || symbol.is_alphabetic();
    let image = IVec2::select(
        [mirror.across, mirror.down].into(),
        size(draft) - 1 - cell,
        cell,
    );
    for at in [cell, image, cell.with_x(image.x), cell.with_y(image.y)] {
        let (x, y) = (at.x as usize, at.y as usize);
        let symbol = draft.layout.get(y).and_then(|row| row.chars().nth(x));
        let put = |rows: &mut [String], new: char| {
            if let Some(row) = rows.get_mut(y) {
                let symbols = row.chars().enumerate();
                *row = symbols
                    .map(|(index, old)| if index == x { new } else { old })
                    .collect();
            }
        };
        match brush {
            Brush::Cell(new) => {
                put(&mut draft.layout, new);
                if !is_tile(new) {
                    put(&mut draft.specials, '.');
                }
            }
            Brush::Special(special) if symbol.is_some_and(is_tile) => {
                put(&mut draft.specials, special.map_or('.', Special::mark));
            }
            Brush::Special(_) => {}
        }
    }
}

/// The draft in the form that is played and saved. A level whose faces are all set by hand has no
/// `kinds`, and any other level has at most as many kinds as pairs.
pub(super) fn finished(mut draft: Draft) -> Draft {
    let pairs = draft.layout.concat().matches('*').count() / 2;
    draft.kinds = (pairs > 0).then(|| draft.kinds.unwrap_or(8).clamp(1, pairs as u16));
    if draft.marks().next().is_none() {
        draft.specials.clear();
    }
    draft
}
