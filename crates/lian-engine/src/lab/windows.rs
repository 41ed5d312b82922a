//! The forward and backward pass of the pooling over windows of 2×2 tiles.

use super::layers::{add_scaled, unclipped};
use crate::eval::{
    tiles::MAX_TILES,
    weights::{HALF, threshold},
};

/// The number of tiles along a side, including a border of empty tiles.
pub(super) const PADDED: usize = MAX_TILES + 2;
/// The offsets of a window's four tiles from its first tile.
const WINDOW: [usize; 4] = [0, 1, PADDED, PADDED + 1];

pub(super) type Half = [f32; HALF];

/// How far each window of 2×2 tiles exceeds the threshold, indexed by the window's first tile.
pub(super) struct Windows {
    excess: [Half; PADDED * PADDED],
    side: usize,
    pub(super) total: Half,
    pub(super) most: Half,
}

impl Windows {
    #[inline(always)]
    pub(super) fn over(tiles: &[Half; PADDED * PADDED], side: usize, weights: &Half) -> Self {
        let (mut excess, mut total, least) = (
            [[0.0; HALF]; PADDED * PADDED],
            [0.0; HALF],
            weights.map(threshold),
        );
        let mut most = [0.0_f32; HALF];
        for row in 0..=side {
            for first in (row * PADDED..).take(side + 1) {
                let mut sum = [0.0; HALF];
                for step in WINDOW {
                    add_scaled(&mut sum, &tiles[first + step], 1.0);
                }
                for channel in 0..HALF {
                    excess[first][channel] = (sum[channel] - least[channel]).clamp(0.0, f32::MAX);
                    most[channel] = most[channel].max(excess[first][channel]);
                }
                add_scaled(&mut total, &excess[first], 1.0);
            }
        }
        Self {
            excess,
            side,
            total,
            most,
        }
    }

    /// Adds the gradient of the thresholds' weights to `d_weights`, and returns the gradient of the
    /// tiles.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        d_total: &Half,
        d_most: &Half,
        weights: &Half,
        d_weights: &mut Half,
    ) -> [Half; PADDED * PADDED] {
        let (mut d_tiles, mut d_threshold) = ([[0.0; HALF]; PADDED * PADDED], [0.0; HALF]);
        for row in 0..=self.side {
            for first in (row * PADDED..).take(self.side + 1) {
                let mut gradient = *d_total;
                for channel in 0..HALF {
                    let is_fullest = self.excess[first][channel] == self.most[channel];
                    gradient[channel] += if is_fullest { d_most[channel] } else { 0.0 };
                }
                let gradient = unclipped(&self.excess[first], gradient, f32::MAX);
                add_scaled(&mut d_threshold, &gradient, -1.0);
                for step in WINDOW {
                    add_scaled(&mut d_tiles[first + step], &gradient, 1.0);
                }
            }
        }
        for channel in 0..HALF {
            d_weights[channel] += d_threshold[channel] * 2.0_f32.copysign(weights[channel]);
        }
        d_tiles
    }
}
