//! Lets the host accept or reject the players' requests.

use std::{ops::Deref, time::Duration};

use bevy::{
    platform::sync::atomic::{AtomicU64, Ordering},
    prelude::*,
};
use serde::{Deserialize, Serialize};

use super::IgnoreReason;

/// Where a request came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Reflect, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Origin {
    /// The host's own code. Reports from the clock also have this origin.
    #[default]
    Host,
    /// A person, with the mouse, a finger, the keyboard or a gamepad.
    Device,
    /// A computer player.
    Computer,
}

/// Put this on a board to let the host accept or reject moves. Devices and the computer then only
/// propose their moves.
///
/// A legal move is reported as `Proposed`, with a [`Proposal`]. An illegal move is refused as
/// usual, and tiles are selected as usual. The host's own requests are carried out at once.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct HostReferee {
    keeps_time: bool,
}

impl HostReferee {
    /// Lets only the host decide that time has run out, by sending an `Update`, as a server does.
    /// The board's clock stops just short of zero.
    #[must_use]
    pub const fn keeping_time(self) -> Self {
        Self { keeps_time: true }
    }

    /// How much of the time that has `passed` to subtract from a clock that has `left` remaining.
    pub(crate) fn counted(referee: Option<&Self>, passed: Duration, left: Duration) -> Duration {
        match referee.is_some_and(|referee| referee.keeps_time) {
            true => passed.min(left.saturating_sub(Duration::from_millis(1))),
            false => passed,
        }
    }
}

/// A request that is waiting for the [`HostReferee`]'s answer. The host may keep a proposal for as
/// long as it likes. Dereferences to the request.
///
/// Meanwhile the clock runs, and a computer player waits. To answer, write or trigger the request
/// returned by [`accept`](Self::accept), [`reject`](Self::reject) or [`discard`](Self::discard).
/// The answer is ignored as [`Outdated`](IgnoreReason::Outdated) if a stone has been played since
/// the proposal, if the proposal's cells hold other tiles, or if there is a new game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal<R> {
    request: Box<R>,
    position: Option<Stamp>,
}

impl<R> Deref for Proposal<R> {
    type Target = R;

    fn deref(&self) -> &R {
        &self.request
    }
}

impl<R: Request> Proposal<R> {
    /// A proposal that never becomes outdated, for a host's own tests.
    pub fn new(request: R) -> Self {
        Self {
            request: Box::new(request),
            position: None,
        }
    }

    pub(crate) fn at(position: Stamp, request: R) -> Self {
        Self {
            position: Some(position),
            ..Self::new(request)
        }
    }

    /// Returns the request that makes the move, on behalf of whoever proposed it.
    pub fn accept(&self) -> R {
        self.decided(Route::Direct)
    }

    /// Returns the request that rejects the move. The board reports `Rejected`, and a computer
    /// player proposes something else.
    pub fn reject(&self) -> R {
        self.decided(Route::Rejected)
    }

    /// Returns the request that drops the proposal without a verdict, for example when a server has
    /// not answered. A computer player then proposes again.
    pub fn discard(&self) -> R {
        self.decided(Route::Ignored(IgnoreReason::Discarded))
    }

    fn decided(&self, route: Route) -> R {
        let mut request = R::clone(&self.request);
        *request.verdict() = Some(Verdict {
            route,
            position: self.position,
        });
        request
    }
}

/// A request to a board of either game.
pub trait Request: Clone {
    fn verdict(&mut self) -> &mut Option<Verdict>;
}

/// The host's answer to a proposal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    route: Route,
    position: Option<Stamp>,
}

/// How a request is handled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The rules decide.
    Direct,
    /// The host decides, if the rules allow the move.
    ToHost,
    Rejected,
    Ignored(IgnoreReason),
}

impl Route {
    pub(crate) fn of(
        origin: Origin,
        verdict: Option<Verdict>,
        has_referee: bool,
        position: Stamp,
    ) -> Self {
        match verdict {
            Some(verdict) if verdict.position.is_some_and(|then| then != position) => {
                Self::Ignored(IgnoreReason::Outdated)
            }
            Some(verdict) => verdict.route,
            None if has_referee && origin != Origin::Host => Self::ToHost,
            None => Self::Direct,
        }
    }
}

/// Identifies one game, or one position in a game. Every new stamp is unique.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    /// A stamp that depends on both this stamp and `detail`.
    #[cfg(feature = "tiles")]
    pub(crate) fn with(self, detail: impl std::hash::Hash) -> Self {
        use std::hash::BuildHasher;

        Self(bevy::platform::hash::FixedHasher.hash_one((self.0, detail)))
    }
}
