//! A room as the server keeps it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{MemberId, Room};

/// A room together with what only the server knows, such as the seats' tokens.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Saved {
    pub(super) room: Room,
    pub(super) tokens: BTreeMap<MemberId, String>,
    pub(super) members_ever: u32,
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
            opened,
        }
    }

    /// Whether a room that is being opened comes from an earlier run of the server.
    pub(super) fn is_restored(&self) -> bool {
        self.members_ever > 0
    }

    /// The latest game of Gomoku, unless it has no move. The file name contains nothing that a
    /// client typed.
    pub(super) fn latest_game(&self) -> Option<FinishedGame> {
        let Self { room, opened, .. } = self;
        let duel = room.table.duel()?;
        (!duel.game.moves().is_empty()).then(|| FinishedGame {
            file_name: format!("{opened}-{}-{}.sgf", room.code, room.games),
            sgf: duel.record().to_sgf(),
        })
    }
}
