//! Does slow work on a thread, and brings the result back to the world.

use std::{
    num::NonZeroUsize,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Instant,
};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_engine::{Limits, STACK_BYTES, Stop};

use crate::{callback::Callback, schedule::Intake, wake::Waker};

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(Results {
        sender,
        receiver: Mutex::new(receiver),
        workers: Arc::default(),
    })
    .init_resource::<NodeLimit>()
    .add_systems(PreUpdate, deliver_results.in_set(Intake));
}

type Delivery = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct Results {
    sender: Sender<Delivery>,
    receiver: Mutex<Receiver<Delivery>>,
    /// Each running thread holds a clone.
    workers: Arc<()>,
}

/// A bound on all of the engine's work. Tests set it, to be quick and to repeat.
#[derive(Resource, Clone, Default)]
pub(crate) struct NodeLimit(pub(crate) Option<u64>);

#[derive(SystemParam)]
pub(crate) struct Jobs<'w> {
    results: Res<'w, Results>,
    waker: Res<'w, Waker>,
    node_limit: Res<'w, NodeLimit>,
}

impl Jobs<'_> {
    /// Does `work`, and calls back with its result.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: Callback<T>,
    ) -> Job {
        self.start(move |worker| worker.send(then, work()))
    }

    /// Starts work that sends its own results.
    pub(crate) fn start(&self, work: impl FnOnce(&Worker) + Send + 'static) -> Job {
        let stop = Stop::default();
        let worker = Worker {
            sender: self.results.sender.clone(),
            waker: self.waker.clone(),
            stop: stop.clone(),
            node_limit: self.node_limit.clone(),
            _running: self.results.workers.clone(),
        };
        if let Err(error) = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || work(&worker))
        {
            error!("the system refuses a thread: {error}");
        }
        Job(Some(stop))
    }
}

/// Work under way. Dropping this cancels it: a search stops, and no result arrives after that.
#[must_use = "dropping a job cancels it"]
pub(crate) struct Job(Option<Stop>);

impl Job {
    /// Lets it run to its end.
    pub(crate) fn detach(mut self) {
        self.0 = None;
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.0.iter().for_each(Stop::raise);
    }
}

/// A thread's link to the world.
pub(crate) struct Worker {
    sender: Sender<Delivery>,
    waker: Waker,
    stop: Stop,
    node_limit: NodeLimit,
    _running: Arc<()>,
}

impl Worker {
    /// Limits that end a search when its job is cancelled.
    pub(crate) fn limits(&self) -> Limits {
        let limits = Limits::default().with_stop(self.stop.clone());
        self.node_limit
            .0
            .into_iter()
            .fold(limits, Limits::with_nodes)
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.stop.is_raised()
    }

    /// Waits, for the sake of someone who is watching.
    pub(crate) fn pause_until(&self, moment: Instant) {
        if self.node_limit.0.is_none() {
            thread::sleep(moment.saturating_duration_since(Instant::now()));
        }
    }

    pub(crate) fn send<T: Send + 'static>(&self, callback: Callback<T>, value: T) {
        let stop = self.stop.clone();
        _ = self.sender.send(Box::new(move |world| {
            if !stop.is_raised() {
                callback.call(value).apply(world);
            }
        }));
        self.waker.wake();
    }
}

/// The threads for the engine's hardest work. One core is left to the window.
pub(crate) fn spare_threads() -> NonZeroUsize {
    const MOST: usize = 8;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new((cores - 1).min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

fn deliver_results(mut results: ResMut<Results>, mut commands: Commands) {
    for delivery in results
        .receiver
        .get_mut()
        .into_iter()
        .flat_map(|receiver| receiver.try_iter())
    {
        commands.queue(delivery);
    }
}

#[cfg(test)]
pub(crate) fn is_busy(world: &World) -> bool {
    Arc::strong_count(&world.resource::<Results>().workers) > 1
}
