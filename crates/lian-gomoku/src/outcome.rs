//! How a game ends.

use serde::{Deserialize, Serialize};

use crate::{Color, Foul, Line, Point};

/// The result of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// The player who holds this colour has won.
    Win(Color, Victory),
    /// Nobody has.
    Draw(Draw),
}

/// How a game was won.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Victory {
    /// With this row.
    Five(Line),
    /// Black's stone on this point was a foul.
    Foul(Point, Foul),
    /// The opponent resigned.
    Resignation,
    /// The opponent walked away.
    Abandonment,
    /// The opponent ran out of time.
    Time,
}

/// How a game was drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Draw {
    /// No point is left.
    FullBoard,
    /// Both players passed in a row.
    Passes,
    /// An offer was accepted.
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
