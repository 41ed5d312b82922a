//! The eight birds, who play with a person's pace and habits.

use std::fmt;

use rand::{RngExt, rngs::ChaCha8Rng, seq::IndexedRandom};
use serde::{Deserialize, Serialize};

use super::{Battle, Event, Rival};
use crate::{Grid, Pair, Pos, Special};

/// No bird matches faster than this many seconds.
const QUICKEST: f32 = 0.45;
/// How much slower a bird gets for each pair that it leads by, and quicker for each that it trails
/// by, and the most that this can add up to.
const EASE_FOR_A_PAIR: f32 = 0.025;
const MOST_EASE: f32 = 0.15;
/// The seconds that it takes to turn over one hidden tile.
const PEEK: f32 = 0.7;

/// A computer rival, from 1, the slowest, to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Bird(u8);

/// The error for a number that is no bird's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the birds are numbered from 1 to 8")]
pub struct NoSuchBird;

struct Habits {
    /// The seconds that an ordinary search takes, which scales every other time too.
    pace: f32,
    /// The chance of having seen the next pair already.
    flow: f64,
    /// The chances of stopping to look over the board, and of trying two tiles that do not match.
    pause: f64,
    miss: f64,
}

const fn habits(pace: f32, flow: f64, pause: f64, miss: f64) -> Habits {
    Habits {
        pace,
        flow,
        pause,
        miss,
    }
}

/// Tuned with `lian battle`. The Swallow hurries and misses, the Kingfisher waits and then dives,
/// and the Heron is steady.
const HABITS: [Habits; 8] = [
    habits(3.17, 0.45, 0.10, 0.14),
    habits(2.87, 0.55, 0.10, 0.22),
    habits(2.62, 0.50, 0.09, 0.10),
    habits(2.25, 0.70, 0.16, 0.06),
    habits(2.10, 0.40, 0.06, 0.03),
    habits(1.895, 0.50, 0.08, 0.04),
    habits(1.74, 0.55, 0.08, 0.03),
    habits(1.61, 0.60, 0.08, 0.01),
];

impl Bird {
    /// The slowest bird.
    pub const FIRST: Self = Self(1);

    /// Every bird, from the slowest to the quickest.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=HABITS.len() as u8).map(Self)
    }

    /// The next quicker bird.
    pub fn next(self) -> Option<Self> {
        Self::try_from(self.0 + 1).ok()
    }

    /// What the bird tries next, and after how many milliseconds. `last` is the tile that it matched
    /// last, and is `None` if it has to take in the board afresh. Returns `None` for a dead board.
    pub(super) fn think(
        self,
        (battle, rival): (&Battle, &Rival),
        last: Option<Pos>,
        rng: &mut ChaCha8Rng,
    ) -> Option<(u64, Event)> {
        let (habits, grid) = (&HABITS[usize::from(self.0 - 1)], &rival.board.grid);
        let moves = grid.moves().into_iter();
        let moves = Vec::from_iter(moves.map(|pair| (pair, visibility(grid, pair, last))));
        let &(pair, _) = moves.choose_weighted(rng, |&(_, weight)| weight).ok()?;
        let miss = rng.random_bool(habits.miss).then(|| mistake(grid, pair.0));
        let scarcity = (rival.pairs() as f32 / moves.len() as f32 / 2.0).sqrt();
        let search = match last {
            Some(_) if rng.random_bool(habits.flow) => rng.random_range(0.3..0.6),
            Some(_) => 0.5 + scarcity.clamp(0.8, 2.0) * rng.random_range(0.0..1.6),
            None => rng.random_range(0.9..1.8),
        };
        let pause = f32::from(rng.random_bool(habits.pause)) * rng.random_range(1.5..4.5);
        let nearest = battle.opponents(rival).map(Rival::pairs).min();
        let lead = nearest.map_or(0.0, |pairs| pairs as f32 - rival.pairs() as f32);
        let ease = 1.0 + (lead * EASE_FOR_A_PAIR).clamp(-MOST_EASE, MOST_EASE);
        let seconds = habits.pace * ease * (search + pause) + PEEK * hidden_tiles(grid, pair);
        let event = match miss.flatten() {
            Some(pair) => Event::Missed { pair },
            None => Event::Took { pair },
        };
        Some(((seconds.max(QUICKEST) * 1000.0) as u64, event))
    }
}

fn hidden_tiles(grid: &Grid, (a, b): Pair) -> f32 {
    let hidden = [a, b].map(|pos| grid.special(pos) == Some(Special::Hidden));
    hidden.map(f32::from).iter().sum()
}

/// How likely a pair is to be noticed: most if its tiles are near each other and near the last match,
/// or if one is a firecracker.
fn visibility(grid: &Grid, (a, b): Pair, last: Option<Pos>) -> f32 {
    let is_fuse = |pos| matches!(grid.special(pos), Some(Special::Fuse(_)));
    let urgency = if is_fuse(a) || is_fuse(b) { 50.0 } else { 1.0 };
    let away = last.map_or(0, |last| last.distance(a).min(last.distance(b)));
    let effort = a.distance(b).pow(2) * (3 + away);
    urgency / effort as f32 / (1.0 + 8.0 * hidden_tiles(grid, (a, b)))
}

/// A pair that a person might try in vain: the nearest equal tile that no line reaches.
fn mistake(grid: &Grid, from: Pos) -> Option<Pair> {
    let others = grid.tiles().map(|(pos, _)| pos);
    let equal = others.filter(|&pos| pos != from && grid.get(pos) == grid.get(from));
    let blocked = equal.filter(|&pos| grid.check((from, pos)).is_err());
    Some((from, blocked.min_by_key(|pos| pos.distance(from))?))
}

impl TryFrom<u8> for Bird {
    type Error = NoSuchBird;

    fn try_from(number: u8) -> Result<Self, NoSuchBird> {
        Self::all().find(|bird| bird.0 == number).ok_or(NoSuchBird)
    }
}

impl From<Bird> for u8 {
    fn from(bird: Bird) -> Self {
        bird.0
    }
}

impl fmt::Display for Bird {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
