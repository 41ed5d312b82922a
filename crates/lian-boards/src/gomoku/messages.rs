//! The one way into a board, and the one way out.

use bevy::{
    ecs::reflect::{ReflectEvent, ReflectMessage},
    prelude::*,
};
use lian_gomoku::{Action, Game, Outcome, Player, Refusal};
use serde::{Deserialize, Serialize};

use crate::board::{
    IgnoreReason, Origin, Proposal,
    referee::{Request, Verdict},
};

/// Asks a board to do something for one of its two seats. Write it as a message, or trigger it. Requests are handled in
/// the order that they were sent, and each gets a [`GomokuReport`].
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GomokuRequest {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    #[event_target]
    pub board: Entity,
    /// Who asks.
    pub seat: Player,
    /// What they ask for.
    pub action: GomokuAction,
    /// Where it came from.
    pub origin: Origin,
    #[reflect(ignore)]
    pub(super) verdict: Option<Verdict>,
}

impl GomokuRequest {
    /// The host asks `board` for `action` in the name of `seat`.
    pub fn new(board: Entity, seat: Player, action: GomokuAction) -> Self {
        Self {
            board,
            seat,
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

impl Request for GomokuRequest {
    fn verdict(&mut self) -> &mut Option<Verdict> {
        &mut self.verdict
    }
}

/// What a board can be asked. While it is paused, it only resumes, loads or updates.
#[derive(Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GomokuAction {
    /// Places a stone, or does anything else that the rules know.
    Act(Action),
    /// Takes back the last action, whoever did it, also after the game has ended.
    Undo,
    /// Repeats the action that was undone last.
    Redo,
    /// Replaces the game with a new one, all of whose stones are new entities.
    Load(Box<Game>),
    /// Stops the clocks and play, whichever seat asks. The stones stay in sight.
    Pause,
    /// Ends a pause, whichever seat asks.
    Resume,
    /// Replaces the game with another state of the same one, such as a server's, with its clocks. Each action that differs is
    /// reported as undone or as done, and the other stones keep their entities. With other rules or another start, it is a `Load`.
    Update(Box<Game>),
}

/// Tells what has happened on a board. Read it as a message, or observe it on the board's entity.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GomokuReport {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: GomokuEvent,
    /// For [`Undone`](GomokuEvent::Undone) and [`Redone`](GomokuEvent::Redone): the action, and whose it is.
    pub action: Option<(Player, Action)>,
    /// Where the request came from that is the cause.
    pub origin: Origin,
}

impl GomokuReport {
    /// A report such as a board makes, for a host's own tests.
    pub fn new(board: Entity, event: GomokuEvent) -> Self {
        Self {
            board,
            event,
            action: None,
            origin: Origin::Host,
        }
    }
}

/// What can happen on a board.
#[derive(Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(opaque, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum GomokuEvent {
    /// A player's action was accepted.
    Acted(Player, Action),
    /// A player's action was refused.
    Refused(Player, Refusal),
    /// An action was taken back. The report's [`action`](GomokuReport::action) says which.
    Undone,
    /// An action was repeated. The report's [`action`](GomokuReport::action) says which.
    Redone,
    /// The player who has to act is low on time, and has this many seconds left. Sent once a second.
    TimeLow(u64),
    /// The game has ended, by an action, a redo, an update or the clock.
    Ended(Outcome),
    /// The game was replaced.
    Loaded,
    /// The board was paused.
    Paused,
    /// The pause was ended.
    Resumed,
    /// A request has changed nothing.
    Ignored(IgnoreReason),
    /// The game was replaced with another state of itself. What differs is reported next.
    Updated,
    /// A move waits for the [`HostReferee`](crate::board::HostReferee).
    Proposed(Proposal<GomokuRequest>),
    /// The host has rejected a proposal of this, for this seat.
    Rejected(Player, GomokuAction),
}

impl GomokuEvent {
    /// Whether the stones, the turn or the result may have changed.
    pub fn changes_game(&self) -> bool {
        matches!(
            self,
            Self::Acted(..) | Self::Undone | Self::Redone | Self::Ended(_) | Self::Loaded
        )
    }
}
