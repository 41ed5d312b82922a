//! The game in a room: a duel of Gomoku, or a Lianliankan race.

use std::fmt::Display;

use lian_gomoku::{ByPlayer, Game, Player, Rules, record::Record};
use lian_tiles::{Grid, Level};
use serde::{Deserialize, Serialize};

use crate::{Entry, Event, Member, MemberId, Mismatch, Turn};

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

/// The present or the latest game of Gomoku.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Duel {
    /// The game. Before the first one starts, it only carries the rules.
    pub game: Game,
    /// Its first and its second player, once it has started.
    pub players: Option<[MemberId; 2]>,
    /// Their names, which stay if they leave.
    pub names: [String; 2],
    /// The draws between these two.
    pub draws: u32,
    /// Who is waiting for an answer about an undo.
    pub undo_asked_by: Option<MemberId>,
    /// Who has been refused one since the last action, and so cannot ask again yet.
    pub undo_declined_to: Vec<MemberId>,
}

/// The present or the latest race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Race {
    /// The level.
    pub level: Level,
    /// Everyone who started. Once the race is over, they are in the order of the ranking.
    pub racers: Vec<Racer>,
    /// Whether it is on.
    pub running: bool,
    /// The pairs that each began with.
    pub pairs: usize,
    /// The milliseconds since it began, as of the latest entry or of joining.
    pub millis: u64,
}

/// One player's race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// Who.
    pub member: MemberId,
    /// Their name, which stays if they leave.
    pub name: String,
    /// Their board.
    pub grid: Grid,
    /// When they took their latest pair.
    pub millis: u64,
    /// Whether they left during the race.
    pub gave_up: bool,
}

/// What a room is for.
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
        /// The level, since the server has none of its own.
        level: Box<Level>,
    },
}

fn mismatch(cause: impl Display) -> Mismatch {
    Mismatch(cause.to_string())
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
                level: *level,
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

    /// The most players.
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

impl Duel {
    /// Which of the game's two players a member is.
    pub fn player(&self, member: MemberId) -> Option<Player> {
        [Player::First, Player::Second].into_iter().find(|&player| {
            self.players
                .is_some_and(|players| ByPlayer::from(players)[player] == member)
        })
    }

    /// Whether `member` may ask for an undo now.
    pub fn may_ask_undo(&self, member: MemberId) -> bool {
        let is_free = self.undo_asked_by.is_none() && !self.undo_declined_to.contains(&member);
        is_free && self.game.outcome().is_none() && self.actions_to_undo(member).is_some()
    }

    pub(crate) fn actions_to_undo(&self, member: MemberId) -> Option<usize> {
        self.game.actions_to_undo(self.player(member)?)
    }

    /// The record of the game, with the players' names.
    pub fn record(&self) -> Record {
        let mut record = Record::of_game(&self.game);
        record.set_date(&jiff::Zoned::now().date().to_string());
        record.set_players(&self.game, &self.names);
        record
    }

    fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
        match entry.event {
            Event::Joined { plays: true } => self.draws = 0,
            Event::Started { players } => {
                let name = |id| {
                    members
                        .iter()
                        .find(|member| member.id == id)
                        .map(|member| member.name.clone())
                        .unwrap_or_default()
                };
                (self.game, self.players, self.names) = (
                    Game::new(self.game.rules()),
                    Some(players),
                    players.map(name),
                );
            }
            Event::Acted {
                player,
                action,
                millis,
            } => {
                self.game
                    .act_after(millis, player, action)
                    .map_err(mismatch)?;
                self.draws += u32::from(
                    self.game
                        .outcome()
                        .is_some_and(|outcome| outcome.winner().is_none()),
                );
            }
            Event::AskedUndo => self.undo_asked_by = entry.member,
            Event::DeclinedUndo => self.undo_declined_to.extend(self.undo_asked_by.take()),
            Event::Undone { count } => (0..count).take_while(|_| self.game.undo()).for_each(drop),
            _ => {}
        }
        if matches!(entry.event, Event::Acted { .. } | Event::Undone { .. }) {
            (self.undo_asked_by, self.undo_declined_to) = (None, Vec::new());
        }
        Ok(())
    }
}

impl Race {
    /// The racers as they stand: by pairs left, then by who got there first. Those who gave up come last.
    pub fn standings(&self) -> Vec<&Racer> {
        let mut standings: Vec<_> = self.racers.iter().collect();
        standings.sort_by_key(|racer| (racer.gave_up, racer.grid.pairs(), racer.millis));
        standings
    }

    /// A member's part in the race.
    pub fn racer(&self, member: MemberId) -> Option<&Racer> {
        self.racers.iter().find(|racer| racer.member == member)
    }

    fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
        let racer = self
            .racers
            .iter_mut()
            .find(|racer| self.running && Some(racer.member) == entry.member);
        match (&entry.event, racer) {
            (Event::Dealt { grid }, _) => {
                let start = |player: &Member| Racer {
                    member: player.id,
                    name: player.name.clone(),
                    grid: grid.clone(),
                    millis: 0,
                    gave_up: false,
                };
                self.racers = members
                    .iter()
                    .filter(|member| member.plays)
                    .map(start)
                    .collect();
                (self.running, self.pairs, self.millis) = (true, grid.pairs(), 0);
            }
            (&Event::Took { pair, millis }, Some(racer)) => {
                racer
                    .grid
                    .take(pair, self.level.shift())
                    .map_err(mismatch)?;
                (racer.millis, self.millis) = (millis, millis);
            }
            (Event::Took { .. }, None) => return Err(mismatch("you are not in a race")),
            (Event::Reshuffled { grid }, Some(racer)) => racer.grid = grid.clone(),
            (Event::Left, Some(racer)) => racer.gave_up = true,
            (Event::Finished { ranking }, _) => {
                self.racers
                    .sort_by_key(|racer| ranking.iter().position(|&member| member == racer.member));
                self.running = false;
            }
            _ => {}
        }
        Ok(())
    }
}
