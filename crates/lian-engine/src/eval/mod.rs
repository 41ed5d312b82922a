//! The interface through which the search evaluates positions and moves.

mod channels;
pub(crate) mod handcrafted;
pub(crate) mod network;
mod pooling;
pub(crate) mod rows;
pub(crate) mod tiles;
pub(crate) mod vector;
pub(crate) mod weights;

use crate::board::{Board, Spot};

/// A value is the log-odds of winning, multiplied by this. An even position is 0.
pub(crate) const VALUE_UNIT: i32 = 200;
/// The largest absolute value that an evaluation can have.
pub(crate) const MAX_VALUE: i32 = 3000;
/// A move's policy is the log-odds that the move is the best, multiplied by this. Only differences
/// between policies matter.
pub(crate) const POLICY_UNIT: i32 = 128;
/// An [`Estimate`]'s rise and fall are logarithms, multiplied by this.
pub(crate) const SWING_UNIT: i32 = 32;

/// The static evaluation of a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Estimate {
    /// The value for the colour to move.
    pub(crate) value: i32,
    /// How far the true value is expected to lie above `value` (`rise`), and below (`fall`). Each
    /// is the logarithm of that distance's ratio to the usual distance, in [`SWING_UNIT`]s.
    pub(crate) rise: i8,
    pub(crate) fall: i8,
}

/// A move and its policy, which says how promising the move is.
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

/// Evaluates the positions of one search.
pub(crate) trait Evaluator {
    /// Sets up the evaluator for the position at the root.
    fn start(&mut self, board: &Board);

    /// Hints that several positions after `board` are about to be evaluated.
    fn expect_children(&mut self, _board: &Board) {}

    /// Evaluates `board`, which has the root's stones and any that were placed since.
    fn estimate(&mut self, board: &Board) -> Estimate;

    /// Sets the policy of each of the `moves` on such a board.
    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]);
}
