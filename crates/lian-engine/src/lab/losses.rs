//! The loss functions of training.

use crate::score::logistic;

/// The weight of the losses of the rise and the fall, relative to the value's loss.
const SWING_WEIGHT: f32 = 0.02;
/// The log-odds by which a value usually rises, or falls.
const USUAL_SWING: f32 = 0.4;
/// The rise and the fall are trained on log-odds clamped to this.
const DECIDED: f32 = 4.0;

/// The losses, summed over samples.
#[derive(Clone, Copy, Default)]
pub(super) struct Losses {
    samples: f64,
    value: f64,
    swing: f64,
    choices: f64,
    choice: f64,
    hits: f64,
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (value, choice) = (self.value / self.samples, self.choice / self.choices);
        write!(
            f,
            "value {value:.5}, swing {:.4}, move {choice:.4}, first guess {:.1}%",
            self.swing / self.samples,
            100.0 * self.hits / self.choices
        )
    }
}

impl Losses {
    /// The gradients of the value's cross-entropy, and of the Poisson loss of its rise and of its
    /// fall.
    pub(super) fn value_gradients(
        &mut self,
        [value, rise, fall]: [f32; 3],
        target: f32,
    ) -> [f32; 3] {
        let chance = logistic(value);
        // The recorded loss is the excess over the lowest possible loss.
        let excess = |target: f32, chance: f32| target * ((target + 1e-6) / (chance + 1e-6)).ln();
        self.samples += 1.0;
        self.value += f64::from(excess(target, chance) + excess(1.0 - target, 1.0 - chance));
        let undecided = |log_odds: f32| log_odds.clamp(-DECIDED, DECIDED);
        let error = (undecided((target / (1.0 - target)).ln()) - undecided(value)) / USUAL_SWING;
        let [d_rise, d_fall] = [(rise, error), (fall, -error)].map(|(logarithm, error)| {
            let (expected, found) = (logarithm.min(DECIDED).exp(), error.max(0.0));
            self.swing += f64::from(expected - found + excess(found, expected));
            SWING_WEIGHT * (expected - found)
        });
        [chance - target, d_rise, d_fall]
    }

    /// Records the `probability` that the network gave the search's move, and whether that move was
    /// the network's first guess.
    pub(super) fn record_choice(&mut self, probability: f32, is_hit: bool) {
        self.choices += 1.0;
        self.choice -= f64::from(probability.ln());
        self.hits += f64::from(is_hit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rise_and_the_fall_converge_to_the_mean_errors() {
        let (mut losses, mut swings) = (Losses::default(), [0.0_f32; 2]);
        // One time in four the log-odds rise by 3.2, and otherwise they fall by 0.4.
        for error in [3.2, -0.4, -0.4, -0.4].into_iter().cycle().take(20_000) {
            let [_, rise, fall] =
                losses.value_gradients([0.0, swings[0], swings[1]], logistic(error));
            swings = [swings[0] - 0.05 * rise, swings[1] - 0.05 * fall];
        }
        let [rise, fall] = swings.map(|logarithm| USUAL_SWING * logarithm.exp());
        assert!(
            (rise - 0.8).abs() < 0.02 && (fall - 0.3).abs() < 0.02,
            "{rise} {fall}"
        );
    }
}
