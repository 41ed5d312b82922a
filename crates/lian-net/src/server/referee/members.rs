//! Adds members to a room, and removes them.

use lian_gomoku::Action;
use lian_tiles::battle::{Bird, Seat};
use subtle::ConstantTimeEq;

use super::Referee;
use crate::server::limits::seconds;
use crate::{Entry, ErrorCode, Event, MemberId, Reply, Room, Table, entry::millis};

impl Referee {
    /// The reply to a member who has just entered, with the clocks brought up to date.
    pub(in crate::server) fn welcome(&self, you: MemberId, unsaved: bool) -> Reply {
        let mut room = Box::new(Room {
            unsaved,
            ..self.room().clone()
        });
        let is_in_play = room.table.is_in_play();
        match &mut room.table {
            Table::Gomoku(duel) if is_in_play => _ = duel.game.tick(self.spent),
            Table::Battle(battle) if is_in_play => battle.millis = millis(self.spent),
            _ => {}
        }
        Reply::Joined {
            you,
            token: self.saved.tokens.get(&you).cloned(),
            turn: room.table.turn(),
            room,
        }
    }

    pub(in crate::server) fn admit(
        &mut self,
        name: String,
        plays: bool,
        computer: bool,
        bird: Option<Bird>,
    ) -> Result<MemberId, ErrorCode> {
        let spectators = self.room().members.len() - self.room().players().count();
        if plays && !self.room().has_free_seat() || !plays && spectators >= self.limits.spectators {
            return Err(ErrorCode::RoomFull);
        }
        self.saved.members_ever += 1;
        let id = MemberId(self.saved.members_ever);
        let team = self.smaller_team().filter(|_| plays);
        if plays && bird.is_none() {
            self.saved
                .tokens
                .insert(id, format!("{:032x}", rand::random::<u128>()));
        }
        _ = self.apply_entry(Entry {
            member: Some(id),
            who: name,
            computer,
            event: Event::Joined { plays },
        });
        let seat = Seat {
            team,
            bird,
            ..Seat::default()
        };
        if seat != Seat::default() {
            self.emit_infallible(Some(id), Event::Seated { seat });
        }
        Ok(id)
    }

    pub(super) fn birds(&self) -> Vec<MemberId> {
        let birds = self.room().players().filter(|it| it.seat.bird.is_some());
        birds.map(|bird| bird.id).collect()
    }

    pub(in crate::server) fn readmit(&mut self, token: &str) -> Result<MemberId, ErrorCode> {
        // Compare in constant time, so that the time taken reveals nothing about a token.
        let matches = |known: &str| bool::from(known.as_bytes().ct_eq(token.as_bytes()));
        let holder = self
            .saved
            .tokens
            .iter()
            .find(|&(&id, known)| matches(known) && self.room().member(id).is_some());
        let id = *holder.ok_or(ErrorCode::NoSeat)?.0;
        if self.absences.remove(&id).is_some() {
            self.emit_infallible(Some(id), Event::Returned);
        }
        Ok(id)
    }

    /// Handles a lost connection. A player's seat is kept for a while. A spectator is removed, and
    /// can simply join again.
    pub(in crate::server) fn handle_disconnect(&mut self, id: MemberId) {
        if self.room().member(id).is_some_and(|member| member.plays) {
            self.absences
                .insert(id, self.now + seconds(self.limits.away_seconds));
            self.emit_infallible(Some(id), Event::Dropped);
        } else {
            self.remove_member(id);
        }
    }

    /// The birds leave with the last person who has a seat.
    pub(in crate::server) fn remove_member(&mut self, id: MemberId) {
        // The action is refused unless the member is playing an unfinished game of Gomoku, so the
        // error is expected.
        _ = self.act(id, Action::Abandon);
        self.emit_infallible(Some(id), Event::Left);
        self.saved.tokens.remove(&id);
        self.absences.remove(&id);
        self.paces.remove(&id);
        if self.room().people().next().is_none() {
            for bird in self.birds() {
                // The last bird wins the battle before it goes.
                self.advance_battle();
                self.emit_infallible(Some(bird), Event::Left);
            }
        }
    }
}
