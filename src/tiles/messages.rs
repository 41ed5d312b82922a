//! The one way into a board, and the one way out.

use bevy::prelude::*;
use lian_tiles::{Game, Match, Outlook, Pair, Pos, Refusal, Status};

/// Asks a board to do something. Requests are handled in the order that they were sent.
///
/// A tile board has one seat, so naming the board names the seat too.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct TileRequest {
    /// The entity with the [`TileBoard`](super::TileBoard).
    pub board: Entity,
    /// What it should do.
    pub action: TileAction,
}

impl TileRequest {
    /// Asks `board` for `action`.
    pub fn new(board: Entity, action: TileAction) -> Self {
        Self { board, action }
    }
}

/// What a board can be asked. While it is paused, it only resumes or loads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum TileAction {
    /// Does what a click on this cell does: selects its tile, lets go of it, or tries it against the selected one.
    Select(Pos),
    /// Tries two tiles against each other.
    Take(Pos, Pos),
    /// Does what a right click on this cell does: lights up every tile with its face, or puts them out.
    Light(Pos),
    /// Spends a hint. On a hard board the answer takes a few frames.
    Hint,
    /// Spends a shuffle.
    Shuffle,
    /// Stops the clock and hides the faces. A hint that is still being searched for is dropped, and costs nothing.
    Pause,
    /// Ends a pause.
    Resume,
    /// Replaces the game.
    Load(Box<Game>),
}

/// Tells what has happened on a board.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct TileReport {
    /// The entity with the [`TileBoard`](super::TileBoard).
    pub board: Entity,
    /// What happened.
    pub event: TileEvent,
}

/// What can happen on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileEvent {
    /// A first tile was chosen.
    Selected(Pos),
    /// Two tiles were removed.
    Matched(Pair, Match),
    /// Two tiles were tried and stay.
    Missed(Pair, Refusal),
    /// A move was pointed out.
    Hinted(Pair, Outlook),
    /// The player's shuffle was done.
    Shuffled,
    /// A hint or a shuffle was not given.
    Refused(Refusal),
    /// Time is running low, and this many seconds are left. Sent once a second.
    TimeLow(u64),
    /// The level was cleared or lost.
    Ended(Status),
    /// The game was replaced.
    Loaded,
}
