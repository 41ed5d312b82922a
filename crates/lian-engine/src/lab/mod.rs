//! `lian-lab`: makes training games, trains the network, and measures changes.

mod book;
mod calibrate;
mod duel;
mod games;
mod ladder;
mod layers;
mod learner;
mod losses;
mod model;
mod openings;
mod puzzles;
mod samples;
mod self_play;
mod tally;
mod train;
mod tune;
mod windows;

use std::{
    error::Error,
    fs,
    num::{NonZeroU32, NonZeroUsize},
    path::PathBuf,
    process::ExitCode,
    str::FromStr,
    sync::Arc,
};

use clap::Parser;
use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::Deserialize;

use crate::{Engine, eval::weights::Weights, search::tuning::Tuning};

type Outcome = Result<(), Box<dyn Error>>;

/// Trains and measures Lian's engine.
///
/// An engine is written in RON: "()" is the built-in one, and "(network: File(\"new.bin\"),
/// threads: 2, tuning: (lmp_margin: 100))" differs from it in three ways. "(network: Handcrafted)"
/// needs no training.
#[derive(Parser)]
#[command(name = "lian-lab", version)]
enum Command {
    SelfPlay(Box<self_play::SelfPlay>),
    Train(train::Train),
    Duel(Box<duel::Duel>),
    Tune(Box<tune::Tune>),
    Calibrate(calibrate::Calibrate),
    Ladder(ladder::Ladder),
    Puzzles(puzzles::Puzzles),
    Book(book::MakeBook),
    BookMatch(ladder::BookMatch),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::SelfPlay(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Duel(command) => command.run(),
        Command::Tune(command) => command.run(),
        Command::Calibrate(command) => command.run(),
        Command::Ladder(command) => command.run(),
        Command::Puzzles(command) => command.run(),
        Command::Book(command) => command.run(),
        Command::BookMatch(command) => command.run(),
    };
    outcome
        .inspect_err(|error| eprintln!("error: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Random numbers that depend on nothing but `seed` and `number`, so that work can be resumed
/// anywhere.
fn seeded_random(seed: u64, number: usize) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number as u64);
    random
}

/// A version of the engine.
#[derive(Clone)]
struct EngineConfig {
    weights: Option<Arc<Weights>>,
    threads: NonZeroUsize,
    /// In a match, it has this many times the nodes or the time.
    odds: NonZeroU32,
    tuning: Tuning,
}

impl EngineConfig {
    fn engine(&self, memory: usize) -> Engine {
        let mut engine = Engine::new(memory);
        engine.set_threads(self.threads);
        (engine.weights, engine.tuning) = (self.weights.clone(), self.tuning);
        engine
    }
}

impl FromStr for EngineConfig {
    type Err = Box<dyn Error + Send + Sync>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct Written {
            network: Option<Network>,
            threads: Option<NonZeroUsize>,
            odds: Option<NonZeroU32>,
            tuning: Tuning,
        }
        #[derive(Deserialize)]
        enum Network {
            Handcrafted,
            /// The network of the levels below the strongest.
            Casual,
            File(PathBuf),
        }
        let Written {
            network,
            threads,
            odds,
            tuning,
        } = lian_text::from_ron(text.as_bytes(), 1)?;
        let weights = match network {
            None => Some(Weights::embedded()),
            Some(Network::Handcrafted) => None,
            Some(Network::Casual) => Some(Weights::casual()),
            Some(Network::File(path)) => Some(
                Weights::read(&fs::read(path)?)
                    .ok_or("that is no weights file")?
                    .into(),
            ),
        };
        Ok(Self {
            weights,
            threads: threads.unwrap_or(NonZeroUsize::MIN),
            odds: odds.unwrap_or(NonZeroU32::MIN),
            tuning,
        })
    }
}
