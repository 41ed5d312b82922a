//! A Lianliankan race in a room.

use lian_tiles::{Grid, Level};
use serde::{Deserialize, Serialize};

use crate::entry::mismatch;
use crate::{Entry, Event, Member, MemberId, Mismatch};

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

    pub(super) fn apply(&mut self, entry: &Entry, members: &[Member]) -> Result<(), Mismatch> {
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
