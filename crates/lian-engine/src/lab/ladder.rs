//! Plays each level against the level below.

use std::time::Duration;

use lian_gomoku::{Game, Opening, Player, Rule, Rules};

use super::{Outcome, tally::Tally};
use crate::{Computer, Level, Limits};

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
    fn play(&self, levels: [Level; 2], pair: u64) -> Result<usize, lian_gomoku::Refusal> {
        let (rule, opening) = [
            (Rule::Freestyle, Opening::Swap2),
            (Rule::Renju, Opening::Rif),
        ][pair as usize % 2];
        let mut game = Game::new(Rules::new(rule).with_opening(opening));
        let mut players =
            levels.map(|level| Computer::new(level, pair * 16 + u64::from(u8::from(level))));
        let limits = Limits::default().with_time(Duration::from_millis(self.millis));
        while let Some(action) = players[game.actor() as usize].decide(&game, game.actor(), &limits)
        {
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
}
