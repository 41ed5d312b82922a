//! Pools the features of the whole board, and of its windows, into the input of the network's first
//! layer.

use super::{
    channels::{Channels, Half, ZERO_HALF, add},
    tiles::MAX_TILES,
    weights::{CHANNELS, Filters, HALF, POOL_SHIFT, POOLED},
};

/// Takes the features' `sum` over the board, and their sums in the `tiles`. The board is `side`
/// tiles wide.
#[inline(always)]
pub(super) fn pool(
    sum: &Channels,
    tiles: &[Half],
    side: usize,
    filters: &Filters,
) -> [i16; POOLED] {
    let (mut pooled, windows) = ([0; POOLED], windows(tiles, side, filters));
    for (input, sum) in pooled.iter_mut().zip(sum) {
        *input = (sum.cast_unsigned() >> POOL_SHIFT).cast_signed();
    }
    for channel in 0..HALF {
        pooled[CHANNELS + channel] = (windows.total[channel] >> (POOL_SHIFT + 1)).cast_signed();
        pooled[CHANNELS + HALF + channel] = windows.most[channel] >> (POOL_SHIFT - 1);
    }
    pooled
}

/// How far the sums in the windows of 2×2 tiles exceed their threshold: the total, and the maximum.
#[derive(Clone, Copy)]
struct Excess {
    total: [u16; HALF],
    most: [i16; HALF],
}

impl Excess {
    #[inline(always)]
    fn with(mut self, window: [i16; HALF], threshold: &[i16; HALF]) -> Self {
        for channel in 0..HALF {
            let excess = window[channel]
                .cast_unsigned()
                .saturating_sub(threshold[channel].cast_unsigned());
            self.total[channel] = self.total[channel].saturating_add(excess);
            self.most[channel] = self.most[channel].max(excess.cast_signed());
        }
        self
    }
}

/// The windows along the edge extend past the board.
#[inline(always)]
fn windows(tiles: &[Half], side: usize, filters: &Filters) -> Excess {
    let (mut excess, outside) = (
        Excess {
            total: [0; HALF],
            most: [0; HALF],
        },
        [ZERO_HALF; MAX_TILES],
    );
    let mut above = &outside[..side];
    for row in 0..side + 1 {
        let below = if row < side {
            &tiles[row * side..][..side]
        } else {
            &outside[..side]
        };
        let mut left = [0; HALF];
        for (above, below) in above.iter().zip(below) {
            let right = add(above.0, &below.0);
            excess = excess.with(add(left, &right), &filters.threshold);
            left = right;
        }
        excess = excess.with(left, &filters.threshold);
        above = below;
    }
    excess
}
