//! Which computer opponent plays, and in which seat.

use std::path::PathBuf;

use lian_content::Locale;
use lian_engine::Level;
use lian_gomoku::{ByPlayer, Player};
use lian_ui::t;
use serde::{Deserialize, Serialize};

use crate::app::play::settings::PlaySettings;

/// What chooses the computer's moves: a built-in level or an external engine.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum OpponentKind {
    Level(Level),
    /// A Gomocup engine. The path comes only from the player, and is stored only in the player's
    /// own files.
    Program(PathBuf),
}

impl Default for OpponentKind {
    fn default() -> Self {
        Self::Level(Level::default())
    }
}

impl OpponentKind {
    /// The built-in level. For an external engine this is the strongest level, which makes the
    /// decisions that the Gomocup protocol cannot ask for.
    pub(crate) fn level(&self) -> Level {
        if let Self::Level(level) = self {
            *level
        } else {
            Level::MAX
        }
    }

    /// A built-in level's rating, derived from each level's score against the level below, with the
    /// first level at 600. An external engine has no rating.
    pub(crate) fn rating(&self) -> Option<u16> {
        const RATINGS: [u16; 8] = [600, 750, 990, 1220, 1680, 1980, 2520, 3170];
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
    #[serde(rename = "mind")]
    pub(crate) kind: OpponentKind,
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
    pub(crate) fn names(&self, locale: &Locale, settings: &PlaySettings) -> ByPlayer<String> {
        ByPlayer::from_fn(|player| match settings.name.trim() {
            _ if player == self.seat => self.kind.name(locale),
            "" => t!(locale, "the-player"),
            own => own.to_owned(),
        })
    }
}
