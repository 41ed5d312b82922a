//! The games of a collection that reach a position, and what was played next.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range};

use super::{Progress, Target};
use crate::{
    Color, Move, Point, Position, Size, Symmetry,
    record::{NodeId, Record, Verdict},
};

/// The main lines of many games, sorted, so that those with the same first moves lie together.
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
    /// The results of the games before each one, and of all.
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

/// How some games ended. Those with no known result count only among the `games`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// All of them.
    pub games: usize,
    /// Black's wins.
    pub black: usize,
    /// The draws.
    pub draws: usize,
    /// White's wins.
    pub white: usize,
}

/// A next move. In a symmetrical position it stands for its mirror images too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Continuation {
    /// In the position's own orientation, or `None` for a pass.
    pub point: Option<Point>,
    /// Of the games that went on with it.
    pub results: Results,
}

/// What a collection has for a position.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Findings {
    /// Of all games that reach it, with those that end there.
    pub results: Results,
    /// The most played first.
    pub moves: Vec<Continuation>,
    /// The games, the last in the collection first.
    pub hits: Vec<Hit>,
}

/// A game that reaches a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit {
    /// Its index in the collection.
    pub game: usize,
    /// How many moves of its main line are still to come there.
    pub moves_left: usize,
    /// What turns the game's board into the position.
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

/// Games that have reached the position by the same moves, and go on alike.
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
        // By class. Each is shown as its most played move, if possible one that needed no turning.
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
            let class = point.and_then(|point| target.class_of(point, progress));
            let blank = Continuation {
                point: None,
                results: Results::default(),
            };
            let (shown, claim) = moves.entry(class).or_insert((blank, (false, 0)));
            shown.results = shown.results.plus(results);
            let own_claim = (symmetry == Symmetry::default(), results.games);
            if own_claim > *claim {
                *claim = own_claim;
                shown.point = point.map(|point| target.image_of(point, progress));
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
        // Games with the same steps so far: their number, and the colour that is to move unless the next says otherwise.
        let mut pending = vec![(first..end, 0, Progress::START, Color::Black)];
        while let Some((mut rest, steps, progress, to_move)) = pending.pop() {
            let step_of = |game: &Game| self.steps[game.steps.clone()].get(steps).copied();
            while !rest.is_empty() {
                let next = step_of(&self.games[rest.start]);
                let count = leading(&self.games[rest.clone()], |game| step_of(game) == next);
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
                    // Set-up stones that nothing follows leave the turn open.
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

/// How many of the first `games` are `alike`. Most runs are short, so this gallops from the start.
fn leading(games: &[Game], alike: impl Fn(&Game) -> bool) -> usize {
    let mut end = 1;
    while games.get(end).is_some_and(&alike) {
        end *= 2;
    }
    let known = end / 2 + 1;
    known + games[known..end.min(games.len())].partition_point(alike)
}
