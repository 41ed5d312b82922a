//! A benchmark with fixed positions and a fixed depth. The node count changes only when the
//! engine's play changes.

use std::{
    io::{self, Write},
    time::Duration,
};

use lian_gomoku::{Position, Rule, Size};

use crate::{Engine, Limits, Query};

const DEPTH: u32 = 16;
const POSITIONS: [(Rule, &str); 4] = [
    (Rule::Renju, "h8 h9 j10 g9 i9 g7 i7 j8"),
    (Rule::Renju, "h8 i9 f6 h7 g8 i8 i7 j9"),
    (Rule::Freestyle, "c3 e4 f3 d5 f5 d4"),
    (Rule::Standard, "l12 k10 m9 j11 l9 l10 j10"),
];

pub(super) fn run() -> io::Result<()> {
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (rule, moves) in POSITIONS {
        let mut position = Position::empty(Size::STANDARD);
        for point in moves.split(' ') {
            position
                .play(point.parse().map_err(io::Error::other)?)
                .map_err(io::Error::other)?;
        }
        let analysis = Engine::default().search(
            &Query::new(position, rule),
            &Limits::default().with_depth(DEPTH),
        );
        (nodes, time) = (nodes + analysis.nodes, time + analysis.time);
    }
    writeln!(
        io::stdout(),
        "{nodes} nodes {:.0} nps",
        nodes as f64 / time.as_secs_f64()
    )
}
