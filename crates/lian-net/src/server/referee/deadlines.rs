//! What happens in a room as time passes: clocks run out, boards with no move are reshuffled, and
//! disconnected players lose their seats.

use std::{collections::BTreeMap, time::Duration};

use lian_gomoku::Action;
use tokio::time::Instant;

use super::Referee;
use crate::{Event, MemberId, Table};

const RESHUFFLE_WAIT: Duration = Duration::from_secs(3);

impl Referee {
    pub(super) fn schedule_reshuffle_if_stuck(&mut self, id: MemberId) {
        let board = self
            .room()
            .table
            .race()
            .filter(|race| race.running)
            .and_then(|race| race.racer(id));
        if board.is_some_and(|racer| !racer.grid.is_cleared() && !racer.grid.has_move()) {
            self.reshuffles.insert(id, self.now + RESHUFFLE_WAIT);
        }
    }

    /// How much longer the game can go on before a clock runs out.
    fn time_left(&self) -> Option<Duration> {
        let allowed = match &self.room().table {
            Table::Gomoku(duel) => duel.game.time_left(duel.game.actor()),
            Table::Race(race) => race.level.time_limit(),
        };
        allowed
            .filter(|_| self.room().table.is_in_play() && !self.room().held)
            .map(|allowed| allowed.saturating_sub(self.spent))
    }

    /// When [`Self::advance_time`] will next have something to do.
    pub(in crate::server) fn deadline(&self) -> Option<Instant> {
        let clock = self.time_left().and_then(|left| self.now.checked_add(left));
        let cooldown = self.cooldown.as_ref().map(|cooldown| cooldown.until);
        self.absences
            .values()
            .chain(self.reshuffles.values())
            .copied()
            .chain(clock)
            .chain(cooldown)
            .min()
    }

    /// Advances the room's clocks to the present, and handles every deadline that has passed.
    pub(in crate::server) fn advance_time(&mut self) {
        let before = std::mem::replace(&mut self.now, Instant::now());
        if !self.room().held {
            self.spent += self.now - before;
        }
        self.cooldown.take_if(|cooldown| cooldown.until <= self.now);
        if self.time_left() == Some(Duration::ZERO) {
            match self.room().table.turn() {
                Some(turn) => _ = self.act(turn.member, Action::TimeOut),
                None => self.finish_race(),
            }
        }
        for id in due(&mut self.reshuffles, self.now) {
            let race = self.room().table.race();
            // If walls make the board impossible to clear, it is not reshuffled, and the racer is
            // ranked by the pairs that they have left.
            let grid = race.and_then(|race| {
                race.racer(id)?
                    .grid
                    .reshuffled(race.level.shift(), rand::random())
                    .ok()
            });
            if let Some(grid) = grid {
                self.emit_infallible(Some(id), Event::Reshuffled { grid });
            }
        }
        let gone = due(&mut self.absences, self.now);
        if gone.len() > 1 && gone.len() == self.room().players().count() {
            // No player reconnected, so the game has no winner.
            self.close_room();
        } else {
            gone.into_iter().for_each(|id| self.remove_member(id));
        }
    }
}

fn due(deadlines: &mut BTreeMap<MemberId, Instant>, now: Instant) -> Vec<MemberId> {
    deadlines
        .extract_if(.., |_, deadline| *deadline <= now)
        .map(|(id, _)| id)
        .collect()
}
