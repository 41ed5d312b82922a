//! When a search has to end.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

/// Tells searches to end, from any thread. Clones share the same signal.
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

impl Stop {
    /// Ends every search that has this signal, now or later.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Self::raise`] was called.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A search ends at the first limit that it reaches, or once the result is certain. The default has
/// no limit.
#[derive(Clone, Debug, Default)]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    /// The soft time limit. Set only when unused time is kept for later moves.
    pub(crate) soft_time: Option<Duration>,
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) stop: Stop,
    /// The signal with which the main thread ends its helpers.
    pub(crate) dismissal: Option<Stop>,
}

impl Limits {
    /// Ends after this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            time: Some(self.time.map_or(time, |earlier| earlier.min(time))),
            ..self
        }
    }

    /// Takes a fair share of the time that is `left` for the rest of the game, and more when the
    /// best move is in doubt.
    #[must_use]
    pub fn with_clock(self, left: Duration, increment: Duration) -> Self {
        const MOVES_TO_PLAN_FOR: u32 = 22;
        let soft_time = left / MOVES_TO_PLAN_FOR + increment / 2;
        Self {
            soft_time: Some(soft_time),
            ..self
        }
        .with_time(soft_time.saturating_mul(3).min(left / 3))
    }

    /// Ends after visiting this many positions. With one thread, the result is then the same on
    /// every machine.
    #[must_use]
    pub fn with_nodes(self, nodes: u64) -> Self {
        Self {
            nodes: Some(self.nodes.map_or(nodes, |earlier| earlier.min(nodes))),
            ..self
        }
    }

    /// Ends after this many iterations of iterative deepening.
    #[must_use]
    pub fn with_depth(self, depth: u32) -> Self {
        Self {
            depth: Some(depth),
            ..self
        }
    }

    /// Ends when `stop` is raised.
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The limits for a helper thread, which the main thread ends with `dismissal`. A helper also
    /// watches the time and the stop itself, since on a busy machine that signal may come late.
    pub(crate) fn for_helper(&self, dismissal: &Stop) -> Self {
        Self {
            soft_time: None,
            nodes: None,
            dismissal: Some(dismissal.clone()),
            ..self.clone()
        }
    }

    /// The limits for each of `parts` searches that together stay within these limits.
    pub(crate) fn divided(&self, parts: usize) -> Self {
        let parts = parts.max(1) as u32;
        Self {
            time: self
                .time
                .map(|time| time.min(self.soft_time.unwrap_or(time)) / parts),
            soft_time: None,
            nodes: self.nodes.map(|nodes| nodes / u64::from(parts)),
            ..self.clone()
        }
    }
}

/// Counts one thread's nodes against the limits.
pub(crate) struct Budget {
    pub(crate) nodes: u64,
    /// The node count at which to check the limits again.
    next_check: u64,
    is_spent: bool,
    limits: Limits,
    started: Instant,
}

impl Budget {
    /// This many nodes take under a millisecond, even while each waits for a page of a new table.
    const NODES_PER_CHECK: u64 = 16;

    pub(crate) fn new(limits: Limits, started: Instant) -> Self {
        Self {
            nodes: 0,
            next_check: 0,
            is_spent: false,
            limits,
            started,
        }
    }

    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Whether the time is up, or a signal is raised.
    pub(crate) fn is_timed_out_or_stopped(&self) -> bool {
        let limits = &self.limits;
        limits.stop.is_raised()
            || limits.dismissal.as_ref().is_some_and(Stop::is_raised)
            || limits.time.is_some_and(|time| self.elapsed() >= time)
    }

    /// A separate budget of `nodes`, which ends at the same time and on the same signal.
    pub(crate) fn separate(&self, nodes: u64) -> Self {
        let limits = Limits {
            nodes: Some(nodes),
            depth: None,
            ..self.limits.clone()
        };
        Self::new(limits, self.started)
    }

    /// Runs `work` with at most `nodes` of this budget.
    pub(crate) fn run_limited<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut part = Self {
            nodes: self.nodes,
            ..Self::new(self.limits.clone(), self.started)
        };
        part.limits = part.limits.with_nodes(self.nodes + nodes);
        let outcome = work(&mut part);
        self.nodes = part.nodes;
        self.check_limits();
        outcome
    }

    /// Counts a node, and returns whether the search has to end.
    #[inline]
    pub(crate) fn count_node(&mut self) -> bool {
        self.nodes += 1;
        if self.nodes >= self.next_check {
            self.check_limits();
        }
        self.is_spent
    }

    #[cold]
    fn check_limits(&mut self) {
        let most = self.limits.nodes.unwrap_or(u64::MAX);
        self.next_check = (self.nodes + Self::NODES_PER_CHECK).min(most);
        self.is_spent = self.nodes >= most || self.is_timed_out_or_stopped();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_helper_ends_on_either_signal_and_not_at_the_main_threads_nodes() {
        for raised in 0..2 {
            let signals = [Stop::default(), Stop::default()];
            let limits = Limits::default()
                .with_stop(signals[0].clone())
                .with_nodes(5);
            let mut budget = Budget::new(limits.for_helper(&signals[1]), Instant::now());
            let mut ends = || (0..Budget::NODES_PER_CHECK).any(|_| budget.count_node());
            assert!(!ends());
            signals[raised].raise();
            assert!(ends());
        }
    }
}
