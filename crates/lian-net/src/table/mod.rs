//! The game in a room: a duel of Gomoku, a Lianliankan battle, or a lesson.

mod battle;
mod class;
mod duel;

use lian_gomoku::{ByPlayer, Game, Position, Rules};
use lian_tiles::{
    Level,
    battle::{Battle, Rules as BattleRules},
};
use serde::{Deserialize, Serialize};

pub(crate) use self::class::LABEL_LENGTH;
pub use self::{
    class::{Class, Floor, Slide, SlideMark},
    duel::Duel,
};
use crate::{Discipline, Entry, ErrorCode, Member, MemberId, Mismatch, Turn};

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
    /// A class board.
    Class(Box<Class>),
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
    /// Gomoku or Renju for two, from a given position.
    Position {
        /// The rules and the clock. The size is the position's, and there is no opening.
        #[serde(default)]
        rules: Rules,
        /// Where each game starts. The first player has Black.
        position: Box<Position>,
    },
    /// A class board, which only an organiser can open.
    Class,
}

impl Setup {
    /// Which game this is.
    pub fn discipline(&self) -> Discipline {
        if matches!(self, Self::Battle { .. }) {
            Discipline::Battle
        } else {
            Discipline::Gomoku
        }
    }

    /// The same game for two members.
    pub(crate) fn for_a_match(self) -> Result<Self, ErrorCode> {
        match self {
            Self::Battle { level, rules } => Ok(Self::Battle {
                level,
                rules: BattleRules {
                    teams: false,
                    ..rules
                },
            }),
            Self::Class => Err(ErrorCode::Refused),
            other => Ok(other),
        }
    }
}

fn new_game(rules: Rules, start: Position) -> Game {
    if start == Position::empty(rules.size) {
        Game::new(rules)
    } else {
        Game::from_position(rules, start)
    }
}

impl From<Setup> for Table {
    fn from(setup: Setup) -> Self {
        let game = match setup {
            Setup::Gomoku { rules } => Game::new(rules),
            Setup::Position { rules, position } => new_game(rules, *position),
            Setup::Battle { level, rules } => {
                return Self::Battle(Box::new(Battle::new(&level, rules)));
            }
            Setup::Class => return Self::Class(Box::default()),
        };
        Self::Gomoku(Box::new(Duel {
            game,
            players: None,
            names: Default::default(),
            draws: 0,
            undo_asked_by: None,
            undo_declined_to: Vec::new(),
        }))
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

    /// The class board, if the room is a class.
    pub fn class(&self) -> Option<&Class> {
        if let Self::Class(class) = self {
            Some(class)
        } else {
            None
        }
    }

    /// Whether a game has started and not ended.
    pub fn is_in_play(&self) -> bool {
        match self {
            Self::Gomoku(duel) => duel.players.is_some() && duel.game.outcome().is_none(),
            Self::Battle(battle) => battle.running,
            Self::Class(_) => false,
        }
    }

    /// The most players that the game can have.
    pub(crate) fn seats(&self) -> usize {
        match self {
            Self::Gomoku(_) => 2,
            Self::Battle(_) => lian_tiles::battle::MOST_RIVALS,
            Self::Class(_) => 1,
        }
    }

    /// Who won the latest game, if it is over.
    pub fn winner(&self) -> Option<MemberId> {
        match self {
            Self::Gomoku(duel) => Some(
                ByPlayer::from(duel.players?)[duel.game.holder(duel.game.outcome()?.winner()?)],
            ),
            Self::Battle(battle) => battle.winner().map(|winner| winner.id.into()),
            Self::Class(_) => None,
        }
    }

    /// Whether this member won the latest game, alone or in a team.
    pub fn is_won_by(&self, member: MemberId) -> bool {
        match self {
            Self::Battle(battle) => battle.has_won(member.into()),
            _ => self.winner() == Some(member),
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
            Self::Class(class) => {
                class.apply(entry);
                Ok(())
            }
        }
    }
}
