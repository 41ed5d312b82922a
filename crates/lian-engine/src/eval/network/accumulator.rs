//! Keeps each spot's features, and their sums over the board, as stones come and go.

use lian_gomoku::Size;

use super::{Network, features::FeatureTables};
use crate::{
    board::{Board, STEPS, Spot, line::NEAR},
    eval::{
        channels::{Bytes, Channels, Half, ZERO_HALF, add, difference, last_half, widen},
        tiles::{self, MAX_TILES},
        weights::{CHANNELS, HIDDEN, Row},
    },
};

/// The length of a row of the [`Grid`], with padding. It is odd, so that the rows spread over the
/// processor's cache.
pub(super) const GRID_ROW: usize = (Size::MAX.lines() as usize + 2) | 1;
const CELLS: usize = 1 << 10;
/// The features of each spot, by its [`cell`]. They are zeroes where the spot is not vacant.
pub(super) type Grid = [Row; CELLS];

/// The most spots whose features one stone changes, its own included.
const MAX_CHANGES: usize = 8 * NEAR + 1;

/// The spot's index in the [`Grid`].
#[inline(always)]
pub(super) fn cell(spot: Spot) -> usize {
    const STRIDE: usize = STEPS[1] as usize;
    spot.index() - spot.index() / STRIDE * (STRIDE - GRID_ROW)
}

/// The sums of one position on the way from the root.
#[derive(Clone)]
#[repr(C)]
pub(super) struct State {
    /// The features of all vacant spots, summed as unsigned numbers.
    pub(super) sum: Channels,
    /// The last half of the features, summed over each tile.
    pub(super) tiles: [Half; MAX_TILES * MAX_TILES],
    /// The hash of a position, and the first layer's output for that position. The value and the
    /// policy share this output.
    pub(super) first_hidden: Option<(u64, [i16; HIDDEN])>,
    /// The number of stones, and their hash.
    stones: (usize, u64),
    /// How much of the [`UndoLog`] is in use once the grid is in this state.
    logged: usize,
}

pub(super) const EMPTY_STATE: State = State {
    sum: [0; CHANNELS],
    tiles: [ZERO_HALF; MAX_TILES * MAX_TILES],
    first_hidden: None,
    stones: (0, 0),
    logged: 0,
};

/// The cells of the grid that have been overwritten, oldest first, and what they held.
#[derive(Default)]
pub(super) struct UndoLog {
    cells: Vec<u16>,
    features: Vec<Row>,
}

impl Network {
    /// Computes the state of `board` from nothing, and makes it the root.
    pub(super) fn refresh(&mut self, board: &Board) {
        (self.side, self.tile_of) = (tiles::count(board.size()), tiles::numbers(board.size()));
        let (lines, mut state) = (FeatureTables::new(&self.weights, board), EMPTY_STATE);
        self.grid.fill(Row::ZERO);
        for spot in board.vacant().iter() {
            let features = lines.features(board.keys(spot));
            self.grid[cell(spot)].0 = features;
            let tile = &mut state.tiles[usize::from(self.tile_of[spot.index()])];
            accumulate(&mut state.sum, tile, &features);
        }
        state.stones = (board.stones(), board.hash_of_first(board.stones()));
        (self.states[0], self.current) = (state, 0);
    }

    /// Brings the grid to `board`, by way of the latest state whose stones are all still there.
    #[inline(always)]
    pub(super) fn catch_up(&mut self, board: &Board) {
        let logged = self.states[self.current].logged;
        let is_gone = |(count, hash)| count > board.stones() || board.hash_of_first(count) != hash;
        while self.current > 0 && is_gone(self.states[self.current].stones) {
            self.current -= 1;
        }
        let kept = &self.states[self.current];
        let (cells, features) = (&self.log.cells, &self.log.features);
        let undone = (cells[kept.logged..logged].iter()).zip(&features[kept.logged..logged]);
        for (&cell, earlier) in undone.rev() {
            self.grid[usize::from(cell) % CELLS] = *earlier;
        }
        if kept.stones.0 < board.stones() {
            self.add_state(board);
        }
    }

    /// Adds the state of `board` after the current one. Only the lines of the new stones have
    /// changed.
    #[inline(always)]
    fn add_state(&mut self, board: &Board) {
        self.current += 1;
        if self.states.len() == self.current {
            self.states.push(EMPTY_STATE);
        }
        let [.., before, state] = &mut self.states[..=self.current] else {
            return;
        };
        let tiles = state.tiles.iter_mut().zip(&before.tiles);
        for (tile, earlier) in tiles.take(self.side * self.side) {
            *tile = *earlier;
        }
        let (lines, grid) = (FeatureTables::new(&self.weights, board), &mut *self.grid);
        let (mut sum, mut logged) = (before.sum, before.logged);
        for stone in board.placed_after(before.stones.0) {
            let (cells, earlier) = self.log.room(logged);
            // The stone's own spot comes first, and has no features.
            let (mut spot, mut features) = (stone, Row::ZERO);
            let mut neighbours = board.vacant_near(stone);
            for (logged_cell, earlier) in cells.iter_mut().zip(earlier) {
                let old = std::mem::replace(&mut grid[cell(spot)], features);
                (*logged_cell, *earlier) = (cell(spot) as u16, old);
                logged += 1;
                let tile = &mut state.tiles[usize::from(self.tile_of[spot.index()])];
                accumulate(&mut sum, tile, &difference(features.0, &old.0));
                let Some(next) = neighbours.next() else { break };
                (spot, features) = (next.spot, Row(lines.features(board.keys(next.spot))));
            }
        }
        (state.sum, state.logged) = (sum, logged);
        state.stones = (board.stones(), board.hash_of_first(board.stones()));
    }
}

impl UndoLog {
    /// Room for one stone's changes, after the first `used` entries.
    #[inline(always)]
    fn room(&mut self, used: usize) -> (&mut [u16], &mut [Row]) {
        let end = used + MAX_CHANGES;
        if self.cells.len() < end {
            self.cells.resize(end, 0);
            self.features.resize(end, Row::ZERO);
        }
        (&mut self.cells[used..end], &mut self.features[used..end])
    }
}

#[inline(always)]
fn accumulate(sum: &mut Channels, tile: &mut Half, features: &Bytes) {
    let features = widen(features);
    *sum = add(*sum, &features);
    tile.0 = add(tile.0, last_half(&features));
}
