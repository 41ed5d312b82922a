//! Plays level files with two models of a player, to order the levels by difficulty and to set
//! their time limits.
//!
//! `cargo run --release -p lian-tiles --example simulate -- FILE...`

mod planner;

use std::{env, error::Error, fs};

use lian_tiles::{Game, Grid, Level, Pair, Special, Status};
use rand::{SeedableRng, rngs::ChaCha8Rng, seq::IndexedRandom};

const GAMES: u64 = 200;
/// The modelled times in seconds: for two clicks, for a look at one tile, and for taking in the
/// board again after a slide or a reshuffle.
const CLICK_SECONDS: f64 = 1.0;
const GLANCE_SECONDS: f64 = 0.12;
const SLIDE_SECONDS: f64 = 0.4;
const RESHUFFLE_SECONDS: f64 = 3.0;
/// The seconds spent on turning one hidden tile over, and on each move while an obstacle or a fuse
/// needs thought.
const PEEK_SECONDS: f64 = 2.5;
const THINKING_SECONDS: f64 = 0.8;
/// The suggested limit lets a player who is this many times slower than the model clear nine games
/// in ten.
const SLOW_PLAYER_FACTOR: f64 = 1.6;

#[derive(Clone, Copy)]
enum Player {
    /// Takes any pair, and is most likely to see pairs with short straight lines.
    Hasty,
    Planner,
}

#[derive(Default)]
struct Outcome {
    seconds: f64,
    /// The time limit that a slow player needs, allowing for the time that matches give back.
    limit: f64,
    lives_lost: u32,
    is_stuck: bool,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "file\tmedian seconds\tsuggested limit\tany pair: flawless\twon\tplanner: flawless\twon"
    );
    for path in env::args().skip(1) {
        let mut draft = Level::from_ron(&fs::read(&path)?)?.draft().clone();
        let (lives, per_match) = (draft.lives, draft.seconds_per_match.into());
        (draft.seconds, draft.seconds_per_match, draft.lives) = (None, 0, u32::MAX);
        let level = Level::try_from(draft)?;
        let games = |player| {
            (0..GAMES)
                .map(|seed| play(&level, seed, player, per_match))
                .collect::<Result<Vec<_>, _>>()
        };
        let (hasty, planned) = (games(Player::Hasty)?, games(Player::Planner)?);
        let percentile = |percent: usize, measure: fn(&Outcome) -> f64| {
            let mut values: Vec<_> = hasty.iter().map(measure).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() * percent / 100]
        };
        let median = percentile(50, |game| game.seconds);
        let limit = (percentile(90, |game| game.limit) / 10.0).ceil() * 10.0;
        print!("{path}\t{median:.0}\t{limit}");
        for games in [&hasty, &planned] {
            for allowed in [0, lives] {
                let won = games
                    .iter()
                    .filter(|game| !game.is_stuck && game.lives_lost <= allowed);
                print!("\t{}%", won.count() * 100 / games.len());
            }
        }
        println!();
    }
    Ok(())
}

fn hidden_tiles(grid: &Grid, (a, b): Pair) -> f64 {
    let hidden = [a, b].map(|pos| grid.special(pos) == Some(Special::Hidden));
    hidden.map(f64::from).iter().sum()
}

fn play(
    level: &Level,
    seed: u64,
    player: Player,
    per_match: f64,
) -> Result<Outcome, Box<dyn Error>> {
    let (mut game, mut rng) = (Game::new(level, seed)?, ChaCha8Rng::seed_from_u64(seed));
    let (mut outcome, mut used) = (Outcome::default(), 0.0_f64);
    while game.status() == Status::Playing {
        let grid = game.grid();
        let visibility = |&(a, b): &Pair| {
            let effort = grid.path(a, b).map_or(f64::INFINITY, |path| {
                path.points().len() as f64 - 1.0 + f64::from(path.length()) / 10.0
            });
            1.0 / effort / (1.0 + 3.0 * hidden_tiles(grid, (a, b)))
        };
        let moves = grid.moves();
        let (a, b) = match player {
            Player::Hasty => *moves.choose_weighted(&mut rng, visibility)?,
            Player::Planner => planner::choose(&game).ok_or("there is no move")?,
        };
        let needs_thought = grid
            .specials()
            .any(|(_, it)| !matches!(it, Special::Hidden | Special::Gift));
        let search = GLANCE_SECONDS * (grid.pairs() * 2) as f64
            / (1.0 + moves.iter().map(visibility).sum::<f64>());
        let mut seconds = CLICK_SECONDS
            + search
            + PEEK_SECONDS * hidden_tiles(grid, (a, b))
            + THINKING_SECONDS * f64::from(needs_thought);
        let made = game.take(a, b)?;
        seconds += match made.lost_life || made.spent_shuffle {
            true => RESHUFFLE_SECONDS,
            false => SLIDE_SECONDS * f64::from(!made.slides.is_empty()),
        };
        outcome.seconds += seconds;
        used += seconds * SLOW_PLAYER_FACTOR;
        outcome.limit = outcome.limit.max(used);
        used = (used - per_match).max(0.0);
    }
    outcome.lives_lost = u32::MAX - game.lives();
    outcome.is_stuck = game.status() != Status::Cleared;
    Ok(outcome)
}
