//! The basic types of a board: positions, faces and the contents of a cell.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

/// A cell's position, counted from the top left. Lines may also use the ring of empty cells around
/// the board, which is at -1 and just past the far edges.
///
/// Serialised as `[row, column]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i32, i32)", into = "(i32, i32)")]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub struct Pos {
    /// The row, from the top.
    pub row: i32,
    /// The column, from the left.
    pub col: i32,
}

impl Pos {
    /// The cell in `row` and `col`.
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    /// The number of steps along rows and columns to `other`.
    pub(crate) fn distance(self, other: Self) -> u32 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The four cells that share a side with this cell.
    pub(crate) fn sides(self) -> [Self; 4] {
        [(-1, 0), (1, 0), (0, -1), (0, 1)]
            .map(|(down, right)| Self::new(self.row + down, self.col + right))
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

impl From<(i32, i32)> for Pos {
    fn from((row, col): (i32, i32)) -> Self {
        Self { row, col }
    }
}

impl From<Pos> for (i32, i32) {
    fn from(pos: Pos) -> Self {
        (pos.row, pos.col)
    }
}

/// The two tiles of one move.
pub type Pair = (Pos, Pos);

/// The picture on a tile, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub struct Face(pub(crate) NonZeroU16);

impl Face {
    /// The face at `index` in a tile set, which counts from 0.
    pub const fn from_index(index: u16) -> Self {
        Self(NonZeroU16::MIN.saturating_add(index))
    }

    /// The face's index in a tile set, from 0.
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What a cell holds. Serialised as 0 (empty), -1 (wall), -2 (crate) or the face's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32", into = "i32")]
#[non_exhaustive]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub enum Cell {
    /// An empty cell, which lines and sliding tiles pass through.
    Empty,
    /// Blocks lines and sliding tiles.
    Wall,
    /// A tile.
    Tile(Face),
    /// Acts as a wall until a tile beside it is matched.
    Crate,
}

impl Cell {
    /// The face, if this is a tile.
    pub fn face(self) -> Option<Face> {
        match self {
            Self::Tile(face) => Some(face),
            Self::Empty | Self::Wall | Self::Crate => None,
        }
    }
}

impl From<Cell> for i32 {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Empty => 0,
            Cell::Wall => -1,
            Cell::Crate => -2,
            Cell::Tile(face) => face.0.get().into(),
        }
    }
}
