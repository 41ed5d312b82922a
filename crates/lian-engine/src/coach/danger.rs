//! What threatens the side to move, and whether a move answers the threat.

use lian_gomoku::{Point, Position, Rule};

use crate::board::{Board, Spot, SpotList, Threats};

/// What the opponent would make with one more stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Danger {
    /// A five.
    Five,
    /// An open four, or two fours.
    OpenFour,
    /// A four and a three, or two threes.
    Fork,
}

impl Danger {
    /// The number of stones that the opponent needs to turn this danger into a five.
    pub(super) fn stones(self) -> u32 {
        match self {
            Self::Five => 1,
            Self::OpenFour => 2,
            Self::Fork => 3,
        }
    }

    /// The worst danger that the colour to move can make, and the spots that make it.
    fn worst(board: &mut Board) -> Option<(Self, SpotList)> {
        let kinds = [
            (Self::Five, Threats::FIVE),
            (Self::OpenFour, Threats::OPEN_FOUR),
            (Self::Fork, Threats::FOUR_THREE | Threats::DOUBLE_THREE),
        ];
        kinds.into_iter().find_map(|(danger, threats)| {
            let mut spots = board.spots_with(board.to_move(), threats);
            spots.retain(|&mut spot| !board.is_forbidden(spot));
            (!spots.is_empty()).then_some((danger, spots))
        })
    }

    /// Whether a move on `spot` leaves the opponent nothing as bad as this danger.
    fn is_stopped_by(self, board: &mut Board, spot: Spot) -> bool {
        board.play(spot);
        let left = Self::worst(board);
        board.undo();
        left.is_none_or(|(left, _)| left.stones() > self.stones())
    }
}

/// The worst danger to the side to move, and the points where the opponent would make it.
pub fn dangers(position: &Position, rule: Rule) -> Option<(Danger, Vec<Point>)> {
    let mut board = Board::new(position, rule);
    board.pass();
    let (danger, spots) = Danger::worst(&mut board)?;
    Some((danger, spots.into_iter().filter_map(Spot::point).collect()))
}

/// The danger that `played` neither stops nor delays, and the moves that would have stopped the
/// danger. `None` if no move would have.
pub(super) fn ignored(
    position: &Position,
    rule: Rule,
    played: Point,
) -> Option<(Danger, Vec<Point>)> {
    let (danger, _) = dangers(position, rule)?;
    let (board, played) = (&mut Board::new(position, rule), Spot::from(played));
    let quicker = match danger {
        Danger::Five => Threats::FIVE,
        _ => Threats::FIVE | Threats::FOUR,
    };
    if !board.is_vacant(played)
        || board.threats(played, position.to_move).has(quicker)
        || danger.is_stopped_by(board, played)
    {
        return None;
    }
    let vacant = board.vacant().iter();
    let blocks =
        vacant.filter(|&spot| !board.is_forbidden(spot) && danger.is_stopped_by(board, spot));
    let blocks = Vec::from_iter(blocks.filter_map(Spot::point));
    (!blocks.is_empty()).then_some((danger, blocks))
}
