//! What the players agree on before a game.

use serde::{Deserialize, Serialize};

use crate::{Clock, Color, Opening, Size};

/// Which rows win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Rule {
    /// Five or more.
    #[default]
    Freestyle,
    /// Exactly five. A longer row neither wins nor loses.
    Standard,
    /// Exactly five for Black, who can foul; five or more for White.
    Renju,
}

impl Rule {
    /// Every rule.
    pub const ALL: &[Self] = &[Self::Freestyle, Self::Standard, Self::Renju];

    pub(crate) fn wins(self, color: Color, length: u8) -> bool {
        match (self, color) {
            (Self::Freestyle, _) | (Self::Renju, Color::White) => length >= 5,
            (Self::Standard, _) | (Self::Renju, Color::Black) => length == 5,
        }
    }
}

/// What happens when Black plays a forbidden point in Renju.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum FoulMode {
    /// The move is refused.
    #[default]
    Prevent,
    /// Black loses at once.
    Lose,
    /// White wins by claiming the foul before replying. Once White has replied, the foul no longer
    /// counts.
    Claim,
}

/// Everything that is settled before the first move. The default is freestyle on 15 lines.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Rules {
    /// Which rows win.
    pub rule: Rule,
    /// The number of lines.
    pub size: Size,
    /// How the first moves are made.
    pub opening: Opening,
    /// How fouls are treated, under [`Rule::Renju`].
    pub fouls: FoulMode,
    /// The time that the players have.
    pub clock: Clock,
}

impl Rules {
    /// `rule` on 15 lines, with a free opening, fouls prevented and no clock.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            ..Self::default()
        }
    }

    /// Returns these rules with another board size.
    #[must_use]
    pub fn with_size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Returns these rules with another opening rule.
    #[must_use]
    pub fn with_opening(self, opening: Opening) -> Self {
        Self { opening, ..self }
    }

    /// Returns these rules with another treatment of fouls.
    #[must_use]
    pub fn with_fouls(self, fouls: FoulMode) -> Self {
        Self { fouls, ..self }
    }

    /// Returns these rules with another clock.
    #[must_use]
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// How fouls are treated, or `None` if the rule has no fouls.
    pub fn foul_mode(self) -> Option<FoulMode> {
        (self.rule == Rule::Renju).then_some(self.fouls)
    }
}
