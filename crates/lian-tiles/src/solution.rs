//! What a solver finds.

use crate::{Outlook, Pair};

/// What is known about clearing a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solution {
    /// These moves clear the board.
    Found(Vec<Pair>),
    /// No sequence of moves clears the board.
    Impossible,
    /// The search's budget ran out.
    Unknown,
}

impl Solution {
    pub(crate) fn outlook(&self) -> Outlook {
        match self {
            Self::Found(_) => Outlook::Clearable,
            Self::Impossible => Outlook::Hopeless,
            Self::Unknown => Outlook::Unknown,
        }
    }
}
