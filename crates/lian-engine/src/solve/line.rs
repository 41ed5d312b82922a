//! Turns a proved win into a line to show. The line continues to the five, and the loser defends as
//! a person would.

use lian_gomoku::Color;

use super::{Attack, resistance::Resistance, short_win_by_fours, vct::VctSearch};
use crate::{
    board::{Board, Spot, Threats, Urgency},
    limits::Budget,
};

/// Plays `line` up to a five. Before each move, `edit` gets that move's index and may change the
/// rest of the line.
fn walk(
    board: &mut Board,
    line: &mut Vec<Spot>,
    mut edit: impl FnMut(&mut Board, &mut Vec<Spot>, usize),
) {
    let mut played = 0;
    loop {
        edit(board, line, played);
        match line.get(played) {
            Some(&spot) if !board.threats(spot, board.to_move()).has(Threats::FIVE) => {
                board.play(spot)
            }
            _ => break,
        }
        played += 1;
    }
    (0..played).for_each(|_| board.undo());
}

/// Extends a solver's line, which ends once the win is obvious, up to the five.
pub(crate) fn finish_line(board: &mut Board, line: &mut Vec<Spot>) {
    walk(board, line, |board, line, next| {
        if next == line.len() && board.urgency() != Urgency::Free {
            line.extend(Resistance::of(board).moves.first());
        }
    });
}

/// Rewrites the lines of a search, which may stop short of the five, and whose loser may ignore a
/// threat.
///
/// Every defence loses, so any defence can replace another. The winner's answers are all proved,
/// and the line ends early if no answer is found.
pub(crate) struct LineRewriter<'a> {
    /// A move that the search has proved to win in a position, if the move is still stored.
    pub(crate) known_win: &'a dyn Fn(&Board) -> Option<Spot>,
    /// The budget for proving again the wins that are no longer stored.
    pub(crate) budget: Budget,
}

impl LineRewriter<'_> {
    /// The first move changes only if it is the loser's, and only to a move that `may_start`
    /// accepts.
    pub(crate) fn rewrite(
        &mut self,
        board: &mut Board,
        line: &mut Vec<Spot>,
        winner: Color,
        may_start: impl Fn(Spot) -> bool,
    ) {
        walk(board, line, |board, line, next| {
            if board.to_move() == winner {
                if next == line.len() {
                    line.extend(self.find_win(board).into_iter().flatten().rev());
                }
                return;
            }
            let resistance = Resistance::of(board);
            if line
                .get(next)
                .is_some_and(|&spot| resistance.includes(board, spot))
            {
                return;
            }
            if let Some(&spot) = resistance
                .moves
                .iter()
                .find(|&&spot| next > 0 || may_start(spot))
            {
                line.truncate(next);
                line.push(spot);
            }
        });
    }

    /// The next moves of a win, last move first.
    fn find_win(&mut self, board: &mut Board) -> Option<Vec<Spot>> {
        if let Urgency::Wins { spot, .. } | Urgency::Block(spot) = board.urgency() {
            return Some(vec![spot]);
        }
        (self.known_win)(board)
            .filter(|&spot| board.is_vacant(spot) && !board.is_forbidden(spot))
            .map(|spot| vec![spot])
            .or_else(|| short_win_by_fours(board))
            .or_else(|| VctSearch::new(board, &mut self.budget, Some(Attack::Threes)).deepen())
    }
}
