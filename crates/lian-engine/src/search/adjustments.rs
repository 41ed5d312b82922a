//! Adjusts the network's policy by what a search has found so far.
//!
//! A search stays among similar positions, in which the network repeats its mistakes. So a move's
//! adjustment is a sum of weights: one for each of its four lines, and one for each of the last two
//! stones. They are learnt by logistic regression, from whether each move that is tried succeeds.

use std::sync::LazyLock;

use super::history::{Context, add_with_gravity, decay};
use crate::board::{Board, SPOTS, Spot};

/// A weight that adds 1 to the policy is stored as this.
const UNIT: i32 = 16;
/// No weight grows beyond this.
const MAX_WEIGHT: i32 = 273 * UNIT;
/// A move's prospect is the log-odds that it succeeds, multiplied by this.
const PROSPECT_UNIT: i32 = 170;
/// A certain success has this chance.
const CERTAIN: i32 = 1024;

const LINE_SLOTS: usize = 1 << 15;
const REPLY_SLOTS: usize = 1 << 16;

pub(super) struct Adjustments {
    /// By a spot and the stones along one of its lines, and then by [`Context::role`].
    lines: Box<[[i16; 4]; LINE_SLOTS]>,
    /// By an earlier stone and the role, which choose where a run of weights starts, and then by the spot.
    replies: Box<[i16; REPLY_SLOTS + SPOTS]>,
}

/// Finds the weights of the moves of one position.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    role: usize,
    replies: [usize; 2],
}

#[inline(always)]
fn slot(number: usize, slots: usize) -> usize {
    ((number as u32).wrapping_mul(0x9E37_79B1) >> (u32::BITS - slots.ilog2())) as usize
}

impl Slots {
    #[inline(always)]
    pub(super) fn of(board: &Board, context: Context) -> Self {
        let role = context.role();
        let run = |back: usize| {
            let earlier = board.earlier(back).map_or(0, Spot::index);
            slot((earlier * 2 + back) * 4 + role, REPLY_SLOTS)
        };
        Self {
            role,
            replies: [run(0), run(1)],
        }
    }
}

#[inline(always)]
fn line_slots(board: &Board, spot: Spot) -> [usize; 4] {
    let keys = board.keys(spot);
    std::array::from_fn(|direction| {
        let line = keys[direction].near() * 4 + direction;
        slot(line * SPOTS + spot.index(), LINE_SLOTS)
    })
}

impl Adjustments {
    pub(super) fn new() -> Self {
        Self {
            lines: bytemuck::zeroed_box(),
            replies: bytemuck::zeroed_box(),
        }
    }

    /// Multiplies each weight by `kept` / 128.
    pub(super) fn decay(&mut self, kept: i32) {
        decay(self.lines.as_flattened_mut(), kept);
        decay(&mut *self.replies, kept);
    }

    /// What to add to the policy of `spot`. A point that is good for the opponent is often good for
    /// this side too, so the opponent's weights count by the factor `opposing` / 128.
    #[inline(always)]
    pub(super) fn of(&self, board: &Board, slots: Slots, spot: Spot, opposing: i32) -> i32 {
        let (mut own, mut theirs) = (0, 0);
        for slot in line_slots(board, spot) {
            own += i32::from(self.lines[slot][slots.role % 4]);
            theirs += i32::from(self.lines[slot][Context::opposing_role(slots.role)]);
        }
        for run in slots.replies {
            own += i32::from(self.replies[run % REPLY_SLOTS + spot.index()]);
        }
        (own + theirs * opposing / 128) / UNIT
    }

    /// Learns whether a move with this `prospect` succeeded. A complete surprise changes each of
    /// its weights by `rate` / [`UNIT`].
    #[inline(always)]
    pub(super) fn learn(&mut self, board: &Board, slots: Slots, outcome: Outcome, rate: i32) {
        let error = i32::from(outcome.has_succeeded) * CERTAIN - chance(outcome.prospect);
        let change = error * rate / CERTAIN;
        if change == 0 {
            return;
        }
        let add = |weight: &mut i16| add_with_gravity(weight, change, MAX_WEIGHT);
        for slot in line_slots(board, outcome.spot) {
            add(&mut self.lines[slot][slots.role % 4]);
        }
        for run in slots.replies {
            add(&mut self.replies[run % REPLY_SLOTS + outcome.spot.index()]);
        }
    }
}

