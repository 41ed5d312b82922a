//! Keeps the threads that the window wakes from interrupting the window.

/// Calls `start`. A thread that it starts waits for a free core when it is woken. Linux would otherwise
/// run that thread at once in place of the one that woke it, in the middle of a frame.
#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "a system call")]
pub(crate) fn behind_the_window<T>(start: impl FnOnce() -> T) -> T {
    // SAFETY: The calls concern only this thread, and only read the parameters, for which zeroes are valid.
    let replace = |old, new| unsafe {
        libc::sched_getscheduler(0) == old
            && libc::sched_setscheduler(0, new, &std::mem::zeroed()) == 0
    };
    // A new thread has the policy of the thread that starts it.
    let is_replaced = replace(libc::SCHED_OTHER, libc::SCHED_BATCH);
    let started = start();
    if is_replaced {
        replace(libc::SCHED_BATCH, libc::SCHED_OTHER);
    }
    started
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn behind_the_window<T>(start: impl FnOnce() -> T) -> T {
    start()
}
