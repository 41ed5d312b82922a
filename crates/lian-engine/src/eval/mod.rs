//! The boundary between the search and its judgement of positions and moves.

pub(crate) mod cache;
mod channels;
pub(crate) mod handcrafted;
pub(crate) mod network;
mod pooling;
pub(crate) mod rows;
pub(crate) mod tiles;
pub(crate) mod vector;
pub(crate) mod weights;

use crate::board::{Board, Spot};

/// Values are the log-odds of winning, in this many parts. An even position is 0.
pub(crate) const VALUE_UNIT: i32 = 200;
/// No evaluation is further from 0.
pub(crate) const MAX_VALUE: i32 = 3000;
/// A move's policy is the logarithm of its odds of being the best, in this many parts. Only differences count.
pub(crate) const POLICY_UNIT: i32 = 128;
/// An [`Estimate`]'s rise and fall are logarithms, in this many parts.
pub(crate) const SWING_UNIT: i32 = 32;

/// What is made of a position without a search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// For the colour to move.
    pub(crate) value: i32,
    /// By how much the truth is expected to lie above the value, and below it. Each is the logarithm of that amount's
    /// ratio to the usual one, in [`SWING_UNIT`]s.
    pub(crate) rise: i8,
    pub(crate) fall: i8,
}

/// A move, and how promising it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Candidate {
    pub(crate) spot: Spot,
    pub(crate) policy: i32,
}

impl From<Spot> for Candidate {
    fn from(spot: Spot) -> Self {
        Self { spot, policy: 0 }
    }
}

/// Judges the positions of one search.
pub(crate) trait Evaluator {
    /// Takes in the position at the root.
    fn start(&mut self, board: &Board);

    /// Hears of a position that is about to be judged.
    fn prefetch(&self, _hash: u64) {}

    /// Takes in the last stone of `board`. The position before it was the last one taken in with so few stones.
    fn follow_move(&mut self, board: &Board);

    /// The position before this one has to have been taken in.
    fn estimate(&mut self, board: &Board) -> Estimate;

    /// Takes in the position, and sets the policy of each move.
    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]);
}
