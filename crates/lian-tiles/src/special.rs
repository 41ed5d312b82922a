//! Special tiles and crates, and what a match does to them.

use serde::{Deserialize, Serialize};

use crate::{Cell, Grid, GridError, Item, Pair, Pos, Refusal};

/// A special property of a tile. A special slides with its tile, but stays in its cell during a
/// shuffle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
#[cfg_attr(
    feature = "reflect",
    derive(bevy_reflect::Reflect),
    reflect(Clone, Debug, PartialEq, Hash)
)]
pub enum Special {
    /// The tile cannot be matched until a tile beside it is matched.
    Ice,
    /// The tile cannot be matched while a key is on the board.
    Lock,
    /// Removing the last key opens every lock.
    Key,
    /// A firecracker. The tile must be removed within this many matches, or it goes off and costs a
    /// life.
    Fuse(u32),
    /// The tile lies face down until it is chosen.
    Hidden,
    /// Matching the tile gives an item.
    Gift,
}

/// What a move does besides taking its pair. Positions are from before the tiles slid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// This tile's ice is gone.
    Melted(Pos),
    /// The crate here is gone. A hammer or an edit can also break a wall.
    Broken(Pos),
    /// This tile's lock is gone.
    Unlocked(Pos),
    /// This tile's firecracker has gone off.
    Exploded(Pos),
    /// The tile that was taken from here was a gift.
    Unwrapped(Pos),
    /// A gift, a long combo or an edit has given this item.
    Earned(Item),
}

impl Special {
    /// A fuse as a level file describes it, before a deal gives it a length.
    pub const UNLIT: Self = Self::Fuse(u32::MAX);

    /// One special of each kind.
    pub const ALL: &[Self] = &[
        Self::Ice,
        Self::Lock,
        Self::Key,
        Self::UNLIT,
        Self::Hidden,
        Self::Gift,
    ];

    /// The special's letter in a level's `specials`.
    pub fn mark(self) -> char {
        match self {
            Self::Ice => 'i',
            Self::Lock => 'l',
            Self::Key => 'k',
            Self::Fuse(_) => 'f',
            Self::Hidden => 'h',
            Self::Gift => 'g',
        }
    }

    /// The special that a letter stands for.
    pub fn from_mark(mark: char) -> Option<Self> {
        Self::ALL.iter().copied().find(|it| it.mark() == mark)
    }

    /// The effect to report when this special is removed from the tile at `pos`. Only ice and locks
    /// have such an effect.
    pub(crate) fn removal(self, pos: Pos) -> Option<Effect> {
        match self {
            Self::Ice => Some(Effect::Melted(pos)),
            Self::Lock => Some(Effect::Unlocked(pos)),
            _ => None,
        }
    }

    /// Why a tile with this special cannot be matched, or `None` if it can be.
    pub fn refusal(self) -> Option<Refusal> {
        match self {
            Self::Ice => Some(Refusal::Frozen),
            Self::Lock => Some(Refusal::Locked),
            _ => None,
        }
    }
}

impl Grid {
    /// The special of the tile at `pos`, if it has one.
    pub fn special(&self, pos: Pos) -> Option<Special> {
        self.specials.get(&pos).copied()
    }

    /// Every special tile, in reading order.
    pub fn specials(&self) -> impl Iterator<Item = (Pos, Special)> {
        self.specials.iter().map(|(&pos, &special)| (pos, special))
    }

    /// The same grid, with its specials replaced by `specials`.
    ///
    /// # Errors
    /// If a special lies on a cell with no tile, or there is a lock and no key.
    pub fn with_specials(
        mut self,
        specials: impl IntoIterator<Item = (Pos, Special)>,
    ) -> Result<Self, GridError> {
        self.specials = specials.into_iter().collect();
        let mut places = self.specials.keys();
        if let Some(&pos) = places.find(|&&pos| self.get(pos).face().is_none()) {
            return Err(GridError::NoTileForSpecial(pos));
        }
        match self.has(Special::Lock) && !self.has(Special::Key) {
            true => Err(GridError::NoKey),
            false => Ok(self),
        }
    }

