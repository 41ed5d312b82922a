//! Positions to train on, each with the value and the moves to learn.

use lian_gomoku::{Color, Position, Rule, Size};

use super::games::{Game, RANKED};
use crate::{
    Score,
    board::{Board, COLORS, Spot, Spots, Urgency},
    score::PROVED,
};

/// How much of a position's target comes from the later course of the game, rather than from its
/// own search.
const TD_LAMBDA: f32 = 0.75;
/// How much of a policy's target comes from the nodes spent on each move, rather than from the
/// search's best move.
const EFFORT_WEIGHT: f32 = 0.4;
/// A policy's target is divided into this many equal shares.
pub(super) const SHARES: usize = 64;

#[derive(Debug, PartialEq)]
pub(super) struct Sample {
    pub(super) rule: Rule,
    pub(super) size: Size,
    pub(super) to_move: Color,
    /// Black's stones and White's.
    pub(super) stones: [Spots; 2],
    /// The moves that the search chooses among.
    pub(super) moves: Spots,
    pub(super) label: Label,
}

/// What the network should say of a position.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Label {
    /// The expected result for the colour to move.
    pub(super) chance: f32,
    /// The chance that a search found, or one that a search might find. The rise and the fall are
    /// learnt from it.
    pub(super) found: f32,
    /// The best move, and the move that gets each share. `None` where every move loses.
    pub(super) policy: Option<(Spot, [Spot; SHARES])>,
}

impl Sample {
    /// The position with no label, if the search would evaluate it.
    pub(super) fn of(board: &mut Board) -> Option<Self> {
        matches!(board.urgency(), Urgency::Defend | Urgency::Free).then(|| Self {
            rule: board.rule(),
            size: board.size(),
            to_move: board.to_move(),
            stones: COLORS.map(|color| board.stones_of(color)),
            moves: board.sensible_moves().into_iter().collect(),
            label: Label::default(),
        })
    }
}

/// Calls `visit` with each position of a game that the search would evaluate.
pub(super) fn visit(game: &Game, mut visit: impl FnMut(&mut Board, Sample)) {
    let mut board = Board::new(&Position::empty(game.size), game.rule);
    for (turn, chance) in game.turns.iter().zip(chances(game)) {
        if let Some(((best, value), chance)) = turn.search_result.zip(chance)
            && let Some(mut sample) = Sample::of(&mut board)
        {
            let has_move = value > -PROVED && sample.moves.contains(best);
            sample.label = Label {
                chance,
                found: chance,
                policy: has_move.then(|| (best, shares(best, turn.effort, &sample.moves))),
            };
            visit(&mut board, sample);
        }
        if !board.is_vacant(turn.played) {
            break;
        }
        board.play(turn.played);
    }
}

/// Shares the policy out among the `best` move and those of the `moves` that took `effort`.
fn shares(best: Spot, effort: [(Spot, i16); RANKED], moves: &Spots) -> [Spot; SHARES] {
    let tried = effort.iter().filter(|&&(spot, _)| moves.contains(spot));
    let total: f32 = tried.clone().map(|&(_, share)| f32::from(share)).sum();
    let (mut shares, mut given, mut owed) = ([best; SHARES], 0, 0.0);
    for &(spot, share) in tried {
        owed += EFFORT_WEIGHT * SHARES as f32 * f32::from(share) / total.max(1.0);
        let end = (owed.round() as usize).clamp(given, SHARES);
        shares[given..end].fill(spot);
        given = end;
    }
    shares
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
