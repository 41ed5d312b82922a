//! Looks for stones that leave the game even, as the opening rules with a swap ask for.

use std::time::Instant;

use lian_gomoku::{Point, Position, Rule};

use super::{Engine, Query};
use crate::{Limits, Score, Variation, board::Board};

/// How far from the nearest stone, or from the centre of an empty board, a stone is tried.
const REACH: i32 = 3;
/// How many candidates are left for each round of searches. The rounds share the time equally.
const ROUNDS: [usize; 3] = [48, 12, 3];
/// The nodes of all rounds together, if the limits have no end.
const USUAL_NODES: u64 = 3_000_000;

impl Engine {
    /// The next move, or the next two, after which the score of the side to move is closest to `target`. The
    /// default score is an even game. Returns `None` if there is no such line.
    pub fn balance(
        &mut self,
        query: &Query,
        is_pair: bool,
        target: Score,
        limits: &Limits,
    ) -> Option<Variation> {
        let (start, rule) = (&query.position, query.rule);
        let is_wanted = |point: &Point| {
            !query.without.contains(point)
                && query.among.as_ref().is_none_or(|it| it.contains(point))
        };
        let mut candidates = Vec::from_iter(
            nearby_points(start, rule)
                .into_iter()
                .filter(is_wanted)
                .map(|it| vec![it]),
        );
        if is_pair {
            let pairs = |first: Vec<Point>| {
                nearby_points(&after(start, &first), rule)
                    .into_iter()
                    .map(move |it| vec![first[0], it])
            };
            candidates = candidates.into_iter().flat_map(pairs).collect();
        }
        let mut lines = Vec::from_iter(candidates.into_iter().map(|moves| Variation {
            score: Score::WON,
            moves,
        }));
        let limits = if limits.time.is_none() && limits.nodes.is_none() {
            limits.clone().with_nodes(USUAL_NODES)
        } else {
            limits.clone()
        };
        // The first round asks only the evaluation.
        let (began, share) = (Instant::now(), limits.divided(ROUNDS.len() + 1).time);
        let first = (lines.len(), limits.clone().with_nodes(0));
        let later = ROUNDS.map(|count| (count, limits.divided((ROUNDS.len() + 1) * count)));
        for ((count, limits), round) in [first].into_iter().chain(later).zip(1..) {
            let has_time = || share.is_none_or(|share| began.elapsed() <= share * round);
            let mut searched = 0;
            for line in lines
                .iter_mut()
                .take(count)
                .take_while(|_| has_time() && !limits.stop.is_raised())
            {
                let score = self
                    .search(&Query::new(after(start, &line.moves), rule), &limits)
                    .score();
                line.score = if is_pair { score } else { -score };
                searched += 1;
            }
            // A line that this round had no time for has a rougher score, which must not compete.
            lines.truncate(searched.max(1));
            lines.sort_by_key(|line| line.score.0.abs_diff(target.0));
        }
        lines.into_iter().next()
    }
}

fn after(position: &Position, moves: &[Point]) -> Position {
    let mut position = position.clone();
    moves.iter().for_each(|&point| _ = position.play(point));
    position
}

/// The legal moves near the stones that do not end the game.
fn nearby_points(position: &Position, rule: Rule) -> Vec<Point> {
    let (size, mut board) = (position.board.size(), Board::new(position, rule));
    let mut anchors = Vec::from_iter(position.board.stones().map(|(point, _)| point));
    anchors.extend(anchors.is_empty().then_some(size.centre()));
    let reach = if anchors.len() == 1 { 2 * REACH } else { REACH };
    let is_near = |point: Point| {
        anchors.iter().any(|it| {
            (it.col() - point.col())
                .abs()
                .max((it.row() - point.row()).abs())
                <= reach
        })
    };
    let is_quiet = |point: Point| after(position, &[point]).board.five(point, rule).is_none();
    let is_legal = |&point: &Point| {
        position.board.get(point).is_none()
            && is_near(point)
            && !board.is_forbidden(point.into())
            && is_quiet(point)
    };
    size.points().filter(is_legal).collect()
}
