//! Tells the trainer which positions a search evaluates.

use std::sync::Mutex;

use lian_gomoku::Color;

use super::{Engine, Query};
use crate::{
    Limits,
    board::{Board, COLORS, Spots},
    eval::{
        Candidate, Estimate, Evaluator, network::Network, vector::Instructions, weights::Weights,
    },
};

/// Each colour's stones, and the colour to move.
type Seen = ([Spots; 2], Color);

struct Watched<'a> {
    network: Network,
    seen: &'a Mutex<Vec<Seen>>,
}

impl Engine {
    /// The positions that a short search with the network evaluates.
    pub(crate) fn evaluated(&mut self, query: &Query, limits: &Limits) -> Vec<Seen> {
        let weights = self.weights.clone().unwrap_or_else(Weights::embedded);
        let seen = Mutex::default();
        self.run(query, limits, None, || Watched {
            network: Network::new(weights.clone(), Instructions::best()),
            seen: &seen,
        });
        seen.into_inner().unwrap_or_default()
    }
}

impl Evaluator for Watched<'_> {
    fn start(&mut self, board: &Board) {
        self.network.start(board);
    }

    fn expect_children(&mut self, board: &Board) {
        self.network.expect_children(board);
    }

    fn estimate(&mut self, board: &Board) -> Estimate {
        if let Ok(mut seen) = self.seen.lock() {
            seen.push((COLORS.map(|color| board.stones_of(color)), board.to_move()));
        }
        self.network.estimate(board)
    }

    fn set_policies(&mut self, board: &Board, moves: &mut [Candidate]) {
        self.network.set_policies(board, moves);
    }
}
