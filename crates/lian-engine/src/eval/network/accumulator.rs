//! The sums of the features over the board, which follow each stone.

use super::{Network, features::FeatureTables};
use crate::{
    board::{Board, Neighbour},
    eval::{
        channels::{
            Channels, Half, ZERO_HALF, add, add_saturating, last_half, relu, subtract, widen,
        },
        tiles::{self, MAX_TILES},
        weights::{CHANNELS, HIDDEN},
    },
};

#[derive(Clone)]
#[repr(C)]
pub(super) struct State {
    /// The features of all vacant spots, summed as unsigned numbers.
    pub(super) sum: Channels,
    /// The last half of the features, summed over each tile.
    pub(super) tiles: [Half; MAX_TILES * MAX_TILES],
    /// The hash of the stones that this state belongs to.
    pub(super) stones: u64,
    /// The hash of a position, and the first layer's output for that position. The value and the
    /// policy share this output.
    pub(super) first_hidden: Option<(u64, [i16; HIDDEN])>,
}

pub(super) const EMPTY_STATE: State = State {
    stones: 0,
    sum: [0; CHANNELS],
    tiles: [ZERO_HALF; MAX_TILES * MAX_TILES],
    first_hidden: None,
};

impl Network {
    /// Computes the state of `board` from nothing, and makes it the root.
    pub(super) fn refresh(&mut self, board: &Board) {
        (self.side, self.tile_of) = (tiles::count(board.size()), tiles::numbers(board.size()));
        let (lines, mut state) = (FeatureTables::new(&self.weights, board), EMPTY_STATE);
        for spot in board.vacant().iter() {
            let features = lines.features(board.keys(spot));
            accumulate(
                &mut state.sum,
                &mut state.tiles[usize::from(self.tile_of[spot.index()])],
                &features,
            );
        }
        state.stones = board.hash_of_stones();
        (self.states[0], self.root) = (state, board.stones());
    }

    /// Computes the state of `board` from the state before the last stone. Only that stone's four
    /// lines have changed.
    #[inline(always)]
    pub(super) fn update(&mut self, board: &Board) {
        let depth = board.stones() - self.root;
        let (Some((spot, color)), [.., before, state]) = (board.last(), &mut self.states[..=depth])
        else {
            return;
        };
        let lines = FeatureTables::new(&self.weights, board);
        for (tile, earlier) in state
            .tiles
            .iter_mut()
            .zip(&before.tiles)
            .take(self.side * self.side)
        {
            *tile = *earlier;
        }
        let mut sum = before.sum;
        let lost = subtract([0; CHANNELS], &lines.features(board.keys(spot)));
        accumulate(
            &mut sum,
            &mut state.tiles[usize::from(self.tile_of[spot.index()])],
            &lost,
        );
        for Neighbour {
            spot: at,
            direction,
            number,
        } in board.vacant_near(spot)
        {
            let keys = board.keys(at);
            let row = |direction: usize| lines.row(direction, keys[direction]);
            let (partner, others) = (
                row(direction ^ 1),
                add_saturating(*row(direction ^ 2), row(direction ^ 3)),
            );
            let mut change = relu(add_saturating(
                add_saturating(*row(direction), partner),
                &others,
            ));
            let earlier = lines.row(direction, keys[direction].without(color, number));
            let earlier = relu(add_saturating(add_saturating(*earlier, partner), &others));
            for channel in 0..CHANNELS {
                change[channel] = change[channel].wrapping_sub(earlier[channel]);
            }
            accumulate(
                &mut sum,
                &mut state.tiles[usize::from(self.tile_of[at.index()])],
                &widen(&change),
            );
        }
        state.sum = sum;
    }
}

#[inline(always)]
fn accumulate(sum: &mut Channels, tile: &mut Half, features: &Channels) {
    *sum = add(*sum, features);
    tile.0 = add(tile.0, last_half(features));
}
