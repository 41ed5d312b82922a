//! Starts the threads that share a piece of work, and uses fewer if the system refuses some.

use std::{
    num::NonZeroUsize,
    sync::LazyLock,
    thread::{self, Scope, ScopedJoinHandle},
};

use crate::STACK_BYTES;

/// The number of threads that can run at the same time.
pub(crate) fn cores() -> NonZeroUsize {
    static CORES: LazyLock<NonZeroUsize> =
        LazyLock::new(|| thread::available_parallelism().unwrap_or(NonZeroUsize::MIN));
    *CORES
}

/// Starts `work` on `count` more threads, or on as many as the system allows.
pub(crate) fn start_helpers<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    count: usize,
    work: &'scope (impl Fn() -> T + Sync),
) -> Vec<ScopedJoinHandle<'scope, T>> {
    let start = |_| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, work).ok()
    };
    (0..count).map_while(start).collect()
}

/// Runs `work` on this thread and on helpers, at most `count` threads in all, and returns each
/// thread's result.
#[cfg(feature = "lab")]
pub(crate) fn run_on<T: Send>(count: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let helpers = start_helpers(scope, count.saturating_sub(1), &work);
        let own = work();
        let joined = helpers.into_iter().map(ScopedJoinHandle::join);
        let results =
            joined.map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        results.chain([own]).collect()
    })
}
