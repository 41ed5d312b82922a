//! The games of a collection that reach a position, and what was played next.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::{Progress, Target};
use crate::{
    Color, Move, Point, Position, Size, Symmetry,
    record::{NodeId, Record, Verdict},
};

/// The main lines of many games, sorted, so that games with the same first moves are adjacent.
///
/// ```
/// use lian_gomoku::record::{self, Explorer, NodeId};
///
/// let games = record::read(b"black h8 h9 i9 g7\nwhite h8 i8 i7 j6\n")?;
/// let line: Vec<_> = games[0].continuation(NodeId::ROOT).take(3).collect();
/// let findings = Explorer::new(&games).find(&games[0].position(&line));
/// assert_eq!((findings.results.games, findings.moves.len()), (2, 2));
/// # Ok::<(), record::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Explorer {
    steps: Vec<Step>,
    games: Vec<Game>,
    /// Running totals: entry `i` sums the results of the first `i` games.
    totals: Vec<Results>,
}

#[derive(Clone, Debug)]
struct Game {
    size: Size,
    steps: Range<usize>,
    index: usize,
    verdict: Option<Verdict>,
}

/// A move, or a stone that is set up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    point: Option<Point>,
    is_white: bool,
    is_set_up: bool,
}

/// The results of a set of games. Games with no known result are counted only in `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// The total number of games.
    pub games: usize,
    /// Black's wins.
    pub black: usize,
    /// The draws.
    pub draws: usize,
    /// White's wins.
    pub white: usize,
}

/// A next move. In a symmetrical position the move also represents its mirror images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// The point in the orientation of the searched position, or `None` for a pass.
    pub point: Option<Point>,
    /// The results of the games that continued with this move.
    pub results: Results,
}

/// The results, next moves and games that a collection has for a position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// The results of all games that reach the position, including games that end there.
    pub results: Results,
    /// The next moves, starting with the most played.
    pub moves: Vec<Continuation>,
    /// The games that reach the position, in reverse order of the collection.
    pub hits: Vec<Hit>,
}

/// A game that reaches a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// The game's index in the collection.
    pub game: usize,
    /// The number of moves in the game's main line after the position.
    pub moves_left: usize,
    /// The symmetry that maps the game's board onto the position.
    pub symmetry: Symmetry,
}

impl Step {
    fn new(Move { color, point }: Move, is_set_up: bool) -> Self {
        let is_white = color == Color::White;
        Self {
            point,
            is_white,
            is_set_up,
        }
    }

    fn color(self) -> Color {
        if self.is_white {
            Color::White
        } else {
            Color::Black
        }
    }
}

impl Results {
    fn of(verdict: Option<Verdict>) -> Self {
        let is = |wanted| usize::from(verdict == Some(wanted));
        Self {
            games: 1,
            black: is(Verdict::Win(Color::Black)),
            draws: is(Verdict::Draw),
            white: is(Verdict::Win(Color::White)),
        }
    }

    fn zip(self, other: Self, combine: fn(usize, usize) -> usize) -> Self {
        Self {
            games: combine(self.games, other.games),
            black: combine(self.black, other.black),
            draws: combine(self.draws, other.draws),
            white: combine(self.white, other.white),
        }
    }

    fn plus(self, other: Self) -> Self {
        self.zip(other, usize::saturating_add)
    }
}

/// Games that have reached the position by the same moves, and have the same next move.
struct Arrival {
    games: Range<usize>,
    steps: usize,
    progress: Progress,
    next: Option<Step>,
}

