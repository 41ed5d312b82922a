//! Positions in which the side to move has a forced win.

use lian_gomoku::{Board, Color, Point, Position, Rule, Size};
use serde::Deserialize;

use crate::{Engine, Limits, Proof, Query, win_by_fours, win_by_threats};

/// A position in which the side to move is to win. In RON:
///
/// ```ron
/// (rule: Renju, size: 15, to_move: Black, wins_in: 2, black: "h8 i8 j8", white: "a1 a3 a5")
/// ```
///
/// Only the stones are required. The default is freestyle on 15 lines, with White to move if Black has more stones.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Puzzle {
    /// Which rows win.
    pub rule: Rule,
    /// Where it starts. It holds no five.
    pub position: Position,
    /// The stones that are enough to win against any defence, if that is known.
    pub wins_in: Option<u32>,
    key: String,
}

#[derive(Deserialize)]
#[serde(rename = "Puzzle", deny_unknown_fields)]
struct Written {
    #[serde(default)]
    rule: Rule,
    #[serde(default)]
    size: Size,
    to_move: Option<Color>,
    wins_in: Option<u32>,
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
            return Err(format!("there is a five already, through {point}").into());
        }
        let to_move = to_move.unwrap_or(if lead > 0 { Color::White } else { Color::Black });
        Ok(Self::new(rule, Position { board, to_move }, wins_in))
    }
}

impl Puzzle {
    pub(crate) fn new(rule: Rule, position: Position, wins_in: Option<u32>) -> Self {
        let unkeyed = Self {
            rule,
            position,
            wins_in,
            key: String::new(),
        };
        let [black, white] = [Color::Black, Color::White].map(|color| unkeyed.stones(color));
        let Position { board, to_move } = &unkeyed.position;
        Self {
            key: format!("{rule:?} {} {to_move:?}: {black} / {white}", board.size()),
            ..unkeyed
        }
    }

    /// The same for puzzles that were read with the same position and rule, in every release.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The points of one colour's stones, as a file has them.
    pub(crate) fn stones(&self, color: Color) -> String {
        self.position
            .board
            .points_of(color)
            .map(|point| point.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// A winning line, if the solvers or the search find one. The `limits` hold for each of them.
    pub fn solve(&self, limits: &Limits) -> Option<Vec<Point>> {
        let proved = [win_by_fours, win_by_threats]
            .into_iter()
            .find_map(|solver| match solver(&self.position, self.rule, limits) {
                Proof::Win(line) => Some(line),
                _ => None,
            });
        proved.or_else(|| {
            let best = Engine::default()
                .search(&Query::new(self.position.clone(), self.rule), limits)
                .variations
                .pop()?;
            best.score.wins_in().map(|_| best.moves)
        })
    }
}
