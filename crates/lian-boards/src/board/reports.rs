//! What the reports of both games share.

use bevy::prelude::*;

/// Why a request changed nothing, although no rule of the game refused it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum IgnoreReason {
    /// The entity is not a board of this game, or its level is still loading.
    NoBoard,
    /// The board is paused.
    Paused,
    /// The request was to resume, but the board is not paused.
    NotPaused,
    /// The game has ended.
    Over,
    /// The cell holds no tile.
    NoTile,
    /// An earlier hint is still being searched for.
    HintPending,
    /// The board was changed or paused before the hint was found. No hint is spent.
    HintDropped,
    /// There is no action to undo.
    NothingToUndo,
    /// There is no action to redo.
    NothingToRedo,
    /// The position has changed since the proposal that this request answers.
    Outdated,
    /// The host dropped the proposal without a verdict.
    Discarded,
}

/// The part of [`BoardSystems::Referee`](super::BoardSystems::Referee) that answers requests.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Judge;

/// The last part of `BoardSystems::Referee`. The host's observers run here, and may despawn the
/// board.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Announce;

/// Queues a triggered request after the requests that were already written as messages.
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) fn queue_request<R: Message + Event + Clone>(
    request: On<R>,
    mut requests: MessageWriter<R>,
    mut wake: ResMut<super::Wake>,
) {
    requests.write(request.event().clone());
    wake.now();
}

/// Triggers each report for the observers of its board.
pub(crate) fn trigger_reports<R>(mut reports: MessageReader<R>, mut commands: Commands)
where
    R: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    for report in reports.read() {
        commands.trigger(report.clone());
    }
}

/// The run condition for a system that answers requests. If there is no board `B`, a request waits
/// one frame, because a board may be about to be spawned.
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) fn has_requests<B: Component, R: Message>(
    boards: Query<(), With<B>>,
    mut requests: MessageReader<R>,
    mut is_waiting: Local<bool>,
) -> bool {
    let (has_new, has_waited) = (requests.read().count() > 0, *is_waiting);
    *is_waiting = has_new && !has_waited && boards.is_empty();
    (has_new || has_waited) && !*is_waiting
}
