//! The requests that a tile board takes, and the reports that it sends.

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
    Hand, IgnoreReason, Origin, Proposal,
    referee::{Request, Verdict},
};

/// Asks a board to do something. Write the request as a message, or trigger it. Requests are
/// handled in the order that they were sent, and each gets a [`TileReport`].
///
/// A tile board has no seats. A request is its first player's, unless it says otherwise.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileRequest {
    /// The entity with the [`TileBoard`](super::TileBoard).
    #[event_target]
    pub board: Entity,
    /// What the board should do.
    pub action: TileAction,
    /// Where the request came from.
    pub origin: Origin,
    /// Whose selection the request works on.
    pub hand: Hand,
    #[reflect(ignore)]
    pub(super) verdict: Option<Verdict>,
}

impl TileRequest {
    /// A request from the host.
    pub fn new(board: Entity, action: TileAction) -> Self {
        Self {
            board,
            action,
            origin: Origin::Host,
            hand: Hand::First,
            verdict: None,
        }
    }

    /// Changes the request's origin, for example when a player has pressed one of the host's
    /// buttons.
    #[must_use]
    pub fn with_origin(self, origin: Origin) -> Self {
        Self { origin, ..self }
    }

    /// Makes it a request of this person, on a board with a [`Partner`](crate::board::Partner).
    #[must_use]
    pub fn with_hand(self, hand: Hand) -> Self {
        Self { hand, ..self }
    }
}

impl Request for TileRequest {
    fn verdict(&mut self) -> &mut Option<Verdict> {
        &mut self.verdict
    }
}

/// What a board can be asked to do. A paused board accepts only `Resume`, `Load`, `Update` and
/// `Edit`.
#[derive(Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum TileAction {
    /// Acts like a click on this cell: selects the tile, deselects the tile, or tries to match it
    /// with the selected tile.
    Select(Pos),
    /// Tries to match two tiles.
    Take(Pos, Pos),
    /// Acts like a right click on this cell: highlights every tile with the same face, or removes
    /// that highlight.
    Light(Pos),
    /// Spends a hint. On a hard board the answer takes a few frames.
    Hint,
    /// Spends a shuffle.
    Shuffle,
    /// Stops the clock and hides the faces. A search for a hint is cancelled, and no hint is spent.
    Pause,
    /// Ends a pause.
    Resume,
    /// Replaces the game with a new game. All the tiles get new entities.
    Load(Box<Game>),
    /// Spends a clock item, which stops the clock for a while.
    StopClock,
    /// Spends a hammer on this cell.
    Hammer(Pos),
    /// Raises the hammer, so that the next [`Select`](Self::Select) strikes a cell, or lowers a
    /// raised hammer.
    ToggleHammer,
    /// Changes cells, specials or items, and leaves the rest of the game and its other tiles as
    /// they are.
    Edit(Edit),
    /// Replaces the game with another state of the same game, such as an earlier state or a
    /// server's. A tile keeps its entity if, in the new state, its face is in the same cell or in
    /// another cell that needs a tile.
    Update(Box<Game>),
}

/// Reports what has happened on a board. Read the report as a message, or observe it on the board's
/// entity.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileReport {
    /// The entity with the [`TileBoard`](super::TileBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: TileEvent,
    /// The origin of the request that caused this report.
    pub origin: Origin,
    /// The person whose request caused this report, or whose selection has changed.
    pub hand: Hand,
    /// The tiles that a match, a hammer or an edit removed. A match's two tiles are in the same
    /// order as its pair.
    pub removed: Vec<RemovedTile>,
    /// The tiles that an edit, an update or a load added, even if a reshuffle then moved them.
    pub added: Vec<Entity>,
}

impl TileReport {
    /// Makes a report like a board's, for a host's own tests.
    pub fn new(board: Entity, event: TileEvent) -> Self {
        Self {
            board,
            event,
            origin: Origin::Host,
            hand: Hand::First,
            removed: Vec::new(),
            added: Vec::new(),
        }
    }
}

/// A tile as it was just before it left the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub struct RemovedTile {
    /// The tile's entity. The host's components stay on the entity for the report's observers, and
    /// until [`Mirror`](crate::board::BoardSystems::Mirror).
    pub entity: Entity,
    /// The cell that the tile was in.
    pub pos: Pos,
    /// The tile's face.
    pub face: Face,
    /// The tile's special, if it had any.
    pub special: Option<Special>,
}

impl RemovedTile {
    /// Makes a removed tile like a report's, for a host's own tests.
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
    /// The first tile of a pair was selected. After a miss between different faces, the second tile
    /// of the miss is selected.
    Selected(Pos),
    /// Two tiles were removed. The report's [`removed`](TileReport::removed) says which.
    Matched(Pair, Match),
    /// Two tiles were tried but did not match, and stay on the board.
    Missed(Pair, Refusal),
    /// A hint showed this move.
    Hinted(Pair, Outlook),
    /// The player spent a shuffle, or a game that was loaded with no possible move was reshuffled.
    Shuffled,
    /// The rules refused the use of an item.
    Refused(Refusal),
    /// Time is running low, and this many seconds are left. Sent once a second.
    TimeLow(u64),
    /// The level was cleared or lost.
    Ended(Status),
    /// The game was replaced, or dealt from a [`TileLevel`](super::TileLevel).
    Loaded,
    /// This tile is no longer selected. Sent before the match, miss, shuffle or load that caused
    /// the change.
    Deselected(Pos),
    /// The tiles with this face are now highlighted. `None` means that the highlight was removed.
    Lit(Option<Face>),
    /// The time to extend the combo has run out.
    ComboEnded,
    /// The board was paused.
    Paused,
    /// The pause was ended.
    Resumed,
    /// A request has changed nothing.
    Ignored(IgnoreReason),
    /// The [`TileLevel`](super::TileLevel) cannot be used. The text names the file and the line. A
    /// game in progress continues unchanged.
    LoadFailed(String),
    /// Something has happened to a special tile or a crate, or an item was earned. Sent after the
    /// match, hammer strike, shuffle or edit that caused the effect.
    Affected(Effect),
    /// This tile was not selected, because it is frozen or locked.
    Blocked(Pos, Refusal),
    /// The hammer was raised (`true`) or lowered (`false`).
    HammerRaised(bool),
    /// The hammer struck this cell.
    Hammered(Pos, Strike),
    /// An item has stopped the clock.
    ClockStopped,
    /// The clock that an item stopped is running again.
    ClockStarted,
    /// An edit was made.
    Edited(Edited),
    /// An edit was refused, and no part of the edit was applied.
    EditRefused(EditError),
    /// The game was replaced with another state of the same game.
    Updated,
    /// A move waits for the [`HostReferee`](crate::board::HostReferee).
    Proposed(Proposal<TileRequest>),
    /// The host rejected a proposal of this action.
    Rejected(TileAction),
}

impl TileEvent {
    /// Whether the event reports a change to the grid, such as tiles being removed, added or moved.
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
