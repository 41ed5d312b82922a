//! Trains the network on files of games, with a thread for Renju and one for the other rules.

use std::{f32::consts::PI, fs, path::PathBuf, thread};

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

/// The number of samples in each step, from both threads together.
const BATCH: usize = 4096;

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
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// The learner and the samples of one family of rules. Each family has a thread.
struct Family<'a> {
    learner: Learner,
    training: Vec<(&'a Game, Sample)>,
    held_out: Vec<(&'a Game, Sample)>,
}

impl<'a> Family<'a> {
    fn new(number: usize, files: &'a [Vec<Game>]) -> Self {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for (index, game) in files.iter().flat_map(|games| games.iter().enumerate()) {
            let samples = if games::is_held_out(index) {
                &mut held_out
            } else {
                &mut training
            };
            if family(game.rule) == number {
                samples.extend(samples::of(game).into_iter().map(|sample| (game, sample)));
            }
        }
        Self {
            learner: Learner::new(number),
            training,
            held_out,
        }
    }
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
        let mut families = [0, 1].map(|number| Family::new(number, &files));
        let positions: usize = families.iter().map(|family| family.training.len()).sum();
        println!(
            "{} games, {positions} positions to learn from",
            files.iter().map(Vec::len).sum::<usize>()
        );
        let mut model = match &self.from {
            Some(path) => Model::read(&fs::read(path)?).ok_or("that is no weights file")?,
            None => Model::random(&mut seeded_random(self.seed, usize::MAX)),
        };
        let steps = positions.div_ceil(BATCH);
        for epoch in 0..self.epochs {
            let mut random = seeded_random(self.seed, epoch.into());
            families
                .iter_mut()
                .for_each(|family| family.training.shuffle(&mut random));
            for step in 0..steps {
                let work = |Family {
                                learner, training, ..
                            }: &mut Family| {
                    let [start, end] = [step, step + 1].map(|step| step * training.len() / steps);
                    learn(learner, &model.parameters, &training[start..end]);
                };
                let [gomoku, renju] = &mut families;
                thread::scope(|scope| {
                    let helper = thread::Builder::new().spawn_scoped(scope, || work(renju));
                    helper.map(|_| work(gomoku))
                })?;
                let rate = self.rate_at(
                    (f32::from(epoch) + step as f32 / steps as f32) / f32::from(self.epochs),
                );
                let gradients = families
                    .each_mut()
                    .map(|family| &mut family.learner.gradients[..]);
                Instructions::best().run(
                    #[inline(always)]
                    || model.step(gradients, rate),
                );
            }
            for (number, (family, name)) in families.iter_mut().zip(["Gomoku", "Renju"]).enumerate()
            {
                let mut validator = Learner::new(number);
                learn(&mut validator, &model.parameters, &family.held_out);
                let losses = std::mem::take(&mut family.learner.losses);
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
