//! What an opening rule adds to advice: where a stone may go, the fifth moves on offer, and the choice of colour.

use lian_engine::{Computer, Engine, Level, Limits, Query, Score, Variation};
use lian_gomoku::{Action, Color, Game, Point, Step};

use super::score_words;
use crate::app::{play::gomoku::words, shell::prelude::*};

/// For finding the moves that are worth offering.
const SCOUTING_NODES: u64 = 200_000;
/// A colour with a smaller chance than this loses as much against the other as a mistake does.
const POOR_CHANCE: f32 = 0.4;

/// Keeps `query` to the moves that matter at this step of `game`.
pub(super) fn narrow(query: Query, game: &Game, engine: &mut Engine, limits: &Limits) -> Query {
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
            let scouting = query.clone().with_variations(2 * usize::from(total));
            let mut completed = game.clone();
            for line in engine
                .search(&scouting, &limits.clone().with_nodes(SCOUTING_NODES))
                .variations
            {
                _ = completed.act(game.actor(), Action::Offer(line.moves[0]));
            }
            all_of(completed.offers())
        }
        _ => query,
    }
}

/// The best answer, if `game` asks for a colour or a number.
pub(super) fn best_choice(game: &Game, limits: &Limits) -> Option<Action> {
    matches!(game.step(), Step::Choose { .. } | Step::Declare { .. })
        .then(|| Computer::new(Level::MAX, 0).decide(game, game.actor(), limits))?
}

/// The decisions that came before one stone of a recorded opening.
#[derive(Clone, Default)]
pub(super) struct Decisions {
    /// The colour that the last choice took, and its chance. Before the last, the opponent can still swap.
    color: Option<(Color, f32)>,
    /// Black's best first.
    pub(super) offers: Vec<Variation>,
}

impl Decisions {
    /// `game` is about to get its next stone.
    pub(super) fn judge(
        game: &Game,
        is_last_choice: bool,
        engine: &mut Engine,
        limits: &Limits,
    ) -> Self {
        let mut earlier = game.clone();
        let mut color = None;
        while is_last_choice && color.is_none() && earlier.moves().len() == game.moves().len() {
            let chosen = earlier.clone();
            if !earlier.undo() {
                break;
            }
            if let Some((player, Action::Keep | Action::Swap)) = chosen.actions().next_back() {
                let chance = Computer::new(Level::MAX, 0).chance(&chosen, player, limits);
                color = Some((chosen.color_of(player), chance));
            }
        }
        let offers = (game.step() == Step::Pick).then(|| {
            let query = Query::new(game.position(), game.rules().rule);
            let query = narrow(query, game, engine, limits);
            engine.search(&query, limits).variations
        });
        Self {
            color,
            offers: offers.unwrap_or_default(),
        }
    }

    pub(super) fn words(&self, locale: &Locale) -> Vec<String> {
        let color = self.color.map(|(color, chance)| {
            let key = if chance < POOR_CHANCE {
                "colour-poor"
            } else {
                "colour-sound"
            };
            t!(
                locale,
                key,
                who = words::color(locale, color),
                score = format!("{:.0}%", chance * 100.0)
            )
        });
        color
            .into_iter()
            .chain(
                self.offers
                    .last()
                    .map(|worst| pick_words(locale, worst.moves[0], worst.score)),
            )
            .collect()
    }
}

/// White keeps the offer that is `worst` for Black.
pub(super) fn pick_words(locale: &Locale, worst: Point, score: Score) -> String {
    t!(
        locale,
        "best-pick",
        point = words::point(worst),
        score = score_words(locale, score)
    )
}
