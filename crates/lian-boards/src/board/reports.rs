//! What the reports of both games share.

use bevy::prelude::*;

/// Why a request has changed nothing, where no rule of the game refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum IgnoreReason {
    /// The entity is no board of this game, or its level is still loading.
    NoBoard,
    /// The board is paused.
    Paused,
    /// There is no pause to end.
    NotPaused,
    /// The game has ended.
    Over,
    /// The cell holds no tile.
    NoTile,
    /// An earlier hint is still being searched for.
    HintPending,
    /// The board was changed or paused before the hint was found, which then costs nothing.
    HintDropped,
    /// No action has been done.
    NothingToUndo,
    /// No action has been undone.
    NothingToRedo,
    /// The position has changed since the proposal that this request answers.
    Outdated,
    /// The host has given up a proposal with no verdict.
    Discarded,
}

/// The part of [`BoardSystems::Referee`](super::BoardSystems::Referee) that answers requests.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Judge;

/// Its last part, where a host's observers run, and may despawn the board.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Announce;

/// Queues a request that was triggered, behind those that were written.
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) fn queue_request<R: Message + Event + Clone>(
    request: On<R>,
    mut requests: MessageWriter<R>,
    mut wake: ResMut<super::Wake>,
) {
    requests.write(request.event().clone());
    wake.now();
}

/// Hands each report to the observers of its board.
pub(crate) fn trigger_reports<R>(mut reports: MessageReader<R>, mut commands: Commands)
where
    R: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    for report in reports.read() {
        commands.trigger(report.clone());
    }
}

/// A run condition for a judge. With no board `B` a request waits a frame, since one may be about to be spawned.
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
