//! The numbers that shape the search.

use serde::Deserialize;

/// Depth is counted in this many parts of a move.
pub(super) const PLY: i32 = 128;

/// Depths are in [`PLY`]ths, factors in 128ths, and values and policy in the evaluator's units.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tuning {
    /// The depth that any unforced move takes.
    pub(super) step: i32,
    /// The same for a move that has to stop an open four.
    pub(super) defence_step: i32,
    /// The factor from the uncertainty about the most promising move to further depth that every move takes.
    #[serde(alias = "doubt")]
    pub(super) uncertainty: i32,
    /// Late move reductions: the factor from the policy that a move lacks to the depth by which it is reduced.
    pub(super) reduction: i32,
    /// The same on the principal variation.
    pub(super) principal_reduction: i32,
    /// Late move pruning: a move is skipped when its reduction leaves this much less than no depth.
    pub(super) slack: i32,
    /// Reverse futility pruning: a position fails high if its static value is above beta by this, and by `futility_per_ply`.
    #[serde(alias = "margin")]
    pub(super) futility: i32,
    #[serde(alias = "margin_per_ply")]
    pub(super) futility_per_ply: i32,
    /// Razoring: a position gets only a search for fours if its value is below alpha by this, and by `razor_per_ply`.
    pub(super) razor: i32,
    pub(super) razor_per_ply: i32,
    /// Null-move pruning: where the value is above beta by this, the side tries passing, with `null_move_reduction` less depth.
    #[serde(alias = "pass_margin")]
    pub(super) null_move_margin: i32,
    #[serde(alias = "pass_reduction")]
    pub(super) null_move_reduction: i32,
    /// The policy added to the killer move, which last refuted a sibling position.
    pub(super) killer: i32,
    /// History heuristic: the most policy that a move gains or loses by its record in this search.
    pub(super) history: i32,
    /// Singular extension: the depth that is added where the table's move is better than all others by `singular_margin`.
    pub(super) singular: i32,
    pub(super) singular_margin: i32,
    /// A stored bound is kept if it is deeper than a new one by more than this.
    pub(super) overwrite: i32,
    /// Quiescence search: the most fours in a row that are tried where the depth runs out.
    pub(super) leaf_fours: u32,
    /// The VCF solver gets its first turn at the root after this many nodes. The weaker opponents never reach it.
    pub(super) solver_start: u64,
    /// The factor from the nodes of the search to those that the solver may have.
    pub(super) solver_share: u64,
    /// Half the width of the first aspiration window around the last round's value.
    pub(super) window: i32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::CASUAL
    }
}

impl Tuning {
    /// That of the opponents below the strongest.
    pub(super) const CASUAL: Self = Self {
        step: 96,
        defence_step: 42,
        uncertainty: 40,
        reduction: 198,
        principal_reduction: 142,
        slack: 176,
        futility: 120,
        futility_per_ply: 76,
        razor: 200,
        razor_per_ply: 150,
        null_move_margin: 236,
        null_move_reduction: 448,
        killer: 36,
        history: 260,
        singular: 72,
        singular_margin: 104,
        overwrite: 160,
        leaf_fours: 7,
        solver_start: 2500,
        solver_share: 128,
        window: 48,
    };
}

#[cfg(feature = "lab")]
impl Tuning {
    /// The numbers that are tuned together, each with its name and a change that is large enough to show in play.
    pub(crate) fn knobs(&mut self) -> [(&'static str, &mut i32, f64); 14] {
        [
            ("step", &mut self.step, 24.0),
            ("defence_step", &mut self.defence_step, 20.0),
            ("uncertainty", &mut self.uncertainty, 20.0),
            ("reduction", &mut self.reduction, 45.0),
            ("principal_reduction", &mut self.principal_reduction, 35.0),
            ("slack", &mut self.slack, 70.0),
            ("futility", &mut self.futility, 50.0),
            ("futility_per_ply", &mut self.futility_per_ply, 25.0),
            ("razor", &mut self.razor, 70.0),
            ("razor_per_ply", &mut self.razor_per_ply, 50.0),
            ("null_move_margin", &mut self.null_move_margin, 80.0),
            ("killer", &mut self.killer, 25.0),
            ("history", &mut self.history, 90.0),
            ("singular", &mut self.singular, 25.0),
        ]
    }
}
