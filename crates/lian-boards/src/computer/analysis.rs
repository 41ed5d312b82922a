//! Asking for the best moves of a position, and the answer.

use std::{num::NonZeroUsize, path::PathBuf, sync::Arc, time::Duration};

use bevy::prelude::*;
use lian_engine::{ExternalError, Score};
use lian_gomoku::{Action, Color, Game, Point, Position, Rule};

use super::ComputerPlugin;
use crate::{
    board::requirement::needs,
    gomoku::{GomokuMark, GomokuMarks},
};

/// Put this on a [`GomokuBoard`](crate::gomoku::GomokuBoard), and the engine analyses each of its positions on another
/// thread, until this is removed. Read the result from the entity's [`Analysis`].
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
    /// The game, while its opening rule has a say.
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

/// Three lines, for at most 30 seconds a position, on all cores but one.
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
    /// Analyses this position in place of the board's. The entity then need be no board.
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

    /// The same for the position of this game, under its opening rule.
    #[must_use]
    pub fn of_game(self, game: &Game) -> Self {
        Self {
            subject: Some(Subject::of(game)),
            ..self
        }
    }

    /// Asks for the best `count` moves. There are fewer if the others lose at once, and an opening's fifth moves all come.
    #[must_use]
    pub fn with_lines(self, count: usize) -> Self {
        Self {
            lines: count.max(1),
            ..self
        }
    }

    /// The longest that a position is searched. With `None` it goes on until the result is proved.
    #[must_use]
    pub fn with_time(self, time: impl Into<Option<Duration>>) -> Self {
        Self {
            time: time.into(),
            ..self
        }
    }

    /// The threads that search.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self {
            threads: Some(threads),
            ..self
        }
    }

    /// Asks this Gomocup engine. Lian's own still analyses an opening, of which that protocol knows nothing.
    #[must_use]
    pub fn with_program(self, program: impl Into<PathBuf>) -> Self {
        Self {
            program: Some(program.into()),
            ..self
        }
    }

    /// Leaves these moves out.
    #[must_use]
    pub fn without(self, points: impl IntoIterator<Item = Point>) -> Self {
        Self {
            left_out: points.into_iter().collect(),
            ..self
        }
    }
}

/// What has been found so far for this entity's [`Analyse`]. It changes a few times a second at most.
///
/// It is emptied as soon as the position or the request changes, so it is never about an earlier one.
#[derive(Component, Clone, Debug, Default, Reflect)]
#[reflect(opaque, Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// The best for the player who has to act comes first. A game that is over has none.
    pub lines: Vec<AnalysisLine>,
    /// The best colour or number, where an opening rule asks for one.
    pub choice: Option<Action>,
    /// How far the search has come.
    pub progress: Option<Progress>,
    /// Whether it has ended.
    pub is_done: bool,
}

/// A move, and the play that is expected after it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnalysisLine {
    /// The colour of the first move.
    pub color: Color,
    /// The moves of both colours in turn. There is at least one.
    pub moves: Vec<Point>,
    /// How good it is for that colour. Another program gives a remark instead.
    pub score: Option<Score>,
    /// What another program has said of it.
    pub remark: String,
}

/// How far an analysis has come.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// Lian's own search.
    Search {
        /// The rounds of deepening that are complete.
        depth: u32,
        /// The positions that it has looked at.
        nodes: u64,
        /// How long that took.
        time: Duration,
    },
    /// Another program's.
    Program {
        /// How long it has taken.
        time: Duration,
        /// Whether the program cannot leave moves out, and so gives only one line.
        cannot_block: bool,
    },
    /// That program has failed.
    Failed(Arc<ExternalError>),
}

impl Analysis {
    /// The [badge](AnalysisLine::badge) of each line, and the [rest](AnalysisLine::rest) of the one with the index `chosen`.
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
    /// A line such as the engine finds, for a host's own tests or searches.
    pub fn new(color: Color, moves: Vec<Point>, score: Option<Score>) -> Self {
        Self {
            color,
            moves,
            score,
            remark: String::new(),
        }
    }

    /// A badge on its first move. That has the chance of winning in percent, or with a sign the stones to a proved win or
    /// loss, or else `rank`.
    pub fn badge(&self, rank: usize, is_chosen: bool) -> Option<(Point, GomokuMark)> {
        let text = self.score.map_or_else(|| format!("#{rank}"), short_score);
        Some((*self.moves.first()?, GomokuMark::Badge { text, is_chosen }))
    }

    /// Its further moves, numbered from 2. An estimate is shown less far than a proof.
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
        _ => format!("{:.0}", (score.chance() * 100.0).clamp(1.0, 99.0)),
    }
}
