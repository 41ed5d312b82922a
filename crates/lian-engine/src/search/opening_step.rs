//! Keeps a search to the moves that an opening rule asks about.

use lian_gomoku::{Action, Game, Point, Step};

use super::{Engine, Query};
use crate::Limits;

/// For finding the moves that are worth offering.
const OFFER_NODES: u64 = 200_000;

impl Engine {
    /// Keeps `query` to the moves that matter at this step of `game`: those in the allowed zone, the fifth moves on
    /// offer, or the best ones to offer, which takes a short search.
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
                // Twice as many, since an offer rules out its mirror images.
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
