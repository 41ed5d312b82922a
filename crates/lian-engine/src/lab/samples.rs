//! Training games as positions, each with the value and the move to learn.

use lian_gomoku::{Color, Position, Rule};

use super::games::{Game, RANKED};
use crate::{
    Score,
    board::{Board, Spot, Spots, Urgency},
    score::PROVED,
};

/// How much of a position's target comes from the later course of the game, rather than from its
/// own search.
const TD_LAMBDA: f32 = 0.75;

pub(super) struct Sample {
    /// The number of moves that have been played.
    pub(super) stones: u16,
    /// The expected result for the colour to move.
    pub(super) chance: f32,
    /// `None` where every move loses.
    pub(super) best: Option<Spot>,
    /// The moves that took the most nodes, each with its share in thousandths.
    pub(super) effort: [(Spot, i16); RANKED],
    /// The moves that the search chooses among.
    pub(super) moves: Spots,
}

/// The positions of a game that the search would evaluate.
pub(super) fn of(game: &Game) -> Vec<Sample> {
    let mut board = Board::new(&Position::empty(game.size), game.rule);
    let mut samples = Vec::new();
    for (turn, chance) in game.turns.iter().zip(chances(game)) {
        if let Some(((best, value), chance)) = turn.search_result.zip(chance)
            && matches!(board.urgency(), Urgency::Defend | Urgency::Free)
        {
            let moves: Spots = board.sensible_moves().into_iter().collect();
            let best = (value > -PROVED && moves.contains(best)).then_some(best);
            samples.push(Sample {
                stones: board.stones() as u16,
                chance,
                best,
                effort: turn.effort,
                moves,
            });
        }
        if !board.is_vacant(turn.played) {
            break;
        }
        board.play(turn.played);
    }
    samples
}

/// Each turn's target: the search's value, blended with the later values for as long as the best
/// move was played.
fn chances(game: &Game) -> Vec<Option<f32>> {
    let mut next = None::<f32>;
    let backwards = game.turns.iter().rev().map(|turn| {
        next = turn.search_result.map(|(best, value)| match next {
            Some(next) if best == turn.played && value.abs() < PROVED => {
                (1.0 - TD_LAMBDA) * Score(value).raw_chance() + TD_LAMBDA * (1.0 - next)
            }
            _ => Score(value).raw_chance(),
        });
        next
    });
    let mut chances: Vec<_> = backwards.collect();
    chances.reverse();
    chances
}

/// The colour that played first. Outside Renju the colours are symmetric, so a game is also used
/// with the colours exchanged.
pub(super) fn first_color(rule: Rule, exchange: bool) -> Color {
    if exchange && rule != Rule::Renju {
        Color::White
    } else {
        Color::Black
    }
}
