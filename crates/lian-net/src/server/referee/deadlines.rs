//! What happens in a room as time passes: clocks run out, battles go on, and disconnected
//! players lose their seats.

use std::{collections::BTreeMap, time::Duration};

use lian_gomoku::Action;
use tokio::time::Instant;

use super::Referee;
use crate::{Entry, Event, MemberId, Table, entry::millis, server::limits::seconds};

impl Referee {
    /// How long a player may be away now. At a tournament's board that is without limit unless the
    /// opponent is waiting, since both may be playing on a wooden board, or the evening may be over.
    fn allowed_absence(&self, id: MemberId) -> Option<Duration> {
        let room = self.room();
        let opponent = room.players().find(|it| it.id != id && it.connected);
        // A guest who has only closed the page must not hold up the next game for long.
        let is_awaited =
            !room.table.is_in_play() && room.people().any(|it| it.connected && it.ready);
        let away_seconds = match self.saved.sleepers.contains(&id) && !is_awaited {
            true => self.limits.asleep_seconds,
            false => self.limits.away_seconds,
        };
        let allowed = match room.table.is_in_play() {
            _ if !room.awaits_result() => Some(away_seconds),
            // The players of an adjourned game come back one by one.
            true if room.held => opponent.map(|_| self.limits.no_show_seconds),
            true => opponent.map(|_| away_seconds),
            false => opponent
                .filter(|it| it.ready)
                .map(|_| self.limits.no_show_seconds),
        };
        allowed.map(seconds)
    }

    pub(super) fn start_countdown(&mut self, id: MemberId) {
        self.absences.remove(&id);
        self.absences.extend(
            self.allowed_absence(id)
                .map(|allowed| (id, self.now + allowed)),
        );
    }

    /// The milliseconds until an absent player loses their seat.
    pub(super) fn grace_left(&self, id: MemberId) -> Option<u64> {
        self.absences.get(&id).map(|&end| millis(end - self.now))
    }

    pub(super) fn tell_countdown(&mut self, id: MemberId, event: Event) {
        _ = self.apply_entry(Entry {
            grace: self.grace_left(id),
            ..self.entry(Some(id), event)
        });
    }

    /// Starts, shortens and stops the countdowns that depend on the opponent.
    pub(super) fn update_countdowns(&mut self) {
        let absent = self
            .room()
            .people()
            .filter(|it| !it.connected)
            .map(|it| it.id);
        let is_outdated = |id: &MemberId| match (self.allowed_absence(*id), self.absences.get(id)) {
            (Some(allowed), Some(&end)) => {
                self.saved.sleepers.contains(id) && end > self.now + allowed
            }
            (allowed, end) => allowed.is_some() != end.is_some(),
        };
        for id in Vec::from_iter(absent.filter(is_outdated)) {
            self.start_countdown(id);
            self.tell_countdown(id, Event::Awaited);
        }
    }

    /// How much longer the game can go on before a clock runs out, or the battle has its next step.
    fn time_left(&mut self) -> Option<Duration> {
        let room = &self.saved.room;
        let allowed = match &room.table {
            _ if !room.table.is_in_play() || room.held => None,
            Table::Class(_) => None,
            Table::Gomoku(duel) => duel.game.time_left(duel.game.actor()),
            Table::Battle(battle) => self
                .battle_referee
                .deadline(battle)
                .map(Duration::from_millis),
        };
        allowed.map(|allowed| allowed.saturating_sub(self.spent))
    }

    /// When [`Self::advance_time`] will next have something to do.
    pub(in crate::server) fn deadline(&mut self) -> Option<Instant> {
        let clock = self.time_left().and_then(|left| self.now.checked_add(left));
        let cooldown = self.cooldown.as_ref().map(|cooldown| cooldown.until);
        [self.next_loss_of_seat(), clock, cooldown]
            .into_iter()
            .flatten()
            .min()
    }

    /// After a restart, nobody loses a seat to an opponent who has not come back either.
    fn next_loss_of_seat(&self) -> Option<Instant> {
        let (room, ends) = (self.room(), self.absences.values().copied());
        match room.held && room.people().all(|it| !it.connected) {
            true => ends.max(),
            false => ends.min(),
        }
    }

    /// Advances the room's clocks to the present, and handles every deadline that has passed.
    pub(in crate::server) fn advance_time(&mut self) {
        let before = std::mem::replace(&mut self.now, Instant::now());
        if !self.room().held {
            self.spent += self.now - before;
        }
        self.cooldown.take_if(|cooldown| cooldown.until <= self.now);
        if let Some(turn) = self.room().table.turn()
            && self.time_left() == Some(Duration::ZERO)
        {
            _ = self.act(turn.member, Action::TimeOut);
        }
        self.advance_battle();
        if self.next_loss_of_seat().is_none_or(|end| end > self.now) {
            return;
        }
        let gone = due(&mut self.absences, self.now);
        if gone.len() > 1 && gone.len() == self.room().people().count() {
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
