//! Trains the network on files of games.

use std::{f32::consts::PI, fs, path::PathBuf};

use rand::{RngExt, seq::SliceRandom};

use super::{
    Outcome,
    games::{self, Game},
    learner::Learner,
    model::{Model, Numbers},
    samples::{self, Sample},
    stream,
};
use crate::eval::vector::Instructions;

const BATCH: usize = 512;
/// One game in this many is kept out of training, to show how well the network does on others.
const HELD_OUT: usize = 50;

/// Trains a network. After each epoch it writes OUT, and OUT.state from which the same command goes on.
#[derive(clap::Args)]
pub(super) struct Train {
    out: PathBuf,
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// The .state of an earlier network to start from.
    #[arg(long)]
    from: Option<PathBuf>,
    #[arg(long, default_value_t = 4)]
    epochs: u8,
    /// The highest learning rate.
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Train {
    pub(super) fn run(self) -> Outcome {
        let games: Vec<Game> = self
            .games
            .iter()
            .map(|path| games::read(path))
            .collect::<Result<Vec<_>, _>>()?
            .into_iter()
            .flatten()
            .collect();
        let all: Vec<Sample> = games
            .iter()
            .enumerate()
            .flat_map(|(number, game)| samples::of(number, game))
            .collect();
        let (held_out, training): (Vec<_>, Vec<_>) = all
            .iter()
            .partition(|sample| (sample.game as usize).is_multiple_of(HELD_OUT));
        println!("{} games, {} positions", games.len(), all.len());

        let state_path = self.out.with_added_extension("state");
        let mut model = Model::new(&mut stream(self.seed, usize::MAX));
        let mut done = 0;
        if let Some(path) = Some(&state_path)
            .filter(|path| path.exists())
            .or(self.from.as_ref())
        {
            let bytes = fs::read(path)?;
            let restored = bytes
                .split_first()
                .and_then(|(&epochs, rest)| model.restore(rest).map(|()| epochs));
            let epochs =
                restored.ok_or_else(|| format!("{} is no training state", path.display()))?;
            done = if *path == state_path { epochs } else { 0 };
        }
        let (mut weights, mut learner) = (Numbers::zeroes(), Learner::new());
        for epoch in done..self.epochs {
            let mut random = stream(self.seed, epoch.into());
            let mut order = training.clone();
            order.shuffle(&mut random);
            for (number, batch) in order.chunks(BATCH).enumerate() {
                let progress = (f32::from(epoch) + (number * BATCH) as f32 / order.len() as f32)
                    / f32::from(self.epochs);
                Instructions::best().run(
                    #[inline(always)]
                    || {
                        model.compose(&mut weights);
                        for sample in batch {
                            learner.learn(
                                &weights,
                                &games[sample.game as usize],
                                sample,
                                random.random(),
                            );
                        }
                        model.gather(&mut learner.gradients);
                        model.step(self.rate_at(progress));
                    },
                );
            }
            model.compose(&mut weights);
            let mut examiner = Learner::new();
            held_out.iter().for_each(|sample| {
                examiner.learn(&weights, &games[sample.game as usize], sample, false)
            });
            println!(
                "epoch {}: {}; held out: {}",
                epoch + 1,
                std::mem::take(&mut learner.losses),
                examiner.losses
            );
            fs::write(&self.out, weights.export())?;
            let unfinished = state_path.with_added_extension("part");
            fs::write(&unfinished, [vec![epoch + 1], model.to_bytes()].concat())?;
            fs::rename(unfinished, &state_path)?;
        }
        Ok(())
    }

    /// Rises briefly, then falls along a cosine.
    fn rate_at(&self, progress: f32) -> f32 {
        self.rate * (progress * 50.0).min(1.0) * (0.51 + 0.49 * (PI * progress).cos())
    }
}
