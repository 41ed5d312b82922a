//! Plays level files with a model of a player, to put them in order and to set their time limits.
//!
//! `cargo run --release -p lian-tiles --example simulate -- FILE...`

use std::{env, error::Error, fs};

use lian_tiles::{Game, Level, Status};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

const GAMES: u64 = 200;
/// The seconds for two clicks, for a look at one tile, and for finding one's bearings after a slide or a reshuffle.
const CLICKS: f64 = 1.0;
const GLANCE: f64 = 0.12;
const SLIDE: f64 = 0.4;
const RESHUFFLE: f64 = 3.0;

fn main() -> Result<(), Box<dyn Error>> {
    println!("file\tmedian seconds\tsuggested limit\tgames with a dead board");
    for path in env::args().skip(1) {
        let mut draft = Level::from_ron(&fs::read(&path)?)?.draft().clone();
        (draft.seconds, draft.lives) = (None, u32::MAX);
        let level = Level::try_from(draft)?;
        let mut games = (0..GAMES)
            .map(|seed| play(&level, seed))
            .collect::<Result<Vec<_>, _>>()?;
        games.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (median, slow) = (games[games.len() / 2].0, games[games.len() * 9 / 10].0);
        let dead = games.iter().filter(|(_, was_dead)| *was_dead).count() * 100 / games.len();
        println!(
            "{path}\t{median:.0}\t{}\t{dead}%",
            (slow * 1.6 / 10.0).ceil() * 10.0
        );
    }
    Ok(())
}

/// The seconds that a game takes, and whether it met a dead board. The player plans nothing, and sees short straight
/// lines soonest.
fn play(level: &Level, seed: u64) -> Result<(f64, bool), Box<dyn Error>> {
    let (mut game, mut rng) = (Game::new(level, seed)?, ChaCha8Rng::seed_from_u64(seed));
    let (mut seconds, mut was_dead) = (0.0, false);
    while game.status() == Status::Playing {
        let grid = game.grid();
        let visibility = |&(a, b): &_| {
            grid.path(a, b).map_or(0.0, |path| {
                1.0 / (path.points().len() as f64 - 1.0 + f64::from(path.length()) / 10.0)
            })
        };
        let moves = grid.moves();
        seconds += CLICKS
            + GLANCE * (grid.pairs() * 2) as f64
                / (1.0 + moves.iter().map(visibility).sum::<f64>());
        let &(a, b) = moves.choose_weighted(&mut rng, visibility)?;
        let made = game.take(a, b)?;
        seconds += if made.lost_life {
            RESHUFFLE
        } else {
            SLIDE * f64::from(u8::from(!made.slides.is_empty()))
        };
        was_dead |= made.lost_life;
    }
    Ok((seconds, was_dead || game.status() != Status::Cleared))
}
