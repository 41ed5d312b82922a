//! Judges a player's moves in a puzzle, and finds the puzzle's solution.

use lian_gomoku::{Point, Position};

use super::{Goal, Puzzle};
use crate::{
    Attack, Engine, Limits, Query,
    board::{Board, Threats, Urgency},
    win_by_fours, win_by_threats,
};

/// With a higher chance than this, a move may well win, though the search has not proved the win.
const PROMISING: f32 = 0.9;

/// What a move does for a puzzle. A line starts with the opponent's reply.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// The move reaches the goal.
    Solved,
    /// The move is right, and the puzzle continues.
    Right {
        /// The best reply, or `None` for a pass.
        reply: Option<Point>,
        /// The number of stones still needed to win, if winning is the goal.
        wins_in: Option<u32>,
    },
    /// The move may still win, but that is not proved. Holds the expected line.
    Unclear(Vec<Point>),
    /// The move fails to this line. The line is empty if the move only misses the shape that was
    /// asked for.
    Wrong(Vec<Point>),
}

impl Puzzle {
    /// Judges the player's move on the vacant `point` in `position`, which is the puzzle's position
    /// or a later position.
    ///
    /// The `limits` apply to each search. A defence that is not refuted within the limits counts as
    /// holding.
    pub fn judge(&self, position: &Position, point: Point, limits: &Limits) -> Ruling {
        let (rule, mut after) = (self.rule, position.clone());
        let is_foul = position.foul(point, rule).is_some();
        let rule_on = |is_right| {
            if is_right {
                Ruling::Solved
            } else {
                Ruling::Wrong(Vec::new())
            }
        };
        if after.play(point).is_err() || is_foul || self.goal == Goal::Foul {
            return rule_on(is_foul && self.goal == Goal::Foul);
        }
        let threats = Board::new(position, rule).threats(point.into(), position.to_move);
        let (is_four, is_three) = (threats.has(Threats::FOUR), || {
            has_open_three(&after, self, point)
        });
        match self.goal {
            _ if threats.has(Threats::FIVE) => Ruling::Solved,
            Goal::Win => self.judge_attack(&after, limits),
            Goal::Defend => self.judge_defence(&after, limits),
            Goal::BetterThan(mistake) => {
                let mut engine = Engine::default();
                match point == mistake
                    || engine
                        .assess(position, rule, Some(point), limits)
                        .for_level(self.level)
                        .flaw
                        .is_some()
                {
                    true => Ruling::Wrong(self.best_line(&after, limits).0),
                    false => Ruling::Solved,
                }
            }
            Goal::Four => rule_on(is_four),
            Goal::OpenThree => rule_on(!is_four && is_three()),
            Goal::FourThree => rule_on(is_four && is_three()),
            Goal::Fukumi => {
                let threatens = || win_by_fours(&passed(&after), rule, limits).line().is_some();
                rule_on(!is_four && !is_three() && threatens())
            }
            Goal::Foul => rule_on(false),
        }
    }

    fn best_line(&self, position: &Position, limits: &Limits) -> (Vec<Point>, crate::Score) {
        let query = Query::new(position.clone(), self.rule);
        let best = Engine::new(4 << 20).search(&query, limits).variations.pop();
        best.map(|best| (best.moves, best.score))
            .unwrap_or_default()
    }

    fn judge_attack(&self, after: &Position, limits: &Limits) -> Ruling {
        let (line, score) = self.best_line(after, limits);
        let reply = line.first().copied();
        // The search can miss a long win that the solver finds from the next position.
        let wins_in = score.loses_in().or_else(|| {
            let mut next = after.clone();
            next.play(reply?).ok()?;
            let is_forced = matches!(Board::new(after, self.rule).urgency(), Urgency::Block(_));
            let line =
                is_forced.then(|| Attack::Threes.prove(&next, self.rule, limits).line())??;
            Some(line.len().div_ceil(2) as u32)
        });
        match wins_in {
            Some(_) => Ruling::Right { reply, wins_in },
            None if (-score).raw_chance() > PROMISING => Ruling::Unclear(line),
            None => Ruling::Wrong(line),
        }
    }

    /// If the move is a four, the opponent has to block, and then the player may still have to
    /// defend.
    fn judge_defence(&self, after: &Position, limits: &Limits) -> Ruling {
        let wins = |position: &Position| Attack::Threes.prove(position, self.rule, limits).line();
        if let Some(line) = wins(after) {
            return Ruling::Wrong(line);
        }
        let Urgency::Block(block) = Board::new(after, self.rule).urgency() else {
            return Ruling::Solved;
        };
        let (reply, mut next) = (block.point(), after.clone());
        match reply.is_some_and(|reply| next.play(reply).is_ok()) && wins(&passed(&next)).is_some()
        {
            true => Ruling::Right {
                reply,
                wins_in: None,
            },
            false => Ruling::Solved,
        }
    }

    /// A line that reaches the goal, if the engine finds any. The `limits` apply to each search.
    pub fn solve(&self, limits: &Limits) -> Option<Vec<Point>> {
        let (position, rule) = (&self.position, self.rule);
        match self.goal {
            Goal::Win => {
                let proved = [win_by_fours, win_by_threats]
                    .into_iter()
                    .find_map(|solver| solver(position, rule, limits).line());
                proved.or_else(|| {
                    let (line, score) = self.best_line(position, limits);
                    score.wins_in().map(|_| line)
                })
            }
            Goal::Defend => {
                let holding = Attack::Threes.defences(position, rule, limits).holding;
                let is_final =
                    |&point: &Point| self.judge(position, point, limits) == Ruling::Solved;
                let best = holding
                    .iter()
                    .copied()
                    .find(is_final)
                    .or(holding.first().copied());
                best.map(|point| vec![point])
            }
            Goal::BetterThan(mistake) => {
                let query = Query::new(position.clone(), rule).without([mistake]);
                Engine::default()
                    .search(&query, limits)
                    .best()
                    .map(|point| vec![point])
            }
            _ => {
                let mut points = position.board.size().points();
                let found =
                    points.find(|&point| self.judge(position, point, limits) == Ruling::Solved);
                found.map(|point| vec![point])
            }
        }
    }
}

pub(crate) fn passed(position: &Position) -> Position {
    Position {
        to_move: !position.to_move,
        board: position.board.clone(),
    }
}

/// Whether the stone on `point` is part of a three that can become an open four, once any four is
/// blocked.
fn has_open_three(after: &Position, puzzle: &Puzzle, point: Point) -> bool {
    let mut board = Board::new(after, puzzle.rule);
    match board.urgency() {
        Urgency::Block(block) => board.play(block),
        _ => board.pass(),
    }
    let fours = board.spots_with(board.to_move(), Threats::OPEN_FOUR);
    fours.into_iter().any(|four| {
        let is_straight = board
            .shapes(four, board.to_move())
            .contains(&crate::board::Shape::OpenFour);
        is_straight && four.is_in_line_with(point.into()) && !board.is_forbidden(four)
    })
}
