//! The tiles that the network divides a board into.

use lian_gomoku::Size;

use super::weights::TILE;
use crate::board::{SPOTS, Spot};

/// The number of tiles along a side of the largest board.
pub(crate) const MAX_TILES: usize = (Size::MAX.lines() as usize).div_ceil(TILE);

/// The number of tiles along a side of the board.
pub(crate) fn count(size: Size) -> usize {
    usize::from(size.lines()).div_ceil(TILE)
}

/// The number of each spot's tile, row by row.
pub(crate) fn numbers(size: Size) -> [u8; SPOTS] {
    let mut numbers = [0; SPOTS];
    for point in size.points() {
        let [col, row] = [point.col(), point.row()].map(|line| line as usize / TILE);
        numbers[Spot::from(point).index()] = (row * count(size) + col) as u8;
    }
    numbers
}
