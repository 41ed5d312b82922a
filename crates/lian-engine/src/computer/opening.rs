//! Decisions under an opening rule. Actions are tried on a copy of the [`Game`], so no opening rule
//! is repeated here.

use lian_gomoku::{Action, Color, Game, Player, Point, Step};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use super::{Computer, allowed_points};
use crate::{Limits, Query};

/// How many points are tried when looking for a stone that makes the position even.
const BALANCING_TRIES: usize = 24;
/// How many fourth moves are tried when the opponent will then offer fifth moves.
const FOURTH_MOVES: usize = 3;
const OFFER_COUNTS: [u8; 5] = [1, 2, 3, 5, 8];

impl Computer {
    /// The expected result of `player`, from 0 to 1, if the colours stay as they are. Takes the
    /// coming offers into account.
    pub fn chance(&mut self, game: &Game, player: Player, limits: &Limits) -> f32 {
        let blacks = self.blacks_chance(game, limits);
        if game.color_of(player) == Color::Black {
            blacks
        } else {
            1.0 - blacks
        }
    }

    /// The action that the opening rule calls for, or `None` if playing the best point is enough.
    pub(super) fn opening_action(&mut self, game: &Game, limits: &Limits) -> Option<Action> {
        match game.step() {
            Step::Choose { or } => Some(self.choose_color(game, or, limits)),
            Step::Declare { most } => self.most_even_action(game, declarations(most), limits),
            Step::Pick => self
                .best_for_white(
                    game,
                    game.offers()
                        .iter()
                        .map(|&point| Action::Pick(point))
                        .collect(),
                    limits,
                )
                .map(|(action, _)| action),
            Step::Place { .. } if !game.is_in_opening() => None,
            Step::Place { .. } => match opponents_next_step(game)? {
                Step::Choose { .. } => self.balancing_stone(game, limits),
                Step::Offer { .. } => self.best_fourth(game, limits).map(|(action, _)| action),
                _ => None,
            },
            _ => None,
        }
    }

    fn choose_color(&mut self, game: &Game, or: Option<Action>, limits: &Limits) -> Action {
        let limits = limits.divided(2);
        if or == Some(Action::OfferTen)
            && self.blacks_chance(&after(game, Action::OfferTen), &limits) > 0.55
        {
            return Action::OfferTen;
        }
        let lead = self.blacks_chance(game, &limits) - 0.5;
        match (lead >= 0.0) == (game.color_of(game.actor()) == Color::Black) {
            _ if or == Some(Action::PlaceTwo) && lead.abs() < 0.05 && self.random.random() => {
                Action::PlaceTwo
            }
            true => Action::Keep,
            false => Action::Swap,
        }
    }

    /// The opponent will choose a colour, so the stone should favour neither colour.
    fn balancing_stone(&mut self, game: &Game, limits: &Limits) -> Option<Action> {
        let (centre, stones) = (game.board().size().centre(), game.board().stones().count());
        let mut points = allowed_points(game);
        let distance = |point: &Point| {
            (point.col() - centre.col())
                .abs()
                .max((point.row() - centre.row()).abs())
        };
        if stones < 2 {
            points.retain(|point| distance(point) <= 3);
            return points
                .choose(&mut self.random)
                .map(|&point| Action::Place(point));
        }
        points.shuffle(&mut self.random);
        points.sort_by_key(|point| distance(point).max(5));
        self.most_even_action(
            game,
            points
                .into_iter()
                .take(BALANCING_TRIES)
                .map(Action::Place)
                .collect(),
            limits,
        )
    }

    /// Searches every action briefly, and then searches longer the four that seem to leave the
    /// chances most even.
    fn most_even_action(
        &mut self,
        game: &Game,
        mut actions: Vec<Action>,
        limits: &Limits,
    ) -> Option<Action> {
        for kept in [4, 1] {
            let limits = limits.divided(2 * actions.len());
            actions.sort_by_cached_key(|&action| {
                ((self.blacks_chance(&after(game, action), &limits) - 0.5).abs() * 1e4) as u32
            });
            actions.truncate(kept);
        }
        actions.pop()
    }

