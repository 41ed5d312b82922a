//! How promising each move is.

use super::{Network, features::FeatureTables};
use crate::{
    board::{Board, SPOTS, STEPS, Spot, Spots},
    eval::{
        Candidate, POLICY_UNIT,
        channels::{Channels, Half, ZERO_HALF, first_half},
        vector::LANES,
        weights::{
            ACTIVATION_UNIT, CHANNELS, FEATURE_UNIT, Filters, HALF, MAX_ACTIVATION, MAX_FEATURE,
            WEIGHT_UNIT, head_of,
        },
    },
};

/// The features of the moves whose policies are computed together, and the convolution's outputs.
#[repr(C, align(64))]
pub(super) struct Batch([Channels; LANES], [[i16; HALF]; LANES]);

impl Batch {
    pub(super) const EMPTY: Self = Self([[0; CHANNELS]; LANES], [[0; HALF]; LANES]);
}

impl Network {
    /// The convolution takes only the spots near stones as input, since no other spot is worth
    /// playing.
    #[inline(always)]
    pub(super) fn compute_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        let first_hidden = self.first_hidden(board);
        let head = &self.weights.heads[head_of(board.rule(), board.to_move())];
        let (policy_weights, lines) = (
            self.apply(&head.policy_weights, &first_hidden, -MAX_ACTIVATION),
            FeatureTables::new(&self.weights, board),
        );
        let (Some(own_weights), Some(around_weights)) = (
            policy_weights.first_chunk::<CHANNELS>(),
            policy_weights.last_chunk::<HALF>(),
        ) else {
            return;
        };
        let (grid, features, around) = (&mut *self.grid, &mut self.batch.0, &mut self.batch.1);
        let mut listed = Spots::default();
        for moves in moves.chunks_mut(LANES) {
            for (features, candidate) in features.iter_mut().zip(&*moves) {
                lines.write_features(board.keys(candidate.spot), features);
                listed.insert(candidate.spot);
            }
            let sums = self.instructions.dots(features, own_weights);
            for ((candidate, sum), features) in moves.iter_mut().zip(sums).zip(&*features) {
                candidate.policy = sum;
                grid[candidate.spot.index()].0 = *first_half(features);
            }
        }
        let others = board.neighbourhood().without(&listed).touching(&listed);
        for spot in others.iter() {
            lines.write_features(board.keys(spot), &mut grid[spot.index()].0);
        }
        for moves in moves.chunks_mut(LANES) {
            for (around, candidate) in around.iter_mut().zip(&*moves) {
                convolve(grid, candidate.spot, &head.filters, around);
            }
            for (candidate, sum) in moves
                .iter_mut()
                .zip(self.instructions.dots(around, around_weights))
            {
                candidate.policy = candidate.policy.wrapping_add(sum)
                    >> (FEATURE_UNIT * ACTIVATION_UNIT / POLICY_UNIT).ilog2();
            }
        }
        for candidate in moves {
            self.grid[candidate.spot.index()] = ZERO_HALF;
        }
        for spot in others.iter() {
            self.grid[spot.index()] = ZERO_HALF;
        }
    }
}

#[inline(always)]
fn convolve(grid: &[Half; SPOTS], spot: Spot, filters: &Filters, output: &mut [i16; HALF]) {
    const ROW: usize = STEPS[1] as usize;
    let corner = spot.along(2, -1).index().min(SPOTS - 2 * ROW - 3);
    let square = &grid[corner..corner + 2 * ROW + 3];
    for (channel, output) in output.iter_mut().enumerate() {
        let at = |row: usize, column: usize| square[row * ROW + column].0[channel];
        let beside = at(0, 1)
            .wrapping_add(at(1, 0))
            .wrapping_add(at(1, 2))
            .wrapping_add(at(2, 1));
        let corners = at(0, 0)
            .wrapping_add(at(0, 2))
            .wrapping_add(at(2, 0))
            .wrapping_add(at(2, 2));
        // The sum is scaled so that the result is the high half of the product, which takes one
        // instruction.
        let weighted = |ring: usize, sum: i16| {
            let scaled = sum.wrapping_mul(((1 << 15) / WEIGHT_UNIT) as i16);
            ((i32::from(scaled) * i32::from(filters.kernel[ring][channel])) >> 16) as i16
        };
        let sum = filters.bias[channel].wrapping_add(weighted(0, at(1, 1)));
        *output = sum
            .wrapping_add(weighted(1, beside))
            .wrapping_add(weighted(2, corners))
            .clamp(0, MAX_FEATURE);
    }
}