/// How a move that was tried has done.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub(super) spot: Spot,
    /// How likely it was to succeed, in [`PROSPECT_UNIT`]s, with its adjustment.
    pub(super) prospect: i32,
    /// Whether its value was above alpha.
    pub(super) has_succeeded: bool,
}

/// The logistic function, from [`PROSPECT_UNIT`]s to parts of [`CERTAIN`].
#[inline(always)]
fn chance(prospect: i32) -> i32 {
    const GRAIN: i32 = 16;
    const STEPS: i32 = 64;
    static CHANCES: LazyLock<[i16; 2 * STEPS as usize + 1]> = LazyLock::new(|| {
        std::array::from_fn(|index| {
            let log_odds = f64::from((index as i32 - STEPS) * GRAIN) / f64::from(PROSPECT_UNIT);
            (f64::from(CERTAIN) / (1.0 + (-log_odds).exp())).round() as i16
        })
    });
    CHANCES[((prospect / GRAIN).clamp(-STEPS, STEPS) + STEPS) as usize].into()
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Point, Position, Rule, Size};

    use super::*;

    fn spot(name: &str) -> Spot {
        name.parse::<Point>().unwrap().into()
    }

    fn board(moves: &str) -> Board {
        let mut board = Board::new(&Position::empty(Size::STANDARD), Rule::Freestyle);
        moves.split(' ').for_each(|name| board.play(spot(name)));
        board
    }

    fn slots(board: &Board) -> Slots {
        Slots::of(board, Context::of(board, false))
    }

    /// The adjustments after j8 has succeeded three times in four, where the network gave it even odds.
    fn after_surprises() -> Adjustments {
        let (mut adjustments, board) = (Adjustments::new(), board("h8 h9 i8 g9"));
        for count in 0..2000 {
            let outcome = Outcome {
                spot: spot("j8"),
                prospect: adjustments.of(&board, slots(&board), spot("j8"), 0),
                has_succeeded: count % 4 != 1,
            };
            adjustments.learn(&board, slots(&board), outcome, 40);
        }
        adjustments
    }

    fn adjustment(adjustments: &Adjustments, moves: &str, name: &str, opposing: i32) -> i32 {
        let board = board(moves);
        adjustments.of(&board, slots(&board), spot(name), opposing)
    }

    #[test]
    fn an_adjustment_comes_near_the_log_odds_that_the_network_missed() {
        let learnt = adjustment(&after_surprises(), "h8 h9 i8 g9", "j8", 0);
        let wanted = (3.0_f64.ln() * f64::from(PROSPECT_UNIT)) as i32;
        // Gravity holds it a little short.
        assert!(
            (wanted * 3 / 4..wanted).contains(&learnt),
            "{learnt} {wanted}"
        );
    }

    #[test]
    fn gravity_bounds_the_adjustment_of_a_move_that_always_surprises() {
        let (mut adjustments, board) = (Adjustments::new(), board("h8 h9 i8 g9"));
        let outcome = Outcome {
            spot: spot("j8"),
            prospect: -2000,
            has_succeeded: true,
        };
        for _ in 0..2000 {
            adjustments.learn(&board, slots(&board), outcome, 200);
        }
        // A move has six weights.
        assert_eq!(
            adjustment(&adjustments, "h8 h9 i8 g9", "j8", 0),
            6 * MAX_WEIGHT / UNIT
        );
    }

    #[test]
    fn an_adjustment_carries_over_as_far_as_the_lines_and_the_last_stones_are_the_same() {
        let adjustments = after_surprises();
        let of = |moves, name, opposing| adjustment(&adjustments, moves, name, opposing);
        let whole = of("h8 h9 i8 g9", "j8", 0);
        let sixths = |part: i32| (6 * part + whole / 2) / whole;
        assert_eq!(sixths(of("h8 h9 i8 g9 a1 a15", "j8", 0)), 4);
        assert_eq!(sixths(of("h8 h9 i8 g9 a1 j10", "j8", 0)), 3);
        assert_eq!(of("h8 h9 i8 g9", "k8", 0), 0);
        // White is to move.
        assert_eq!(of("h8 h9 i8 g9 a1", "j8", 0), 0);
        assert_eq!(sixths(of("h8 h9 i8 g9 a1", "j8", 64)), 2);
    }
}
