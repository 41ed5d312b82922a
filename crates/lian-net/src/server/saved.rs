//! A room as the server keeps it.

use std::collections::{BTreeMap, BTreeSet};

use lian_club::{Outcome, PlayerId};
use serde::{Deserialize, Serialize};

use super::club::games::{GameResult, Source};
use crate::{Account, Discipline, Entry, Event, Member, MemberId, Room, keys::random_token};

/// A room together with what only the server knows, such as the seats' tokens.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) room: Room,
    pub(super) tokens: BTreeMap<MemberId, String>,
    pub(super) members_ever: u32,
    /// Who the players and the pupils are in the club. A player who has left stays here until another sits down.
    #[serde(default)]
    pub(super) accounts: BTreeMap<MemberId, PlayerId>,
    /// The only member who may take the free seat.
    #[serde(default)]
    pub(super) challenged: Option<PlayerId>,
    /// The members whose device may fall asleep.
    #[serde(default)]
    pub(super) sleepers: BTreeSet<MemberId>,
    /// When the room was opened. The file names of its archived games begin with this time.
    opened: String,
}

/// A game of Gomoku for the archive.
#[derive(Clone)]
pub(super) struct FinishedGame {
    pub(super) file_name: String,
    pub(super) sgf: String,
}

impl Saved {
    pub(super) fn new(room: Room) -> Self {
        let opened = jiff::Timestamp::now()
            .strftime("%Y-%m-%d-%H%M%S")
            .to_string();
        Self {
            room,
            tokens: BTreeMap::new(),
            members_ever: 0,
            accounts: BTreeMap::new(),
            challenged: None,
            sleepers: BTreeSet::new(),
            opened,
        }
    }

    /// Gives out the next ID, and for a person who plays, a token.
    pub(super) fn next_member(&mut self, gets_token: bool, account: Option<PlayerId>) -> MemberId {
        self.members_ever += 1;
        let id = MemberId(self.members_ever);
        if gets_token {
            self.tokens.insert(id, random_token());
        }
        if gets_token || self.room.table.class().is_some() {
            self.accounts
                .retain(|&id, _| self.room.member(id).is_some());
            self.accounts.extend(account.map(|account| (id, account)));
        }
        id
    }

    /// Seats a member who has yet to come.
    pub(super) fn keep_seat(&mut self, player: &Account) {
        let id = self.next_member(true, Some(player.id));
        for event in [Event::Joined { plays: true }, Event::Awaited] {
            // No rule refuses these events.
            _ = self.room.apply(&Entry {
                in_club: true,
                ..Entry::new(Some(id), player.name.clone(), event)
            });
        }
        self.room.log.clear();
    }

    /// The seat that a member of the club has, or if not `plays`, their place as a pupil.
    pub(super) fn place_of(&self, account: PlayerId, plays: bool) -> Option<&Member> {
        let is_theirs = |it: &&Member| self.accounts.get(&it.id) == Some(&account);
        let mut places = self.room.members.iter().filter(|it| it.plays == plays);
        places.find(is_theirs)
    }

    /// What the club keeps of the latest game, if `players`, first and second, are two of its members.
    /// It keeps nothing of a private room.
    pub(super) fn result(&self, players: [MemberId; 2], outcome: Outcome) -> Option<GameResult> {
        let Self { room, opened, .. } = self;
        let players = [
            *self.accounts.get(&players[0])?,
            *self.accounts.get(&players[1])?,
        ];
        let source = match room.board() {
            Some(board) => Source::Board(board.clone()),
            None if room.private || outcome.forfeit || players[0] == players[1] => return None,
            None => Source::Room(format!("{opened}-{}-{}", room.code, room.games)),
        };
        let (discipline, sgf) = (
            room.table
                .battle()
                .map_or(Discipline::Gomoku, |_| Discipline::Battle),
            self.latest_game().map(|it| it.sgf),
        );
        Some(GameResult {
            source,
            discipline,
            players,
            outcome,
            rated: room.is_rated(),
            sgf,
        })
    }

    /// The latest game of Gomoku, unless it has no move. The file name contains nothing that a
    /// client typed.
    pub(super) fn latest_game(&self) -> Option<FinishedGame> {
        let Self { room, opened, .. } = self;
        let duel = room.table.duel()?;
        let mut record = duel.record();
        if let Some(board) = room.board() {
            record.set_title(&format!("{} {}.{}", room.name, board.round, board.board));
        }
        (!duel.game.moves().is_empty()).then(|| FinishedGame {
            file_name: format!("{opened}-{}-{}.sgf", room.code, room.games),
            sgf: record.to_sgf(),
        })
    }
}
