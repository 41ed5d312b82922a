//! The cells of a board, with bit masks of the occupied ones for the path search.

use std::{collections::BTreeMap, num::NonZeroU16};

use crate::{Cell, Face, Pos, Special};
use lian_text::{impl_phrase, phrase};

/// A rectangle of cells in which every face occurs an even number of times.
///
/// A grid is serialised as a list of rows. A grid with special tiles is serialised as the fields
/// `rows` and `specials`, which needs a text format such as RON or JSON.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    cells: Vec<Cell>,
    /// The occupied cells of each row, including the ring around the board: column `c` of row `r`
    /// is bit `c + 1` of entry `r + 1`.
    pub(crate) row_masks: Vec<u128>,
    /// The occupied cells of each column, laid out like `row_masks`.
    pub(crate) col_masks: Vec<u128>,
    /// The special tiles. The map holds a lock only while it also holds a key.
    pub(crate) specials: BTreeMap<Pos, Special>,
}

/// Why some rows are not a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There is no cell, or a side is longer than [`Grid::MAX_SIDE`].
    Size(usize, usize),
    /// This number does not stand for any kind of cell.
    UnknownCell(i32),
    /// A face occurs an odd number of times.
    Unpaired(Face),
    /// A special lies on a cell with no tile.
    NoTileForSpecial(Pos),
    /// There is a lock, and no key.
    NoKey,
}

impl_phrase!(GridError, |error| match error {
    GridError::Size(width, height) => phrase!(
        "level-size",
        "a board is 1 to {limit} cells each way, and this is {width} wide and {height} high",
        limit = Grid::MAX_SIDE,
        width = width,
        height = height
    ),
    GridError::UnknownCell(cell) => phrase!("level-cell", "{cell} is not a cell", cell = cell),
    GridError::Unpaired(face) => phrase!(
        "level-unpaired",
        "one tile of face {face} has no partner",
        face = face.index() + 1
    ),
    GridError::NoTileForSpecial(pos) => phrase!(
        "level-special-alone",
        "the special at [{row}, {column}] lies on no tile",
        row = pos.row,
        column = pos.col
    ),
    GridError::NoKey => phrase!(
        "level-no-key",
        "there is a lock but no key; mark a tile with `k`, and the locks open when the last key is matched"
    ),
});

impl TryFrom<i32> for Cell {
    type Error = GridError;

    fn try_from(number: i32) -> Result<Self, Self::Error> {
        match u16::try_from(number).map(NonZeroU16::new) {
            Ok(Some(face)) => Ok(Self::Tile(Face(face))),
            Ok(None) => Ok(Self::Empty),
            Err(_) if number == -1 => Ok(Self::Wall),
            Err(_) if number == -2 => Ok(Self::Crate),
            Err(_) => Err(GridError::UnknownCell(number)),
        }
    }
}

impl Grid {
    /// The most cells along either side.
    pub const MAX_SIDE: usize = 64;

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.col_masks.len() as i32 - 2
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.row_masks.len() as i32 - 2
    }

    /// Whether `pos` is on the board. The ring around the board does not count.
    pub fn contains(&self, pos: Pos) -> bool {
        (0..self.height()).contains(&pos.row) && (0..self.width()).contains(&pos.col)
    }

    /// What is at `pos`. Everything outside the board is empty.
    pub fn get(&self, pos: Pos) -> Cell {
        if self.contains(pos) {
            self.cells[self.index(pos)]
        } else {
            Cell::Empty
        }
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = (Pos, Cell)> {
        let width = self.width();
        let places =
            (0..self.height()).flat_map(move |row| (0..width).map(move |col| Pos::new(row, col)));
        places.zip(self.cells.iter().copied())
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Pos, Face)> {
        self.cells()
            .filter_map(|(pos, cell)| Some((pos, cell.face()?)))
    }

    /// The number of pairs on the board.
    pub fn pairs(&self) -> usize {
        self.tiles().count() / 2
    }

    /// Whether no tile is left.
    pub fn is_cleared(&self) -> bool {
        self.tiles().next().is_none()
    }

    /// The tiles, sorted by face.
    pub(crate) fn tiles_by_face(&self) -> Vec<(Pos, Face)> {
        let mut tiles: Vec<_> = self.tiles().collect();
        tiles.sort_by_key(|&(_, face)| face);
        tiles
    }

    /// The tiles that are neither frozen nor locked, sorted by face.
    pub(crate) fn free_tiles_by_face(&self) -> Vec<(Pos, Face)> {
        let mut tiles = self.tiles_by_face();
        tiles.retain(|&(pos, _)| self.refusal_at(pos).is_none());
        tiles
    }

    pub(crate) fn check_pairs(&self) -> Result<(), GridError> {
        let tiles = self.tiles_by_face();
        let mut faces = tiles.chunk_by(|a, b| a.1 == b.1);
        match faces.find(|copies| copies.len() % 2 == 1) {
            Some(odd) => Err(GridError::Unpaired(odd[0].1)),
            None => Ok(()),
        }
    }

    pub(crate) fn set(&mut self, pos: Pos, cell: Cell) {
        let index = self.index(pos);
        self.cells[index] = cell;
        let occupied = u128::from(cell != Cell::Empty);
        let (row, col) = (pos.row as usize + 1, pos.col as usize + 1);
        self.row_masks[row] = self.row_masks[row] & !(1 << col) | occupied << col;
        self.col_masks[col] = self.col_masks[col] & !(1 << row) | occupied << row;
    }

    fn index(&self, pos: Pos) -> usize {
        (pos.row * self.width() + pos.col) as usize
    }
}

/// Short rows are padded with empty cells.
impl TryFrom<Vec<Vec<Cell>>> for Grid {
    type Error = GridError;

    fn try_from(rows: Vec<Vec<Cell>>) -> Result<Self, GridError> {
        let (width, height) = (rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        if width == 0 || width.max(height) > Self::MAX_SIDE {
            return Err(GridError::Size(width, height));
        }
        let mut grid = Self {
            cells: vec![Cell::Empty; width * height],
            row_masks: vec![0; height + 2],
            col_masks: vec![0; width + 2],
            specials: BTreeMap::new(),
        };
        for (row, cells) in (0..).zip(rows) {
            for (col, cell) in (0..).zip(cells) {
                grid.set(Pos::new(row, col), cell);
            }
        }
        grid.check_pairs()?;
        Ok(grid)
    }
}

impl From<Grid> for Vec<Vec<Cell>> {
    fn from(grid: Grid) -> Self {
        grid.cells
            .chunks(grid.width() as usize)
            .map(<[Cell]>::to_vec)
            .collect()
    }
}
