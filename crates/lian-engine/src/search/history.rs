//! What a search learns about moves and values that holds beyond one position.

use lian_gomoku::Color;

use super::tuning::PLY;
use crate::board::{Board, SPOTS, Spot};

/// Adds `change`, less of it the nearer the record is to `most`.
fn nudge(record: &mut i16, change: i32, most: i32) {
    *record += (change - i32::from(*record) * change.abs() / most) as i16;
}

/// History heuristic: how well each move has done, whatever the position.
pub(super) struct History(Box<[[i16; SPOTS]; 2]>);

impl History {
    pub(super) const MOST: i32 = 1 << 12;

    pub(super) fn new() -> Self {
        Self(Box::new([[0; SPOTS]; 2]))
    }

    pub(super) fn get(&self, color: Color, spot: Spot) -> i32 {
        self.0[color as usize][spot.index()].into()
    }

    /// `best` has refuted a position at this `depth`, after the others had `failed` to.
    pub(super) fn note(&mut self, color: Color, depth: i32, best: Spot, failed: &[Spot]) {
        let records = &mut self.0[color as usize];
        let change = (depth + PLY / 2).clamp(PLY / 4, Self::MOST / 4);
        nudge(&mut records[best.index()], change, Self::MOST);
        for spot in failed {
            nudge(&mut records[spot.index()], -change, Self::MOST);
        }
    }

    /// Keeps so many 128ths of each record.
    pub(super) fn fade(&mut self, kept: i32) {
        for record in self.0.as_flattened_mut() {
            *record = (i32::from(*record) * kept / 128) as i16;
        }
    }
}

/// Correction history: by how much the search has found the static value wrong after each pair of moves.
pub(super) struct Corrections(Box<[i16; Self::SLOTS]>);

impl Corrections {
    const SLOTS: usize = 1 << 14;
    /// A value of 1 is stored as this.
    const UNIT: i32 = 16;
    const MOST: i32 = 300;

    pub(super) fn new() -> Self {
        Self(Box::new([0; Self::SLOTS]))
    }

    fn slot(board: &Board) -> usize {
        let [last, before] = [0, 1].map(|back| board.earlier(back).map_or(0, Spot::index));
        let moves = (last * SPOTS + before) * 2 + board.to_move() as usize;
        ((moves as u32).wrapping_mul(0x9E37_79B1) >> (u32::BITS - Self::SLOTS.ilog2())) as usize
    }

    pub(super) fn get(&self, board: &Board) -> i32 {
        i32::from(self.0[Self::slot(board)]) / Self::UNIT
    }

    /// A search of this `depth` has `found` a value where the corrected one was `expected`.
    pub(super) fn note(&mut self, board: &Board, depth: i32, expected: i32, found: i32) {
        // Beyond this a game is decided, and a difference says little.
        const DECIDED: i32 = 800;
        let error = found.clamp(-DECIDED, DECIDED) - expected.clamp(-DECIDED, DECIDED);
        let trust = (depth + PLY).clamp(0, 8 * PLY);
        let change = error.clamp(-200, 200) * Self::UNIT * trust / (32 * PLY);
        nudge(
            &mut self.0[Self::slot(board)],
            change,
            Self::MOST * Self::UNIT,
        );
    }
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};

    use super::*;

    #[test]
    fn a_correction_settles_on_the_error_and_applies_only_after_its_moves() {
        let mut board = Board::new(&Position::empty(Size::STANDARD), Rule::Freestyle);
        let spots = Vec::from_iter(board.vacant().iter());
        board.play(spots[0]);
        board.play(spots[1]);
        let mut corrections = Corrections::new();
        for _ in 0..200 {
            corrections.note(&board, 4 * PLY, corrections.get(&board), 90);
        }
        assert!((65..=90).contains(&corrections.get(&board)));
        board.undo();
        board.play(spots[2]);
        assert_eq!(corrections.get(&board), 0);
    }
}
