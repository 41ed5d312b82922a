//! The `specials` of a level file: marks that lie over its layout.

use std::collections::BTreeSet;

use rand::{SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Draft, Grid, LevelError, Pos, Shift, Special};

/// Each character of `rows`, with its position.
fn cells(rows: &[String]) -> impl Iterator<Item = (Pos, char)> {
    (0..).zip(rows).flat_map(|(row, text)| {
        let columns = (0..).zip(text.chars());
        columns.map(move |(col, symbol)| (Pos::new(row, col), symbol))
    })
}

/// The row and the column, from 1.
fn one_based(pos: Pos) -> (usize, usize) {
    (pos.row as usize + 1, pos.col as usize + 1)
}

/// The grid with the specials that `draft` marks.
pub(crate) fn apply(draft: &Draft, grid: Grid) -> Result<Grid, LevelError> {
    let special = |(pos, mark): (Pos, char)| {
        let (row, column) = one_based(pos);
        match Special::from_mark(mark) {
            None => Err(LevelError::UnknownMark { mark, row, column }),
            Some(_) if grid.get(pos).face().is_none() => {
                Err(LevelError::MarkOnNoTile { mark, row, column })
            }
            Some(special) => Ok((pos, special)),
        }
    };
    let specials = draft.marks().map(special);
    let specials = specials.collect::<Result<Vec<_>, _>>()?;
    let grid = grid.with_specials(specials)?;
    match unreachable_ice(&grid).filter(|_| draft.shift == Shift::None) {
        Some(pos) => {
            let (row, column) = one_based(pos);
            Err(LevelError::UnreachableIce { row, column })
        }
        None => Ok(grid),
    }
}

/// Finds a frozen tile that no chain of adjacent tiles joins to an unfrozen tile.
fn unreachable_ice(grid: &Grid) -> Option<Pos> {
    let tiles = grid.tiles().map(|(pos, _)| pos);
    let (frozen, mut open): (Vec<_>, Vec<_>) =
        tiles.partition(|&pos| grid.special(pos) == Some(Special::Ice));
    let mut frozen = BTreeSet::from_iter(frozen);
    while let Some(pos) = open.pop().filter(|_| !frozen.is_empty()) {
        open.extend(pos.sides().into_iter().filter(|side| frozen.remove(side)));
    }
    frozen.pop_first()
}

fn marks_in(rows: &[String]) -> impl Iterator<Item = (Pos, char)> {
    cells(rows).filter(|(_, mark)| !matches!(mark, '.' | ' '))
}

pub(crate) fn has_no_mark(rows: &[String]) -> bool {
    marks_in(rows).next().is_none()
}

impl Draft {
    /// Each mark in the draft's `specials`, with its position.
    pub fn marks(&self) -> impl Iterator<Item = (Pos, char)> {
        marks_in(&self.specials)
    }

    /// Whether the draft has a crate or a special tile.
    pub fn has_specials(&self) -> bool {
        self.marks().next().is_some() || self.layout.iter().any(|row| row.contains('+'))
    }

    /// Puts each of `marks` on a random `*` of the layout, replacing the draft's `specials`. The
    /// mark `+` turns the `*` into a crate.
    ///
    /// No two marks are placed side by side, and marks that then have no room are left out. List
    /// crates first, and keys before locks. A seed gives the same positions on every platform.
    pub fn scatter(&mut self, marks: &str, seed: u64) {
        let tiles = cells(&self.layout).filter(|&(_, symbol)| symbol == '*');
        let mut free: Vec<_> = tiles.map(|(pos, _)| pos).collect();
        free.shuffle(&mut ChaCha8Rng::seed_from_u64(seed));
        let rows = self.layout.iter().map(|row| Vec::from_iter(row.chars()));
        let mut layout: Vec<_> = rows.collect();
        let mut specials: Vec<_> = layout.iter().map(|row| vec!['.'; row.len()]).collect();
        for mark in marks.chars() {
            let Some(pos) = free.pop() else { break };
            free.retain(|other| other.distance(pos) > 1);
            let rows = if mark == '+' {
                &mut layout
            } else {
                &mut specials
            };
            rows[pos.row as usize][pos.col as usize] = mark;
        }
        [self.layout, self.specials] =
            [layout, specials].map(|rows| rows.into_iter().map(String::from_iter).collect());
    }
}
