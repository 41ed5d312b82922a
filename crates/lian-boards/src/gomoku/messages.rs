//! The requests that a Gomoku board takes, and the reports that it sends.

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

/// Asks a board to do something for one of its two seats. Write the request as a message, or
/// trigger it. Requests are handled in the order that they were sent, and each gets a
/// [`GomokuReport`].
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GomokuRequest {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    #[event_target]
    pub board: Entity,
    /// The seat that the request is for.
    pub seat: Player,
    /// What the board should do.
    pub action: GomokuAction,
    /// Where the request came from.
    pub origin: Origin,
    #[reflect(ignore)]
    pub(super) verdict: Option<Verdict>,
}

impl GomokuRequest {
    /// A request from the host, on behalf of `seat`.
    pub fn new(board: Entity, seat: Player, action: GomokuAction) -> Self {
        Self {
            board,
            seat,
            action,
            origin: Origin::Host,
            verdict: None,
        }
    }

    /// Changes the request's origin, for example when a player has pressed one of the host's
    /// buttons.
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

/// What a board can be asked to do. A paused board accepts only `Resume`, `Load` and `Update`.
#[derive(Clone, Debug, PartialEq, Eq, Reflect, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum GomokuAction {
    /// Places a stone, or takes any other action that the rules define.
    Act(Action),
    /// Takes back the last action of either player, even after the game has ended.
    Undo,
    /// Repeats the action that was undone last.
    Redo,
    /// Replaces the game with a new game. All the stones get new entities.
    Load(Box<Game>),
    /// Stops the clocks and play. Either seat may ask. The stones stay visible.
    Pause,
    /// Ends a pause. Either seat may ask.
    Resume,
    /// Replaces the game with another state of the same game, such as a server's, including its
    /// clocks. Each action that differs is reported as undone or as done, and the other stones keep
    /// their entities. If the rules or the starting position differ, this acts as a `Load`.
    Update(Box<Game>),
}

/// Reports what has happened on a board. Read the report as a message, or observe it on the board's
/// entity.
#[derive(Message, EntityEvent, Clone, Debug, PartialEq, Eq, Reflect)]
#[reflect(Message, Event, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GomokuReport {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: GomokuEvent,
    /// For [`Undone`](GomokuEvent::Undone) and [`Redone`](GomokuEvent::Redone): the action, and the
    /// player who took it.
    pub action: Option<(Player, Action)>,
    /// The origin of the request that caused this report.
    pub origin: Origin,
}

impl GomokuReport {
    /// Makes a report like a board's, for a host's own tests.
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
    /// The player to move is low on time, with this many seconds left. Sent once a second.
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
    /// The game was replaced with another state of the same game. The differences are reported
    /// next.
    Updated,
    /// A move waits for the [`HostReferee`](crate::board::HostReferee).
    Proposed(Proposal<GomokuRequest>),
    /// The host rejected this seat's proposal of this action.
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
