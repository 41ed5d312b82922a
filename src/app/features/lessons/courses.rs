//! The lessons' boards.

use lian_gomoku::{Color, Position, Rules, Size};
use lian_tiles::Level;

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Clear this layout.
    Clear(&'static [&'static str]),
    /// Win as Black, from these black and white stones.
    Win([&'static str; 2]),
    /// Outlast White's next move.
    Survive([&'static str; 2]),
}

/// The lessons of one game. Their words are `lesson-<name>-<number>`, with `-text` and `-done`.
#[derive(Clone, Copy)]
pub(super) struct Course {
    pub(super) name: &'static str,
    pub(super) tasks: &'static [Task],
}

pub(super) const TILES: Course = Course {
    name: "tiles",
    tasks: &[
        Task::Clear(&["A...A", ".....", ".B.B."]),
        Task::Clear(&["A....", "..B..", "....A", ".B..."]),
        Task::Clear(&["A###A", "#####", "B###B"]),
        Task::Clear(&["ABCDA", "EF.FE", "CDGGB"]),
    ],
};

pub(super) const GOMOKU: Course = Course {
    name: "gomoku",
    tasks: &[
        Task::Win(["c3 d4 e5 f6", "b2 d5 e4 f4"]),
        Task::Survive(["b5 d4 e6 f3", "c5 d5 e5 g5"]),
        Task::Win(["d5 e5 f5", "d6 e4 g7"]),
        Task::Win(["c4 d4 e5 e6", "c6 f7 g3 b8"]),
    ],
};

impl Task {
    pub(super) fn tile_game(&self) -> Option<lian_tiles::Game> {
        let Self::Clear(layout) = self else {
            return None;
        };
        let level =
            Level::from_ron(format!(r#"(name: "Lesson", layout: {layout:?})"#).as_bytes()).ok()?;
        lian_tiles::Game::new(&level, 0).ok()
    }

    pub(super) fn gomoku_game(&self) -> Option<lian_gomoku::Game> {
        let (Self::Win(stones) | Self::Survive(stones)) = self else {
            return None;
        };
        let mut position = Position::empty(Size::MIN);
        for (color, points) in [Color::Black, Color::White].into_iter().zip(stones) {
            for point in points.split(' ') {
                position.board.place(point.parse().ok()?, color).ok()?;
            }
        }
        Some(lian_gomoku::Game::from_position(Rules::default(), position))
    }
}
