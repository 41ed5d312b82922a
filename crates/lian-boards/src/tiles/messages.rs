//! The one way into a board, and the one way out.

use bevy::{
    ecs::reflect::{ReflectEvent, ReflectMessage},
    prelude::*,
};
use lian_tiles::{
    Edit, EditError, Edited, Effect, Face, Game, Match, Outlook, Pair, Pos, Refusal, Special,
    Status, Strike,
};
use serde::{Deserialize, Serialize};

use crate::board::{
    IgnoreReason, Origin, Proposal,
    referee::{Request, Verdict},
};

/// Asks a board to do something. Write it as a message, or trigger it. Requests are handled in the order that they were
/// sent, and each gets a [`TileReport`].
///
/// A tile board has one seat, so naming the board names the seat too.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileRequest {
    /// The entity with the [`TileBoard`](super::TileBoard).
    #[event_target]
    pub board: Entity,
    /// What it should do.
    pub action: TileAction,
    /// Where it came from.
    pub origin: Origin,
    #[reflect(ignore)]
    pub(super) verdict: Option<Verdict>,
}

impl TileRequest {
    /// The host asks `board` for `action`.
    pub fn new(board: Entity, action: TileAction) -> Self {
        Self {
            board,
            action,
            origin: Origin::Host,
            verdict: None,
        }
    }

    /// The same request in another's name, such as for a button that a player has pressed.
    #[must_use]
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }
}

impl Request for TileRequest {
    fn verdict(&mut self) -> &mut Option<Verdict> {
        &mut self.verdict
    }
}

/// What a board can be asked. While it is paused, it only resumes, loads, updates or is edited.
#[derive(Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// Replaces the game with a new one, all of whose tiles are new entities.
    Load(Box<Game>),
    /// Spends a clock.
    StopClock,
    /// Spends a hammer on this cell.
    Hammer(Pos),
    /// Raises the hammer, so that the next [`Select`](Self::Select) is its blow, or lowers it again.
    ToggleHammer,
    /// Changes cells, specials or items, and leaves the rest of the game and its other tiles as they are.
    Edit(Edit),
    /// Replaces the game with another state of the same one, such as an earlier one or a server's. A tile keeps its entity if its cell, or else a vacant one, has its face in that state.
    Update(Box<Game>),
}

/// Tells what has happened on a board. Read it as a message, or observe it on the board's entity.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileReport {
    /// The entity with the [`TileBoard`](super::TileBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: TileEvent,
    /// Where the request came from that is the cause.
    pub origin: Origin,
    /// The tiles that a match, a hammer or an edit has taken off. A match's two are in the order of its pair.
    pub removed: Vec<RemovedTile>,
    /// The tiles that an edit, an update or a load has brought, wherever a reshuffle has put them.
    pub added: Vec<Entity>,
}

impl TileReport {
    /// A report such as a board makes, for a host's own tests.
    pub fn new(board: Entity, event: TileEvent) -> Self {
        Self {
            board,
            event,
            origin: Origin::Host,
            removed: Vec::new(),
            added: Vec::new(),
        }
    }
}

/// A tile as it was just before it left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub struct RemovedTile {
    /// It has the host's components for the report's observers, and until [`Mirror`](crate::board::BoardSystems::Mirror).
    pub entity: Entity,
    /// Its cell.
    pub pos: Pos,
    /// Its face.
    pub face: Face,
    /// What was special about it.
    pub special: Option<Special>,
}

impl RemovedTile {
    /// A tile such as a report names, for a host's own tests.
    pub fn new(entity: Entity, pos: Pos, face: Face, special: Option<Special>) -> Self {
        Self {
            entity,
            pos,
            face,
            special,
        }
    }
}

/// What can happen on a board.
#[derive(Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum TileEvent {
    /// A first tile was chosen. After a miss on another face, that is the second tile of the miss.
    Selected(Pos),
    /// Two tiles were removed. The report's [`removed`](TileReport::removed) says which.
    Matched(Pair, Match),
    /// Two tiles were tried and stay.
    Missed(Pair, Refusal),
    /// A move was pointed out.
    Hinted(Pair, Outlook),
    /// The player's shuffle was done, or a game that came with no move was reshuffled.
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
    /// Something has happened to a special tile or a crate, or an item was earned. It follows the match, blow, shuffle
    /// or edit that is the cause.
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
    /// An edit was made.
    Edited(Edited),
    /// An edit was refused whole.
    EditRefused(EditError),
    /// The game was replaced with another state of itself.
    Updated,
    /// A move waits for the [`HostReferee`](crate::board::HostReferee).
    Proposed(Proposal<TileRequest>),
    /// The host has rejected a proposal of this.
    Rejected(TileAction),
}

impl TileEvent {
    /// Whether it tells of tiles that have gone, come or moved, or of another change to the grid.
    pub fn changes_grid(&self) -> bool {
        use TileEvent::*;
        matches!(
            self,
            Matched(..) | Hammered(..) | Shuffled | Edited(_) | Loaded | Updated
        )
    }

    /// The pair that a match or a hammer has removed.
    pub(super) fn pair(&self) -> Option<Pair> {
        match self {
            Self::Matched(pair, _) => Some(*pair),
            Self::Hammered(_, strike) => strike.pair,
            _ => None,
        }
    }
}
