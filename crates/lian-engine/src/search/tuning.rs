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
    /// Later moves are reduced by this much more where the first was expected to fail high.
    pub(super) cut_reduction: i32,
    /// A move that fails high is searched again only if it was reduced by more than this.
    pub(super) re_search: i32,
    /// A four is reduced by this much less.
    pub(super) four_relief: i32,
    /// The factor from the policy that a move lacks to what it and the later ones make up, if all before it lose.
    pub(super) promotion: i32,
    /// The factor from how far a position's value is below beta to the depth that it loses.
    pub(super) deficit: i32,
    /// The depth that a position below beta gains when its value is expected to rise e times as far as usual.
    pub(super) rise_depth: i32,
    /// The same for one above beta whose value is expected to fall.
    pub(super) fall_depth: i32,
    /// Such positions are also searched until their depth is this much less than none.
    pub(super) rise_reach: i32,
    pub(super) fall_reach: i32,
    /// The factor by which the margin of razoring grows for such a rise, and that of futility for such a fall.
    pub(super) rise_margin: i32,
    pub(super) fall_margin: i32,
    /// Where the value is expected to rise less than this, in the evaluator's units, no fours are tried.
    pub(super) least_rise: i32,
    /// A position that fails high gives up this many [`PLY`]ths of its lead, divided by its depth and one move more.
    pub(super) modesty: i32,
    /// A position with more depth than this weighs all of its moves, and one with less takes them from a shortlist.
    pub(super) shortlist_depth: i32,
    /// A side that has to stop an open four is searched until its depth is this much less than none.
    pub(super) defence_reach: i32,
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
    /// The policy added to the point on which the opponent has refuted a pass.
    pub(super) threat: i32,
    /// The factor by which a move at the root rises to the policy that its share of the nodes would give it.
    pub(super) stubbornness: i32,
    /// History heuristic: the most policy that a move gains or loses by its record in this search.
    pub(super) history: i32,
    /// The factor by which those records carry over to the next search.
    pub(super) history_kept: i32,
    /// The policy added to the move that last refuted a position after the same two moves.
    pub(super) reply: i32,
    /// The policy added to the point on which the opponent has just refuted another move.
    pub(super) refutation: i32,
    /// The factor from how far below alpha the refuted move was to further policy for that point.
    pub(super) refutation_growth: i32,
    /// The factor by which the correction history counts, and that by which it carries over.
    pub(super) correction: i32,
    pub(super) correction_kept: i32,
    /// Singular extension: the depth that is added where the table's move is better than all others by `singular_margin`.
    pub(super) singular: i32,
    pub(super) singular_margin: i32,
    /// A stored bound is kept if it is deeper than a new one by more than this.
    pub(super) overwrite: i32,
    /// Quiescence search: the most fours in a row that are tried where the depth runs out.
    pub(super) leaf_fours: u32,
    /// Whether the wins that it finds go into the table.
    pub(super) stores_leaf_wins: bool,
    /// The VCF solver gets its first turn at the root after this many nodes. The weaker opponents never reach it.
    pub(super) solver_start: u64,
    /// The factor from the nodes of the search to those that the solver may have.
    pub(super) solver_share: u64,
    /// Half the width of the first aspiration window around the last round's value.
    pub(super) window: i32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            step: 108,
            defence_step: 26,
            uncertainty: 32,
            reduction: 195,
            principal_reduction: 150,
            four_relief: 64,
            promotion: 64,
            deficit: 48,
            rise_depth: 30,
            fall_depth: 15,
            rise_reach: 80,
            fall_reach: 48,
            rise_margin: 45,
            fall_margin: 24,
            least_rise: -30,
            modesty: 96,
            shortlist_depth: 6 * PLY,
            refutation_growth: 40,
            defence_reach: 96,
            slack: 227,
            futility: 190,
            futility_per_ply: 43,
            razor: 250,
            razor_per_ply: 78,
            null_move_margin: 245,
            killer: 73,
            threat: 130,
            stubbornness: 88,
            re_search: 72,
            history: 271,
            history_kept: 80,
            reply: 90,
            refutation: 100,
            cut_reduction: 80,
            correction: 128,
            correction_kept: 100,
            singular: 90,
            stores_leaf_wins: true,
            ..Self::CASUAL
        }
    }
}

