//! The statistics of a match, counted in pairs of games that share an opening.

use std::fmt;

/// How many pairs gave 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally([u32; 5]);

impl Tally {
    /// The log-likelihood ratio that ends a sequential test, for errors of 5% each way.
    const DECISIVE: f64 = 2.944;

    pub(super) fn add(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    fn pairs(&self) -> f64 {
        self.0.iter().sum::<u32>().into()
    }

    /// The mean score, and the variance of that mean. A tenth of a pair of each kind keeps the
    /// variance above 0.
    fn estimate(&self) -> (f64, f64) {
        let scores = || {
            (0..)
                .zip(self.0)
                .map(|(half_points, pairs)| (f64::from(half_points) / 4.0, f64::from(pairs)))
        };
        let mean = scores().map(|(score, pairs)| score * pairs).sum::<f64>() / self.pairs();
        let squares: f64 = scores()
            .map(|(score, pairs)| (score - mean).powi(2) * (pairs + 0.1))
            .sum();
        (mean, squares / self.pairs().powi(2))
    }

    /// Whether the gain is `elo` rather than zero. `None` until the sequential test (SPRT) has
    /// decided.
    pub(super) fn verdict(&self, elo: f64) -> Option<bool> {
        let (gained, (mean, variance)) = (1.0 / (1.0 + 10_f64.powf(-elo / 400.0)), self.estimate());
        let ratio = (gained - 0.5) * (2.0 * mean - gained - 0.5) / (2.0 * variance);
        (self.pairs() >= 20.0 && ratio.abs() >= Self::DECISIVE).then_some(ratio > 0.0)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mean, variance) = self.estimate();
        let (games, margin, elo) = (
            2.0 * self.pairs(),
            196.0 * variance.sqrt(),
            -400.0 * (1.0 / mean - 1.0).log10(),
        );
        write!(
            f,
            "{games} games, {:.1}% ± {margin:.1}, {elo:+.0} Elo",
            100.0 * mean
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sequential_test_waits_for_evidence() {
        assert_eq!(Tally([5, 0, 20, 0, 7]).verdict(20.0), None);
        assert_eq!(Tally([50, 0, 200, 0, 100]).verdict(20.0), Some(true));
        assert_eq!(Tally([200, 0, 800, 0, 190]).verdict(20.0), Some(false));
    }
}
