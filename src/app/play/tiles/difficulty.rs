//! The three levels of the classic game.

use serde::{Deserialize, Serialize};

/// A stage of the classic run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Difficulty {
    #[default]
    Beginner,
    Intermediate,
    Advanced,
    /// Any other level, played on its own.
    Custom,
}

impl Difficulty {
    pub(crate) const CLASSIC: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Advanced];

    /// The name of this difficulty's level file, which is also its message key.
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::CLASSIC
            .into_iter()
            .find(|difficulty| difficulty.name() == name)
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::CLASSIC
            .into_iter()
            .skip_while(|&difficulty| difficulty != self)
            .nth(1)
    }
}
