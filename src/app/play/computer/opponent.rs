//! Which computer opponent plays, and in which seat.

use lian_content::Locale;
use lian_gomoku::{ByPlayer, Player};
use lian_ui::t;
use serde::{Deserialize, Serialize};

use crate::app::platform::settings::{OpponentKind, Settings};

impl OpponentKind {
    /// A built-in level's rating, derived from each level's score against the level below, with the
    /// first level at 600. An external engine has no rating.
    pub(crate) fn rating(&self) -> Option<u16> {
        const RATINGS: [u16; 8] = [600, 760, 1000, 1200, 1580, 1930, 2290, 2700];
        let Self::Level(level) = self else {
            return None;
        };
        RATINGS.get(usize::from(u8::from(*level)) - 1).copied()
    }

    pub(crate) fn name(&self, locale: &Locale) -> String {
        match self {
            Self::Level(level) => t!(locale, &format!("opponent-{level}")),
            Self::Program(path) => {
                let stem = path.file_stem().unwrap_or_default().to_string_lossy();
                stem.trim_start_matches("pbrain-")
                    .chars()
                    .take(lian_net::NAME_LENGTH)
                    .collect()
            }
        }
    }
}

/// The computer in one of a game's two seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Opponent {
    pub(crate) mind: OpponentKind,
    pub(crate) seat: Player,
    /// Whether the game began from a mid-game position, and so does not count towards the results.
    #[serde(default)]
    pub(crate) is_practice: bool,
    /// Whether the player gets no help, and the result changes the player's rating.
    #[serde(default)]
    pub(crate) is_serious: bool,
}

impl Opponent {
    /// The names to show for both players.
    pub(crate) fn names(&self, locale: &Locale, settings: &Settings) -> ByPlayer<String> {
        ByPlayer::from_fn(|player| match settings.name.trim() {
            _ if player == self.seat => self.mind.name(locale),
            "" => t!(locale, "the-player"),
            own => own.to_owned(),
        })
    }
}
