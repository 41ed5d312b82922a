//! Trains the network on files of games, with half of the threads for Renju and half for the other rules.

use std::{
    f32::consts::PI,
    fs, io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    thread,
};

use rand::seq::SliceRandom;

use super::{
    Outcome, games,
    learner::Learner,
    model::Model,
    records,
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
    /// Files of positions that the teacher has labelled.
    #[arg(long, num_args = 1..)]
    taught: Vec<PathBuf>,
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

/// The samples of a file of games: those to train on, and those that are held out.
fn read_games(path: &Path) -> io::Result<[Vec<Sample>; 2]> {
    let mut parts = [Vec::new(), Vec::new()];
    for (index, game) in games::read(path)?.iter().enumerate() {
        let part = &mut parts[usize::from(games::is_held_out(index))];
        samples::visit(game, |_, sample| part.push(sample));
    }
    Ok(parts)
}

/// The samples of each family of rules.
fn by_family<'a>(files: impl Iterator<Item = &'a Vec<Sample>>) -> [Vec<&'a Sample>; 2] {
    let (gomoku, renju) = files.flatten().partition(|sample| family(sample.rule) == 0);
    [gomoku, renju]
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

fn learn(learner: &mut Learner, parameters: &[f32], samples: &[&Sample]) {
    Instructions::best().run(
        #[inline(always)]
        || {
            learner.compose(parameters);
            for (index, sample) in samples.iter().enumerate() {
                learner.learn(parameters, sample, index % 2 == 1);
            }
            learner.gather();
        },
    );
}

impl Train {
    pub(super) fn run(self) -> Outcome {
        let games = in_parallel(&self.games, |path| read_games(path))?;
        let games = games.into_iter().collect::<io::Result<Vec<_>>>()?;
        let taught = in_parallel(&self.taught, |path| records::read(path))?;
        let taught = taught.into_iter().collect::<io::Result<Vec<_>>>()?;
        let mut training = by_family(games.iter().map(|[training, _]| training).chain(&taught));
        let held_out = by_family(games.iter().map(|[_, held_out]| held_out));
        // The two families take turns.
        let mut learners =
            Vec::from_iter((0..2 * self.jobs.get()).map(|index| Learner::new(index % 2)));
        let positions: usize = training.iter().map(Vec::len).sum();
        println!("{positions} positions to learn from");
        let mut model = match &self.from {
            Some(path) => Model::read(&fs::read(path)?).ok_or("that is no weights file")?,
            None => Model::random(&mut seeded_random(self.seed, usize::MAX)),
        };
        let steps = positions.div_ceil(self.batch.get());
        for epoch in 0..self.epochs {
            let mut random = seeded_random(self.seed, epoch.into());
            training
                .iter_mut()
                .for_each(|family| family.shuffle(&mut random));
            for step in 0..steps {
                in_parallel(learners.iter_mut().enumerate(), |(index, learner)| {
                    let (training, jobs) = (&training[index % 2], self.jobs.get());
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
            for (number, (held_out, name)) in held_out.iter().zip(["Gomoku", "Renju"]).enumerate() {
                let mut validator = Learner::new(number);
                learn(&mut validator, &model.parameters, held_out);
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
