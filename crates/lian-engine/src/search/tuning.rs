//! The numbers that shape the search.

use serde::Deserialize;

/// Depth is counted in this many parts of a move.
pub(super) const PLY: i32 = 128;

/// Depths are in [`PLY`]ths, factors in 128ths, and values and promise in the evaluator's units.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tuning {
    /// The depth that any unforced move takes.
    pub(super) step: i32,
    /// The same for a move that has to stop an open four.
    pub(super) defence_step: i32,
    /// The factor from the doubt about the most promising move to further depth that every move takes.
    pub(super) doubt: i32,
    /// The factor from the promise that a move lacks to the depth by which it is reduced.
    pub(super) reduction: i32,
    /// The same on the principal variation.
    pub(super) principal_reduction: i32,
    /// A move is skipped when its reduction leaves this much less than no depth.
    pub(super) slack: i32,
    /// A position is taken as won from its value alone if that is above beta by this, and by `margin_per_ply`.
    pub(super) margin: i32,
    pub(super) margin_per_ply: i32,
    /// A position gets only a search for fours if its value is below alpha by this, and by `razor_per_ply`.
    pub(super) razor: i32,
    pub(super) razor_per_ply: i32,
    /// Where the value is above beta by this, the side tries passing, with `pass_reduction` less depth.
    pub(super) pass_margin: i32,
    pub(super) pass_reduction: i32,
    /// The promise added to the move that last refuted a sibling position.
    pub(super) killer: i32,
    /// The most promise that a move gains or loses by its record in this search.
    pub(super) history: i32,
    /// The depth that is added where the table's move is better than all others by `singular_margin`.
    pub(super) singular: i32,
    pub(super) singular_margin: i32,
    /// A stored bound is kept if it is deeper than a new one by more than this.
    pub(super) overwrite: i32,
    /// The most fours in a row that are tried where the depth runs out.
    pub(super) leaf_fours: u32,
    /// The VCF solver gets its first turn at the root after this many nodes. The weaker opponents never reach it.
    pub(super) solver_start: u64,
    /// The factor from the nodes of the search to those that the solver may have.
    pub(super) solver_share: u64,
    /// Half the width of the first window around the last round's value.
    pub(super) window: i32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            step: 96,
            defence_step: 42,
            doubt: 40,
            reduction: 198,
            principal_reduction: 142,
            slack: 176,
            margin: 120,
            margin_per_ply: 76,
            razor: 200,
            razor_per_ply: 150,
            pass_margin: 236,
            pass_reduction: 448,
            killer: 36,
            history: 260,
            singular: 72,
            singular_margin: 104,
            overwrite: 160,
            leaf_fours: 7,
            solver_start: 2500,
            solver_share: 128,
            window: 48,
        }
    }
}
