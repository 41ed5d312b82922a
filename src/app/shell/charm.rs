//! The match effects that stars unlock.

use serde::{Deserialize, Serialize};

/// A particle effect for matches, which the player unlocks with stars.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Charm {
    Blossom,
    Leaf,
    Snow,
    Coin,
    Butterfly,
    Carp,
}

impl Charm {
    pub(crate) const ALL: [Self; 6] = [
        Self::Blossom,
        Self::Leaf,
        Self::Snow,
        Self::Coin,
        Self::Butterfly,
        Self::Carp,
    ];

    /// The number of stars that unlocks this charm.
    pub(crate) fn stars(self) -> u32 {
        [9, 30, 60, 110, 180, 260][self as usize]
    }

    pub(crate) fn illustration(self) -> String {
        format!("charms/{self:?}").to_lowercase()
    }
}
