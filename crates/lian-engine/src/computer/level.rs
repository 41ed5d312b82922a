//! The eight levels of strength, and how each level chooses its moves.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::intuition::Perception;

/// How strong an opponent is, from 1 to 8. The default is 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Level(u8);

/// A level is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is from {} to {}", Level::MIN, Level::MAX)]
#[non_exhaustive]
pub struct LevelError;

#[derive(Clone, Copy)]
pub(super) enum Style {
    /// Chooses a move with no search.
    Intuition(Perception),
    /// Searches, and chooses at random among the moves that score within `choice_margin` of the
    /// best.
    Search {
        uses_network: bool,
        nodes: Option<u64>,
        choice_margin: i32,
    },
}

impl Level {
    /// The weakest level, which a child can beat.
    pub const MIN: Self = Self(1);
    /// Full strength.
    pub const MAX: Self = Self(8);

    /// Every level, from the weakest up.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::MIN.0..=Self::MAX.0).map(Self)
    }

    /// The length, in stones, of the longest win that a player of this level can be expected to
    /// see.
    ///
    /// A five takes one stone, an open four two, and a fork three.
    pub(crate) fn longest_visible_win(self) -> u32 {
        match self.0 {
            1 | 2 => 2,
            3 => 3,
            4 => 4,
            5 => 5,
            6 => 7,
            7 => 10,
            _ => u32::MAX,
        }
    }

    /// Whether this level knows the opening book. Only the strongest follows it beyond the opening rule's steps.
    pub(super) fn has_book(self) -> bool {
        self.0 >= 7
    }

    /// The levels below the strongest have their own network and tuning, so their strength stays
    /// the same when the engine improves.
    pub(super) fn style(self) -> Style {
        match self.0 {
            1 => Style::Intuition(Perception {
                miss_chance: 0.6,
                noise: 0.7,
                sees_forks: false,
            }),
            2 => Style::Intuition(Perception {
                miss_chance: 0.25,
                noise: 0.45,
                sees_forks: false,
            }),
            3 => Style::Intuition(Perception {
                miss_chance: 0.06,
                noise: 0.25,
                sees_forks: true,
            }),
            4 => Style::Search {
                uses_network: false,
                nodes: Some(300),
                choice_margin: 25,
            },
            5 => Style::Search {
                uses_network: true,
                nodes: Some(200),
                choice_margin: 200,
            },
            6 => Style::Search {
                uses_network: true,
                nodes: Some(2_000),
                choice_margin: 60,
            },
            7 => Style::Search {
                uses_network: true,
                nodes: Some(15_000),
                choice_margin: 0,
            },
            _ => Style::Search {
                uses_network: true,
                nodes: None,
                choice_margin: 0,
            },
        }
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(2)
    }
}

impl TryFrom<u8> for Level {
    type Error = LevelError;

    fn try_from(number: u8) -> Result<Self, LevelError> {
        Self::all()
            .find(|level| level.0 == number)
            .ok_or(LevelError)
    }
}

impl From<Level> for u8 {
    fn from(level: Level) -> Self {
        level.0
    }
}

impl FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        text.parse::<u8>().map_err(|_| LevelError)?.try_into()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
