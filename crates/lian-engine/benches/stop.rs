//! The time from raising a stop signal to having the answer.

use std::{
    num::NonZeroUsize,
    thread,
    time::{Duration, Instant},
};

use lian_engine::{Engine, Limits, Query, Stop};
use lian_gomoku::{Position, Rule, Size};

fn main() {
    // The rule's tables and the network are prepared once, on first use.
    let empty = Query::new(Position::empty(Size::MAX), Rule::Renju);
    Engine::default().search(&empty, &Limits::default().with_nodes(1));
    let mut delays = Vec::new();
    for (round, threads) in (0..200).zip(
        [NonZeroUsize::MIN, NonZeroUsize::MIN.saturating_add(1)]
            .into_iter()
            .cycle(),
    ) {
        let mut position = Position::empty(Size::MAX);
        position
            .board
            .size()
            .points()
            .skip(round)
            .step_by(23)
            .take(6)
            .for_each(|point| _ = position.play(point));
        // The first nodes in a large table are the slowest, since they wait for its pages.
        let (mut engine, stop) = (Engine::new(1 << (24 + round % 5)), Stop::default());
        engine.set_threads(threads);
        thread::scope(|scope| {
            let limits = Limits::default().with_stop(stop.clone());
            let search = scope.spawn(move || {
                (
                    engine.search(&Query::new(position, Rule::Renju), &limits),
                    Instant::now(),
                )
            });
            thread::sleep(Duration::from_millis(1 + round as u64 % 71));
            let raised = Instant::now();
            stop.raise();
            delays.extend(
                search
                    .join()
                    .map(|(_, answered)| answered.saturating_duration_since(raised)),
            );
        });
    }
    delays.sort();
    println!(
        "{} stops: median {:.2?}, longest {:.2?}",
        delays.len(),
        delays[delays.len() / 2],
        delays[delays.len() - 1]
    );
}
