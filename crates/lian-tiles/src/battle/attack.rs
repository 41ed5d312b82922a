//! The attacks, and where on a board they land so that the board can still be cleared.

use rand::{
    SeedableRng,
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::{Deserialize, Serialize};

use super::{Battle, Board, Handicap, RivalId};
use crate::{
    Cell, Deal, Face, Grid, Pos, Shift, Solution, Special,
    deal::{deal, redeal_within},
    draft::is_default,
};

/// How many placings of an attack are tried before the board is reshuffled.
const PLACINGS_TRIED: usize = 6;
/// After this many placings, each further one has one tile or pair fewer.
const FULL_PLACINGS: usize = 3;
/// The solver's budget, if no greedy game clears any placing. It takes a third of a millisecond.
const SOLVER_BUDGET: u64 = 20_000;
/// The most pairs that a reshuffle deals, over all its attempts, before it removes the obstacles.
const RESHUFFLE_PAIRS: usize = 500;

/// What one rival can do to another's board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Attack {
    /// Puts ice on four tiles.
    Frost,
    /// Adds two pairs in cells that have been emptied.
    Tiles,
    /// Turns six tiles face down for 5 seconds.
    Mist,
    /// Flips the board from left to right.
    Mirror,
}

impl Attack {
    /// Every attack, in the order in which a rival earns them.
    pub const ALL: [Self; 4] = [Self::Frost, Self::Tiles, Self::Mist, Self::Mirror];

    /// The number of tiles that the attack changes, or of pairs that it adds.
    fn size(self, handicap: Handicap) -> usize {
        let full = match self {
            Self::Frost => 4,
            Self::Tiles => 2,
            Self::Mist => 6,
            Self::Mirror => 0,
        };
        match handicap {
            Handicap::None => full,
            _ => full / 2,
        }
    }
}

/// A change to a board that its own player did not make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Change {
    /// An attack lands.
    Attack {
        /// The kind of attack.
        attack: Attack,
        /// Who sent it.
        from: RivalId,
        /// With the board, this decides where it lands.
        seed: u32,
    },
    /// The oldest mist lifts.
    MistLifts,
}

impl Change {
    /// The attack, if the change is one.
    pub fn attack(self) -> Option<Attack> {
        match self {
            Self::Attack { attack, .. } => Some(attack),
            Self::MistLifts => None,
        }
    }
}

/// What a [`Change`] does to one board.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Landing {
    /// The change.
    pub change: Change,
    /// The board afterwards.
    pub grid: Grid,
    /// The cells that got a tile, ice or mist, or whose mist has lifted.
    pub cells: Vec<Pos>,
    /// Whether the board was reshuffled too, because no placing left it clearable.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reshuffled: bool,
}

impl Battle {
    /// Works out what `change` does to `board`, which is the board of the rival `id` or a later state
    /// of it. The result is the same on every platform. An attack comes with the moves that clear the
    /// board after it.
    pub fn landing(&self, id: RivalId, board: &Board, change: Change) -> (Landing, Option<Deal>) {
        let landing = |grid, cells, reshuffled| Landing {
            change,
            grid,
            cells,
            reshuffled,
        };
        let Change::Attack { attack, seed, .. } = change else {
            let cells = board.mists.first().map(|mist| mist.cells.clone());
            let (mut grid, cells) = (board.grid.clone(), cells.unwrap_or_default());
            cells.iter().for_each(|pos| _ = grid.specials.remove(pos));
            return (landing(grid, cells, false), None);
        };
        let start = self.start.as_ref().unwrap_or(&board.grid);
        let mut placer = Placer {
            grid: &board.grid,
            start: if board.mirrored {
                start.mirrored()
            } else {
                start.clone()
            },
            rng: ChaCha8Rng::seed_from_u64(seed.into()),
        };
        let handicap = self.rival(id).map(|rival| rival.seat.handicap);
        let size = attack.size(handicap.unwrap_or_default());
        let (deal, cells, reshuffled) =
            placer.place_clearably(attack, size, self.level.shift(), seed.into());
        (landing(deal.grid.clone(), cells, reshuffled), Some(deal))
    }
}

