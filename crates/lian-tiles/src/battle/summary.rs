//! The figures by which many simulated battles are judged.

use serde::Serialize;

use super::Simulation;

/// What many [`Simulation`]s with the same birds add up to. Shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The share of the battles that each bird won.
    pub wins: Vec<f64>,
    /// Of the battles with a leader at half time, the share that another bird won.
    pub comebacks: f64,
    /// The share of the battles that ended with a cleared board.
    pub cleared: f64,
    /// The share of the battles that lasted one to three minutes, and ended with a cleared board.
    pub one_to_three_minutes: f64,
    /// The median length of a battle.
    pub median_seconds: f64,
    /// The number of attacks that landed in a battle, on average.
    pub landings: f64,
    /// The share of those landings that needed a reshuffle.
    pub reshuffled: f64,
}

impl Summary {
    /// Sums up `battles` between this many `birds`.
    pub fn of(battles: &[Simulation], birds: u32) -> Self {
        let ratio = |part: usize, all: usize| (1000 * part / all.max(1)) as f64 / 1000.0;
        let count = |test: &dyn Fn(&&Simulation) -> bool| battles.iter().filter(test).count();
        let share = |test: &dyn Fn(&&Simulation) -> bool| ratio(count(test), battles.len());
        let landings = || battles.iter().flat_map(|battle| &battle.landings);
        let mut seconds = Vec::from_iter(battles.iter().map(|battle| battle.seconds));
        seconds.sort_by(f64::total_cmp);
        Self {
            wins: Vec::from_iter((0..birds).map(|bird| share(&|it| it.winner == bird))),
            comebacks: ratio(
                count(&|it| {
                    it.leader_at_half_time
                        .is_some_and(|leader| leader != it.winner)
                }),
                count(&|it| it.leader_at_half_time.is_some()),
            ),
            cleared: share(&|it| it.cleared),
            one_to_three_minutes: share(&|it| it.cleared && (60.0..=180.0).contains(&it.seconds)),
            median_seconds: seconds.get(seconds.len() / 2).copied().unwrap_or(0.0),
            landings: ratio(landings().count(), battles.len()),
            reshuffled: ratio(
                landings().filter(|it| it.reshuffled).count(),
                landings().count(),
            ),
        }
    }
}
