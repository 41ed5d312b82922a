//! Compares the chances that the search gives with how games turn out.

use lian_gomoku::{Rule, Size};

use super::{Outcome, openings, seeded_random};
use crate::{Engine, Limits, Query};

/// A game that lasts this long is counted as drawn.
const MAX_STONES: usize = 130;

/// Plays new games with no random moves, and prints the score of the better side for each band of
/// its chances.
#[derive(clap::Args)]
pub(super) struct Calibrate {
    #[arg(long, default_value_t = 300)]
    games: usize,
    #[arg(long, default_value_t = 20_000)]
    nodes: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Calibrate {
    pub(super) fn run(self) -> Outcome {
        let mut positions = Vec::new();
        for number in 0..self.games {
            let (chances, firsts_score) = self.play(number);
            let scores = [firsts_score, 1.0 - firsts_score].into_iter().cycle();
            let of_leader = |(chance, score): (f32, f32)| {
                if chance < 0.5 {
                    (1.0 - chance, 1.0 - score)
                } else {
                    (chance, score)
                }
            };
            positions.extend(chances.into_iter().zip(scores).map(of_leader));
        }
        for band in [
            0.5..0.55,
            0.55..0.65,
            0.65..0.75,
            0.75..0.85,
            0.85..0.95,
            0.95..0.9999,
        ] {
            let (chances, scores): (Vec<_>, Vec<_>) = positions
                .iter()
                .copied()
                .filter(|(chance, _)| band.contains(chance))
                .unzip();
            let [said, scored] =
                [&chances, &scores].map(|all| 100.0 * all.iter().sum::<f32>() / all.len() as f32);
            println!(
                "rated {said:.0}%: scored {scored:.0}% in {} positions",
                chances.len()
            );
        }
        Ok(())
    }

    /// The chance of the side to move at each turn, and the final score of the side that moved
    /// first.
    fn play(&self, number: usize) -> (Vec<f32>, f32) {
        let (rule, mut engine) = (
            [Rule::Renju, Rule::Freestyle][number % 2],
            Engine::new(1 << 20),
        );
        let mut line = openings::even(
            &mut engine,
            (rule, Size::STANDARD, openings::USUAL_STONES),
            &mut seeded_random(!self.seed, number),
            250,
            0,
        );
        let mut chances = Vec::new();
        while line.moves.len() < MAX_STONES {
            let analysis = engine.search(
                &Query::new(line.position.clone(), rule),
                &Limits::default().with_nodes(self.nodes),
            );
            let Some(best) = analysis.best() else { break };
            if analysis.score().wins_in().is_some() {
                let is_first = chances.len() % 2 == 0;
                return (chances, f32::from(is_first));
            }
            chances.push(analysis.score().chance());
            line.play(best);
        }
        (chances, 0.5)
    }
}
