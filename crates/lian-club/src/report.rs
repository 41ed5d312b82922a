//! A tournament as people read it, with names and places.

use std::{collections::HashMap, convert::Infallible};

use serde::{Deserialize, Serialize};

use crate::{Outcome, PlayerId, Round, System, TieBreak, Tournament, Verdict, standings};

/// A tournament's rounds and standings. Names are taken to be unique.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    /// The tournament's name.
    pub name: String,
    /// How the players are paired.
    pub system: System,
    /// How many rounds there will be.
    pub length: usize,
    /// The tie-breaks that count, in order.
    pub tie_breaks: Vec<TieBreak>,
    /// Whether a new player may enter.
    pub takes_entries: bool,
    /// Whether the last round has all its results.
    pub finished: bool,
    /// The rounds that have been started.
    pub rounds: Vec<Vec<Pairing>>,
    /// The players, from first to last.
    pub standings: Vec<Standing>,
}

/// One line of a round.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Pairing {
    /// Two players meet.
    Game {
        /// The board's number, from 1.
        board: usize,
        /// The player who starts.
        first: String,
        /// The other player.
        second: String,
        /// `None` until the game is over.
        result: Option<Verdict>,
        /// Whether the game was not played.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        forfeit: bool,
    },
    /// A player gets a point without a game.
    Bye {
        /// The player.
        bye: String,
    },
}

impl Pairing {
    /// How the game ended, if it is one and has.
    pub fn outcome(&self) -> Option<Outcome> {
        match *self {
            Self::Game {
                result, forfeit, ..
            } => result.map(|verdict| Outcome { verdict, forfeit }),
            Self::Bye { .. } => None,
        }
    }
}

/// A player's line in the table. [`TieBreak`] explains the figures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are the table's columns")]
pub struct Standing {
    /// From 1. Players whom no tie-break parts share a place.
    pub place: usize,
    pub member: PlayerId,
    pub name: String,
    pub points: f32,
    pub buchholz: f32,
    pub median_buchholz: f32,
    pub sonneborn_berger: f32,
    pub direct: f32,
    pub wins: f32,
    pub withdrawn: bool,
}

impl Standing {
    /// The player's figure for a tie-break.
    pub fn get(&self, tie_break: TieBreak) -> f32 {
        match tie_break {
            TieBreak::Buchholz => self.buchholz,
            TieBreak::MedianBuchholz => self.median_buchholz,
            TieBreak::SonnebornBerger => self.sonneborn_berger,
            TieBreak::Direct => self.direct,
            TieBreak::Wins => self.wins,
        }
    }
}

impl Tournament {
    /// The report, with the names that `name` gives.
    pub fn report(&self, name: impl Fn(PlayerId) -> String) -> Report {
        let Ok(report) = self.try_report(|id| Ok::<_, Infallible>(name(id)));
        report
    }

    /// Like [`Self::report`], with names that have to be looked up.
    ///
    /// # Errors
    /// The first error of `name`.
    pub fn try_report<E>(
        &self,
        mut name: impl FnMut(PlayerId) -> Result<String, E>,
    ) -> Result<Report, E> {
        let names = self.entrants.iter().map(|it| Ok((it.id, name(it.id)?)));
        let names: HashMap<_, _> = names.collect::<Result<_, E>>()?;
        let name = |id| names.get(&id).cloned().unwrap_or_default();
        let round = |round: &Round| {
            let games = round
                .boards
                .iter()
                .zip(1..)
                .map(|(game, board)| Pairing::Game {
                    board,
                    first: name(game.players[0]),
                    second: name(game.players[1]),
                    result: game.outcome.map(|it| it.verdict),
                    forfeit: game.outcome.is_some_and(|it| it.forfeit),
                });
            games
                .chain(round.bye.map(|id| Pairing::Bye { bye: name(id) }))
                .collect()
        };
        let standing = |line: standings::Line| {
            let [buchholz, median_buchholz, sonneborn_berger, direct, wins] = line.tie_breaks;
            Standing {
                place: line.place,
                member: line.card.entrant.id,
                name: name(line.card.entrant.id),
                points: line.points,
                buchholz,
                median_buchholz,
                sonneborn_berger,
                direct,
                wins,
                withdrawn: line.card.entrant.withdrawn,
            }
        };
        Ok(Report {
            name: self.name.clone(),
            system: self.system,
            length: self.length(),
            tie_breaks: self.tie_breaks.clone(),
            takes_entries: self.takes_entries(),
            finished: self.is_finished(),
            rounds: self.rounds.iter().map(round).collect(),
            standings: standings::table(self).into_iter().map(standing).collect(),
        })
    }
}
