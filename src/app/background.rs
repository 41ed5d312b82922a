//! Does slow work on a thread, and brings the result back to the world.

use std::{
    sync::{
        Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use bevy::prelude::*;

use crate::wake::{Wake, Waker};

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = mpsc::channel();
    app.insert_resource(Jobs { sender, finished: Mutex::new(receiver), started: 0, running: 0 })
        .add_systems(PreUpdate, finish_jobs);
}

type Sequel = Box<dyn FnOnce(&mut World) + Send>;

#[derive(Resource)]
struct Jobs {
    sender: Sender<Sequel>,
    finished: Mutex<Receiver<Sequel>>,
    started: u64,
    running: usize,
}

/// Tells one job from another, so that a result that is no longer wanted can be ignored.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ticket(u64);

pub(super) fn run<T: Send + 'static>(
    world: &mut World,
    work: impl FnOnce() -> T + Send + 'static,
    then: impl FnOnce(&mut World, Ticket, T) + Send + 'static,
) -> Ticket {
    let waker = world.resource::<Waker>().clone();
    let mut jobs = world.resource_mut::<Jobs>();
    jobs.started += 1;
    jobs.running += 1;
    let (ticket, sender) = (Ticket(jobs.started), jobs.sender.clone());
    thread::spawn(move || {
        let result = work();
        _ = sender.send(Box::new(move |world| then(world, ticket, result)));
        waker.wake();
    });
    ticket
}

fn finish_jobs(mut jobs: ResMut<Jobs>, mut wake: ResMut<Wake>, mut commands: Commands) {
    let Jobs { finished, running, .. } = &mut *jobs;
    for sequel in finished.get_mut().into_iter().flat_map(|receiver| receiver.try_iter()) {
        *running -= 1;
        commands.queue(sequel);
        wake.now();
    }
}

#[cfg(test)]
pub(super) fn is_busy(world: &World) -> bool {
    world.resource::<Jobs>().running > 0
}
