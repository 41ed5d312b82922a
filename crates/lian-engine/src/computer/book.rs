//! Decisions from the opening book: stones, swaps, declarations, offers and picks. Actions are tried on a
//! copy of the [`Game`], so no opening rule is repeated here.

use lian_gomoku::{Action, Color, Game, Player, Point, Step, Symmetry};
use rand::{Rng, seq::IndexedRandom};

use super::opening::after;
use crate::Book;

/// The opponents choose at random among actions whose chances are this close to the best.
const CHOICE_MARGIN: f32 = 0.015;
/// The same for the first three stones, so that games open in many ways.
const OPENING_MARGIN: f32 = 0.03;
/// A stone after which the opponent may swap can always be put where the game is about even. The book lists
/// only good stones, and a search finds such a point if none of them leaves this chance.
const CHANCE_OF_AN_EVEN_STONE: f32 = 0.45;

impl Book {
    /// What the book would do in `game`, each with the expected result of the player who has to act, best
    /// first. The swaps and offers that are still to come are taken into account.
    pub fn choices(&self, game: &Game) -> Vec<(Action, f32)> {
        let (position, rule, actor) = (game.position(), game.rules().rule, game.actor());
        let tried = |action| {
            game.check(actor, action).ok()?;
            Some((action, self.chance(&after(game, action), actor)?))
        };
        let knows_best_stones = game.is_in_opening() || self.has_compared_moves(&position, rule);
        let mut choices: Vec<_> = match game.step() {
            Step::Place { .. } if knows_best_stones => self
                .moves(&position, rule)
                .into_iter()
                .filter_map(|it| tried(Action::Place(it.point)))
                .collect(),
            Step::Choose { or } => {
                let Some((_, kept)) = tried(Action::Keep) else {
                    return Vec::new();
                };
                [(Action::Keep, kept), (Action::Swap, 1.0 - kept)]
                    .into_iter()
                    .chain(or.and_then(tried))
                    .collect()
            }
            Step::Declare { most } => (1..=most).map(Action::Declare).filter_map(tried).collect(),
            Step::Offer { .. } => {
                let offers = self
                    .moves(&position, rule)
                    .into_iter()
                    .map(|it| (Action::Offer(it.point), it.score.chance()));
                offers
                    .filter(|&(offer, _)| game.check(actor, offer).is_ok())
                    .collect()
            }
            Step::Pick => {
                let pick = |&point| {
                    Some((
                        Action::Pick(point),
                        (-self.score_of(&position, rule, point)?).chance(),
                    ))
                };
                game.offers()
                    .iter()
                    .map(pick)
                    .collect::<Option<_>>()
                    .unwrap_or_default()
            }
            _ => Vec::new(),
        };
        choices.sort_by(|a, b| b.1.total_cmp(&a.1));
        choices
    }

    /// The expected result of `player` if both players follow the book.
    pub fn chance(&self, game: &Game, player: Player) -> Option<f32> {
        let (position, rule) = (game.position(), game.rules().rule);
        let (chance, of) = match game.step() {
            _ if !game.is_in_opening() => (
                self.score(&position, rule)?.chance(),
                game.holder(position.to_move),
            ),
            // White keeps the worst of Black's best moves.
            Step::Offer { total } => {
                let worst = *self.moves(&position, rule).get(usize::from(total) - 1)?;
                (worst.score.chance(), game.holder(Color::Black))
            }
            _ => {
                let &(action, best) = self.choices(game).first()?;
                (best.max(least_chance(game, action)), game.actor())
            }
        };
        Some(if of == player { chance } else { 1.0 - chance })
    }

    /// One of the best actions, in any of its mirror images, or `None` where a search has to decide.
    pub(super) fn choose(&self, game: &Game, random: &mut impl Rng) -> Option<Action> {
        let (choices, board) = (self.choices(game), game.board());
        let &(first, best) = choices.first()?;
        let margin = match game.step() {
            Step::Place { .. } if game.moves().len() < 3 => OPENING_MARGIN,
            // The margin shrinks in a position that is nearly decided.
            Step::Place { .. } | Step::Declare { .. } => CHOICE_MARGIN * 4.0 * best * (1.0 - best),
            _ => 0.0,
        };
        let is_outdone = |rest: crate::Score| !game.is_in_opening() && rest.chance() > best;
        if best < least_chance(game, first)
            || self
                .rest(&game.position(), game.rules().rule)
                .is_some_and(is_outdone)
        {
            return None;
        }
        let good = &choices[..choices.partition_point(|&(_, chance)| chance >= best - margin)];
        let image = |point: Point, random: &mut _| {
            let mirrors = Vec::from_iter(Symmetry::all().filter(|&it| board.turned(it) == *board));
            mirrors
                .choose(random)
                .map_or(point, |it: &Symmetry| it.apply(point, board.size()))
        };
        Some(match good.choose(random)?.0 {
            Action::Place(point) => Action::Place(image(point, random)),
            other => other,
        })
    }
}

/// The chance that the player can count on at a step whose best action in the book is `action`.
fn least_chance(game: &Game, action: Action) -> f32 {
    let is_balancing = matches!(action, Action::Place(_))
        && matches!(after(game, action).step(), Step::Choose { .. });
    if is_balancing && game.moves().len() >= 3 {
        CHANCE_OF_AN_EVEN_STONE
    } else {
        0.0
    }
}
