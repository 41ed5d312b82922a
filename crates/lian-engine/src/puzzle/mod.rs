//! Positions with a task: to win, to defend, or to find a shape.

pub(crate) mod judge;
mod motif;

use lian_gomoku::{Board, Color, Point, Position, Rule, Size};
use lian_text::{Name, phrase};
use serde::{Deserialize, Serialize};

pub use self::{judge::Ruling, motif::Motif};
use crate::Level;

/// A position, and what the side to move is to do in it. In RON:
///
/// ```ron
/// (rule: Renju, size: 15, to_move: Black, wins_in: 2, black: "h8 i8 j8", white: "a1 a3 a5")
/// ```
///
/// Only the stones are required. The default is to win in freestyle on 15 lines, with White to move
/// if Black has more stones. No answer is stored: the engine judges every move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct Puzzle {
    /// Which rows win.
    pub rule: Rule,
    /// The starting position, which holds no five.
    pub position: Position,
    /// The number of stones that wins against any defence, if that is known.
    pub wins_in: Option<u32>,
    /// The task.
    pub goal: Goal,
    /// The themes of the solution.
    pub motifs: Vec<Motif>,
    /// The difficulty, on the Elo scale.
    pub rating: Option<u16>,
    /// The player's strength, which decides what counts as a mistake for [`Goal::BetterThan`]. The
    /// default is the strongest level.
    pub level: Level,
    /// A line for the solver, shown with the puzzle and on a worksheet.
    pub caption: Option<Name>,
    key: String,
}

/// What a [`Puzzle`] asks for. Every goal except `Win` and `Defend` takes a single move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Goal {
    /// To make five against the best defence.
    #[default]
    Win,
    /// To leave the opponent no win by fours and threes.
    Defend,
    /// To make a four.
    Four,
    /// To make an open three, and no four.
    OpenThree,
    /// To make a four and an open three at once.
    FourThree,
    /// To threaten a win by fours, with neither a four nor an open three.
    Fukumi,
    /// To point out a foul of Black's, by playing it.
    Foul,
    /// To find a move that is no mistake, other than the given move.
    BetterThan(Point),
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Written {
    #[serde(default)]
    rule: Rule,
    #[serde(default)]
    size: Size,
    to_move: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_in: Option<u32>,
    #[serde(default)]
    goal: Goal,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    motifs: Vec<Motif>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    caption: Option<Name>,
    black: String,
    white: String,
}

impl TryFrom<Written> for Puzzle {
    type Error = Box<dyn std::error::Error>;

    fn try_from(
        Written {
            rule,
            size,
            to_move,
            wins_in,
            goal,
            motifs,
            rating,
            caption,
            black,
            white,
        }: Written,
    ) -> Result<Self, Self::Error> {
        let (mut board, mut lead) = (Board::new(size), 0);
        for (color, points, count) in [(Color::Black, black, 1), (Color::White, white, -1)] {
            for point in points
                .split(|c: char| c == ',' || c.is_whitespace())
                .filter(|point| !point.is_empty())
            {
                board.place(point.parse()?, color)?;
                lead += count;
            }
        }
        if let Some((point, _)) = board
            .stones()
            .find(|&(point, _)| board.five(point, rule).is_some())
        {
            return Err(phrase!(
                "puzzle-five",
                "there is a five already, through {point}",
                point = point
            )
            .into());
        }
        let to_move = to_move.unwrap_or(if lead > 0 { Color::White } else { Color::Black });
        Ok(Self {
            wins_in,
            motifs,
            rating,
            caption,
            ..Self::new(rule, Position { board, to_move }, goal)
        })
    }
}

impl From<Puzzle> for Written {
    fn from(puzzle: Puzzle) -> Self {
        Self {
            black: puzzle.stones(Color::Black),
            white: puzzle.stones(Color::White),
            rule: puzzle.rule,
            size: puzzle.position.board.size(),
            to_move: Some(puzzle.position.to_move),
            wins_in: puzzle.wins_in,
            goal: puzzle.goal,
            motifs: puzzle.motifs,
            rating: puzzle.rating,
            caption: puzzle.caption,
        }
    }
}

impl Puzzle {
    /// A puzzle with nothing known of its solution.
    pub fn new(rule: Rule, position: Position, goal: Goal) -> Self {
        let unkeyed = Self {
            rule,
            position,
            wins_in: None,
            goal,
            motifs: Vec::new(),
            rating: None,
            caption: None,
            level: Level::MAX,
            key: String::new(),
        };
        let [black, white] = [Color::Black, Color::White].map(|color| unkeyed.stones(color));
        let Position { board, to_move } = &unkeyed.position;
        let task = if goal == Goal::Win {
            String::new()
        } else {
            format!(" {goal:?}")
        };
        Self {
            key: format!(
                "{rule:?} {} {to_move:?}{task}: {black} / {white}",
                board.size()
            ),
            ..unkeyed
        }
    }

    /// Identifies the puzzle. Puzzles that were read with the same position, rule and goal have the
    /// same key, in every release.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The points of one colour's stones, as written in a puzzle file.
    pub(crate) fn stones(&self, color: Color) -> String {
        self.position
            .board
            .points_of(color)
            .map(|point| point.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }
}
