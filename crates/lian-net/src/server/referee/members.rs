//! Adds members to a room, and removes them.

use lian_club::{Outcome, Verdict};
use lian_gomoku::Action;
use lian_tiles::battle::{Bird, Seat};
use subtle::ConstantTimeEq;

use super::Referee;
use crate::server::command::Newcomer;
use crate::{
    Entry, ErrorCode, Event, Floor, Member, MemberId, Reply, Room, RoomState, Table, entry::millis,
    keys::random_token,
};

impl Referee {
    /// The reply to a member who has just entered.
    pub(in crate::server) fn welcome(&self, you: MemberId, unsaved: bool) -> Reply {
        let room = self.room_for(you, unsaved);
        Reply::Joined {
            you,
            token: self.saved.tokens.get(&you).cloned(),
            turn: room.table.turn(),
            room,
        }
    }

    /// The room as one member may see it, with the clocks brought up to date.
    pub(in crate::server) fn room_for(&self, you: MemberId, unsaved: bool) -> Box<Room> {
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
        if let Some(member) = self.room().member(you) {
            room.log.retain(|entry| entry.reaches(member));
            if let Table::Class(class) = &mut room.table {
                class
                    .answers
                    .retain(|&(pupil, _)| member.plays || pupil == you);
            }
        }
        room.members
            .iter_mut()
            .for_each(|it| it.grace = self.grace_left(it.id));
        room
    }

    /// Lets someone in. A member who has a seat gets that seat back: in a match or a class always, and
    /// elsewhere if nobody is in it. A pupil who is still in the class gets their place back.
    pub(in crate::server) fn receive(
        &mut self,
        mut newcomer: Newcomer,
    ) -> Result<MemberId, ErrorCode> {
        let (room, account) = (self.room(), newcomer.account);
        // The seat of a class is the teacher's.
        newcomer.plays &= newcomer.is_organiser || room.table.class().is_none();
        let seat = account
            .and_then(|it| self.saved.place_of(it, true))
            .filter(|seat| room.is_for_members() || !seat.connected);
        let pupil = account.and_then(|it| self.saved.place_of(it, false));
        let is_for_another = self.saved.members_ever > 0
            && self.saved.challenged.is_some_and(|it| Some(it) != account);
        match seat {
            // A second window of the player would be told what the spectators say.
            Some(seat) if seat.connected && !newcomer.plays => Err(ErrorCode::NotNow),
            Some(&Member { id, .. }) => {
                // The old token may be on a device whose key has been replaced.
                self.saved.tokens.insert(id, random_token());
                Ok(self.reseat(id))
            }
            None if let Some(&Member { id, .. }) = pupil.filter(|_| !newcomer.plays) => {
                Ok(self.reseat(id))
            }
            None if room.is_for_members() && account.is_none() => Err(ErrorCode::MembersOnly),
            None if newcomer.plays && is_for_another => Err(ErrorCode::RoomFull),
            None => self.admit(newcomer, None),
        }
    }

    pub(super) fn admit(
        &mut self,
        Newcomer {
            name,
            account,
            plays,
            computer,
            ..
        }: Newcomer,
        bird: Option<Bird>,
    ) -> Result<MemberId, ErrorCode> {
        let spectators = self.room().members.len() - self.room().players().count();
        if plays && !self.room().has_free_seat() || !plays && spectators >= self.limits.spectators {
            return Err(ErrorCode::RoomFull);
        }
        let id = self.saved.next_member(plays && bird.is_none(), account);
        let team = self.smaller_team().filter(|_| plays);
        _ = self.apply_entry(Entry {
            computer,
            in_club: account.is_some(),
            ..Entry::new(Some(id), name, Event::Joined { plays })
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
        Ok(self.reseat(*holder.ok_or(ErrorCode::NoSeat)?.0))
    }

    fn reseat(&mut self, id: MemberId) -> MemberId {
        self.absences.remove(&id);
        if self
            .room()
            .member(id)
            .is_some_and(|member| !member.connected)
        {
            self.emit_infallible(Some(id), Event::Returned);
        }
        id
    }

    /// A tournament's seat is kept for a player who leaves before the game.
    pub(in crate::server) fn leave(&mut self, id: MemberId) {
        if self.room().board().is_some() && self.room().state() == RoomState::Waiting {
            self.handle_disconnect(id);
        } else {
            self.remove_member(id);
        }
    }

    /// Handles a lost connection. A player's seat is kept for a while, and so is the place of a pupil
    /// who has answered or has the move. Any other spectator is removed, and can simply join again.
    pub(in crate::server) fn handle_disconnect(&mut self, id: MemberId) {
        let class = self.room().table.class();
        let takes_part = class.is_some_and(|it| {
            it.floor == Floor::Pupil(id) || it.answers.iter().any(|&(pupil, _)| pupil == id)
        });
        if takes_part || self.room().member(id).is_some_and(|member| member.plays) {
            self.start_countdown(id);
            self.tell_countdown(id, Event::Dropped);
        } else {
            self.remove_member(id);
        }
    }

    /// The birds leave with the last person who has a seat.
    pub(super) fn remove_member(&mut self, id: MemberId) {
        // The action is refused unless the member is playing an unfinished game of Gomoku, so the
        // error is expected.
        _ = self.act(id, Action::Abandon);
        let seats = Vec::from_iter(self.room().players().map(|player| player.id));
        if let Ok(players) = <[_; 2]>::try_from(seats)
            && players.contains(&id)
            && self.room().state() == RoomState::Waiting
        {
            let verdict = if id == players[0] {
                Verdict::Second
            } else {
                Verdict::First
            };
            self.results
                .extend(self.saved.result(players, Outcome::forfeit(verdict)));
        }
        self.emit_infallible(Some(id), Event::Left);
        self.saved.tokens.remove(&id);
        self.saved.sleepers.remove(&id);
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
