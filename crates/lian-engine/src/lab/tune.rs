//! Tunes the search's parameters together, by simultaneous perturbation (SPSA).

use std::sync::Mutex;

use rand::RngExt;

use super::{EngineConfig, Outcome, duel::MatchSettings, seeded_random};
use crate::threads;

/// Plays pairs of games between two versions whose numbers differ at random, and moves the numbers
/// towards the winner.
#[derive(clap::Args)]
pub(super) struct Tune {
    #[arg(default_value = "()")]
    engine: EngineConfig,
    #[command(flatten)]
    settings: MatchSettings,
    #[arg(long, default_value_t = 2000)]
    pairs: usize,
    /// The share of a perturbation that a pair won by one game moves the numbers, at first. It
    /// falls to a third.
    #[arg(long, default_value_t = 0.02)]
    rate: f64,
}

impl Tune {
    pub(super) fn run(mut self) -> Outcome {
        let tunables = self
            .engine
            .tuning
            .tunables()
            .map(|(name, value, change)| (name, f64::from(*value), change));
        let (numbers, values) = (
            Mutex::new(0..self.pairs),
            Mutex::new(tunables.map(|(_, value, _)| value)),
        );
        let job = || {
            while let Some(number) = numbers.lock().ok().and_then(|mut numbers| numbers.next()) {
                let mut random = seeded_random(!self.settings.seed, number);
                let changes =
                    tunables.map(|(.., change)| if random.random() { change } else { -change });
                let centre = *values.lock().ok()?;
                let [plus, minus] = [1.0, -1.0].map(|sign| {
                    let mut version = self.engine.clone();
                    for (index, (_, value, _)) in version.tuning.tunables().into_iter().enumerate()
                    {
                        *value = (centre[index] + sign * changes[index]).max(1.0).round() as i32;
                    }
                    version
                });
                let lead = self.settings.play_pair([&plus, &minus], number) as f64 - 2.0;
                let rate = self.rate / (1.0 + 2.0 * number as f64 / self.pairs as f64);
                for (value, change) in values.lock().ok()?.iter_mut().zip(changes) {
                    *value = (*value + rate * lead * change).max(1.0);
                }
            }
            Some(())
        };
        threads::run_on(self.settings.jobs.get(), job);
        let tuned = tunables
            .iter()
            .zip(values.into_inner()?)
            .map(|((name, ..), value)| format!("{name}: {value:.0}"));
        println!("tuning: ({})", Vec::from_iter(tuned).join(", "));
        Ok(())
    }
}
