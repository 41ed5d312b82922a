//! Runs the trained network. All arithmetic is in integers, so every processor gives the same
//! results.

use std::sync::Arc;

use super::{
    Candidate, Estimate, Evaluator, MAX_VALUE, POLICY_UNIT, SWING_UNIT, VALUE_UNIT,
    cache::Cache,
    channels::{
        Bytes, Channels, Half, ZERO_HALF, add, add_saturating, first_half, last_half, relu,
        subtract, widen,
    },
    pooling::pool,
    rows::ROWS,
    tiles::{self, MAX_TILES},
    vector::{Instructions, LANES, dot},
    weights::{
        ACTIVATION_UNIT, CHANNELS, FEATURE_UNIT, Filters, HALF, HIDDEN, Head, Layer,
        MAX_ACTIVATION, MAX_FEATURE, Table, WEIGHT_UNIT, Weights, family, head_of,
    },
};
use crate::board::{
    Board, Neighbour, SPOTS, STEPS, Spot, Spots,
    line::{Key, NEAR_KEYS},
};

pub(crate) struct Network {
    weights: Arc<Weights>,
    instructions: Instructions,
    /// The number of tiles along a side of the board.
    side: usize,
    /// The number of each spot's tile.
    tile_of: [u8; SPOTS],
    /// The accumulators, indexed by the number of stones since the root.
    states: Vec<State>,
    root: usize,
    /// The convolution's input by spot. All zeroes, except while policies are computed.
    grid: Box<[Half; SPOTS]>,
    batch: Batch,
    cache: Cache,
}

/// The features of the moves whose policies are computed together, and the convolution's outputs.
#[repr(C, align(64))]
struct Batch([Channels; LANES], [[i16; HALF]; LANES]);

#[derive(Clone)]
#[repr(C)]
struct State {
    /// The features of all vacant spots, summed as unsigned numbers.
    sum: Channels,
    /// The last half of the features, summed over each tile.
    tiles: [Half; MAX_TILES * MAX_TILES],
    /// The hash of the stones that this state belongs to.
    stones: u64,
    /// The hash of a position, and the first layer's output for that position. The value and the
    /// policy share this output.
    first_hidden: Option<(u64, [i16; HIDDEN])>,
}

const EMPTY_STATE: State = State {
    stones: 0,
    sum: [0; CHANNELS],
    tiles: [ZERO_HALF; MAX_TILES * MAX_TILES],
    first_hidden: None,
};

/// The feature tables of one rule.
#[derive(Clone, Copy)]
struct FeatureTables<'a> {
    tables: [&'a Table; 2],
    row_of: &'a [u16; NEAR_KEYS],
}

