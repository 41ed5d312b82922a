//! The one way into a board, and the one way out.

use bevy::prelude::*;
use lian_gomoku::{Action, Game, Outcome, Player, Refusal};

use crate::board::IgnoreReason;

/// Asks a board to do something for one of its two seats. Requests are handled in the order that they were sent, and each
/// gets a [`GomokuReport`].
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct GomokuRequest {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    pub board: Entity,
    /// Who asks.
    pub seat: Player,
    /// What they ask for.
    pub action: GomokuAction,
}

impl GomokuRequest {
    /// Asks `board` for `action` in the name of `seat`.
    pub fn new(board: Entity, seat: Player, action: GomokuAction) -> Self {
        Self {
            board,
            seat,
            action,
        }
    }
}

/// What a board can be asked. While it is paused, it only resumes or loads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum GomokuAction {
    /// Places a stone, or does anything else that the rules know.
    Act(Action),
    /// Takes back the last action, whoever did it, also after the game has ended.
    Undo,
    /// Repeats the action that was undone last.
    Redo,
    /// Replaces the game.
    Load(Box<Game>),
    /// Stops the clocks and play, whichever seat asks. The stones stay in sight.
    Pause,
    /// Ends a pause, whichever seat asks.
    Resume,
}

/// Tells what has happened on a board. Read it as a message, or observe it on the board's entity.
#[derive(Message, EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct GomokuReport {
    /// The entity with the [`GomokuBoard`](super::GomokuBoard).
    #[event_target]
    pub board: Entity,
    /// What happened.
    pub event: GomokuEvent,
    /// For [`Undone`](GomokuEvent::Undone) and [`Redone`](GomokuEvent::Redone): the action, and whose it is.
    pub action: Option<(Player, Action)>,
}

impl GomokuReport {
    pub(crate) fn new(board: Entity, event: GomokuEvent) -> Self {
        Self {
            board,
            event,
            action: None,
        }
    }
}

/// What can happen on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    /// The game has ended, by an action, a redo or the clock.
    Ended(Outcome),
    /// The game was replaced.
    Loaded,
    /// The board was paused.
    Paused,
    /// The pause was ended.
    Resumed,
    /// A request has changed nothing.
    Ignored(IgnoreReason),
}

#[cfg(feature = "engine")]
impl GomokuEvent {
    pub(crate) fn changes_game(&self) -> bool {
        matches!(
            self,
            Self::Acted(..) | Self::Undone | Self::Redone | Self::Ended(_) | Self::Loaded
        )
    }
}

/// A run condition: whether the game changed on a board that has a `C`.
#[cfg(feature = "app")]
pub(crate) fn game_changed<C: Component>(
    mut reports: MessageReader<GomokuReport>,
    boards: Query<(), With<C>>,
) -> bool {
    let is_change =
        |report: &&GomokuReport| boards.contains(report.board) && report.event.changes_game();
    reports.read().filter(is_change).count() > 0
}