    /// Why the tile at `pos` cannot be matched with any other just now.
    pub fn refusal_at(&self, pos: Pos) -> Option<Refusal> {
        self.special(pos)?.refusal()
    }

    pub(crate) fn has(&self, special: Special) -> bool {
        self.specials.values().any(|&other| other == special)
    }

    pub(crate) fn crates(&self) -> impl Iterator<Item = Pos> {
        let crates = self.cells().filter(|&(_, cell)| cell == Cell::Crate);
        crates.map(|(pos, _)| pos)
    }

    /// Each firecracker, with the matches that it has left.
    pub(crate) fn fuses(&self) -> impl Iterator<Item = (Pos, u32)> {
        self.specials().filter_map(|(pos, special)| match special {
            Special::Fuse(matches) => Some((pos, matches)),
            _ => None,
        })
    }

    /// Whether the board has crates, ice, locks, keys or fuses. Without them, only lines and
    /// sliding decide which moves clear the board.
    pub(crate) fn has_obstacles(&self) -> bool {
        let matters = |special: &Special| !matches!(special, Special::Hidden | Special::Gift);
        self.specials.values().any(matters) || self.crates().next().is_some()
    }

    /// Whether taking the tile at `pos` helps to free a frozen or a locked tile.
    pub(crate) fn frees_others(&self, pos: Pos) -> bool {
        let is_frozen = |side: &Pos| self.special(*side) == Some(Special::Ice);
        self.special(pos) == Some(Special::Key) || pos.sides().iter().any(is_frozen)
    }

    /// Removes a pair, and the ice and crates beside it. If the pair has the last key, the locks
    /// open too.
    pub(crate) fn remove_pair(&mut self, (a, b): Pair, effects: &mut Vec<Effect>) {
        let mut took_a_key = false;
        for pos in [a, b] {
            self.set(pos, Cell::Empty);
            match self.specials.remove(&pos) {
                Some(Special::Key) => took_a_key = true,
                Some(Special::Gift) => effects.push(Effect::Unwrapped(pos)),
                _ => {}
            }
        }
        for &side in [a.sides(), b.sides()].as_flattened() {
            if self.get(side) == Cell::Crate || self.special(side) == Some(Special::Ice) {
                effects.extend(self.clear_obstacle(side));
            }
        }
        if took_a_key && !self.has(Special::Key) {
            let locks = self.specials.extract_if(.., |_, it| *it == Special::Lock);
            effects.extend(locks.map(|(pos, _)| Effect::Unlocked(pos)));
        }
    }

    /// Shortens each fuse by one match.
    pub(crate) fn shorten_fuses(&mut self, effects: &mut Vec<Effect>) {
        let goes_off = |_: &Pos, special: &mut Special| match special {
            Special::Fuse(matches) => {
                *matches = matches.saturating_sub(1);
                *matches == 0
            }
            _ => false,
        };
        let gone = self.specials.extract_if(.., goes_off);
        effects.extend(gone.map(|(pos, _)| Effect::Exploded(pos)));
    }

    /// Takes away the wall, the crate, the ice or the lock at `pos`, if there is one.
    pub(crate) fn clear_obstacle(&mut self, pos: Pos) -> Option<Effect> {
        if matches!(self.get(pos), Cell::Crate | Cell::Wall) {
            self.set(pos, Cell::Empty);
            return Some(Effect::Broken(pos));
        }
        let effect = self.special(pos)?.removal(pos)?;
        self.specials.remove(&pos);
        Some(effect)
    }

    /// Takes away every crate, and all ice and locks.
    pub(crate) fn clear_obstacles(&mut self) -> Vec<Effect> {
        let places: Vec<_> = self.crates().chain(self.specials.keys().copied()).collect();
        let cleared = places.into_iter().map(|pos| self.clear_obstacle(pos));
        cleared.flatten().collect()
    }
}
