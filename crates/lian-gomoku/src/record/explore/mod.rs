//! Finds a position in any orientation and move order: among many games, or in the variations of a
//! library.
//!
//! Neither search keeps a table of positions. Both walk a tree of moves, and abandon a branch at
//! the first stone that the position lacks in every orientation that is still possible. They
//! therefore visit few nodes that do not match.

mod games;
mod library;

pub use games::{Continuation, Explorer, Findings, Hit, Results};
pub use library::Entry;

use crate::{Board, Color, Point, Position, Size, Symmetry};

/// The position that is looked for.
struct Target {
    size: Size,
    to_move: Color,
    stones: usize,
    /// For each symmetry, the board that the symmetry maps onto the position.
    boards: Vec<Board>,
}

/// How much of the target position a line has matched so far.
#[derive(Clone, Copy)]
struct Progress {
    stones: usize,
    /// A bit for each symmetry that maps all the line's stones onto stones of the position.
    symmetries: u8,
}

impl Progress {
    const START: Self = Self {
        stones: 0,
        symmetries: u8::MAX,
    };

    /// The symmetries that map the line onto the position. The identity comes first if it is among
    /// them.
    fn symmetries(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::all().filter(move |symmetry| self.symmetries >> symmetry.0 & 1 == 1)
    }
}

impl Target {
    fn new(Position { board, to_move }: &Position) -> Self {
        Self {
            size: board.size(),
            to_move: *to_move,
            stones: board.stones().count(),
            boards: Vec::from_iter(
                Symmetry::all().map(|symmetry| board.turned(symmetry.inverse())),
            ),
        }
    }

    /// The progress after one more stone, or `None` if a line with that stone cannot reach the
    /// position.
    fn after(&self, progress: Progress, point: Point, color: Color) -> Option<Progress> {
        let holding = (self.boards.iter().enumerate())
            .map(|(bit, board)| u8::from(board.get(point) == Some(color)) << bit);
        let symmetries = progress.symmetries & holding.sum::<u8>();
        (symmetries != 0).then_some(Progress {
            stones: progress.stones + 1,
            symmetries,
        })
    }

    /// Returns the same point for all next moves that are equivalent in a symmetrical position.
    fn canonical_point(&self, point: Point, progress: Progress) -> Option<Point> {
        let images = progress
            .symmetries()
            .map(|symmetry| symmetry.apply(point, self.size));
        images.max()
    }

    /// Maps a point of a line that has reached the position into the position's orientation.
    fn map_to_position(&self, point: Point, progress: Progress) -> Point {
        let symmetry = progress.symmetries().next().unwrap_or_default();
        symmetry.apply(point, self.size)
    }
}
