//! How promising each move is.

use super::{
    Network,
    accumulator::{GRID_ROW, Grid, cell},
};
use crate::{
    board::{Board, Spot},
    eval::{
        Candidate, POLICY_UNIT,
        channels::widen,
        vector::LANES,
        weights::{
            ACTIVATION_UNIT, CHANNELS, FEATURE_UNIT, Filters, MAX_ACTIVATION, MAX_FEATURE,
            POLICY_INPUTS, WEIGHT_UNIT, head_of,
        },
    },
};

/// The inputs of the moves whose policies are computed together.
#[repr(align(64))]
pub(super) struct Batch([[i16; POLICY_INPUTS]; LANES]);

impl Batch {
    pub(super) const EMPTY: Self = Self([[0; POLICY_INPUTS]; LANES]);
}

impl Network {
    #[inline(always)]
    pub(super) fn compute_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        let first_hidden = self.first_hidden(board);
        let head = &self.weights.heads[head_of(board.rule(), board.to_move())];
        let weights = self.apply(&head.policy_weights, &first_hidden, -MAX_ACTIVATION);
        let filters = head.filters;
        for moves in moves.chunks_mut(LANES) {
            for (inputs, candidate) in self.batch.0.iter_mut().zip(&*moves) {
                *inputs = inputs_of(&self.grid, candidate.spot, &filters);
            }
            let sums = self.instructions.dots(&self.batch.0, &weights);
            for (candidate, sum) in moves.iter_mut().zip(sums) {
                candidate.policy = sum >> (FEATURE_UNIT * ACTIVATION_UNIT / POLICY_UNIT).ilog2();
            }
        }
    }
}

/// The spot's own features, and then the convolution of the first half of the features around it.
#[inline(always)]
fn inputs_of(grid: &Grid, spot: Spot, filters: &Filters) -> [i16; POLICY_INPUTS] {
    const SPAN: usize = 2 * GRID_ROW + 3;
    let square = &grid[cell(spot.along(2, -1))..][..SPAN];
    let mut inputs = [0; POLICY_INPUTS];
    let (own, around) = inputs.split_at_mut(CHANNELS);
    own.copy_from_slice(&widen(&square[GRID_ROW + 1].0));
    for (channel, output) in around.iter_mut().enumerate() {
        let at = |row: usize, column: usize| square[row * GRID_ROW + column].0[channel];
        // Two features still fit a byte.
        let two = |a: i8, b: i8| i16::from(a.wrapping_add(b).cast_unsigned());
        let beside = two(at(0, 1), at(2, 1)) + two(at(1, 0), at(1, 2));
        let corners = two(at(0, 0), at(2, 2)) + two(at(0, 2), at(2, 0));
        // The sum is scaled so that the result is the high half of the product, which takes one
        // instruction.
        let weighted = |ring: usize, sum: i16| {
            let scaled = sum.wrapping_mul(((1 << 15) / WEIGHT_UNIT) as i16);
            ((i32::from(scaled) * i32::from(filters.kernel[ring][channel])) >> 16) as i16
        };
        *output = filters.bias[channel]
            .wrapping_add(weighted(0, own[channel]))
            .wrapping_add(weighted(1, beside))
            .wrapping_add(weighted(2, corners))
            .clamp(0, MAX_FEATURE);
    }
    inputs
}
