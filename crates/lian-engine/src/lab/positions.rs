//! Writes positions for the teacher: those of games to learn from, or those inside searches to
//! label.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::PathBuf,
};

use lian_gomoku::Position;
use rand::{RngExt, seq::IndexedRandom};

use super::{
    Outcome,
    games::{self, Game},
    records,
    samples::{self, Sample},
    seeded_random,
};
use crate::{
    Engine, Limits, Query,
    board::{Board, COLORS},
};

/// The nodes of a search that positions are taken from.
const NODES: u64 = 2000;
/// The share of a search's positions that is taken. More would be much like each other.
const TAKEN: f64 = 0.1;

/// Writes the positions of games to OUT, for scripts/teacher.py to learn from.
#[derive(clap::Args)]
pub(super) struct Positions {
    out: PathBuf,
    games: PathBuf,
    /// Writes this many positions from inside searches instead, for the teacher to label.
    #[arg(long)]
    inside: Option<usize>,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Positions {
    pub(super) fn run(self) -> Outcome {
        let games = games::read(&self.games)?;
        let numbered = games.iter().enumerate();
        let (held_out, training): (Vec<_>, Vec<_>) = numbered
            .filter(|(_, game)| game.size == records::SIZE)
            .partition(|&(index, _)| games::is_held_out(index));
        let mut file = BufWriter::new(File::create(&self.out)?);
        if let Some(count) = self.inside {
            let roots = Vec::from_iter(training.iter().flat_map(|&(_, game)| {
                let searched = |&at: &usize| game.turns[at].search_result.is_some();
                (0..game.turns.len())
                    .filter(searched)
                    .map(move |at| (game, at))
            }));
            if roots.is_empty() {
                return Err("that file has too few games".into());
            }
            let searches = (0..).flat_map(|number| self.inside_a_search(&roots, number));
            for record in searches.take(count) {
                file.write_all(&record)?;
            }
        } else {
            for (index, game) in held_out.into_iter().chain(training) {
                let mut bytes = Vec::new();
                samples::visit(game, |board, sample| {
                    bytes.extend(records::to_bytes(board, &sample, games::is_held_out(index)));
                });
                file.write_all(&bytes)?;
            }
        }
        Ok(file.flush()?)
    }

    /// The records of some positions that a search of one of the `roots` evaluates.
    fn inside_a_search(&self, roots: &[(&Game, usize)], number: usize) -> Vec<Vec<u8>> {
        let random = &mut seeded_random(self.seed, number);
        let Some(&(game, at)) = roots.choose(random) else {
            return Vec::new();
        };
        let query = Query::new(game.line_to(at).position, game.rule);
        let seen = Engine::new(1 << 17).evaluated(&query, &Limits::default().with_nodes(NODES));
        let taken = seen.into_iter().filter(|_| random.random_bool(TAKEN));
        let records = taken.filter_map(|(stones, to_move)| {
            let mut position = Position::empty(game.size);
            position.to_move = to_move;
            for (spots, color) in stones.into_iter().zip(COLORS) {
                for spot in spots.iter() {
                    position.board.place(spot.point()?, color).ok()?;
                }
            }
            let board = &mut Board::new(&position, game.rule);
            let mut sample = Sample::of(board)?;
            sample.label.chance = f32::NAN;
            Some(records::to_bytes(board, &sample, false))
        });
        records.collect()
    }
}
