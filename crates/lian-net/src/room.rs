//! A room as everyone in it sees it, and the entries that change it.

use std::collections::VecDeque;

use lian_gomoku::Rules;
use lian_tiles::battle::{self, Seat, Team};
use serde::{Deserialize, Serialize};

use crate::{Entry, Event, Member, MemberId, Mismatch, Setup, Table, Terms};

/// How many entries a room keeps in its log, for members who join later.
const LOG_LENGTH: usize = 60;

/// A room's members, their game, and its latest entries. The only secret in a `Room` is its code.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Room {
    /// The code with which others join the room.
    pub code: String,
    /// The room's name.
    pub name: String,
    /// Whether the room is left off the list of rooms.
    pub private: bool,
    /// The terms, if the room is a match between two members.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    /// Players and spectators, in the order in which they joined.
    pub members: Vec<Member>,
    /// The game.
    pub table: Table,
    /// How many games have been started.
    pub games: u32,
    /// Whether the clocks are paused until the players return after a restart of the server.
    pub held: bool,
    /// Whether the server is failing to save the room, so that a restart would lose everything
    /// since the last save.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unsaved: bool,
    /// The latest entries, without those about saving and seats, and most steps of a battle.
    pub log: VecDeque<Entry>,
}

/// One room in the list of rooms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Listing {
    /// The code with which to join the room.
    pub code: String,
    /// The room's name.
    pub name: String,
    /// The rules of a Gomoku room, or `None` for a battle or a class.
    pub rules: Option<Rules>,
    /// Whether a battle has attacks and teams.
    #[serde(flatten)]
    pub battle: battle::Rules,
    /// The names of the members who have a seat.
    pub players: Vec<String>,
    /// Whether another player can take a seat now.
    pub open: bool,
    /// How far the game is.
    #[serde(default, skip_serializing_if = "RoomState::is_waiting")]
    pub state: RoomState,
    /// The terms, if the room is a match between two members.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub terms: Option<Terms>,
    /// Whether the room is a class.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub class: bool,
    /// Whether a seat is kept for the member who asked.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub yours: bool,
}

/// How far a room's game is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RoomState {
    /// No game has started.
    #[default]
    Waiting,
    /// A game is in play.
    Playing,
    /// The latest game is over.
    Finished,
}

impl RoomState {
    fn is_waiting(&self) -> bool {
        *self == Self::Waiting
    }
}

impl Room {
    pub(crate) fn new(code: String, name: String, private: bool, setup: Setup) -> Self {
        Self {
            code,
            name,
            private,
            terms: None,
            members: Vec::new(),
            table: setup.into(),
            games: 0,
            held: false,
            unsaved: false,
            log: VecDeque::new(),
        }
    }

    /// The member with this ID.
    pub fn member(&self, id: MemberId) -> Option<&Member> {
        self.members.iter().find(|member| member.id == id)
    }

