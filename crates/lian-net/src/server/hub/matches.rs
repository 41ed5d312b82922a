//! The rooms of challenges and of tournaments' boards, and the members for whom their seats are kept.

use std::collections::BTreeMap;

use lian_club::PlayerId;
use tokio::sync::mpsc;
use tracing::info;

use super::{Directory, Hub, NewRoom, normalise_code};
use crate::server::{command::Command, saved::Saved};
use crate::{
    Account, BoardId, Discipline, ErrorCode, Listing, LiveBoard, Reply, Room, RoomState, Setup,
    Terms,
};

impl Hub {
    /// Opens a tournament's board, with both seats kept for players who have yet to come.
    pub(in crate::server) fn create_board(
        &self,
        name: String,
        setup: Setup,
        terms: Terms,
        players: &[Account; 2],
    ) -> NewRoom {
        let mut directory = self.directory();
        let mut saved = Saved::new(Room::new(directory.unused_code(), name, false, setup));
        info!(room = saved.room.code, "opened for a tournament");
        saved.room.terms = Some(terms);
        players.iter().for_each(|player| saved.keep_seat(player));
        self.open(&mut directory, saved, None)
    }

    /// The room in which `member` has been challenged.
    pub(in crate::server) fn challenge_to(
        &self,
        member: PlayerId,
        code: &str,
    ) -> Result<mpsc::Sender<Command>, ErrorCode> {
        let directory = self.directory();
        let handle = directory.rooms.get(&normalise_code(code));
        let handle = handle.filter(|it| it.awaits(member) && !it.seated.contains_key(&member));
        handle
            .map(|it| it.commands.clone())
            .ok_or(ErrorCode::NoRoom)
    }

    /// The room of the other member who has waited longest for any opponent in such a game.
    pub(in crate::server) fn seeker(
        &self,
        asker: PlayerId,
        discipline: Discipline,
        terms: &Terms,
    ) -> Option<mpsc::Sender<Command>> {
        let mut directory = self.directory();
        let fits = |listing: &Listing| {
            let is_same_game = listing.rules.is_some() == (discipline == Discipline::Gomoku);
            listing.open
                && listing.state == RoomState::Waiting
                && is_same_game
                && listing.terms.as_ref() == Some(terms)
        };
        let waiting = directory
            .rooms
            .values_mut()
            .filter(|it| it.challenged.is_none() && it.players_connected == 1 && !it.awaits(asker));
        let handle = waiting
            .filter(|it| it.listing.as_ref().is_some_and(fits))
            .min_by_key(|it| it.opened)?;
        // The next member who asks must not be sent here too.
        handle.players_connected += 1;
        Some(handle.commands.clone())
    }

    /// Tells a member of each room in which a seat waits for them. A second window of a member who
    /// is at the board is not told, because it would take the seat over.
    pub(in crate::server) fn call(&self, member: PlayerId) {
        let calls = Vec::from_iter(self.directory().rooms.values().filter_map(|handle| {
            let is_there = handle.seated.get(&member) == Some(&true);
            let (listing, yours, open) = handle.listing_for(Some(member))?;
            (yours && !is_there).then(|| Listing {
                yours,
                open,
                ..listing.clone()
            })
        }));
        for room in calls {
            self.presence().tell(
                member,
                &Reply::Called {
                    room: Box::new(room),
                },
            );
        }
    }

    /// The open rooms of one tournament's boards, or of all tournaments'.
    pub(in crate::server) fn board_rooms(
        &self,
        tournament: Option<&str>,
    ) -> BTreeMap<BoardId, mpsc::Sender<Command>> {
        let directory = self.directory();
        let rooms = directory.rooms.values().filter_map(|handle| {
            let board = handle.listing.as_ref()?.terms.as_ref()?.board.as_ref()?;
            tournament
                .is_none_or(|id| id == board.tournament)
                .then(|| (board.clone(), handle.commands.clone()))
        });
        rooms.collect()
    }

    /// The boards of a tournament's present round. Those of its earlier rounds are forgotten.
    pub(in crate::server) fn live_boards(&self, tournament: &str, round: usize) -> Vec<LiveBoard> {
        let Directory { live, rooms, .. } = &mut *self.directory();
        live.retain(|id, _| id.tournament != tournament || id.round >= round);
        let boards = live
            .iter()
            .filter(|(id, _)| id.tournament == tournament && id.round == round);
        boards
            .map(|(_, it)| LiveBoard {
                code: it.code.clone().filter(|code| rooms.contains_key(code)),
                ..it.clone()
            })
            .collect()
    }
}
