//! The components that ask for the best moves in a position, and that hold the answer.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;
use lian_engine::{ExternalError, Score};
use lian_gomoku::{Action, Color, Game, Point, Position, Rule};

use super::ComputerPlugin;
use crate::{
    board::requirement::needs,
    gomoku::{GomokuMark, GomokuMarks},
};

/// Put this on a [`GomokuBoard`](crate::gomoku::GomokuBoard) to have the engine analyse each of the
/// board's positions on another thread, until the component is removed. Read the result from the
/// entity's [`Analysis`].
///
/// ```
/// # use lian_boards as lian;
/// # use bevy::prelude::*;
/// # use lian::{computer::{Analyse, Analysis}, gomoku::GomokuMarks, prelude::*};
/// fn spawn_board(mut commands: Commands) {
///     commands.spawn((GomokuBoard::default(), Analyse::default().with_lines(2)));
/// }
///
/// fn show_best_moves(mut boards: Query<(&Analysis, &mut GomokuMarks), Changed<Analysis>>) {
///     for (analysis, mut marks) in &mut boards {
///         *marks = analysis.marks(0);
///     }
/// }
/// ```
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[component(immutable, on_add = needs::<ComputerPlugin>)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
pub struct Analyse {
    pub(super) subject: Option<Subject>,
    pub(super) lines: usize,
    pub(super) time: Option<Duration>,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) program: Option<PathBuf>,
    pub(super) left_out: Vec<Point>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Subject {
    pub(super) position: Position,
    pub(super) rule: Rule,
    /// The game, while its opening rule still applies.
    pub(super) opening: Option<Game>,
}

impl Subject {
    pub(super) fn of(game: &Game) -> Self {
        Self {
            position: game.position(),
            rule: game.rules().rule,
            opening: game.is_in_opening().then(|| game.clone()),
        }
    }
}

/// Finds three lines, in at most 30 seconds per position, on
/// [`spare_threads`](super::spare_threads).
impl Default for Analyse {
    fn default() -> Self {
        Self {
            subject: None,
            lines: 3,
            time: Some(Duration::from_secs(30)),
            threads: None,
            program: None,
            left_out: Vec::new(),
        }
    }
}

impl Analyse {
    /// Analyses `position` instead of the board's position. The entity then does not have to be a
    /// board.
    #[must_use]
    pub fn of_position(self, position: Position, rule: Rule) -> Self {
        Self {
            subject: Some(Subject {
                position,
                rule,
                opening: None,
            }),
            ..self
        }
    }

    /// Like [`Self::of_position`], for the current position of `game` under its opening rule.
    #[must_use]
    pub fn of_game(self, game: &Game) -> Self {
        Self {
            subject: Some(Subject::of(game)),
            ..self
        }
    }

    /// Asks for the best `count` moves. Fewer are returned if the other moves lose at once. In an
    /// opening, all the fifth moves are returned.
    #[must_use]
    pub fn with_lines(self, count: usize) -> Self {
        Self {
            lines: count.max(1),
            ..self
        }
    }

    /// Sets the time limit for each position. With `None` the search runs until the result is
    /// proved.
    #[must_use]
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self {
            time: time.into(),
            ..self
        }
    }

    /// Sets the number of search threads.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Uses the Gomocup engine at this path. Lian's own engine still analyses openings, which the
    /// Gomocup protocol does not support.
    #[must_use]
    pub fn with_program(self, program: impl Into<PathBuf>) -> Self {
        Self {
            program: Some(program.into()),
            ..self
        }
    }

    /// Excludes these moves from the analysis.
    #[must_use]
    pub fn without(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            left_out: points.into_iter().collect(),
            ..self
        }
    }
}

/// The results so far of this entity's [`Analyse`]. Changes at most a few times a second.
///
/// The results are cleared as soon as the position or the request changes, so they never describe
/// an earlier position.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The lines of play, best first for the player whose turn it is. Empty if the game is over.
    pub lines: Vec<AnalysisLine>,
    /// The best choice, when an opening rule asks for a colour or a number.
    pub choice: Option<Action>,
    /// How far the search has come.
    pub progress: Option<Progress>,
    /// Whether the analysis has finished.
    pub is_done: bool,
}

/// A move, and the moves that are expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalysisLine {
    /// The colour of the first move.
    pub color: Color,
    /// The moves of both colours in turn. Never empty.
    pub moves: Vec<Point>,
    /// How good the line is for `color`. An external engine gives a `remark` instead.
    pub score: Option<Score>,
    /// An external engine's comment on the line.
    pub remark: String,
}

/// How far an analysis has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Lian's own search.
    Search {
        /// The number of completed rounds of iterative deepening.
        depth: u32,
        /// The number of positions searched.
        nodes: u64,
        /// The time spent searching.
        time: Duration,
    },
    /// An external engine's search.
    Program {
        /// The time spent searching.
        time: Duration,
        /// Whether the engine is unable to exclude moves, and so gives only one line.
        cannot_block: bool,
    },
    /// The external engine has failed.
    Failed(Arc<ExternalError>),
}

impl Analysis {
    /// Marks for a board: the [badge](AnalysisLine::badge) of each line, and the
    /// [rest](AnalysisLine::rest) of the line at index `chosen`.
    pub fn marks(&self, chosen: usize) -> GomokuMarks {
        let badges = self
            .lines
            .iter()
            .enumerate()
            .filter_map(|(index, line)| line.badge(index + 1, index == chosen));
        badges
            .chain(
                self.lines
                    .get(chosen)
                    .into_iter()
                    .flat_map(AnalysisLine::rest),
            )
            .collect()
    }
}

impl AnalysisLine {
    /// Makes a line like the engine's, for a host's own tests or searches.
    pub fn new(color: Color, moves: Vec<Point>, score: Option<Score>) -> Self {
        Self {
            color,
            moves,
            score,
            remark: String::new(),
        }
    }

    /// A badge for the line's first move. The badge shows the chance of winning in percent, or the
    /// number of stones to a proved win (+) or loss (−). A line without a score shows `rank`.
    pub fn badge(&self, rank: usize, is_chosen: bool) -> Option<(Point, GomokuMark)> {
        let text = self.score.map_or_else(|| format!("#{rank}"), short_score);
        Some((*self.moves.first()?, GomokuMark::Badge { text, is_chosen }))
    }

    /// Marks for the moves after the first, numbered from 2. More moves are shown for a proved win
    /// than for an estimate.
    pub fn rest(&self) -> impl Iterator<Item = (Point, GomokuMark)> + use<> {
        let length = if self.score.and_then(Score::wins_in).is_some() {
            25
        } else {
            7
        };
        let line =
            GomokuMarks::default().with_line(self.color, self.moves.iter().copied().take(length));
        line.0.into_iter().skip(1)
    }
}

fn short_score(score: Score) -> String {
    match (score.wins_in(), score.loses_in()) {
        (Some(stones), _) => format!("+{stones}"),
        (_, Some(stones)) => format!("−{stones}"),
        _ => format!("{:.0}%", (score.chance() * 100.0).clamp(1.0, 99.0)),
    }
}