impl Tuning {
    /// Whether any position takes its moves from a shortlist.
    pub(super) fn has_shortlists(&self) -> bool {
        self.shortlist_depth > i32::MIN
    }

    /// That of the opponents below the strongest.
    pub(super) const CASUAL: Self = Self {
        step: 96,
        defence_step: 42,
        uncertainty: 40,
        reduction: 198,
        principal_reduction: 142,
        four_relief: 0,
        promotion: 0,
        deficit: 0,
        rise_depth: 0,
        fall_depth: 0,
        rise_reach: 0,
        fall_reach: 0,
        rise_margin: 0,
        fall_margin: 0,
        least_rise: i32::MIN,
        modesty: 0,
        shortlist_depth: i32::MIN,
        refutation_growth: 0,
        defence_reach: 0,
        slack: 176,
        futility: 120,
        futility_per_ply: 76,
        razor: 200,
        razor_per_ply: 150,
        null_move_margin: 236,
        null_move_reduction: 448,
        killer: 36,
        threat: 0,
        stubbornness: 0,
        re_search: 0,
        history: 260,
        history_kept: 0,
        reply: 0,
        refutation: 0,
        cut_reduction: 0,
        correction: 0,
        correction_kept: 0,
        singular: 72,
        singular_margin: 104,
        overwrite: 160,
        leaf_fours: 7,
        stores_leaf_wins: false,
        solver_start: 2500,
        solver_share: 128,
        window: 48,
    };
}

#[cfg(feature = "lab")]
impl Tuning {
    /// The numbers that are tuned together, each with its name and a change that is large enough to show in play.
    pub(crate) fn knobs(&mut self) -> [(&'static str, &mut i32, f64); 33] {
        [
            ("step", &mut self.step, 24.0),
            ("defence_step", &mut self.defence_step, 20.0),
            ("uncertainty", &mut self.uncertainty, 20.0),
            ("reduction", &mut self.reduction, 45.0),
            ("principal_reduction", &mut self.principal_reduction, 35.0),
            ("cut_reduction", &mut self.cut_reduction, 45.0),
            ("re_search", &mut self.re_search, 40.0),
            ("four_relief", &mut self.four_relief, 50.0),
            ("promotion", &mut self.promotion, 40.0),
            ("deficit", &mut self.deficit, 35.0),
            ("rise_depth", &mut self.rise_depth, 25.0),
            ("fall_depth", &mut self.fall_depth, 15.0),
            ("rise_reach", &mut self.rise_reach, 30.0),
            ("fall_reach", &mut self.fall_reach, 40.0),
            ("rise_margin", &mut self.rise_margin, 35.0),
            ("fall_margin", &mut self.fall_margin, 24.0),
            ("modesty", &mut self.modesty, 30.0),
            ("defence_reach", &mut self.defence_reach, 60.0),
            ("slack", &mut self.slack, 70.0),
            ("futility", &mut self.futility, 50.0),
            ("futility_per_ply", &mut self.futility_per_ply, 25.0),
            ("razor", &mut self.razor, 70.0),
            ("razor_per_ply", &mut self.razor_per_ply, 50.0),
            ("null_move_margin", &mut self.null_move_margin, 80.0),
            ("killer", &mut self.killer, 25.0),
            ("threat", &mut self.threat, 70.0),
            ("stubbornness", &mut self.stubbornness, 40.0),
            ("history", &mut self.history, 90.0),
            ("reply", &mut self.reply, 45.0),
            ("refutation", &mut self.refutation, 50.0),
            ("refutation_growth", &mut self.refutation_growth, 30.0),
            ("correction", &mut self.correction, 50.0),
            ("singular", &mut self.singular, 25.0),
        ]
    }
}
