//! Deals boards that can be cleared.
//!
//! The dealer plays the board with blank tiles that remember where they started. It removes two
//! tiles that a line connects and gives both the same face, and repeats until no tile is left. The
//! removed pairs, in order, are a solution under the level's own shift.

use std::collections::BTreeMap;

use lian_text::{impl_phrase, phrase};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Cell, Effect, Face, Grid, Pair, Pos, Shift, Slide, Special};

/// The most attempts at a deal. Only walls and obstacles can make an attempt fail, and a layout
/// that can be cleared rarely needs a second attempt.
pub(crate) const TRIES: usize = 64;
/// The most pairs that a shuffle deals, over all its attempts, before it removes the obstacles.
const PAIRS_TRIED: usize = 4500;
/// How many more matches a fuse lasts than the deal's solution needs to take its tile.
const SPARE_FUSE_MATCHES: u32 = 3;
/// The chance that a pick tries the firecrackers first. With purely random picks, most fuses would
/// last longer than the game.
const FUSE_FIRST_CHANCE: f64 = 0.25;

/// A board and one way to clear it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) seed: u64,
    pub(crate) shift: Shift,
    pub(crate) grid: Grid,
    pub(crate) solution: Vec<Pair>,
}

impl Deal {
    /// Builds a deal, and sets the length of each fuse from the move at which `solution` takes its
    /// tile.
    pub(crate) fn new(seed: u64, shift: Shift, mut grid: Grid, solution: Vec<Pair>) -> Self {
        let mut starts: BTreeMap<_, _> = grid.fuses().map(|(pos, _)| (pos, pos)).collect();
        let mut board = grid.clone();
        for (&(a, b), number) in solution.iter().zip(1..) {
            if starts.is_empty() {
                break;
            }
            let taken = [a, b].into_iter().filter_map(|pos| starts.remove(&pos));
            let fuse = Special::Fuse(number + SPARE_FUSE_MATCHES);
            grid.specials.extend(taken.map(|start| (start, fuse)));
            board.remove_pair((a, b), &mut Vec::new());
            board.slide(shift, |Slide { from, to }| {
                if let Some(start) = starts.remove(&from) {
                    starts.insert(to, start);
                }
            });
        }
        Self {
            seed,
            shift,
            grid,
            solution,
        }
    }

    /// The board as it starts.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Moves that clear the board with no item and no fuse going off. Each move gives the positions
    /// that its tiles have by then, after the earlier slides.
    pub fn solution(&self) -> &[Pair] {
        &self.solution
    }
}

/// No way to clear the board was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct Unclearable;

impl_phrase!(Unclearable, |_| phrase!(
    "level-unclearable",
    "no way to clear this layout was found"
));

impl Grid {
    /// Returns the same faces on the same cells, in an order that can be cleared under `shift`.
    ///
    /// # Errors
    /// If walls or obstacles keep some tiles apart.
    pub fn reshuffled(&self, shift: Shift, seed: u64) -> Result<Self, Unclearable> {
        deal(self, shift, seed, 0).map(|deal| deal.grid)
    }
}

/// Puts the faces of `grid` back on its occupied cells, in a new order.
///
/// `round` is 0 for a game's first deal and then counts its shuffles, so a saved game need not
/// store the state of a random number generator.
pub(crate) fn deal(grid: &Grid, shift: Shift, seed: u64, round: u32) -> Result<Deal, Unclearable> {
    deal_in_tries(grid, shift, seed, round, TRIES)
}

/// Like [`deal`], for a shuffle. If no order can be cleared with the crates, ice and locks, they are
/// removed, and returned as effects.
pub(crate) fn redeal(
    grid: &Grid,
    shift: Shift,
    seed: u64,
    round: u32,
) -> Result<(Deal, Vec<Effect>), Unclearable> {
    redeal_within(grid, shift, (seed, round), PAIRS_TRIED)
}

/// Like [`redeal`], and removes the obstacles once about `most_pairs` have been dealt in vain.
pub(crate) fn redeal_within(
    grid: &Grid,
    shift: Shift,
    (seed, round): (u64, u32),
    most_pairs: usize,
) -> Result<(Deal, Vec<Effect>), Unclearable> {
    // Ice that cannot be reached makes an attempt fail only at its very end, so the full number
    // of attempts would take too long on a large board.
    let tries = match grid.has_obstacles() {
        true => (most_pairs / grid.pairs().max(1)).clamp(2, TRIES),
        false => TRIES,
    };
    if let Ok(dealt) = deal_in_tries(grid, shift, seed, round, tries) {
        return Ok((dealt, Vec::new()));
    }
    let mut bare = grid.clone();
    let freed = bare.clear_obstacles();
    match freed.is_empty() {
        true => Err(Unclearable),
        false => Ok((deal(&bare, shift, seed, round)?, freed)),
    }
}

