//! Parses the `layout` of a level file, which draws the board as rows of text.

use std::collections::BTreeMap;

use crate::{Cell, Draft, Face, Grid, LevelError, marks};

/// The tiles that a level starts with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    /// Drawn with `*`. The grid holds the right faces, in an order that dealing replaces.
    Dealt(Grid),
    /// Drawn with letters.
    HandSet(Grid),
}

impl Layout {
    pub(crate) fn parse(draft: &Draft) -> Result<Self, LevelError> {
        let rows = &draft.layout;
        let mut letters = BTreeMap::<char, usize>::new();
        let mut stars = 0;
        for (row, text) in (1..).zip(rows) {
            for (column, symbol) in (1..).zip(text.chars()) {
                match symbol {
                    '*' => stars += 1,
                    '.' | ' ' | '#' | '+' => {}
                    letter if letter.is_alphabetic() => *letters.entry(letter).or_default() += 1,
                    symbol => {
                        return Err(LevelError::UnknownSymbol {
                            symbol,
                            row,
                            column,
                        });
                    }
                }
            }
        }
        match (stars, letters.len()) {
            (0, 0) => Err(LevelError::NoTiles),
            (_, 0) => {
                let grid = Self::dealt(rows, stars, draft.kinds.ok_or(LevelError::NoKinds)?)?;
                marks::apply(draft, grid).map(Self::Dealt)
            }
            (0, _) => marks::apply(draft, Self::hand_set(rows, &letters)?).map(Self::HandSet),
            _ => Err(LevelError::Mixed),
        }
    }

    fn dealt(rows: &[String], tiles: usize, kinds: u16) -> Result<Grid, LevelError> {
        let pairs = tiles / 2;
        if tiles % 2 == 1 {
            return Err(LevelError::OddTiles(tiles));
        }
        if !(1..=pairs).contains(&kinds.into()) {
            return Err(LevelError::Kinds { kinds, pairs });
        }
        let mut faces = (0..kinds).cycle().flat_map(|index| [index; 2]);
        draw(rows, |_| faces.next())
    }

    fn hand_set(rows: &[String], letters: &BTreeMap<char, usize>) -> Result<Grid, LevelError> {
        if let Some((&letter, _)) = letters.iter().find(|&(_, count)| count % 2 == 1) {
            return Err(LevelError::OddLetter(letter));
        }
        let faces: BTreeMap<char, u16> = letters.keys().copied().zip(0..=u16::MAX).collect();
        draw(rows, |letter| faces.get(&letter).copied())
    }
}

/// Builds the grid, calling `face` for the index of each tile's face.
fn draw(rows: &[String], mut face: impl FnMut(char) -> Option<u16>) -> Result<Grid, LevelError> {
    let mut cell = |symbol| match symbol {
        '.' | ' ' => Cell::Empty,
        '#' => Cell::Wall,
        '+' => Cell::Crate,
        tile => face(tile).map_or(Cell::Empty, |index| Cell::Tile(Face::from_index(index))),
    };
    let cells: Vec<Vec<Cell>> = rows
        .iter()
        .map(|row| row.chars().map(&mut cell).collect())
        .collect();
    Ok(cells.try_into()?)
}
