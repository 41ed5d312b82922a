//! Who takes part in a battle, and on what terms.

use serde::{Deserialize, Serialize};

use super::Bird;
use crate::draft::is_default;

/// Identifies a rival within a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RivalId(pub u32);

/// One of the two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Team {
    /// The first team.
    Red,
    /// The second team.
    Green,
}

/// Help for a weaker player: fewer pairs to clear, and attacks of half the size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Serialize, Deserialize)]
pub enum Handicap {
    /// No help.
    #[default]
    None,
    /// A fifth of the pairs are gone at the start.
    Small,
    /// Two fifths are gone.
    Medium,
    /// Three fifths are gone.
    Large,
}

impl Handicap {
    /// Every handicap, from the least help to the most.
    pub const ALL: [Self; 4] = [Self::None, Self::Small, Self::Medium, Self::Large];

    /// How many of a deal's `pairs` are gone at the start.
    pub fn head_start(self, pairs: usize) -> usize {
        pairs * self as usize / 5
    }
}

/// The terms on which one rival plays. The default is a person with no team and no handicap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seat {
    /// The rival's team, if there are teams.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Team>,
    /// The help that the rival gets.
    #[serde(skip_serializing_if = "is_default")]
    pub handicap: Handicap,
    /// The bird that the [`Referee`](super::Referee) plays in this seat, or `None` for a person.
    #[serde(skip_serializing_if = "is_default")]
    pub bird: Option<Bird>,
}

impl Seat {
    /// A bird's seat, with no team and no handicap.
    pub fn of(bird: Bird) -> Self {
        Self {
            bird: Some(bird),
            ..Self::default()
        }
    }
}

/// Someone who is about to be dealt a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entrant {
    pub(super) id: RivalId,
    pub(super) name: String,
    pub(super) seat: Seat,
}

impl Entrant {
    /// An entrant with an `id` that no other entrant has.
    pub fn new(id: u32, name: impl Into<String>, seat: Seat) -> Self {
        Self {
            id: RivalId(id),
            name: name.into(),
            seat,
        }
    }
}
