//! Deals boards that can be cleared.
//!
//! The board is played forward with faceless tiles that remember where they started: two that connect are removed
//! and given one face, until none is left. The picks are the solution, under the level's own shift.

use std::collections::BTreeMap;

use lian_text::{impl_phrase, phrase};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng, seq::SliceRandom};

use crate::{Cell, Face, Grid, Pair, Pos, Shift, Slide, Special};

/// Only walls and obstacles can make a try fail, and a workable layout rarely needs a second one.
pub(crate) const TRIES: usize = 64;
/// The matches that a fuse lasts beyond the one that takes its tile in the solution.
const FUSE_SLACK: u32 = 3;
/// How often a pick tries the firecrackers first. Left to chance, most fuses would outlast the game.
const FUSE_FIRST: f64 = 0.25;

/// A board and one way to clear it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    pub(crate) seed: u64,
    pub(crate) shift: Shift,
    pub(crate) grid: Grid,
    pub(crate) solution: Vec<Pair>,
}

impl Deal {
    /// Sets each fuse of `grid` from the place of its tile in `solution`.
    pub(crate) fn new(seed: u64, shift: Shift, mut grid: Grid, solution: Vec<Pair>) -> Self {
        let mut starts: BTreeMap<_, _> = grid.fuses().map(|(pos, _)| (pos, pos)).collect();
        let mut board = grid.clone();
        for (&(a, b), number) in solution.iter().zip(1..) {
            if starts.is_empty() {
                break;
            }
            let taken = [a, b].into_iter().filter_map(|pos| starts.remove(&pos));
            let fuse = Special::Fuse(number + FUSE_SLACK);
            grid.specials.extend(taken.map(|start| (start, fuse)));
            board.lift((a, b), &mut Vec::new());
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

    /// Moves that clear it, with no item and no fuse going off. Each names its cells as the board stands at that move.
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
    /// The same faces on the same cells, in an order that can be cleared under `shift`.
    ///
    /// # Errors
    /// If walls or obstacles keep some tiles apart.
    pub fn reshuffled(&self, shift: Shift, seed: u64) -> Result<Self, Unclearable> {
        deal(self, shift, seed, 0).map(|deal| deal.grid)
    }
}

/// Puts the faces of `grid` back on its occupied cells, in a new order.
///
/// `round` is 0 for a game's first deal and counts its shuffles, so a saved game needs no generator state.
pub(crate) fn deal(grid: &Grid, shift: Shift, seed: u64, round: u32) -> Result<Deal, Unclearable> {
    deal_in_tries(grid, shift, seed, round, TRIES)
}

/// The same deal, if it comes within the first `tries`.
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

/// Which pairs a try prefers.
#[derive(Clone, Copy, PartialEq)]
enum Taste {
    /// Those that did not start side by side, which would make the board trivial.
    Strangers,
    /// Some walled layouts can only be cleared by taking neighbours early.
    Any,
}

impl Taste {
    fn after(tries: usize) -> Self {
        if tries < TRIES / 2 {
            Self::Strangers
        } else {
            Self::Any
        }
    }
}

#[derive(Clone, Copy)]
struct Faceless {
    start: Pos,
    now: Pos,
}

fn play_out(
    grid: &Grid,
    shift: Shift,
    failed_tries: usize,
    rng: &mut ChaCha8Rng,
) -> Option<Vec<[Faceless; 2]>> {
    // Each tile gets a face of its own, which says where it started however far it slides.
    let starts: Vec<Pos> = grid.tiles().map(|(pos, _)| pos).collect();
    let mut board = grid.clone();
    for (index, &pos) in (0..).zip(&starts) {
        board.set(pos, Cell::Tile(Face::from_index(index)));
    }

    let mut picks = Vec::with_capacity(starts.len() / 2);
    let mut left = Vec::with_capacity(starts.len());
    while picks.len() * 2 < starts.len() {
        left.clear();
        left.extend(board.tiles().map(|(now, face)| Faceless {
            start: starts[face.index()],
            now,
        }));
        let favoured = arrange(&board, &mut left, failed_tries, rng);
        let [a, b] = pick(&board, &mut left, favoured, Taste::after(failed_tries), rng)?;
        board.lift((a.now, b.now), &mut Vec::new());
        board.slide(shift, |_| {});
        picks.push([a, b]);
    }
    Some(picks)
}

/// Drops the tiles that are frozen or locked, puts first those that should go soon, and counts these.
///
/// Ice and locks that are left to the end would have no tile to free them.
fn arrange(
    board: &Grid,
    tiles: &mut Vec<Faceless>,
    failed_tries: usize,
    rng: &mut ChaCha8Rng,
) -> usize {
    if board.specials.is_empty() {
        return 0;
    }
    let all = tiles.len();
    tiles.retain(|tile| board.refusal_at(tile.now).is_none());
    let held = all - tiles.len();
    let is_urgent = held > 0 && tiles.len() <= (held + 4) * (2 + failed_tries);
    if !is_urgent && (board.fuses().next().is_none() || !rng.random_bool(FUSE_FIRST)) {
        return 0;
    }
    let is_favoured = |tile: &Faceless| match is_urgent {
        true => board.frees_others(tile.now),
        false => matches!(board.special(tile.now), Some(Special::Fuse(_))),
    };
    let (favoured, others): (Vec<_>, Vec<_>) = tiles.drain(..).partition(is_favoured);
    tiles.extend(favoured.iter().chain(&others));
    favoured.len()
}

/// Picks two tiles that connect, at random, but with one of the first `favoured` if it can.
fn pick(
    board: &Grid,
    tiles: &mut [Faceless],
    favoured: usize,
    taste: Taste,
    rng: &mut ChaCha8Rng,
) -> Option<[Faceless; 2]> {
    let mut neighbours = None;
    for first in 0..tiles.len() {
        // Shuffling lazily pays, since one of the first few tiles nearly always has a partner.
        let end = if first < favoured {
            favoured
        } else {
            tiles.len()
        };
        tiles.swap(first, rng.random_range(first..end));
        let (a, others) = (tiles[first], &tiles[first + 1..]);
        let buried = is_buried(board, a.now);
        let mut partners = Vec::new();
        for &b in others {
            let joined = if buried {
                a.now.distance(b.now) == 1
            } else {
                board.connects(a.now, b.now)
            };
            if joined && (taste == Taste::Any || a.start.distance(b.start) > 1) {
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

/// A tile with no free side joins only those that touch it, which saves searching.
fn is_buried(board: &Grid, pos: Pos) -> bool {
    pos.sides()
        .iter()
        .all(|&side| board.get(side) != Cell::Empty)
}
