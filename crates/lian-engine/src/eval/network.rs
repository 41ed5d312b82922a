//! Runs the trained network. All of it is integer arithmetic, so every processor gives the same results.

use std::sync::Arc;

use super::{
    Candidate, Evaluator, MOST_VALUE, POLICY_UNIT, VALUE_UNIT,
    vector::{Instructions, LANES, dot},
    weights::{
        CHANNELS, FEATURE_UNIT, HIDDEN, Head, Layer, MOST_FEATURE, MOST_SIGNAL, POOL_SHIFT, ROWS,
        Row, SIGNAL_UNIT, WEIGHT_UNIT, Weights, head_of,
    },
};
use crate::board::{
    Board, MOST_POINTS,
    line::{Key, NEAR, NEIGHBOURS},
};

type Channels = [i16; CHANNELS];

pub(crate) struct Network {
    weights: Arc<Weights>,
    instructions: Instructions,
    /// By the number of stones: the features of all vacant spots, summed as unsigned numbers.
    sums: Vec<Row>,
}

impl Network {
    pub(crate) fn new(weights: Arc<Weights>, instructions: Instructions) -> Self {
        Self {
            weights,
            instructions,
            sums: vec![Row([0; CHANNELS]); MOST_POINTS + 1],
        }
    }

    #[inline(always)]
    fn row(&self, key: Key) -> &Channels {
        &self.weights.rows[usize::from(self.weights.row_of[key.near()]) % ROWS.next_power_of_two()]
            .0
    }

    #[inline(always)]
    fn features(&self, [a, b, c, d]: [Key; 4]) -> Channels {
        clip(add(
            add(*self.row(a), self.row(b)),
            &add(*self.row(c), self.row(d)),
        ))
    }

    /// The sum for `board` from the one before its last stone. Only that stone's four lines have changed.
    #[inline(always)]
    fn updated_sum(&self, board: &Board) -> Channels {
        let Some((spot, color)) = board.last() else {
            return self.sums[0].0;
        };
        let mut sum = subtract(
            self.sums[board.stones() - 1].0,
            &self.features(board.keys(spot)),
        );
        for direction in 0..4 {
            let vacancies = (0..2 * NEAR).map(|neighbour| {
                u32::from(board.is_vacant(spot.along(direction, NEIGHBOURS[neighbour])))
                    << neighbour
            });
            let mut vacancies: u32 = vacancies.sum();
            while vacancies != 0 {
                let neighbour = vacancies.trailing_zeros() as usize % (2 * NEAR);
                vacancies &= vacancies - 1;
                let keys = board.keys(spot.along(direction, NEIGHBOURS[neighbour]));
                let others = add(
                    *self.row(keys[direction ^ 1]),
                    self.row(keys[direction ^ 2]),
                );
                let others = add(others, self.row(keys[direction ^ 3]));
                let now = clip(add(others, self.row(keys[direction])));
                let before = clip(add(
                    others,
                    self.row(keys[direction].without(color, neighbour)),
                ));
                sum = add(sum, &subtract(now, &before));
            }
        }
        sum
    }

    /// The head for the colour to move, and the output of its first layer.
    #[inline(always)]
    fn overview(&self, board: &Board) -> (&Head, [i16; HIDDEN]) {
        let head = &self.weights.heads[head_of(board.rule(), board.to_move())];
        let mut pooled = self.sums[board.stones()].0;
        for sum in &mut pooled {
            *sum = (sum.cast_unsigned() >> POOL_SHIFT).cast_signed();
        }
        (head, self.apply(&head.first, &pooled, 0))
    }

    /// A layer's output as the next one's input, and no lower than `least`.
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
        let mut signals = [0; OUT];
        for index in 0..OUT {
            let sum = sums[index].wrapping_add(i32::from(layer.biases[index]) * SIGNAL_UNIT);
            signals[index] = (sum >> WEIGHT_UNIT.ilog2()).clamp(least, MOST_SIGNAL) as i16;
        }
        signals
    }
}

impl Evaluator for Network {
    fn start(&mut self, board: &Board) {
        let sum = board.vacant().iter().fold([0; CHANNELS], |sum, spot| {
            add(sum, &self.features(board.keys(spot)))
        });
        self.sums[board.stones()].0 = sum;
    }

    fn follow(&mut self, board: &Board) {
        self.instructions.run(
            #[inline(always)]
            || self.sums[board.stones()].0 = self.updated_sum(board),
        );
    }

    fn value(&self, board: &Board) -> i32 {
        self.instructions.run(
            #[inline(always)]
            || {
                let (head, overview) = self.overview(board);
                let Layer {
                    weights: [weights],
                    biases: [bias],
                } = &head.value;
                let value = dot(weights, &self.apply(&head.second, &overview, 0))
                    + i32::from(*bias) * SIGNAL_UNIT;
                (value / SIGNAL_UNIT * VALUE_UNIT / WEIGHT_UNIT).clamp(-MOST_VALUE, MOST_VALUE)
            },
        )
    }

    fn weigh(&self, board: &Board, moves: &mut [Candidate]) {
        self.instructions.run(
            #[inline(always)]
            || {
                let (head, overview) = self.overview(board);
                let reading = self.apply(&head.reading, &overview, -MOST_SIGNAL);
                let mut features = [[0; CHANNELS]; LANES];
                for moves in moves.chunks_mut(LANES) {
                    for (features, candidate) in features.iter_mut().zip(&*moves) {
                        *features = self.features(board.keys(candidate.spot));
                    }
                    for (candidate, sum) in moves
                        .iter_mut()
                        .zip(self.instructions.dots(&features, &reading))
                    {
                        candidate.policy =
                            sum >> (FEATURE_UNIT * SIGNAL_UNIT / POLICY_UNIT).ilog2();
                    }
                }
            },
        );
    }
}

#[inline(always)]
fn add(mut sum: Channels, other: &Channels) -> Channels {
    for channel in 0..CHANNELS {
        sum[channel] = sum[channel].wrapping_add(other[channel]);
    }
    sum
}

#[inline(always)]
fn subtract(mut sum: Channels, other: &Channels) -> Channels {
    for channel in 0..CHANNELS {
        sum[channel] = sum[channel].wrapping_sub(other[channel]);
    }
    sum
}

#[inline(always)]
fn clip(mut features: Channels) -> Channels {
    for feature in &mut features {
        *feature = (*feature).clamp(0, MOST_FEATURE);
    }
    features
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};
    use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IteratorRandom};

    use super::*;

    fn judgement(network: &Network, board: &Board) -> (i32, Vec<Candidate>) {
        let mut moves: Vec<Candidate> = board.vacant().iter().map(Candidate::from).collect();
        network.weigh(board, &mut moves);
        (network.value(board), moves)
    }

    #[test]
    fn every_instruction_set_following_the_moves_agrees_with_the_portable_one_starting_afresh() {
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
                    following.follow(&board);
                    afresh.start(&board);
                    assert_eq!(
                        judgement(&following, &board),
                        judgement(&afresh, &board),
                        "{instructions:?}"
                    );
                    values.insert(following.value(&board));
                }
                assert!(values.len() > 30);
            }
        }
    }
}
