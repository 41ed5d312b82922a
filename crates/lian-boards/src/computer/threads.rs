//! Threads for the engine's work, which stop when it is no longer wanted.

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

/// A bound on the positions that the computer searches for each decision. By default there is none.
///
/// With one, it also answers as soon as it can, not after the moment that a person needs to follow. That suits tests.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Reflect)]
#[reflect(Resource, Clone, Debug, Default)]
pub struct NodeLimit(pub Option<u64>);

/// Each running thread holds a clone.
#[derive(Resource, Clone, Default)]
struct Running(Arc<()>);

type Task = Box<dyn FnOnce() + Send>;

/// A thread that is started early, and does in turn the work for which the system refuses a thread later.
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
    /// Runs `task` on a thread from `builder`, or else on the reserve. With no reserve either, it runs here.
    fn run_on(&self, builder: thread::Builder, task: Task) {
        // A thread that fails to start drops what it was given.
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

/// Starts a host's own work with the engine, as the computer's is started: on a thread with a stack that is large enough, under the
/// [`NodeLimit`], and even if the system refuses more threads.
#[derive(SystemParam)]
pub struct EngineThreads<'w> {
    waker: Res<'w, Waker>,
    node_limit: Res<'w, NodeLimit>,
    running: Res<'w, Running>,
    reserve: Res<'w, Reserve>,
}

impl EngineThreads<'_> {
    /// Whether any work is under way, the computer's included.
    pub fn is_busy(&self) -> bool {
        Arc::strong_count(&self.running.0) > 1
    }

    /// Starts `run`.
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

/// Work under way. Dropping this cancels it: a search within its [`Work::limits`] stops.
#[must_use = "dropping a job cancels it"]
pub struct Job(Option<Stop>);

impl Job {
    /// Lets it run to its end.
    pub fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.iter().for_each(Stop::raise);
    }
}

/// A thread's side of its [`Job`].
pub struct Work {
    waker: Waker,
    stop: Stop,
    node_limit: NodeLimit,
    _running: Arc<()>,
}

impl Work {
    /// Limits that end a search when its job is cancelled.
    pub fn limits(&self) -> Limits {
        let limits = Limits::default().with_stop(self.stop.clone());
        self.node_limit
            .0
            .into_iter()
            .fold(limits, Limits::with_nodes)
    }

    /// What is raised when its job is cancelled.
    pub fn stop(&self) -> &Stop {
        &self.stop
    }

    /// Asks for a frame, in which the host can take a result.
    pub fn wake(&self) {
        self.waker.wake();
    }

    /// Waits, for the sake of someone who is watching. Under a [`NodeLimit`] it does not.
    pub fn pause_until(&self, moment: Instant) {
        if self.node_limit.0.is_none() {
            thread::sleep(moment.saturating_duration_since(Instant::now()));
        }
    }
}

/// The threads for the engine's hardest work. One core is left to the window.
pub fn spare_threads() -> NonZeroUsize {
    const MOST: usize = 8;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new((cores - 1).min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

#[test]
fn work_for_which_no_thread_can_be_started_still_ends() {
    let (done, wait) = mpsc::channel();
    let impossible = thread::Builder::new().stack_size(1 << 60);
    Reserve::default().run_on(impossible, Box::new(move || _ = done.send(7)));
    assert_eq!(wait.recv(), Ok(7));
}

pub(super) fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