impl Explorer {
    /// Indexes the main line of each game, from its last set-up stones on.
    pub fn new<'a>(records: impl IntoIterator<Item = &'a Record>) -> Self {
        let (mut steps, mut games) = (Vec::new(), Vec::new());
        for (index, record) in records.into_iter().enumerate() {
            let (start, (before, after)) = (steps.len(), record.main_line_by_set_up());
            if !before.is_empty() || record.sets_up(NodeId::ROOT) {
                let board = record.position(&before).board;
                let stones = board.stones().map(|(point, color)| Move {
                    color,
                    point: Some(point),
                });
                steps.extend(stones.map(|stone| Step::new(stone, true)));
            }
            let moves = after.iter().filter_map(|&node| record.move_at(node));
            steps.extend(moves.map(|made| Step::new(made, false)));
            games.push(Game {
                size: record.size(),
                steps: start..steps.len(),
                index,
                verdict: record.verdict(),
            });
        }
        games.sort_unstable_by_key(|game| (game.size, &steps[game.steps.clone()]));
        let mut totals = vec![Results::default()];
        for (before, game) in games.iter().enumerate() {
            totals.push(totals[before].plus(Results::of(game.verdict)));
        }
        Self {
            steps,
            games,
            totals,
        }
    }

    /// The games on a board of the same size that reach `position`, with the same side to move.
    pub fn find(&self, position: &Position) -> Findings {
        let target = Target::new(position);
        let mut findings = Findings::default();
        // The moves, grouped by symmetry. Each group is shown as its most played move, preferring a
        // move that needed no rotation or mirroring.
        let mut moves = BTreeMap::<_, (Continuation, (bool, usize))>::new();
        for Arrival {
            games,
            steps,
            progress,
            next,
        } in self.arrivals(&target)
        {
            let results =
                self.totals[games.end].zip(self.totals[games.start], usize::saturating_sub);
            findings.results = findings.results.plus(results);
            let symmetry = progress.symmetries().next().unwrap_or_default();
            findings
                .hits
                .extend(self.games[games].iter().map(|game| Hit {
                    game: game.index,
                    moves_left: game.steps.len() - steps,
                    symmetry,
                }));
            let Some(Step { point, .. }) = next else {
                continue;
            };
            let class = point.and_then(|point| target.canonical_point(point, progress));
            let blank = Continuation {
                point: None,
                results: Results::default(),
            };
            let (shown, priority) = moves.entry(class).or_insert((blank, (false, 0)));
            shown.results = shown.results.plus(results);
            let own_priority = (symmetry == Symmetry::default(), results.games);
            if own_priority > *priority {
                *priority = own_priority;
                shown.point = point.map(|point| target.map_to_position(point, progress));
            }
        }
        findings.moves = moves.into_values().map(|(shown, _)| shown).collect();
        findings
            .moves
            .sort_by_key(|shown| (Reverse(shown.results.games), shown.point));
        findings.hits.sort_unstable_by_key(|hit| Reverse(hit.game));
        findings
    }

    fn arrivals(&self, target: &Target) -> Vec<Arrival> {
        let first = self.games.partition_point(|game| game.size < target.size);
        let end = self.games.partition_point(|game| game.size <= target.size);
        let mut arrivals = Vec::new();
        // Each entry is a range of games with the same steps so far, the number of those steps, the
        // progress, and the colour to move unless the next step has the other colour.
        let mut pending = vec![(first..end, 0, Progress::START, Color::Black)];
        while let Some((mut rest, steps, progress, to_move)) = pending.pop() {
            let step_of = |game: &Game| self.steps[game.steps.clone()].get(steps).copied();
            while !rest.is_empty() {
                let next = step_of(&self.games[rest.start]);
                let count = count_leading(&self.games[rest.clone()], |game| step_of(game) == next);
                let games = rest.start..rest.start + count;
                rest.start = games.end;
                let has_arrived = progress.stones == target.stones
                    && next.map_or(to_move, Step::color) == target.to_move
                    && next.is_none_or(|next| !next.is_set_up);
                if has_arrived {
                    arrivals.push(Arrival {
                        games,
                        steps,
                        progress,
                        next,
                    });
                } else if let Some(next) = next {
                    let after = next.point.map_or(Some(progress), |point| {
                        target.after(progress, point, next.color())
                    });
                    // If a game ends with set-up stones, either colour may be the one to move.
                    let to_move = if next.is_set_up {
                        target.to_move
                    } else {
                        !next.color()
                    };
                    pending.extend(after.map(|after| (games, steps + 1, after, to_move)));
                }
            }
        }
        arrivals
    }
}

/// Counts the games at the start of `games` that are `alike`. Most runs are short, so this uses an
/// exponential search from the start.
fn count_leading(games: &[Game], alike: impl Fn(&Game) -> bool) -> usize {
    let mut end = 1;
    while games.get(end).is_some_and(&alike) {
        end *= 2;
    }
    let known = end / 2 + 1;
    known + games[known..end.min(games.len())].partition_point(alike)
}
