//! How a game ends.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Color, Line, Point};

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The player who holds this colour has won.
    Win(Color, Victory),
    /// The game is drawn.
    Draw(Draw),
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Victory {
    /// The winner made this row.
    Five(Line),
    /// Black's stone on this point was a foul.
    Foul(Point, Foul),
    /// The opponent resigned.
    Resignation,
    /// The opponent left the game.
    Abandonment,
    /// The opponent ran out of time.
    Time,
}

/// How a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Draw {
    /// No vacant point is left.
    FullBoard,
    /// Both players passed in a row.
    Passes,
    /// A draw offer was accepted.
    Agreement,
}

impl Outcome {
    /// The winning colour, or `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Win(color, _) => Some(color),
            Self::Draw(_) => None,
        }
    }
}

/// A shape that Black may not make in Renju, unless the same stone makes exactly five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Foul {
    /// Two or more open threes at once.
    DoubleThree,
    /// Two or more fours at once.
    DoubleFour,
    /// Six or more in a row.
    Overline,
}

impl fmt::Display for Foul {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DoubleThree => "a double-three",
            Self::DoubleFour => "a double-four",
            Self::Overline => "an overline",
        })
    }
}
