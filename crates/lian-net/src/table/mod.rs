//! The game in a room: a duel of Gomoku, or a Lianliankan race.

mod duel;
mod race;

use lian_gomoku::{ByPlayer, Game, Rules};
use lian_tiles::Level;
use serde::{Deserialize, Serialize};

pub use self::{
    duel::Duel,
    race::{Race, Racer},
};
use crate::{Entry, Member, MemberId, Mismatch, Turn};

/// What is played in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Table {
    /// Gomoku or Renju.
    Gomoku(Box<Duel>),
    /// Lianliankan.
    Race(Box<Race>),
}

/// The game that a new room is opened for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Setup {
    /// Gomoku or Renju for two.
    Gomoku {
        /// The rules, the opening and the clock.
        #[serde(default)]
        rules: Rules,
    },
    /// A Lianliankan race for two to six.
    Race {
        /// The level to race on. The client sends it, because the server has no levels of its own.
        level: Box<Level>,
    },
}

impl From<Setup> for Table {
    fn from(setup: Setup) -> Self {
        match setup {
            Setup::Gomoku { rules } => Self::Gomoku(Box::new(Duel {
                game: Game::new(rules),
                players: None,
                names: Default::default(),
                draws: 0,
                undo_asked_by: None,
                undo_declined_to: Vec::new(),
            })),
            Setup::Race { level } => Self::Race(Box::new(Race {
                level: level.for_a_race(),
                racers: Vec::new(),
                running: false,
                pairs: 0,
                millis: 0,
            })),
        }
    }
}

impl Table {
    /// The game of Gomoku, if that is what is played.
    pub fn duel(&self) -> Option<&Duel> {
        if let Self::Gomoku(duel) = self {
            Some(duel)
        } else {
            None
        }
    }

    /// The race, if that is what is played.
    pub fn race(&self) -> Option<&Race> {
        if let Self::Race(race) = self {
            Some(race)
        } else {
            None
        }
    }

    /// Whether a game has started and not ended.
    pub fn is_in_play(&self) -> bool {
        match self {
            Self::Gomoku(duel) => duel.players.is_some() && duel.game.outcome().is_none(),
            Self::Race(race) => race.running,
        }
    }

    /// The most players that the game can have.
    pub(crate) fn seats(&self) -> usize {
        if self.duel().is_some() { 2 } else { 6 }
    }

    /// Who won the latest game, if it is over.
    pub fn winner(&self) -> Option<MemberId> {
        match self {
            Self::Gomoku(duel) => Some(
                ByPlayer::from(duel.players?)[duel.game.holder(duel.game.outcome()?.winner()?)],
            ),
            Self::Race(race) => race
                .racers
                .first()
                .filter(|_| !race.running)
                .map(|racer| racer.member),
        }
    }

    pub(crate) fn turn(&self) -> Option<Turn> {
        self.duel()
            .and_then(|duel| Some(Turn::of(&duel.game, duel.players?)))
    }

    pub(crate) fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
        match self {
            Self::Gomoku(duel) => duel.apply(entry, members),
            Self::Race(race) => race.apply(entry, members),
        }
    }
}