/// Deals the same tiles again so that they can be cleared. If walls keep some of them apart for
/// good, the walls go, because nobody in a battle may be left with nothing to do.
pub(super) fn reshuffle(grid: &Grid, shift: Shift, seed: u64) -> Deal {
    if let Ok((dealt, _)) = redeal_within(grid, shift, (seed, 0), RESHUFFLE_PAIRS) {
        return dealt;
    }
    let mut open = grid.clone();
    grid.cells()
        .for_each(|(pos, _)| _ = open.clear_obstacle(pos));
    deal(&open, shift, seed, 0).expect("with no obstacle, a line joins some two tiles")
}

struct Placer<'a> {
    grid: &'a Grid,
    /// The deal, flipped if the board is.
    start: Grid,
    rng: ChaCha8Rng,
}

impl Placer<'_> {
    /// Returns the board with its solution, the attack's cells, and whether it took a reshuffle.
    fn place_clearably(
        &mut self,
        attack: Attack,
        size: usize,
        shift: Shift,
        seed: u64,
    ) -> (Deal, Vec<Pos>, bool) {
        let solved = |grid, solution| Deal {
            seed,
            shift,
            grid,
            solution,
        };
        for tried in 0..PLACINGS_TRIED {
            let fewer = match attack {
                Attack::Frost | Attack::Tiles => (tried + 1).saturating_sub(FULL_PLACINGS),
                Attack::Mist | Attack::Mirror => 0,
            };
            let (grid, cells) = self.place(attack, size.saturating_sub(fewer).max(1));
            if let Some(solution) = grid.clear_greedily(shift, &mut self.rng) {
                return (solved(grid, solution), cells, false);
            }
        }
        let (grid, cells) = self.place(attack, size);
        match grid.solve(shift, SOLVER_BUDGET) {
            Solution::Found(solution) => (solved(grid, solution), cells, false),
            _ => (reshuffle(&grid, shift, seed), cells, true),
        }
    }

    /// Places an attack at random. It is smaller than `size` if the board has no room for it.
    fn place(&mut self, attack: Attack, size: usize) -> (Grid, Vec<Pos>) {
        match attack {
            Attack::Frost => self.cover(Special::Ice, size),
            Attack::Mist => self.cover(Special::Hidden, size),
            Attack::Tiles => self.add_pairs(size),
            Attack::Mirror => (self.grid.mirrored(), Vec::new()),
        }
    }

    /// Puts `special` on plain tiles. Ice needs a free tile beside it, or it could never melt.
    fn cover(&mut self, special: Special, count: usize) -> (Grid, Vec<Pos>) {
        let (mut grid, mut cells) = (self.grid.clone(), Vec::new());
        let mut places = Vec::from_iter(grid.tiles().map(|(pos, _)| pos));
        places.retain(|&pos| grid.special(pos).is_none());
        places.shuffle(&mut self.rng);
        let can_melt = |grid: &Grid, pos: &Pos| {
            let is_free = |side| grid.get(side).face().is_some() && grid.refusal_at(side).is_none();
            special != Special::Ice || pos.sides().into_iter().any(is_free)
        };
        for pos in places {
            if cells.len() == count {
                break;
            }
            grid.specials.insert(pos, special);
            let fits = cells.iter().chain([&pos]).all(|it| can_melt(&grid, it));
            match fits {
                true => cells.push(pos),
                false => _ = grid.specials.remove(&pos),
            }
        }
        (grid, cells)
    }

    fn add_pairs(&mut self, count: usize) -> (Grid, Vec<Pos>) {
        let dealt: Vec<(Pos, Face)> = self.start.tiles().collect();
        let mut cells = Vec::from_iter(dealt.iter().map(|&(pos, _)| pos));
        cells.retain(|&pos| self.grid.get(pos) == Cell::Empty);
        cells.shuffle(&mut self.rng);
        cells.truncate(count.min(cells.len() / 2) * 2);
        let mut grid = self.grid.clone();
        let faces = dealt.sample(&mut self.rng, count);
        for (pair, &(_, face)) in cells.chunks(2).zip(faces) {
            pair.iter().for_each(|&pos| grid.set(pos, Cell::Tile(face)));
        }
        (grid, cells)
    }
}
