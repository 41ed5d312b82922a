//! Runs slow work on another thread, and hands the result to a callback on the main thread.

use std::sync::{
    Mutex,
    mpsc::{self, Receiver, Sender},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_ui::{callback::Callback, schedule::Intake};

use crate::computer::{EngineThreads, Work};
pub(crate) use crate::computer::{Job, spare_threads};

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(Results {
        sender,
        receiver: Mutex::new(receiver),
    })
    .add_systems(PreUpdate, deliver_results.in_set(Intake));
}

type Delivery = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct Results {
    sender: Sender<Delivery>,
    receiver: Mutex<Receiver<Delivery>>,
}

/// Starts background work. Dropping the returned [`Job`] cancels the work and discards its result.
#[derive(SystemParam)]
pub(crate) struct Jobs<'w> {
    results: Res<'w, Results>,
    threads: EngineThreads<'w>,
}

impl Jobs<'_> {
    /// Runs `work` on another thread, and calls `then` with the result.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
        then: Callback<T>,
    ) -> Job {
        self.start(move |worker| worker.send(then, work()))
    }

    /// Starts work that sends its own results.
    pub(crate) fn start(&self, run: impl FnOnce(&Worker) + Send + 'static) -> Job {
        let sender = self.results.sender.clone();
        self.threads
            .start(move |work| run(&Worker { work, sender }))
    }
}

/// What a background job uses to send results to the main thread and to check for cancellation.
#[derive(Deref)]
pub(crate) struct Worker {
    #[deref]
    work: Work,
    sender: Sender<Delivery>,
}

impl Worker {
    pub(crate) fn is_cancelled(&self) -> bool {
        self.stop().is_raised()
    }

    /// Calls `callback` with `value` on the main thread, unless the job is cancelled before then.
    pub(crate) fn send<T: Send + 'static>(&self, callback: Callback<T>, value: T) {
        let stop = self.stop().clone();
        _ = self.sender.send(Box::new(move |world| {
            if !stop.is_raised() {
                callback.call(value).apply(world);
            }
        }));
        self.wake();
    }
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
