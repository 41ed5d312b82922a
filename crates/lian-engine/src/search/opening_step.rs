//! Restricts a search to the moves that an opening rule allows.

use lian_gomoku::{Action, Game, Point, Step};

use super::{Engine, Query};
use crate::Limits;

/// The nodes for finding the moves that are worth offering.
const OFFER_NODES: u64 = 200_000;

impl Engine {
    /// Restricts `query` to the moves that matter at this step of `game`: the moves in the allowed
    /// zone, the fifth moves on offer, or the best moves to offer. Finding the best offers runs a
    /// short search.
    pub fn narrow(&mut self, query: Query, game: &Game, limits: &Limits) -> Query {
        let all_of = |offers: &[Point]| {
            query
                .clone()
                .among(offers.to_vec())
                .with_variations(offers.len())
        };
        let size = game.board().size();
        match game.step() {
            Step::Place { zone, .. } => {
                query.among(size.points().filter(|&point| zone.contains(point, size)))
            }
            Step::Pick => all_of(game.offers()),
            Step::Offer { total } => {
                // Asks for twice as many moves, since an offer rules out its mirror images.
                let offer_query = query.clone().with_variations(2 * usize::from(total));
                let mut completed = game.clone();
                for line in self
                    .search(&offer_query, &limits.clone().with_nodes(OFFER_NODES))
                    .variations
                {
                    _ = completed.act(game.actor(), Action::Offer(line.moves[0]));
                }
                all_of(completed.offers())
            }
            _ => query,
        }
    }
}