    fn best_for_white(
        &mut self,
        game: &Game,
        actions: Vec<Action>,
        limits: &Limits,
    ) -> Option<(Action, f32)> {
        let limits = limits.divided(actions.len());
        let chances = actions
            .into_iter()
            .map(|action| (action, self.blacks_chance(&after(game, action), &limits)));
        chances.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn best_fourth(&mut self, game: &Game, limits: &Limits) -> Option<(Action, f32)> {
        let fourths = self.distinct_moves(game, FOURTH_MOVES, &limits.divided(3));
        let actions = fourths
            .into_iter()
            .map(|(point, _)| Action::Place(point))
            .collect();
        self.best_for_white(game, actions, &limits.divided(2))
    }

    /// The chance of whoever ends up with Black, allowing for the offers that are to come.
    fn blacks_chance(&mut self, game: &Game, limits: &Limits) -> f32 {
        let foreseen = match game.step() {
            Step::Choose { .. } => Some(self.blacks_chance(&after(game, Action::Keep), limits)),
            Step::Declare { most } => {
                let limits = limits.divided(OFFER_COUNTS.len());
                let chances = declarations(most)
                    .into_iter()
                    .map(|action| self.blacks_chance(&after(game, action), &limits));
                chances.min_by(|a, b| (a - 0.5).abs().total_cmp(&(b - 0.5).abs()))
            }
            Step::Offer { total } => self
                .distinct_moves(game, total.into(), limits)
                .pop()
                .map(|(_, chance)| chance),
            Step::Place { .. }
                if game.is_in_opening()
                    && matches!(opponents_next_step(game), Some(Step::Offer { .. })) =>
            {
                self.best_fourth(game, limits).map(|(_, chance)| chance)
            }
            _ => None,
        };
        foreseen.unwrap_or_else(|| {
            let score = self.search(game, limits).score();
            if game.to_move() == Color::Black {
                score
            } else {
                -score
            }
            .chance()
        })
    }

    /// The best `count` moves with their chances. Offers are made one at a time, since each offer
    /// rules out its mirror images.
    fn distinct_moves(&mut self, game: &Game, count: usize, limits: &Limits) -> Vec<(Point, f32)> {
        let query = Query::new(game.position(), game.rules().rule).with_variations(2 * count);
        let mut trial = game.clone();
        let lines = self.engine.search(&query, limits).variations.into_iter();
        let moves = lines.map(|line| (line.moves[0], line.score.chance()));
        let is_offering = matches!(game.step(), Step::Offer { .. });
        moves
            .filter(|&(point, _)| {
                !is_offering || trial.act(trial.actor(), Action::Offer(point)).is_ok()
            })
            .take(count)
            .collect()
    }
}

fn declarations(most: u8) -> Vec<Action> {
    OFFER_COUNTS
        .into_iter()
        .filter(|&count| count <= most)
        .map(Action::Declare)
        .collect()
}

/// The game after a legal action of whoever has to act.
pub(super) fn after(game: &Game, action: Action) -> Game {
    let mut next = game.clone();
    _ = next.act(game.actor(), action);
    next
}

/// The next step at which the opponent has to act, or `None` if the opening ends before then.
fn opponents_next_step(game: &Game) -> Option<Step> {
    let mut trial = game.clone();
    while trial.actor() == game.actor() {
        let centre = trial.board().size().centre();
        let near = (-3..=3).flat_map(|right| {
            (-3..=3).filter_map(move |up| Point::new(centre.col() + right, centre.row() + up))
        });
        let mut actions = [Action::Declare(1)]
            .into_iter()
            .chain(near.map(Action::Place));
        actions.find(|&action| trial.act(game.actor(), action).is_ok())?;
    }
    trial.is_in_opening().then(|| trial.step())
}
