//! The themes of puzzles' solutions.

use serde::{Deserialize, Serialize};

/// A theme of puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Motif {
    /// A win by fours alone.
    Vcf,
    /// A win that also needs other threats.
    Vct,
    /// A four and an open three with one stone.
    FourThree,
    /// Two open threes with one stone.
    DoubleThree,
    /// Two fours with one stone.
    DoubleFour,
    /// A quiet move that threatens a win by fours (做杀).
    Fukumi,
    /// White wins because Black's only block is a foul (抓禁).
    Trap,
    /// The task is to survive.
    Defence,
    /// A block that is itself a four, or a defence that has to be a four.
    CounterFour,
}

impl Motif {
    /// Every motif.
    pub const ALL: &[Self] = &[
        Self::Vcf,
        Self::Vct,
        Self::FourThree,
        Self::DoubleThree,
        Self::DoubleFour,
        Self::Fukumi,
        Self::Trap,
        Self::Defence,
        Self::CounterFour,
    ];
}
