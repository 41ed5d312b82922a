//! The one way into a board, and the one way out.

use bevy::prelude::*;
use lian_tiles::{Effect, Face, Game, Match, Outlook, Pair, Pos, Refusal, Slide, Status, Strike};

use crate::board::IgnoreReason;

/// Asks a board to do something. Requests are handled in the order that they were sent, and each gets a [`TileReport`].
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
    /// Spends a clock.
    StopClock,
    /// Spends a hammer on this cell.
    Hammer(Pos),
    /// Raises the hammer, so that the next [`Select`](Self::Select) is its blow, or lowers it again.
    ToggleHammer,
}

/// Tells what has happened on a board. Read it as a message, or observe it on the board's entity.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct TileReport {
    /// The entity with the [`TileBoard`](super::TileBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: TileEvent,
}

impl TileReport {
    pub(super) fn new(board: Entity, event: TileEvent) -> Self {
        Self { board, event }
    }
}

/// What can happen on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TileEvent {
    /// A first tile was chosen. After a miss on another face, that is the second tile of the miss.
    Selected(Pos),
    /// Two tiles were removed.
    Matched(Pair, Match),
    /// Two tiles were tried and stay.
    Missed(Pair, Refusal),
    /// A move was pointed out.
    Hinted(Pair, Outlook),
    /// The player's shuffle was done.
    Shuffled,
    /// An item was not used.
    Refused(Refusal),
    /// Time is running low, and this many seconds are left. Sent once a second.
    TimeLow(u64),
    /// The level was cleared or lost.
    Ended(Status),
    /// The game was replaced, or dealt from a [`TileLevel`](super::TileLevel).
    Loaded,
    /// This tile is no longer selected. It comes before the match, miss, shuffle or load that is the cause.
    Deselected(Pos),
    /// The tiles with this face were lit up, or none is lit any more.
    Lit(Option<Face>),
    /// The next match would come too late for the combo.
    ComboEnded,
    /// The board was paused.
    Paused,
    /// The pause was ended.
    Resumed,
    /// A request has changed nothing.
    Ignored(IgnoreReason),
    /// The [`TileLevel`](super::TileLevel) cannot be used. This names the file and the line. Any game goes on as it was.
    LoadFailed(String),
    /// Something has happened to a special tile or a crate, or an item was earned. It follows the match, blow or shuffle
    /// that is the cause.
    Affected(Effect),
    /// This tile was not selected, since it is frozen or locked.
    Blocked(Pos, Refusal),
    /// The hammer was raised, or lowered.
    HammerRaised(bool),
    /// The hammer fell on this cell.
    Hammered(Pos, Strike),
    /// An item has stopped the clock.
    ClockStopped,
    /// That stop is over.
    ClockStarted,
}

impl TileEvent {
    /// The pair that it has removed, and the slides that followed.
    pub(crate) fn removal(&self) -> Option<(Option<Pair>, &[Slide])> {
        match self {
            Self::Matched(pair, matched) => Some((Some(*pair), &matched.slides)),
            Self::Hammered(_, strike) => Some((strike.pair, &strike.slides)),
            _ => None,
        }
    }

    pub(super) fn is_shuffle(&self) -> bool {
        match self {
            Self::Matched(_, matched) => matched.lost_life || matched.spent_shuffle,
            Self::Hammered(_, strike) => strike.is_reshuffled,
            other => *other == Self::Shuffled,
        }
    }

    /// Whether it tells of no more than the frames around tiles, or of no change at all.
    #[cfg(feature = "app")]
    pub(crate) fn is_minor(&self) -> bool {
        matches!(
            self,
            Self::Selected(_)
                | Self::Deselected(_)
                | Self::Lit(_)
                | Self::Blocked(..)
                | Self::Ignored(_)
        )
    }
}
