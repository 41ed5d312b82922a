//! What the opening book says, in the player's language.

use lian_engine::{Book, BookMove, Score};
use lian_gomoku::{Action, Color, Game, Player, Position, Rule, Step};

use super::words;
use crate::app::shell::{language::sentences, prelude::*};

/// A choice is poor if it gives away more of the chances than this.
const MOST_LOSS: f32 = 0.06;
/// A fifth move holds if it leaves Black at least this chance.
const HOLDING_CHANCE: f32 = 0.45;

pub(crate) fn percent(chance: f32) -> String {
    format!("{:.0}%", chance * 100.0)
}

/// Who is better, such as "Black 62%", or who has been proved to win. The `score` is that of `color`.
pub(crate) fn verdict(locale: &Locale, score: Score, color: Color) -> String {
    let (score, color) = if score >= Score::default() {
        (score, color)
    } else {
        (-score, !color)
    };
    let (who, chance) = (
        words::color(locale, color),
        percent(score.chance().min(0.99)),
    );
    match score.wins_in() {
        Some(_) => t!(locale, "book-proved", who = who),
        None => t!(locale, "book-estimate", who = who, chance = chance),
    }
}

/// Whether an action that leaves this `chance` is poor beside one that leaves the `best`.
pub(crate) fn is_poor(chance: f32, best: f32) -> bool {
    chance < best - MOST_LOSS
}

/// The text of a row for a move of the book. A fourth move of Renju also says how many fifth moves hold.
pub(crate) fn move_row(
    locale: &Locale,
    position: &Position,
    rule: Rule,
    next: BookMove,
) -> [View; 3] {
    let (book, mut after) = (Book::built_in(), position.clone());
    _ = after.play(next.point);
    let has_fifth_moves =
        rule == Rule::Renju && after.board.stones().count() == 4 && book.has_searched(&after, rule);
    let holding = has_fifth_moves.then(|| {
        let fifths = book.moves(&after, rule);
        let count = fifths
            .iter()
            .filter(|it| it.score.chance() >= HOLDING_CHANCE)
            .count();
        t!(
            locale,
            if count == fifths.len() {
                "book-all-hold"
            } else {
                "book-hold"
            },
            count = count
        )
    });
    [
        text(Type::Body, words::point(next.point)).width(36.0),
        text(Type::Small, verdict(locale, next.score, position.to_move))
            .unbroken()
            .clipped()
            .grow(),
        text(Type::Small, holding.unwrap_or_default()).unbroken(),
    ]
}

/// What the book makes of one player's choices in an opening.
#[derive(Default)]
pub(crate) struct Judgement {
    /// How many of the choices the book knows.
    known: usize,
    /// Each poor choice, and the one that was better, with the chances that they leave.
    poor: Vec<[(Action, f32); 2]>,
}

impl Judgement {
    pub(crate) fn of(game: &Game, player: Player) -> Self {
        let (book, mut replay, mut judgement) =
            (Book::built_in(), Game::new(game.rules()), Self::default());
        for (who, action) in game.actions() {
            if !replay.is_in_opening() {
                break;
            }
            // The first stones are a matter of taste, unless the opponent may swap after them.
            let free_stones = if game.rules().opening.has_swaps() {
                2
            } else {
                3
            };
            let is_judged = who == player && replay.moves().len() >= free_stones;
            let best = match replay.step() {
                _ if !is_judged => None,
                // Any of the best moves is right, as many as there are offers.
                Step::Offer { total } => {
                    let moves = book.moves(&replay.position(), replay.rules().rule);
                    let least = moves
                        .get(usize::from(total) - 1)
                        .map(|it| it.score.chance());
                    let unoffered = book
                        .choices(&replay)
                        .into_iter()
                        .take_while(|it| Some(it.1) >= least);
                    // An offer is measured against the weakest of them that is still to be had.
                    least.and(unoffered.last())
                }
                _ => book.choices(&replay).first().copied(),
            };
            let offered = match action {
                Action::Offer(point) => {
                    Some(book.score_of(&replay.position(), replay.rules().rule, point))
                }
                _ => None,
            };
            _ = replay.act(who, action);
            let chance = || {
                offered.map_or_else(
                    || book.chance(&replay, player),
                    |score| score.map(Score::chance),
                )
            };
            if let Some((best, chance)) = best.and_then(|best| Some((best, chance()?))) {
                judgement.known += 1;
                judgement
                    .poor
                    .extend(is_poor(chance, best.1).then_some([(action, chance), best]));
            }
        }
        judgement
    }

    pub(crate) fn words(&self, locale: &Locale) -> String {
        let name = |action| match action {
            Action::Place(point) | Action::Offer(point) | Action::Pick(point) => {
                words::point(point)
            }
            Action::Declare(count) => t!(locale, "book-declare", count = count),
            Action::Keep | Action::Swap => variant(locale, "book", action),
            other => variant(locale, "choose", other),
        };
        let poor = self.poor.iter().map(|&[(chosen, chance), (better, best)]| {
            t!(
                locale,
                "book-poor",
                chosen = name(chosen),
                chance = percent(chance),
                better = name(better),
                best = percent(best)
            )
        });
        match (self.known, self.poor.len()) {
            (0, _) => t!(locale, "book-unknown"),
            (count, 0) => t!(locale, "book-sound", count = count),
            _ => sentences(poor),
        }
    }
}
