//! Finds a position in any orientation and move order: among many games, or in the variations of a library.
//!
//! Neither keeps a table of positions. Both walk a tree of moves, and leave a branch at its first stone that the
//! position lacks in every orientation that is still possible, so they visit little more than what matches.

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
    /// For each symmetry, the board that it turns into the position.
    boards: Vec<Board>,
}

/// How far a line has come towards the position.
#[derive(Clone, Copy)]
struct Progress {
    stones: usize,
    /// A bit for each symmetry under which all its stones are the position's.
    symmetries: u8,
}

impl Progress {
    const START: Self = Self {
        stones: 0,
        symmetries: u8::MAX,
    };

    /// Those that turn the line into the position. The first is the one that changes nothing, if that will do.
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

    /// `None` if a line with this stone cannot reach the position.
    fn after(&self, progress: Progress, point: Point, color: Color) -> Option<Progress> {
        let holding = (self.boards.iter().enumerate())
            .map(|(bit, board)| u8::from(board.get(point) == Some(color)) << bit);
        let symmetries = progress.symmetries & holding.sum::<u8>();
        (symmetries != 0).then_some(Progress {
            stones: progress.stones + 1,
            symmetries,
        })
    }

    /// The same point for all next moves that a symmetrical position makes alike.
    fn class_of(&self, point: Point, progress: Progress) -> Option<Point> {
        let images = progress
            .symmetries()
            .map(|symmetry| symmetry.apply(point, self.size));
        images.max()
    }

    /// A point of a line that has reached the position, as the position has it.
    fn image_of(&self, point: Point, progress: Progress) -> Point {
        let symmetry = progress.symmetries().next().unwrap_or_default();
        symmetry.apply(point, self.size)
    }
}
