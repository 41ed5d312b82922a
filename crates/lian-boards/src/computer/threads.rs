//! Threads for the engine's work, which stop when the work is no longer wanted.

use std::{
    num::NonZeroUsize,
    sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
    time::Instant,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_engine::{Limits, STACK_BYTES, Stop};
use lian_runtime::Waker;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NodeLimit>()
        .init_resource::<Running>()
        .init_resource::<Reserve>()
        .init_resource::<Waker>();
}

/// A limit on the number of positions that the computer searches for each decision. By default
/// there is no limit.
///
/// With a limit, the computer also answers as soon as it can, without the short delay that helps a
/// person follow the game. This suits tests.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct NodeLimit(pub Option<u64>);

/// Counts the running threads: each holds a clone of the `Arc`.
#[derive(Resource, Clone, Default)]
struct Running(Arc<()>);

type Task = Box<dyn FnOnce() + Send>;

/// A spare thread, started early. If the system later refuses to start more threads, the spare
/// thread runs their tasks one after another.
#[derive(Resource)]
struct Reserve(mpsc::Sender<Task>);

impl Default for Reserve {
    fn default() -> Self {
        let (sender, tasks) = mpsc::channel::<Task>();
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        _ = builder.spawn(move || tasks.into_iter().for_each(|task| task()));
        Self(sender)
    }
}

impl Reserve {
    /// Runs `task` on a thread from `builder`, or else on the spare thread, or else on the calling
    /// thread.
    fn run_on(&self, builder: thread::Builder, task: Task) {
        // A failed spawn drops its closure, so the task is shared in order to keep it.
        let shared = Arc::new(Mutex::new(Some(task)));
        let run = move || {
            let task = lock(&shared).take();
            task.into_iter().for_each(|task| task());
        };
        if let Err(error) = builder.spawn(run.clone()) {
            warn!("the system refuses a thread, so the work waits its turn: {error}");
            if let Err(mpsc::SendError(run)) = self.0.send(Box::new(run)) {
                run();
            }
        }
    }
}

/// Runs a host's own engine work in the same way as the computer player's: on a thread with a large
/// enough stack, under the [`NodeLimit`], and even if the system refuses more threads.
#[derive(SystemParam)]
pub struct EngineThreads<'w> {
    waker: Res<'w, Waker>,
    node_limit: Res<'w, NodeLimit>,
    running: Res<'w, Running>,
    reserve: Res<'w, Reserve>,
}

impl EngineThreads<'_> {
    /// Whether any work is running, including a computer player's.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.running.0) > 1
    }

    /// Calls `run` on another thread.
    pub fn start(&self, run: impl FnOnce(Work) + Send + 'static) -> Job {
        let stop = Stop::default();
        let work = Work {
            waker: self.waker.clone(),
            stop: stop.clone(),
            node_limit: *self.node_limit,
            _running: self.running.0.clone(),
        };
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        self.reserve.run_on(builder, Box::new(move || run(work)));
        Job(Some(stop))
    }
}

/// A handle to running work. Dropping the handle cancels the work: a search that uses
/// [`Work::limits`] stops.
#[must_use = "dropping a job cancels it"]
pub struct Job(Option<Stop>);

impl Job {
    /// Drops the handle, but lets the work run to its end.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.iter().for_each(Stop::raise);
    }
}

/// The worker thread's side of a [`Job`].
pub struct Work {
    waker: Waker,
    stop: Stop,
    node_limit: NodeLimit,
    _running: Arc<()>,
}

impl Work {
    /// Search limits that apply the [`NodeLimit`], and that stop the search when the job is
    /// cancelled.
    pub fn limits(&self) -> Limits {
        let limits = Limits::default().with_stop(self.stop.clone());
        self.node_limit
            .0
            .into_iter()
            .fold(limits, Limits::with_nodes)
    }

    /// The signal that is raised when the job is cancelled.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Asks for a frame, in which the host can collect a result.
    pub fn wake(&self) {
        self.waker.wake();
    }

    /// Sleeps until `moment`, so that a person can follow the game. Returns at once under a
    /// [`NodeLimit`].
    pub fn pause_until(&self, moment: Instant) {
        if self.node_limit.0.is_none() {
            thread::sleep(moment.saturating_duration_since(Instant::now()));
        }
    }
}

/// The number of threads for the engine's heaviest searches, from 1 to 8. One core is left for the
/// window.
pub fn spare_threads() -> NonZeroUsize {
    const MOST: usize = 8;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new((cores - 1).min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_still_runs_when_no_thread_can_be_started() {
        let (done, wait) = mpsc::channel();
        let impossible = thread::Builder::new().stack_size(1 << 60);
        Reserve::default().run_on(impossible, Box::new(move || _ = done.send(7)));
        assert_eq!(wait.recv(), Ok(7));
    }
}
