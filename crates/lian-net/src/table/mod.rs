//! The game in a room: a duel of Gomoku, or a Lianliankan battle.

mod battle;
mod duel;

use lian_gomoku::{ByPlayer, Game, Rules};
use lian_tiles::{
    Level,
    battle::{Battle, Rules as BattleRules},
};
use serde::{Deserialize, Serialize};

pub use self::duel::Duel;
use crate::{Entry, Member, MemberId, Mismatch, Turn};

/// What is played in a room.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Table {
    /// Gomoku or Renju.
    Gomoku(Box<Duel>),
    /// Lianliankan. A battle with no attacks is a race, after which the protocol names both.
    #[serde(rename = "race")]
    Battle(Box<Battle>),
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
    /// A Lianliankan battle or race for two to six.
    #[serde(rename = "race")]
    Battle {
        /// The level. The client sends it, because the server has no levels of its own.
        level: Box<Level>,
        /// Whether there are attacks and teams.
        #[serde(flatten)]
        rules: BattleRules,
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
            Setup::Battle { level, rules } => Self::Battle(Box::new(Battle::new(&level, rules))),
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

    /// The battle, if that is what is played.
    pub fn battle(&self) -> Option<&Battle> {
        if let Self::Battle(battle) = self {
            Some(battle)
        } else {
            None
        }
    }

    /// Whether a game has started and not ended.
    pub fn is_in_play(&self) -> bool {
        match self {
            Self::Gomoku(duel) => duel.players.is_some() && duel.game.outcome().is_none(),
            Self::Battle(battle) => battle.running,
        }
    }

    /// The most players that the game can have.
    pub(crate) fn seats(&self) -> usize {
        if self.duel().is_some() {
            2
        } else {
            lian_tiles::battle::MOST_RIVALS
        }
    }

    /// Who won the latest game, if it is over.
    pub fn winner(&self) -> Option<MemberId> {
        match self {
            Self::Gomoku(duel) => Some(
                ByPlayer::from(duel.players?)[duel.game.holder(duel.game.outcome()?.winner()?)],
            ),
            Self::Battle(battle) => battle.winner().map(|winner| winner.id.into()),
        }
    }

    /// Whether this member won the latest game, alone or in a team.
    pub fn is_won_by(&self, member: MemberId) -> bool {
        match self {
            Self::Gomoku(_) => self.winner() == Some(member),
            Self::Battle(battle) => battle.has_won(member.into()),
        }
    }

    pub(crate) fn turn(&self) -> Option<Turn> {
        self.duel()
            .and_then(|duel| Some(Turn::of(&duel.game, duel.players?)))
    }

    pub(crate) fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
        match self {
            Self::Gomoku(duel) => duel.apply(entry, members),
            Self::Battle(battle) => battle::apply(battle, entry, members),
        }
    }
}
