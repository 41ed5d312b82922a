//! Plays whole games between opponents: each level against the level below, and the book against none.

use std::{num::NonZeroUsize, sync::Mutex, time::Duration};

use lian_gomoku::{Game, Opening, Player, Refusal, Rule, Rules};

use super::{Outcome, tally::Tally};
use crate::{Computer, Level, Limits, threads};

/// Plays pairs of games between neighbouring levels, from an empty board: freestyle with Swap2, and
/// Renju with RIF.
#[derive(clap::Args)]
pub(super) struct Ladder {
    #[arg(long, default_value_t = 50)]
    pairs: u64,
    /// The most time for a move, which only level 8 would exceed.
    #[arg(long, default_value_t = 150)]
    millis: u64,
    /// The first level to test against the one below it.
    #[arg(long, default_value = "2")]
    from: Level,
    /// The last one.
    #[arg(long, default_value = "8")]
    to: Level,
}

impl Ladder {
    pub(super) fn run(self) -> Outcome {
        let steps = Level::all().zip(Level::all().skip(1));
        for (lower, higher) in steps.filter(|(_, higher)| (self.from..=self.to).contains(higher)) {
            let mut tally = Tally::default();
            for pair in 0..self.pairs {
                tally
                    .add(self.play([higher, lower], pair)? + 2 - self.play([lower, higher], pair)?);
            }
            println!("level {higher} against {lower}: {tally}");
        }
        Ok(())
    }

    /// The half points of the level that opens.
    fn play(&self, levels: [Level; 2], pair: u64) -> Result<usize, Refusal> {
        let (rule, opening) = [
            (Rule::Freestyle, Opening::Swap2),
            (Rule::Renju, Opening::Rif),
        ][pair as usize % 2];
        let players =
            levels.map(|level| Computer::new(level, pair * 16 + u64::from(u8::from(level))));
        play(Rules::new(rule).with_opening(opening), players, self.millis)
    }
}

/// Plays pairs of games of Renju between the strongest level and the same without its book, and gives the
/// book's score.
#[derive(clap::Args)]
pub(super) struct BookMatch {
    /// An opening rule, such as Soosyrv8 or Taraguchi10.
    #[arg(value_parser = |name: &str| lian_text::from_ron::<Opening>(name.as_bytes(), 1))]
    opening: Opening,
    #[arg(long, default_value_t = 50)]
    pairs: u64,
    /// The time for each decision.
    #[arg(long, default_value_t = 100)]
    millis: u64,
    /// The games to play at once.
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
}

impl BookMatch {
    pub(super) fn run(self) -> Outcome {
        let (rules, pairs) = (
            Rules::new(Rule::Renju).with_opening(self.opening),
            Mutex::new(0..self.pairs),
        );
        let play_pair = |pair: u64| -> Result<usize, Refusal> {
            let with = || Computer::new(Level::MAX, 2 * pair);
            let without = || Computer::new(Level::MAX, 2 * pair + 1).without_book();
            Ok(play(rules, [with(), without()], self.millis)? + 2
                - play(rules, [without(), with()], self.millis)?)
        };
        let job =
            || Vec::from_iter(std::iter::from_fn(|| pairs.lock().ok()?.next()).map(play_pair));
        let mut tally = Tally::default();
        for half_points in threads::run_on(self.jobs.get(), job).into_iter().flatten() {
            tally.add(half_points?);
        }
        println!("{tally}");
        Ok(())
    }
}

/// The half points of the player who opens.
fn play(rules: Rules, mut players: [Computer; 2], millis: u64) -> Result<usize, Refusal> {
    let (mut game, limits) = (
        Game::new(rules),
        Limits::default().with_time(Duration::from_millis(millis)),
    );
    while let Some(action) = players[game.actor() as usize].decide(&game, game.actor(), &limits) {
        game.act(game.actor(), action)?;
    }
    let winner = game.outcome().and_then(|outcome| outcome.winner());
    Ok(winner.map_or(1, |color| {
        if game.holder(color) == Player::First {
            2
        } else {
            0
        }
    }))
}
