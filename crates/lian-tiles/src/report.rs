//! What a game reports: how it stands, and what a match did.

use serde::{Deserialize, Serialize};

use crate::{Effect, Pair, Path, Pos, Slide};

/// Whether a level is still being played, and if not, why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Status {
    /// The board has tiles and a move, and time has not run out.
    Playing,
    /// Every tile is gone.
    Cleared,
    /// The clock ran out.
    OutOfTime,
    /// The board had no move, and could not be reshuffled for a life or a shuffle.
    OutOfMoves,
    /// A firecracker went off, and no life was left to pay for it.
    OutOfLives,
}

/// Whether the board can still be cleared, as reported by a hint, a hammer or an edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Outlook {
    /// The board can still be cleared after this move.
    Clearable,
    /// The board can no longer be cleared without a shuffle or without a fuse going off.
    Hopeless,
    /// There is a move, but it is not known whether the board can be cleared.
    #[default]
    Unknown,
}

/// What taking a pair did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Match {
    /// The line that joined the tiles.
    pub path: Path,
    /// The tiles that slid afterwards.
    pub slides: Vec<Slide>,
    /// What the match scored, without any time bonus.
    pub points: u32,
    /// The number of quick matches in a row, including this match.
    pub combo: u32,
    /// Whether the match left no move, so that a life was spent on a reshuffle.
    pub lost_life: bool,
    /// Whether the match left no move and there was no life to spend, so that a shuffle was spent
    /// instead.
    pub spent_shuffle: bool,
    /// What the match did to specials and crates, and the items that it earned, in order.
    pub effects: Vec<Effect>,
}

impl Match {
    /// A match of this pair with no points and no effects. Tests can then set the fields that they
    /// need.
    pub fn new((a, b): Pair) -> Self {
        Self {
            path: Path::through([a, a, Pos::new(a.row, b.col), b]),
            slides: Vec::new(),
            points: 0,
            combo: 1,
            lost_life: false,
            spent_shuffle: false,
            effects: Vec::new(),
        }
    }
}
