//! A vacant spot's features, which come from a row of weights for each of its four lines.

use crate::{
    board::{
        Board,
        line::{Key, NEAR_KEYS},
    },
    eval::{
        channels::{Bytes, Channels},
        rows::ROWS,
        weights::{CHANNELS, Table, Weights, family},
    },
};

/// The feature tables of one rule.
#[derive(Clone, Copy)]
pub(super) struct FeatureTables<'a> {
    tables: [&'a Table; 2],
    row_of: &'a [u16; NEAR_KEYS],
}

impl<'a> FeatureTables<'a> {
    #[inline(always)]
    pub(super) fn new(weights: &'a Weights, board: &Board) -> Self {
        let first = 2 * family(board.rule());
        Self {
            tables: [&weights.tables[first], &weights.tables[first + 1]],
            row_of: &weights.row_of,
        }
    }

    #[inline(always)]
    pub(super) fn row(self, direction: usize, key: Key) -> &'a Bytes {
        &self.tables[direction / 2][usize::from(self.row_of[key.near()]) % ROWS.next_power_of_two()]
            .0
    }

    #[inline(always)]
    pub(super) fn features(self, keys: &[Key; 4]) -> Channels {
        let mut features = [0; CHANNELS];
        self.write_features(keys, &mut features);
        features
    }

    /// Writes as many of a spot's features as fit.
    #[inline(always)]
    pub(super) fn write_features<const N: usize>(
        self,
        &[a, b, c, d]: &[Key; 4],
        features: &mut [i16; N],
    ) {
        let [a, b, c, d] = [
            self.row(0, a),
            self.row(1, b),
            self.row(2, c),
            self.row(3, d),
        ];
        for channel in 0..N {
            let straight = a[channel].saturating_add(b[channel]);
            let diagonal = c[channel].saturating_add(d[channel]);
            features[channel] = straight.saturating_add(diagonal).max(0).into();
        }
    }
}
