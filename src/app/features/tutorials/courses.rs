//! The board of each tutorial lesson, and the check of the player's moves.

use lian_engine::{Danger, dangers};
use lian_gomoku::{Color, Game, Position, Rules, Size};
use lian_tiles::Level;

#[derive(Clone, Copy)]
pub(super) enum Task {
    /// Clear this layout of tiles.
    Clear(&'static [&'static str]),
    /// Win as Black without wasting a move. The fields are the black and white stones at the start,
    /// and the correct first moves.
    Win([&'static str; 2], &'static str),
    /// Block White's five. The fields are the black and white stones, and the point to play.
    Block([&'static str; 2], &'static str),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LessonStatus {
    InProgress,
    Done,
    Failed,
}

/// The lessons of one game. Their message keys are `lesson-<name>-<number>`, alone and with the
/// endings `-text`, `-done` and, for Gomoku, `-wrong`.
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
        Task::Win(["c3 d4 e5 f6", "b2 d5 e4 f4"], "g7"),
        Task::Block(["b5 d4 e6 f3", "c5 d5 e5 g5"], "f5"),
        Task::Win(["d5 e5 f5", "d6 e4 g7"], "c5 g5"),
        Task::Win(["c4 d4 e5 e6", "c6 f7 g3 b8"], "e4"),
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

    pub(super) fn gomoku_game(&self) -> Option<Game> {
        let (Self::Win(stones, _) | Self::Block(stones, _)) = self else {
            return None;
        };
        let mut position = Position::empty(Size::MIN);
        for (color, points) in [Color::Black, Color::White].into_iter().zip(stones) {
            for point in points.split(' ') {
                position.board.place(point.parse().ok()?, color).ok()?;
            }
        }
        Some(Game::from_position(Rules::default(), position))
    }

    /// Judges the moves so far. After the first move, each black move must make five, or make an
    /// open four if Black has none yet.
    pub(super) fn status(&self, game: &Game) -> LessonStatus {
        let (Self::Win(_, first_moves) | Self::Block(_, first_moves)) = self else {
            return LessonStatus::InProgress;
        };
        let judged = if matches!(self, Self::Block(..)) {
            1
        } else {
            usize::MAX
        };
        let (mut position, rule) = (game.start().clone(), game.rules().rule);
        let mut has_open_four = false;
        for (index, point) in game
            .moves()
            .iter()
            .filter_map(|made| made.point)
            .take(judged)
            .enumerate()
        {
            _ = position.play(point);
            let was_open_four = has_open_four;
            if index % 2 == 0 {
                has_open_four = matches!(dangers(&position, rule), Some((Danger::Five, points)) if points.len() > 1);
            }
            let is_right = match index {
                0 => first_moves
                    .split(' ')
                    .any(|first| first.parse() == Ok(point)),
                _ if index % 2 == 1 || position.board.five(point, rule).is_some() => true,
                _ => has_open_four && !was_open_four,
            };
            if !is_right {
                return LessonStatus::Failed;
            }
        }
        match (self, game.outcome()) {
            (Self::Block(..), _) if !game.moves().is_empty() => LessonStatus::Done,
            (_, Some(outcome)) if outcome.winner() == Some(Color::Black) => LessonStatus::Done,
            (_, Some(_)) => LessonStatus::Failed,
            (_, None) => LessonStatus::InProgress,
        }
    }
}
