//! The history heuristic, counter moves and correction history: what a search learns that applies
//! to more than one position.

use super::{
    adjustments::Adjustments,
    tuning::{PLY, Tuning},
};
use crate::{
    board::{Board, SPOTS, Spot},
    eval::vector::prefetch,
};

const SLOTS: usize = 1 << 14;

/// The indices of a position's entries in the history tables.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The colour to move, and whether it has to stop an open four.
    role: u8,
    /// A slot for the last two moves.
    moves: u16,
    /// A slot for the last move with the four lines through it.
    shape: u16,
}

impl Context {
    #[inline(always)]
    pub(super) fn of(board: &Board, is_defending: bool) -> Self {
        let [last, before] = [0, 1].map(|back| board.earlier(back).map_or(0, Spot::index));
        let lines = board.keys(Spot::from_index(last)).iter();
        let shape = lines.fold(last as u32, |hash, key| {
            (hash.rotate_left(13) ^ key.near() as u32).wrapping_mul(0x85EB_CA6B)
        });
        let color = board.to_move() as u8;
        let slot = |hash: u32| {
            let hash = (hash << 1 | u32::from(color)).wrapping_mul(0x9E37_79B1);
            (hash >> (u32::BITS - SLOTS.ilog2())) as u16
        };
        Self {
            role: color * 2 + u8::from(is_defending),
            moves: slot((last * SPOTS + before) as u32),
            shape: slot(shape),
        }
    }

    pub(super) fn is_defending(self) -> bool {
        self.role % 2 == 1
    }

    pub(super) fn role(self) -> usize {
        self.role.into()
    }

    /// The role of the other colour, when that has nothing to stop.
    pub(super) fn opposing_role(role: usize) -> usize {
        !role & 2
    }

    fn slots(self) -> [usize; 2] {
        [self.moves, self.shape].map(|slot| usize::from(slot) % SLOTS)
    }
}

pub(super) struct History {
    pub(super) adjustments: Adjustments,
    /// History heuristic: how well each move has done, indexed by [`Context::role`].
    scores: Box<[[i16; SPOTS]; 4]>,
    /// The move that last caused a beta cutoff after each pair of moves.
    counter_moves: Box<[Spot; SLOTS]>,
    /// Correction history: the error that the search has found in the static value, for each of a
    /// context's slots.
    corrections: Box<[[i16; SLOTS]; 2]>,
}

/// Adds `change` with history gravity: the nearer the score is to `most`, the less is added.
#[inline(always)]
pub(super) fn add_with_gravity(score: &mut i16, change: i32, most: i32) {
    *score += (change - i32::from(*score) * change.abs() / most) as i16;
}

/// Multiplies each score by `kept` / 128.
pub(super) fn decay(scores: &mut [i16], kept: i32) {
    for score in scores {
        *score = (i32::from(*score) * kept / 128) as i16;
    }
}

impl History {
    pub(super) const MAX_SCORE: i32 = 1 << 12;
    /// A correction of 1 is stored as this.
    const UNIT: i32 = 16;
    const MAX_CORRECTION: i32 = 300 * Self::UNIT;

    pub(super) fn new() -> Self {
        Self {
            adjustments: Adjustments::new(),
            scores: Box::new([[0; SPOTS]; 4]),
            counter_moves: Box::new([Spot::default(); SLOTS]),
            corrections: Box::new([[0; SLOTS]; 2]),
        }
    }

    /// Prepares for the next search.
    pub(super) fn new_search(&mut self, tuning: &Tuning) {
        if tuning.has_adjustments() {
            self.adjustments.decay(tuning.adjustment_retention);
        }
        decay(self.scores.as_flattened_mut(), tuning.history_retention);
        decay(
            self.corrections.as_flattened_mut(),
            tuning.correction_history_retention,
        );
    }

    pub(super) fn scores(&self, context: Context) -> &[i16; SPOTS] {
        &self.scores[usize::from(context.role)]
    }

    /// The counter move, which may not be legal in this position.
    pub(super) fn counter_move(&self, context: Context) -> Spot {
        self.counter_moves[context.slots()[0]]
    }

    /// Records that `best` caused a beta cutoff at this `depth`, after the `failed` moves did not.
    pub(super) fn update_move_history(
        &mut self,
        context: Context,
        depth: i32,
        best: Spot,
        failed: &[Spot],
    ) {
        let scores = &mut self.scores[usize::from(context.role)];
        let change = (depth + PLY / 2).clamp(PLY / 4, Self::MAX_SCORE / 4);
        add_with_gravity(&mut scores[best.index()], change, Self::MAX_SCORE);
        for spot in failed {
            add_with_gravity(&mut scores[spot.index()], -change, Self::MAX_SCORE);
        }
        self.counter_moves[context.slots()[0]] = best;
    }

    pub(super) fn prefetch(&self, context: Context) {
        let [moves, shape] = context.slots();
        prefetch(&self.corrections[0][moves]);
        prefetch(&self.corrections[1][shape]);
        prefetch(&self.counter_moves[moves]);
    }

    pub(super) fn correction(&self, context: Context) -> i32 {
        let [moves, shape] = context.slots();
        (4 * i32::from(self.corrections[0][moves]) + 3 * i32::from(self.corrections[1][shape]))
            / (4 * Self::UNIT)
    }

    /// Records that a search of this `depth` `found` a value, where the corrected static value was
    /// `expected`.
    pub(super) fn update_correction(
        &mut self,
        context: Context,
        depth: i32,
        expected: i32,
        found: i32,
    ) {
        // Beyond this value a game is decided, and an error says little.
        const DECIDED: i32 = 800;
        let error = found.clamp(-DECIDED, DECIDED) - expected.clamp(-DECIDED, DECIDED);
        let weight = (depth + PLY).clamp(0, 8 * PLY);
        let change = error.clamp(-200, 200) * 5 * weight / (4 * PLY);
        for (corrections, slot) in self.corrections.iter_mut().zip(context.slots()) {
            add_with_gravity(&mut corrections[slot], change, Self::MAX_CORRECTION);
        }
    }
}

#[cfg(test)]
mod tests {
    use lian_gomoku::{Position, Rule, Size};

    use super::*;

    #[test]
    fn a_correction_converges_to_the_error_and_applies_only_after_the_same_moves() {
        let mut board = Board::new(&Position::empty(Size::STANDARD), Rule::Freestyle);
        let spots = Vec::from_iter(board.vacant().iter());
        board.play(spots[0]);
        board.play(spots[1]);
        let (mut history, context) = (History::new(), Context::of(&board, false));
        for _ in 0..200 {
            history.update_correction(context, 4 * PLY, history.correction(context), 90);
        }
        assert!((80..=90).contains(&history.correction(context)));
        board.undo();
        board.play(spots[2]);
        assert_eq!(history.correction(Context::of(&board, false)), 0);
    }
}