impl<'a> FeatureTables<'a> {
    #[inline(always)]
    fn new(weights: &'a Weights, board: &Board) -> Self {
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
    fn features(self, keys: &[Key; 4]) -> Channels {
        let mut features = [0; CHANNELS];
        self.write_features(keys, &mut features);
        features
    }

    /// Writes as many of a spot's features as fit.
    #[inline(always)]
    fn write_features<const N: usize>(self, &[a, b, c, d]: &[Key; 4], features: &mut [i16; N]) {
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

impl Network {
    pub(crate) fn new(weights: Arc<Weights>, instructions: Instructions) -> Self {
        Self {
            weights,
            instructions,
            side: 0,
            tile_of: [0; SPOTS],
            states: vec![EMPTY_STATE],
            root: 0,
            batch: Batch([[0; CHANNELS]; LANES], [[0; HALF]; LANES]),
            cache: Cache::new(0),
            grid: Box::new([ZERO_HALF; SPOTS]),
        }
    }

    /// Adds a cache of estimates that takes `bytes` of memory.
    pub(crate) fn with_cache(self, bytes: usize) -> Self {
        Self {
            cache: Cache::new(bytes),
            ..self
        }
    }

    /// Computes the state of `board` from the state before the last stone. Only that stone's four
    /// lines have changed.
    #[inline(always)]
    fn update(&mut self, board: &Board) {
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

    /// The output of the first layer of the head for the colour to move.
    #[inline(always)]
    fn first_hidden(&mut self, board: &Board) -> [i16; HIDDEN] {
        let depth = board.stones() - self.root;
        let (state, head) = (&self.states[depth], self.head(board));
        if let Some((_, known)) = state.first_hidden.filter(|&(hash, _)| hash == board.hash()) {
            return known;
        }
        let pooled = pool(&state.sum, &state.tiles, self.side, &head.filters);
        let first_hidden = self.apply(&head.first, &pooled, 0);
        self.states[depth].first_hidden = Some((board.hash(), first_hidden));
        first_hidden
    }

    #[inline(always)]
    fn head(&self, board: &Board) -> &Head {
        &self.weights.heads[head_of(board.rule(), board.to_move())]
    }

    /// The convolution takes only the spots near stones as input, since no other spot is worth
    /// playing.
    #[inline(always)]
    fn compute_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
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

    /// Applies a layer, and scales its output as the next layer's input, no lower than `least`.
    #[inline(always)]
    fn apply<const IN: usize, const OUT: usize>(
        &self,
        layer: &Layer<IN, OUT>,
        input: &[i16; IN],
        least: i32,
    ) -> [i16; OUT] {
        let mut sums = [0; OUT];
        for (sums, weights) in sums
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(layer.weights.as_chunks().0)
        {
            *sums = self.instructions.dots(weights, input);
        }
        let mut activations = [0; OUT];
        for index in 0..OUT {
            let sum = sums[index].wrapping_add(i32::from(layer.biases[index]) * ACTIVATION_UNIT);
            activations[index] = (sum >> WEIGHT_UNIT.ilog2()).clamp(least, MAX_ACTIVATION) as i16;
        }
        activations
    }
}

impl Evaluator for Network {
    fn start(&mut self, board: &Board) {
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

    fn prefetch(&self, hash: u64) {
        self.cache.prefetch(hash);
    }

    fn follow_move(&mut self, board: &Board) {
        let (depth, stones) = (board.stones() - self.root, board.hash_of_stones());
        if self.states.len() <= depth {
            self.states.resize(depth + 1, EMPTY_STATE);
        }
        if std::mem::replace(&mut self.states[depth].stones, stones) != stones {
            self.instructions.run(
                #[inline(always)]
                || self.update(board),
            );
        }
    }

    fn estimate(&mut self, board: &Board) -> Estimate {
        if let Some(estimate) = self.cache.get(board.hash()) {
            return estimate;
        }
        self.follow_move(board);
        let estimate = self.instructions.run(
            #[inline(always)]
            || {
                let (first_hidden, head) = (self.first_hidden(board), self.head(board));
                let second = self.apply(&head.second, &first_hidden, 0);
                let mut outputs = [0; 3];
                for (index, unit) in [VALUE_UNIT, SWING_UNIT, SWING_UNIT].into_iter().enumerate() {
                    let sum = dot(&head.value.weights[index], &second)
                        + i32::from(head.value.biases[index]) * ACTIVATION_UNIT;
                    outputs[index] = sum / ACTIVATION_UNIT * unit / WEIGHT_UNIT;
                }
                let swing = |output: i32| output.clamp(-2 * SWING_UNIT, 3 * SWING_UNIT / 2) as i8;
                Estimate {
                    value: outputs[0].clamp(-MAX_VALUE, MAX_VALUE),
                    rise: swing(outputs[1]),
                    fall: swing(outputs[2]),
                }
            },
        );
        self.cache.store(board.hash(), estimate);
        estimate
    }

    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        self.follow_move(board);
        self.instructions.run(
            #[inline(always)]
            || self.compute_policies(board, moves),
        );
    }
}

#[inline(always)]
fn accumulate(sum: &mut Channels, tile: &mut Half, features: &Channels) {
    *sum = add(*sum, features);
    tile.0 = add(tile.0, last_half(features));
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

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};
    use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IteratorRandom};

    use super::*;

    fn evaluation(network: &mut Network, board: &Board) -> (Estimate, Vec<Candidate>) {
        let mut moves: Vec<Candidate> = board.vacant().iter().map(Candidate::from).collect();
        network.set_policies(board, &mut moves);
        (network.estimate(board), moves)
    }

    #[test]
    fn incremental_updates_on_every_instruction_set_match_a_portable_full_refresh() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut afresh = Network::new(
            Weights::embedded(),
            Instructions::available().next().unwrap(),
        );
        for instructions in Instructions::available() {
            for (rule, size) in [
                (Rule::Freestyle, Size::MAX),
                (Rule::Standard, Size::MIN),
                (Rule::Renju, Size::STANDARD),
            ] {
                let mut board = Board::new(&Position::empty(size), rule);
                let mut following = Network::new(Weights::embedded(), instructions);
                following.start(&board);
                let mut values = std::collections::BTreeSet::new();
                while let Some(spot) = board.vacant().iter().choose(&mut random) {
                    board.play(spot);
                    following.follow_move(&board);
                    afresh.start(&board);
                    assert_eq!(
                        evaluation(&mut following, &board),
                        evaluation(&mut afresh, &board),
                        "{instructions:?}"
                    );
                    values.insert(following.estimate(&board).value);
                }
                assert!(values.len() > 30);
            }
        }
    }
}
