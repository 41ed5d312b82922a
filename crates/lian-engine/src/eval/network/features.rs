//! A vacant spot's features, which come from a row of weights for each of its four lines.

use crate::{
    board::{
        Board,
        line::{Key, NEAR_KEYS},
    },
    eval::{
        channels::{Bytes, add_saturating, relu},
        rows::ROWS,
        weights::{Table, Weights, family},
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
    fn row(self, direction: usize, key: Key) -> &'a Bytes {
        &self.tables[direction / 2][usize::from(self.row_of[key.near()]) % ROWS.next_power_of_two()]
            .0
    }

    #[inline(always)]
    pub(super) fn features(self, keys: &[Key; 4]) -> Bytes {
        let straight = add_saturating(*self.row(0, keys[0]), self.row(1, keys[1]));
        let diagonal = add_saturating(*self.row(2, keys[2]), self.row(3, keys[3]));
        relu(add_saturating(straight, &diagonal))
    }
}
