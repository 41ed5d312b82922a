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
    /// Everyone who started the race. Once the race is over, the racers are in the order of the
    /// ranking.
    pub racers: Vec<Racer>,
    /// Whether the race is in progress.
    pub running: bool,
    /// The number of pairs that each racer began with.
    pub pairs: usize,
    /// The milliseconds since the race began, as of the latest entry or of the moment of joining
    /// the room.
    pub millis: u64,
}

/// One player's race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Racer {
    /// The racer's ID in the room.
    pub member: MemberId,
    /// The racer's name, which is kept if the racer leaves.
    pub name: String,
    /// The racer's board.
    pub grid: Grid,
    /// When the racer took their latest pair, in milliseconds since the race began.
    pub millis: u64,
    /// Whether the racer left during the race.
    pub gave_up: bool,
}

impl Race {
    /// The current ranking: by fewest pairs left, and then by who reached that number first. Racers
    /// who gave up come last.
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
