//! Random openings that are about even.

use std::ops::RangeInclusive;

use lian_gomoku::{Point, Position, Rule, Size};
use rand::{RngExt, rngs::ChaCha8Rng};

use crate::{Engine, Limits, Query};

/// How many stones the opening of a training game or a match has.
pub(super) const USUAL_STONES: RangeInclusive<usize> = 2..=8;

/// A position, and the moves that led to it.
#[derive(Clone)]
pub(super) struct Line {
    pub(super) position: Position,
    pub(super) moves: Vec<Point>,
}

impl Line {
    pub(super) fn new(size: Size) -> Self {
        Self {
            position: Position::empty(size),
            moves: Vec::new(),
        }
    }

    /// Does nothing on a point that is taken.
    pub(super) fn play(&mut self, point: Point) {
        if self.position.play(point).is_ok() {
            self.moves.push(point);
        }
    }
}

/// A cluster of stones whose value stays within `tolerance` in searches of up to `nodes`.
pub(super) fn even(
    engine: &mut Engine,
    (rule, size, stones): (Rule, Size, RangeInclusive<usize>),
    random: &mut ChaCha8Rng,
    mut tolerance: i32,
    nodes: u64,
) -> Line {
    loop {
        let line = cluster(size, stones.clone(), random);
        let query = Query::new(line.position.clone(), rule);
        let mut is_even = |nodes| {
            engine
                .search(&query, &Limits::default().with_nodes(nodes))
                .score()
                .0
                .abs()
                <= tolerance
        };
        if [0, nodes / 8, nodes].into_iter().all(&mut is_even) {
            return line;
        }
        tolerance += 1;
    }
}

fn cluster(size: Size, stones: RangeInclusive<usize>, random: &mut ChaCha8Rng) -> Line {
    let lines = i32::from(size.lines());
    let inset = random.random_range(1..=lines / 2 - 1);
    let [col, row] = [(); 2].map(|()| random.random_range(inset..lines - inset));
    let (stones, spread) = (random.random_range(stones), random.random_range(2..=4));
    let mut line = Line::new(size);
    while line.moves.len() < stones {
        let [right, up] = [(); 2].map(|()| random.random_range(-spread..=spread));
        if let Some(point) = Point::new(col + right, row + up) {
            line.play(point);
        }
    }
    line
}
