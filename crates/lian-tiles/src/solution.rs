//! What a solver finds.

use crate::Pair;

/// What is known about clearing a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// These moves clear it.
    Found(Vec<Pair>),
    /// No moves do.
    Impossible,
    /// The budget ran out.
    Unknown,
}
