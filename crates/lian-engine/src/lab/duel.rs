//! A match between two versions of the engine.

use std::{num::NonZeroUsize, sync::Mutex, time::Duration};

use lian_gomoku::{Rule, Size};

use super::{
    EngineConfig, Outcome,
    openings::{self, Line},
    seeded_random,
    tally::Tally,
};
use crate::{Engine, Limits, Query, threads};

/// A game that lasts this long is counted as drawn.
const MAX_STONES: usize = 100;
/// A game is adjudicated once both engines give the same side at least this chance.
const DECIDED: f32 = 0.97;

/// Plays pairs of games on random even openings, in Renju and freestyle by turns, and gives the
/// first one's score.
#[derive(clap::Args)]
pub(super) struct Duel {
    first: EngineConfig,
    second: EngineConfig,
    #[command(flatten)]
    settings: MatchSettings,
    #[arg(long, default_value_t = 1000)]
    pairs: usize,
    /// Stops once a sequential test has decided between no gain and this many Elo.
    #[arg(long)]
    gain: Option<f64>,
}

/// How games between two versions are played.
#[derive(clap::Args)]
pub(super) struct MatchSettings {
    /// The time for each move. Without it, `--nodes` holds.
    #[arg(long)]
    millis: Option<u64>,
    #[arg(long, default_value_t = 10_000)]
    nodes: u64,
    /// Plays only Renju.
    #[arg(long)]
    renju: bool,
    /// The games to play at once.
    #[arg(long, default_value = "1")]
    pub(super) jobs: NonZeroUsize,
    #[arg(long, default_value_t = 1)]
    pub(super) seed: u64,
}

impl Duel {
    pub(super) fn run(self) -> Outcome {
        let (numbers, tally) = (Mutex::new(0..self.pairs), Mutex::new(Tally::default()));
        let verdict = || tally.lock().ok()?.verdict(self.gain?);
        let job = || {
            while let Some(number) = numbers.lock().ok().and_then(|mut numbers| numbers.next()) {
                let half_points = self.settings.play_pair([&self.first, &self.second], number);
                tally.lock().ok()?.add(half_points);
                if let Some(is_gain) = verdict() {
                    *numbers.lock().ok()? = 0..0;
                    return Some(is_gain);
                }
            }
            None
        };
        let verdict = threads::run_on(self.settings.jobs.get(), job)
            .into_iter()
            .flatten()
            .next();
        println!(
            "{}{}",
            tally.into_inner()?,
            verdict.map_or("", |is_gain| if is_gain { ": a gain" } else { ": no gain" })
        );
        Ok(())
    }
}

impl MatchSettings {
    /// Plays an opening with both colours, and returns the half points of `first`, from 0 to 4.
    pub(super) fn play_pair(&self, [first, second]: [&EngineConfig; 2], number: usize) -> usize {
        let rule = [Rule::Renju, Rule::Freestyle][if self.renju { 0 } else { number % 2 }];
        let random = &mut seeded_random(self.seed, number);
        let opening = openings::even(
            &mut Engine::casual(1 << 17, true),
            (rule, Size::STANDARD, openings::USUAL_STONES),
            random,
            80,
            1500,
        );
        let game = |contestants| self.play(contestants, opening.clone(), rule);
        game([first, second]) + 2 - game([second, first])
    }

    /// The half points of the contestant that moves first.
    fn play(&self, contestants: [&EngineConfig; 2], mut line: Line, rule: Rule) -> usize {
        let mut engines = contestants.map(|contestant| {
            let (limits, odds) = (Limits::default(), u64::from(contestant.odds.get()));
            let limits = match self.millis {
                Some(millis) => limits.with_time(Duration::from_millis(millis * odds)),
                None => limits.with_nodes(self.nodes * odds),
            };
            // A node takes about a microsecond.
            let time = (limits.time).unwrap_or(Duration::from_micros(self.nodes * odds));
            let memory = Engine::useful_memory(time, contestant.threads);
            (contestant.engine(memory), limits)
        });
        let mut other_sees_loss = false;
        for turn in (0..2).cycle().take(MAX_STONES - line.moves.len()) {
            let (engine, limits) = &mut engines[turn];
            let analysis = engine.search(&Query::new(line.position.clone(), rule), limits);
            let Some(best) = analysis.best() else { break };
            if analysis.score().wins_in() == Some(1)
                || other_sees_loss && analysis.score().raw_chance() > DECIDED
            {
                return 2 - 2 * turn;
            }
            other_sees_loss = (-analysis.score()).raw_chance() > DECIDED;
            line.play(best);
        }
        1
    }
}