    /// The members who have a seat.
    pub fn players(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.plays)
    }

    /// The players who are not birds.
    pub(crate) fn people(&self) -> impl Iterator<Item = &Member> {
        self.players().filter(|player| player.seat.bird.is_none())
    }

    /// How many players are in a team.
    pub fn team_size(&self, team: Team) -> usize {
        self.players()
            .filter(|it| it.seat.team == Some(team))
            .count()
    }

    /// Whether another player can take a seat now.
    pub fn has_free_seat(&self) -> bool {
        let seats = if self.terms.is_some() {
            2
        } else {
            self.table.seats()
        };
        self.players().count() < seats && !self.table.is_in_play() && self.board().is_none()
    }

    /// Whether the room's games count for the ratings.
    pub fn is_rated(&self) -> bool {
        self.terms.as_ref().is_some_and(|terms| terms.rated)
    }

    /// Whether a player of a battle may set a head start.
    pub fn allows_head_starts(&self) -> bool {
        !self.is_rated() && self.board().is_none()
    }

    /// Whether this member can agree to a game now. A tournament's board has only one game.
    pub(crate) fn may_get_ready(&self, id: MemberId) -> bool {
        let has_next_game =
            self.table.class().is_none() && (self.board().is_none() || self.awaits_result());
        has_next_game
            && !self.table.is_in_play()
            && self.member(id).is_some_and(|it| it.plays && !it.ready)
    }

    /// Whether a battle with attacks waits after a restart. A clock that stands still would make every
    /// match part of one combo.
    pub fn is_battle_paused(&self) -> bool {
        self.held
            && self
                .table
                .battle()
                .is_some_and(|it| it.running && it.rules.attacks)
    }

    /// Whether this member can change a battle's seats now.
    pub(crate) fn may_arrange(&self, id: MemberId) -> bool {
        self.table.battle().is_some_and(|battle| !battle.running)
            && self.allows_head_starts()
            && self.member(id).is_some_and(|it| it.plays)
    }

    /// The tournament's board that the room is.
    pub fn board(&self) -> Option<&crate::BoardId> {
        self.terms.as_ref()?.board.as_ref()
    }

    /// How far the game is. A tournament's board is also finished when a player has not come.
    pub fn state(&self) -> RoomState {
        let is_forfeited = self.board().is_some() && self.players().count() < 2;
        match (self.table.is_in_play(), self.games) {
            (true, _) => RoomState::Playing,
            (false, 0) if !is_forfeited => RoomState::Waiting,
            (false, _) => RoomState::Finished,
        }
    }

    /// Whether the room is a tournament's board whose result is still to come.
    pub fn awaits_result(&self) -> bool {
        self.board().is_some() && self.state() != RoomState::Finished
    }

    /// Whether a visitor may neither see nor enter the room.
    pub(crate) fn is_for_members(&self) -> bool {
        self.terms.is_some() || self.table.class().is_some()
    }

    pub(crate) fn listing(&self) -> Listing {
        Listing {
            code: self.code.clone(),
            name: self.name.clone(),
            rules: self.table.duel().map(|duel| duel.game.rules()),
            battle: self.table.battle().map(|it| it.rules).unwrap_or_default(),
            players: self.players().map(|player| player.name.clone()).collect(),
            open: self.has_free_seat(),
            state: self.state(),
            terms: self.terms.clone(),
            class: self.table.class().is_some(),
            yours: false,
        }
    }

    /// Applies an entry to the room.
    ///
    /// # Errors
    /// If the entry breaks the rules of the game. The room is then unchanged.
    pub fn apply(&mut self, entry: &Entry) -> Result<(), Mismatch> {
        let was_in_play = self.table.is_in_play();
        self.table.apply(entry, &self.members)?;
        self.update_members(entry);
        if was_in_play && !self.table.is_in_play() {
            self.members
                .iter_mut()
                .filter(|member| self.table.is_won_by(member.id))
                .for_each(|member| member.wins += 1);
        }
        let are_all_here = self.players().all(|player| player.connected);
        self.held &= !are_all_here;
        if entry.event.is_logged() {
            if self.log.len() >= LOG_LENGTH {
                self.log.pop_front();
            }
            self.log.push_back(entry.clone());
        }
        Ok(())
    }

    /// Applies an entry's effect on the members.
    fn update_members(
        &mut self,
        &Entry {
            ref member,
            ref who,
            computer,
            in_club,
            grace,
            ref event,
            ..
        }: &Entry,
    ) {
        let subject = self
            .members
            .iter_mut()
            .find(|known| Some(known.id) == *member);
        match (event, subject, *member) {
            (&Event::Joined { plays }, None, Some(id)) => {
                // Taking a seat in a Gomoku room resets everyone's wins, and counts as being ready,
                // except in a match.
                let is_new_pair = plays && self.table.duel().is_some();
                let ready = is_new_pair && self.terms.is_none();
                self.members
                    .iter_mut()
                    .filter(|_| is_new_pair)
                    .for_each(|other| other.wins = 0);
                self.members.push(Member {
                    id,
                    name: who.clone(),
                    plays,
                    connected: true,
                    ready,
                    wins: 0,
                    computer,
                    in_club,
                    grace: None,
                    seat: Seat::default(),
                });
            }
            (Event::Left, ..) => self.members.retain(|known| Some(known.id) != *member),
            (Event::Dropped | Event::Awaited | Event::Returned, Some(subject), _) => {
                (subject.connected, subject.grace) = (*event == Event::Returned, grace)
            }
            (Event::Ready, Some(subject), _) => subject.ready = true,
            (&Event::Seated { seat }, Some(subject), _) => {
                subject.seat = seat;
                // Everyone agrees to the new terms again. In a race they do not, because a
                // program that does not know this event would never be ready a second time.
                let is_plain = self.table.battle().is_none_or(|it| !it.rules.attacks);
                self.members.iter_mut().for_each(|it| it.ready &= is_plain);
            }
            (Event::Started { .. } | Event::Dealt { .. }, ..) => {
                self.games += 1;
                self.members
                    .iter_mut()
                    .for_each(|member| member.ready = false);
            }
            (Event::Restarted, ..) => {
                self.members.retain(|member| member.plays);
                self.members
                    .iter_mut()
                    .for_each(|member| member.connected = false);
                self.held = true;
            }
            (Event::NotSaved | Event::Saved, ..) => self.unsaved = *event == Event::NotSaved,
            _ => {}
        }
    }
}
