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

use bevy::prelude::*;
use lian_engine::{Limits, STACK_BYTES, Stop};

use crate::{
    ui::Intake,
    wake::{Wake, Waker},
};

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(Jobs { sender, finished: Mutex::new(receiver), started: 0, alive: Arc::default() })
        .init_resource::<Effort>()
        .add_systems(PreUpdate, finish_jobs.in_set(Intake));
}

type Sequel = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct Jobs {
    sender: Sender<Sequel>,
    finished: Mutex<Receiver<Sequel>>,
    started: u64,
    /// Each running thread holds a clone.
    alive: Arc<()>,
}

/// Tells one job from another, so that a result that is no longer wanted can be ignored.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ticket(u64);

pub(super) fn run<T: Send + 'static>(
    world: &mut World,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(&mut World, Ticket, T) + Send + 'static,
) -> Ticket {
    let mut jobs = world.resource_mut::<Jobs>();
    jobs.started += 1;
    let ticket = Ticket(jobs.started);
    spawn(world, Stop::default(), move |courier| {
        let result = work();
        courier.send(move |world| then(world, ticket, result));
    });
    ticket
}

/// The engine at work. Dropping this stops it, and nothing that it has sent arrives after that.
pub(super) struct Errand(Stop);

impl Drop for Errand {
    fn drop(&mut self) {
        self.0.raise();
    }
}

pub(super) fn errand(world: &World, work: impl FnOnce(&Courier) + Send + 'static) -> Errand {
    let stop = Stop::default();
    spawn(world, stop.clone(), work);
    Errand(stop)
}

/// A thread's link to the world.
pub(super) struct Courier {
    sender: Sender<Sequel>,
    waker: Waker,
    stop: Stop,
    effort: Effort,
    _alive: Arc<()>,
}

/// Bounds on all of the engine's work. Tests set them, to be quick and to repeat.
#[derive(Resource, Clone, Default)]
pub(super) struct Effort(pub(super) Option<u64>);

impl Courier {
    /// Limits that end a search when it is no longer wanted.
    pub(super) fn limits(&self) -> Limits {
        self.effort.0.into_iter().fold(Limits::default(), Limits::with_nodes).with_stop(self.stop.clone())
    }

    pub(super) fn is_wanted(&self) -> bool {
        !self.stop.is_raised()
    }

    /// Waits, for the sake of someone who is watching.
    pub(super) fn pause_until(&self, moment: Instant) {
        if self.effort.0.is_none() {
            thread::sleep(moment.saturating_duration_since(Instant::now()));
        }
    }

    pub(super) fn send(&self, sequel: impl FnOnce(&mut World) + Send + 'static) {
        let stop = self.stop.clone();
        _ = self.sender.send(Box::new(move |world| {
            if !stop.is_raised() {
                sequel(world);
            }
        }));
        self.waker.wake();
    }
}

fn spawn(world: &World, stop: Stop, work: impl FnOnce(&Courier) + Send + 'static) {
    let Jobs { sender, alive, .. } = world.resource();
    let (waker, effort) = (world.resource::<Waker>().clone(), world.resource::<Effort>().clone());
    let courier = Courier { sender: sender.clone(), waker, stop, effort, _alive: alive.clone() };
    if let Err(error) = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&courier)) {
        error!("the system refuses a thread: {error}");
    }
}

/// The threads for the engine's hardest work. One core is left to the window.
pub(super) fn spare_threads() -> NonZeroUsize {
    const MOST: usize = 8;
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    NonZeroUsize::new((cores - 1).min(MOST)).unwrap_or(NonZeroUsize::MIN)
}

fn finish_jobs(mut jobs: ResMut<Jobs>, mut wake: ResMut<Wake>, mut commands: Commands) {
    for sequel in jobs.finished.get_mut().into_iter().flat_map(|receiver| receiver.try_iter()) {
        commands.queue(sequel);
        wake.now();
    }
}

#[cfg(test)]
pub(super) fn is_busy(world: &World) -> bool {
    Arc::strong_count(&world.resource::<Jobs>().alive) > 1
}
