//! Runs the trained network. All arithmetic is in integers, so every processor gives the same
//! results.

mod accumulator;
mod features;
mod policy;

use std::sync::Arc;

use self::{
    accumulator::{EMPTY_STATE, Grid, State, UndoLog},
    policy::Batch,
};
use super::{
    Candidate, Estimate, Evaluator, MAX_VALUE, SWING_UNIT, VALUE_UNIT,
    pooling::pool,
    vector::{Instructions, dot},
    weights::{
        ACTIVATION_UNIT, HIDDEN, Head, Layer, MAX_ACTIVATION, Row, WEIGHT_UNIT, Weights, head_of,
    },
};
use crate::board::{Board, SPOTS};

pub(crate) struct Network {
    weights: Arc<Weights>,
    instructions: Instructions,
    /// The number of tiles along a side of the board.
    side: usize,
    /// The number of each spot's tile.
    tile_of: [u8; SPOTS],
    grid: Box<Grid>,
    log: UndoLog,
    /// The states on the way from the root to the position that the grid holds, which is the
    /// `current` one.
    states: Vec<State>,
    current: usize,
    batch: Batch,
}

impl Network {
    pub(crate) fn new(weights: Arc<Weights>, instructions: Instructions) -> Self {
        Self {
            weights,
            instructions,
            side: 0,
            tile_of: [0; SPOTS],
            grid: Box::new([Row::ZERO; _]),
            log: UndoLog::default(),
            states: vec![EMPTY_STATE],
            current: 0,
            batch: Batch::EMPTY,
        }
    }

    /// The output of the first layer of the head for the colour to move.
    #[inline(always)]
    fn first_hidden(&mut self, board: &Board) -> [i16; HIDDEN] {
        let (state, head) = (&self.states[self.current], self.head(board));
        if let Some((_, known)) = state.first_hidden.filter(|&(hash, _)| hash == board.hash()) {
            return known;
        }
        let pooled = pool(&state.sum, &state.tiles, self.side, &head.filters);
        let first_hidden = self.apply(&head.first, &pooled, 0);
        self.states[self.current].first_hidden = Some((board.hash(), first_hidden));
        first_hidden
    }

    #[inline(always)]
    fn head(&self, board: &Board) -> &Head {
        &self.weights.heads[head_of(board.rule(), board.to_move())]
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
        self.refresh(board);
    }

    /// The other methods share this one copy of the code.
    #[inline(never)]
    fn expect_children(&mut self, board: &Board) {
        self.instructions.run(
            #[inline(always)]
            || self.catch_up(board),
        );
    }

    fn estimate(&mut self, board: &Board) -> Estimate {
        self.expect_children(board);
        self.instructions.run(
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
        )
    }

    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        self.expect_children(board);
        self.instructions.run(
            #[inline(always)]
            || self.compute_policies(board, moves),
        );
    }
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};
    use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::IteratorRandom};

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
                let most = board.vacant().iter().count();
                while !board.is_full() {
                    // Like a search, this takes stones back, and does not evaluate every position.
                    for _ in 0..random.random_range(0..3).min(board.stones()) {
                        board.undo();
                    }
                    for _ in 0..random.random_range(0..5).min(most - board.stones()) {
                        board.play(board.vacant().iter().choose(&mut random).unwrap());
                    }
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
