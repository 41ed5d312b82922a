//! Plays the games that the network learns from.

use std::{fs::OpenOptions, io::Write, path::PathBuf};

use lian_gomoku::{Rule, Size};
use rand::{
    RngExt,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, IteratorRandom},
};

use super::{
    Contestant, Outcome,
    games::{self, Game, Turn},
    openings, stream,
};
use crate::{Limits, Query, board::Board};

/// A game that lasts this long teaches little more.
const MOST_STONES: usize = 130;

/// Plays games against itself, and adds them to a file until that has enough. Run one for each core.
#[derive(clap::Args)]
pub(super) struct SelfPlay {
    file: PathBuf,
    /// The games that the file should hold.
    #[arg(long)]
    games: usize,
    #[arg(long)]
    seed: u64,
    /// The search for each move.
    #[arg(long, default_value_t = 4000)]
    nodes: u64,
    #[arg(long, default_value = "()")]
    engine: Contestant,
}

impl SelfPlay {
    pub(super) fn run(self) -> Outcome {
        let mut file = OpenOptions::new()
            .create(true)
            .append(true)
            .open(&self.file)?;
        let earlier = games::read(&self.file)?;
        file.set_len(
            earlier
                .iter()
                .map(|game| game.to_bytes().len() as u64)
                .sum(),
        )?;
        for number in earlier.len()..self.games {
            file.write_all(&self.play(&mut stream(self.seed, number)).to_bytes())?;
        }
        Ok(())
    }

    fn play(&self, random: &mut ChaCha8Rng) -> Game {
        let rule = match random.random_range(0..100) {
            0..50 => Rule::Renju,
            50..96 => Rule::Freestyle,
            _ => Rule::Standard,
        };
        let size = Size::all()
            .choose(random)
            .filter(|_| random.random_bool(0.1))
            .unwrap_or(Size::STANDARD);
        let mut engine = self.engine.engine(1 << 19);
        let tolerance = random.random_range(40..300);
        let mut line = openings::even(&mut engine, rule, size, random, tolerance, 0);
        let mut turns: Vec<_> = line
            .moves
            .iter()
            .map(|&point| Turn {
                played: point.into(),
                verdict: None,
            })
            .collect();
        while turns.len() < MOST_STONES {
            let query = Query::new(line.position.clone(), rule);
            let analysis = engine.search(&query, &Limits::default().with_nodes(self.nodes));
            let (Some(best), score) = (analysis.best(), analysis.score()) else {
                break;
            };
            // The search meets many positions that good play never reaches, so the network has to know some.
            let played = match random.random_range(0..100) {
                0 => Board::new(&line.position, rule)
                    .sensible_moves()
                    .choose(random)
                    .and_then(|spot| spot.point()),
                1..7 => {
                    let guesses =
                        engine.search(&query.with_variations(6), &Limits::default().with_nodes(0));
                    guesses
                        .variations
                        .choose(random)
                        .map(|variation| variation.moves[0])
                }
                _ => None,
            };
            let played = played.unwrap_or(best);
            turns.push(Turn {
                played: played.into(),
                verdict: Some((best.into(), score.0)),
            });
            if score.wins_in().is_some_and(|stones| stones <= 3) {
                break;
            }
            line.play(played);
        }
        Game { rule, size, turns }
    }
}