/// Like [`deal`], but gives up after `tries` attempts. If it succeeds, the deal is the same.
pub(crate) fn deal_in_tries(
    grid: &Grid,
    shift: Shift,
    seed: u64,
    round: u32,
    tries: usize,
) -> Result<Deal, Unclearable> {
    if grid.is_walled_in(shift) {
        return Err(Unclearable);
    }
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(round.into());
    let picks = (0..tries)
        .find_map(|tries| play_out(grid, shift, tries, &mut rng))
        .ok_or(Unclearable)?;

    let mut faces: Vec<Face> = grid
        .tiles_by_face()
        .iter()
        .step_by(2)
        .map(|&(_, face)| face)
        .collect();
    faces.shuffle(&mut rng);
    let mut grid = grid.clone();
    for (pick, face) in picks.iter().zip(faces) {
        for tile in pick {
            grid.set(tile.start, Cell::Tile(face));
        }
    }
    let solution = picks.iter().map(|[a, b]| (a.now, b.now)).collect();
    Ok(Deal::new(seed, shift, grid, solution))
}

/// Which pairs an attempt prefers.
#[derive(Clone, Copy, PartialEq)]
enum PairPreference {
    /// Pairs that did not start side by side. Adjacent pairs would make the board trivial.
    NotAdjacent,
    /// Any pair. Some layouts with walls can only be cleared by taking adjacent pairs early.
    Any,
}

impl PairPreference {
    fn after(tries: usize) -> Self {
        if tries < TRIES / 2 {
            Self::NotAdjacent
        } else {
            Self::Any
        }
    }
}

#[derive(Clone, Copy)]
struct BlankTile {
    start: Pos,
    now: Pos,
}

fn play_out(
    grid: &Grid,
    shift: Shift,
    failed_tries: usize,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<[BlankTile; 2]>> {
    // Each tile gets a unique face, which identifies where it started however far it slides.
    let starts: Vec<Pos> = grid.tiles().map(|(pos, _)| pos).collect();
    let mut board = grid.clone();
    for (index, &pos) in (0..).zip(&starts) {
        board.set(pos, Cell::Tile(Face::from_index(index)));
    }

    let mut picks = Vec::with_capacity(starts.len() / 2);
    let mut left = Vec::with_capacity(starts.len());
    while picks.len() * 2 < starts.len() {
        left.clear();
        left.extend(board.tiles().map(|(now, face)| BlankTile {
            start: starts[face.index()],
            now,
        }));
        let favoured = prioritise_tiles(&board, &mut left, failed_tries, rng);
        let [a, b] = pick(
            &board,
            &mut left,
            favoured,
            PairPreference::after(failed_tries),
            rng,
        )?;
        board.remove_pair((a.now, b.now), &mut Vec::new());
        board.slide(shift, |_| {});
        picks.push([a, b]);
    }
    Some(picks)
}

/// Removes frozen and locked tiles from `tiles`, and moves the tiles that should be taken soon to
/// the front. Returns how many were moved.
///
/// Tiles that free others become urgent as the board empties, because ice and locks that are left
/// to the end would have no tile to free them.
fn prioritise_tiles(
    board: &Grid,
    tiles: &mut Vec<BlankTile>,
    failed_tries: usize,
    rng: &mut ChaCha8Rng,
) -> usize {
    if board.specials.is_empty() {
        return 0;
    }
    let all = tiles.len();
    tiles.retain(|tile| board.refusal_at(tile.now).is_none());
    let blocked = all - tiles.len();
    let is_urgent = blocked > 0 && tiles.len() <= (blocked + 4) * (2 + failed_tries);
    if !is_urgent && (board.fuses().next().is_none() || !rng.random_bool(FUSE_FIRST_CHANCE)) {
        return 0;
    }
    let is_favoured = |tile: &BlankTile| match is_urgent {
        true => board.frees_others(tile.now),
        false => matches!(board.special(tile.now), Some(Special::Fuse(_))),
    };
    let (favoured, others): (Vec<_>, Vec<_>) = tiles.drain(..).partition(is_favoured);
    tiles.extend(favoured.iter().chain(&others));
    favoured.len()
}

/// Picks two random tiles that a line connects. If possible, the pair includes one of the first
/// `favoured` tiles.
fn pick(
    board: &Grid,
    tiles: &mut [BlankTile],
    favoured: usize,
    preference: PairPreference,
    rng: &mut ChaCha8Rng,
) -> Option<[BlankTile; 2]> {
    let mut neighbours = None;
    for first in 0..tiles.len() {
        // Shuffle one tile at a time, which is faster because one of the first few tiles nearly
        // always has a partner.
        let end = if first < favoured {
            favoured
        } else {
            tiles.len()
        };
        tiles.swap(first, rng.random_range(first..end));
        let (a, others) = (tiles[first], &tiles[first + 1..]);
        let surrounded = is_surrounded(board, a.now);
        let mut partners = Vec::new();
        for &b in others {
            let joined = if surrounded {
                a.now.distance(b.now) == 1
            } else {
                board.connects(a.now, b.now)
            };
            if joined && (preference == PairPreference::Any || a.start.distance(b.start) > 1) {
                partners.push(b);
            } else if joined {
                neighbours.get_or_insert([a, b]);
            }
        }
        if !partners.is_empty() {
            return Some([a, partners[rng.random_range(0..partners.len())]]);
        }
    }
    neighbours
}

/// Whether a tile has no empty side. Such a tile connects only to tiles that touch it, so no path
/// search is needed.
fn is_surrounded(board: &Grid, pos: Pos) -> bool {
    pos.sides()
        .iter()
        .all(|&side| board.get(side) != Cell::Empty)
}
