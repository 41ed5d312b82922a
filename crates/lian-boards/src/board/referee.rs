//! Lets a host decide what the players ask of a board.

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
    /// The host's own code. So does what the clock reports.
    #[default]
    Host,
    /// A person, with the mouse, a finger, the keyboard or a gamepad.
    Device,
    /// A computer player.
    Computer,
}

/// Put this on a board, and the host decides. Devices and the computer then only propose their moves.
///
/// A move that the rules allow is reported as `Proposed`, with a [`Proposal`]. One that they refuse is refused as usual,
/// and tiles are selected as usual. The host's own requests are done at once.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug, Default)]
pub struct HostReferee {
    keeps_time: bool,
}

impl HostReferee {
    /// Only the host says that time has run out, as a server does, with an `Update`. The clock stops just short of zero.
    #[must_use]
    pub const fn keeping_time(self) -> Self {
        Self { keeps_time: true }
    }

    /// How much of the time that has `passed` counts against a clock that has this much `left`.
    pub(crate) fn counted(referee: Option<&Self>, passed: Duration, left: Duration) -> Duration {
        match referee.is_some_and(|referee| referee.keeps_time) {
            true => passed.min(left.saturating_sub(Duration::from_millis(1))),
            false => passed,
        }
    }
}

/// A request that waits for the [`HostReferee`], for as long as the host keeps it. It dereferences to that request.
///
/// The clock runs meanwhile, and a computer waits for the answer. To answer, write or trigger what
/// one of its methods gives. That is ignored as [`Outdated`](IgnoreReason::Outdated) if a stone has been played
/// since, if the cells that it names hold other tiles, or if there is a new game.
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
    /// A proposal that nothing overtakes, for a host's own tests.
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

    /// The request that makes the move, in the name of whoever proposed it.
    pub fn accept(&self) -> R {
        self.decided(Route::Direct)
    }

    /// The request that refuses it. The board reports `Rejected`, and a computer proposes something else.
    pub fn reject(&self) -> R {
        self.decided(Route::Rejected)
    }

    /// The request that gives it up with no verdict, as when a server has not answered. A computer then proposes anew.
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

/// What becomes of a request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// The rules decide.
    Direct,
    /// The host decides, if the rules allow it.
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

/// Tells one game, or one position of it, from every other. Each new one is different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stamp(u64);

impl Stamp {
    pub(crate) fn new() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }

    /// One that also changes with `detail`.
    #[cfg(feature = "tiles")]
    pub(crate) fn with(self, detail: impl std::hash::Hash) -> Self {
        use std::hash::BuildHasher;

        Self(bevy::platform::hash::FixedHasher.hash_one((self.0, detail)))
    }
}
