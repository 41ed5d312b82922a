//! The handcrafted evaluation, which guides the easy opponents and the solver, and plays the first
//! training games.

use lian_gomoku::Color;

use super::{Candidate, Estimate, Evaluator, MAX_VALUE, POLICY_UNIT};
use crate::board::{Board, Shape, Spot};

/// The worth of making each shape, in the order of [`Shape`].
const WORTH: [i32; Shape::COUNT] = [0, 1, 2, 4, 10, 11, 26, 22, 150, 150, 600, 0];

/// What a stone that makes these shapes is worth. Shapes on different lines strengthen each other.
pub(crate) fn worth(shapes: [Shape; 4]) -> i32 {
    let each = shapes.map(|shape| WORTH[shape as usize]);
    let strong = each.map(|worth| {
        if worth >= WORTH[Shape::OpenTwo as usize] {
            worth.min(30)
        } else {
            0
        }
    });
    let pairs =
        strong.iter().sum::<i32>().pow(2) - strong.iter().map(|worth| worth * worth).sum::<i32>();
    each.iter().sum::<i32>() + pairs / 32
}

/// What a stone on `spot` is worth to `color`.
pub(crate) fn gain(board: &Board, spot: Spot, color: Color) -> i32 {
    worth(board.shapes(spot, color))
}

pub(crate) struct Handcrafted;

impl Evaluator for Handcrafted {
    fn start(&mut self, _: &Board) {}

    fn estimate(&mut self, board: &Board) -> Estimate {
        let chances = |color| {
            let gains = board
                .neighbourhood()
                .iter()
                .map(|spot| (gain(board, spot, color) - 10).clamp(0, 60));
            gains.sum::<i32>()
        };
        // The colour to move gets to use its chances first.
        let value = (chances(board.to_move()) * 5 - chances(!board.to_move()) * 3) / 4;
        Estimate {
            value: value.clamp(-MAX_VALUE, MAX_VALUE),
            ..Estimate::default()
        }
    }

    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        for Candidate { spot, policy } in moves {
            let gains =
                5 * gain(board, *spot, board.to_move()) + 4 * gain(board, *spot, !board.to_move());
            *policy = ((gains as f32 + 1.0).ln() * 3.5 * POLICY_UNIT as f32) as i32;
        }
    }
}
