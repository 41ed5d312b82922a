//! What an opening rule adds to a review: the fifth moves on offer, and the choice of colour.

use lian_engine::{Computer, Engine, Level, Limits, Query, Score, Variation};
use lian_gomoku::{Action, Color, Game, Point, Step};

use super::score_words;
use crate::app::{play::gomoku::words, shell::prelude::*};

/// Choosing a colour with a lower winning chance than this costs as much as a mistake does,
/// compared with choosing the other colour.
const POOR_CHANCE: f32 = 0.4;

/// The decisions that came before one stone of a recorded opening.
#[derive(Clone, Default)]
pub(super) struct Decisions {
    /// The colour taken at the last choice, and that colour's winning chance. Earlier choices are
    /// not judged, because the opponent can still swap.
    color: Option<(Color, f32)>,
    /// The offered fifth moves, with the best for Black first.
    pub(super) offers: Vec<Variation>,
}

impl Decisions {
    /// Judges the decisions made just before the next stone of `game`.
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
            let query = engine.narrow(query, game, limits);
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

/// Advises White to pick the offered move that is `worst` for Black.
pub(super) fn pick_words(locale: &Locale, worst: Point, score: Score) -> String {
    t!(
        locale,
        "best-pick",
        point = words::point(worst),
        score = score_words(locale, score)
    )
}
