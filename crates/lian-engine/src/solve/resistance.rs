//! The moves that a person would try in a lost position. A search may pick any move there, since
//! all moves lose.

use std::cmp::Reverse;

use super::{short_win_by_fours, vcf::wins_despite};
use crate::{
    board::{Board, Shape, Spot, SpotList, Threats, Urgency},
    eval::handcrafted::gain,
};

/// What the colour to move can do about the opponent's most urgent threat.
pub(super) struct Resistance {
    /// The legal moves that hinder the threat, the likeliest first. Empty only if there is no legal
    /// move.
    pub(super) moves: SpotList,
    /// The weakest shape that makes a move elsewhere worth trying as well.
    counter: Shape,
}

impl Resistance {
    pub(super) fn of(board: &mut Board) -> Self {
        let opponent = !board.to_move();
        let (mut moves, counter) = match board.urgency() {
            Urgency::Wins { spot, .. } => ([spot].into_iter().collect(), Shape::Five),
            Urgency::Block(_) | Urgency::Lost => {
                (board.spots_with(opponent, Threats::FIVE), Shape::Five)
            }
            Urgency::Defend => (board.blocks(), Shape::Four),
            Urgency::Free => match parries(board) {
                Some(parries) => (parries, Shape::Four),
                None => (hindering_moves(board), Shape::Three),
            },
        };
        moves.retain(|&mut spot| !board.is_forbidden(spot));
        let has_no_defence = moves.is_empty();
        if has_no_defence {
            moves = board.sensible_moves();
        }
        moves.sort_by_cached_key(|&spot| Reverse(naturalness(board, spot)));
        if has_no_defence {
            moves.truncate(1);
        }
        Self { moves, counter }
    }

    /// Whether a person might play `spot`.
    pub(super) fn includes(&self, board: &Board, spot: Spot) -> bool {
        self.moves.contains(&spot) || makes(board.shapes(spot, board.to_move()), self.counter)
    }
}

fn makes(shapes: [Shape; 4], least: Shape) -> bool {
    shapes
        .iter()
        .any(|shape| (least..=Shape::Five).contains(shape))
}

/// The moves that stop the opponent's win by fours, or `None` if there is no such threat.
fn parries(board: &mut Board) -> Option<SpotList> {
    board.pass();
    let threat = short_win_by_fours(board);
    board.pass();
    let (threat, vacant) = (threat?, board.vacant());
    let spoils = |&spot: &Spot| !wins_despite(board, spot, &threat);
    Some(vacant.iter().filter(spoils).collect())
}

/// The points on which the opponent would make three in a row of five, or more.
fn hindering_moves(board: &Board) -> SpotList {
    let is_wanted = |&spot: &Spot| makes(board.shapes(spot, !board.to_move()), Shape::Three);
    board.neighbourhood().iter().filter(is_wanted).collect()
}

/// How natural a move looks. A person looks first at what the opponent would make on a point, and
/// then at their own shapes there.
fn naturalness(board: &mut Board, spot: Spot) -> i32 {
    let (own, opponent) = (board.to_move(), !board.to_move());
    let is_harmless = board.has_fouls(opponent) && board.is_foul(spot);
    2 * gain(board, spot, opponent) * i32::from(!is_harmless) + gain(board, spot, own)
}
