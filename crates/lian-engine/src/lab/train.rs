//! Trains the network on files of games, with half of the threads for Renju and half for the other rules.

use std::{f32::consts::PI, fs, io, num::NonZeroUsize, path::PathBuf, thread};

use rand::seq::SliceRandom;

use super::{
    Outcome,
    games::{self, Game},
    learner::Learner,
    model::Model,
    samples::{self, Sample},
    seeded_random,
};
use crate::eval::{vector::Instructions, weights::family};

/// Trains a network, and writes it to OUT after each epoch.
#[derive(clap::Args)]
pub(super) struct Train {
    out: PathBuf,
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The weights to start from, such as the shipped ones.
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: u8,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.008)]
    rate: f32,
    /// The number of samples in each step, from all threads together.
    #[arg(long, default_value = "4096")]
    batch: NonZeroUsize,
    /// The threads for each of the two families of rules.
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The samples of one family of rules.
#[derive(Default)]
struct Family<'a> {
    training: Vec<(&'a Game, Sample)>,
    held_out: Vec<(&'a Game, Sample)>,
}

fn families(games: &[Game]) -> [Family<'_>; 2] {
    let mut families = <[Family; 2]>::default();
    for (index, game) in games.iter().enumerate() {
        let family = &mut families[family(game.rule)];
        let samples = if games::is_held_out(index) {
            &mut family.held_out
        } else {
            &mut family.training
        };
        samples.extend(samples::of(game).into_iter().map(|sample| (game, sample)));
    }
    families
}

/// Runs `work` on each item, with a thread for each.
fn in_parallel<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> io::Result<Vec<R>> {
    thread::scope(|scope| {
        let start = |item| thread::Builder::new().spawn_scoped(scope, || work(item));
        let threads = items
            .into_iter()
            .map(start)
            .collect::<io::Result<Vec<_>>>()?;
        let results = threads.into_iter().map(|thread| thread.join());
        Ok(results
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect())
    })
}

/// Moves the gradients of all learners into the first two.
fn add_gradients(mut learners: &mut [Learner]) -> io::Result<()> {
    while learners.len() > 2 {
        let (kept, added) = learners.split_at_mut(learners.len().div_ceil(2).max(2));
        in_parallel(kept.iter_mut().zip(added), |(kept, added)| {
            let pairs = kept.gradients.iter_mut().zip(&mut added.gradients);
            pairs.for_each(|(sum, gradient)| *sum += std::mem::take(gradient));
        })?;
        learners = kept;
    }
    Ok(())
}

fn learn(learner: &mut Learner, parameters: &[f32], samples: &[(&Game, Sample)]) {
    Instructions::best().run(
        #[inline(always)]
        || {
            learner.compose(parameters);
            for (index, (game, sample)) in samples.iter().enumerate() {
                learner.learn(parameters, game, sample, index % 2 == 1);
            }
            learner.gather();
        },
    );
}

impl Train {
    pub(super) fn run(self) -> Outcome {
        let files = self
            .games
            .iter()
            .map(|path| games::read(path))
            .collect::<Result<Vec<_>, _>>()?;
        let mut families = <[Family; 2]>::default();
        for parts in in_parallel(&files, |games| self::families(games))? {
            for (family, part) in families.iter_mut().zip(parts) {
                family.training.extend(part.training);
                family.held_out.extend(part.held_out);
            }
        }
        // The two families take turns.
        let mut learners =
            Vec::from_iter((0..2 * self.jobs.get()).map(|index| Learner::new(index % 2)));
        let positions: usize = families.iter().map(|family| family.training.len()).sum();
        println!(
            "{} games, {positions} positions to learn from",
            files.iter().map(Vec::len).sum::<usize>()
        );
        let mut model = match &self.from {
            Some(path) => Model::read(&fs::read(path)?).ok_or("that is no weights file")?,
            None => Model::random(&mut seeded_random(self.seed, usize::MAX)),
        };
        let steps = positions.div_ceil(self.batch.get());
        for epoch in 0..self.epochs {
            let mut random = seeded_random(self.seed, epoch.into());
            families
                .iter_mut()
                .for_each(|family| family.training.shuffle(&mut random));
            for step in 0..steps {
                in_parallel(learners.iter_mut().enumerate(), |(index, learner)| {
                    let (training, jobs) = (&families[index % 2].training, self.jobs.get());
                    let part = step * jobs + index / 2;
                    let [start, end] =
                        [part, part + 1].map(|part| part * training.len() / (steps * jobs));
                    learn(learner, &model.parameters, &training[start..end]);
                })?;
                add_gradients(&mut learners)?;
                let rate = self.rate_at(
                    (f32::from(epoch) + step as f32 / steps as f32) / f32::from(self.epochs),
                );
                let gradients = learners
                    .get_disjoint_mut([0, 1])?
                    .map(|learner| &mut learner.gradients[..]);
                Instructions::best().run(
                    #[inline(always)]
                    || model.step(gradients, rate),
                );
            }
            for (number, (family, name)) in families.iter().zip(["Gomoku", "Renju"]).enumerate() {
                let mut validator = Learner::new(number);
                learn(&mut validator, &model.parameters, &family.held_out);
                let losses = std::mem::take(&mut learners[number].losses);
                println!(
                    "epoch {}, {name}: {losses}; held out: {}",
                    epoch + 1,
                    validator.losses
                );
            }
            fs::write(&self.out, model.to_bytes())?;
        }
        Ok(())
    }

    /// The learning rate: a short warm-up, and then a cosine decay.
    fn rate_at(&self, progress: f32) -> f32 {
        self.rate * (progress * 40.0).min(1.0) * (0.505 + 0.495 * (PI * progress).cos())
    }
}
