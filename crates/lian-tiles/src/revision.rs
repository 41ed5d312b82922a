//! Makes an edit's changes on a copy of the board, and remembers where each piece came from.

use std::collections::{BTreeMap, BTreeSet};

use rand::{
    rngs::ChaCha8Rng,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    Cell, Change, EditError, Edited, Effect, Face, Game, Grid, GridError, Pos, Slide, Special,
};

pub(crate) struct Revision {
    pub(crate) grid: Grid,
    /// The game's starting board, which [`Change::Mirror`] flips too.
    pub(crate) start: Option<Grid>,
    /// Maps the current position of each tile, wall and crate that existed before the edit to its
    /// position before the edit.
    sources: BTreeMap<Pos, Pos>,
    /// The specials from before the edit, at their positions after any [`Change::Mirror`].
    earlier_specials: BTreeMap<Pos, Special>,
}

impl Revision {
    pub(crate) fn of(
        game: &Game,
        changes: &[Change],
        rng: &mut ChaCha8Rng,
    ) -> Result<Self, EditError> {
        let occupied = game.grid.cells().filter(|&(_, cell)| cell != Cell::Empty);
        let mut revision = Self {
            grid: game.grid.clone(),
            start: game.start.clone(),
            earlier_specials: game.grid.specials.clone(),
            sources: occupied.map(|(pos, _)| (pos, pos)).collect(),
        };
        for &change in changes {
            revision.apply(change, rng)?;
        }
        revision.grid.check_pairs()?;
        let fuse = Special::Fuse(revision.grid.pairs() as u32);
        let specials = revision.grid.specials.values_mut();
        specials
            .filter(|special| **special == Special::UNLIT)
            .for_each(|unlit| *unlit = fuse);
        revision.open_keyless_locks()?;
        Ok(revision)
    }

    fn apply(&mut self, change: Change, rng: &mut ChaCha8Rng) -> Result<(), EditError> {
        match change {
            Change::Set(pos, cell) => {
                if self.cell(pos)? != cell {
                    self.grid.set(pos, cell);
                    self.grid.specials.remove(&pos);
                    self.earlier_specials.remove(&pos);
                    self.sources.remove(&pos);
                }
            }
            Change::SetSpecial(pos, special) => {
                self.tile(pos)?;
                match special {
                    Some(Special::Fuse(0)) => return Err(EditError::SpentFuse(pos)),
                    Some(special) => self.grid.specials.insert(pos, special),
                    None => self.grid.specials.remove(&pos),
                };
            }
            Change::Swap(a, b) => {
                let (first, second) = (self.tile(a)?, self.tile(b)?);
                self.grid.set(a, second);
                self.grid.set(b, first);
                let sources =
                    [(a, b), (b, a)].map(|(from, to)| Some((to, self.sources.remove(&from)?)));
                self.sources.extend(sources.into_iter().flatten());
            }
            Change::AddPairs(count) => self.add_pairs(Some(count), rng)?,
            Change::Refill => self.add_pairs(None, rng)?,
            Change::Mirror => {
                self.sources = self.grid.flip(&self.sources);
                self.earlier_specials = self.grid.flip(&self.earlier_specials);
                self.grid = self.grid.mirrored();
                self.start = self.start.as_ref().map(Grid::mirrored);
            }
            Change::Give(..) => {}
        }
        Ok(())
    }

    fn cell(&self, pos: Pos) -> Result<Cell, EditError> {
        self.grid
            .contains(pos)
            .then(|| self.grid.get(pos))
            .ok_or(EditError::OffBoard(pos))
    }

    fn tile(&self, pos: Pos) -> Result<Cell, EditError> {
        self.cell(pos)?
            .face()
            .map(Cell::Tile)
            .ok_or(EditError::NoTile(pos))
    }

    /// Adds `count` random pairs, or as many as fit. If the game started with no tile, or was saved
    /// without its starting board, the pairs may go in any empty cell.
    fn add_pairs(&mut self, count: Option<u32>, rng: &mut ChaCha8Rng) -> Result<(), EditError> {
        let start = self.start.as_ref().filter(|start| !start.is_cleared());
        let is_free = |&(pos, cell): &(Pos, Cell)| {
            cell == Cell::Empty && start.is_none_or(|start| start.get(pos).face().is_some())
        };
        let mut free: Vec<_> = self
            .grid
            .cells()
            .filter(is_free)
            .map(|(pos, _)| pos)
            .collect();
        let room = (free.len() / 2) as u32;
        let count = count.unwrap_or(room);
        if count > room {
            return Err(EditError::NoRoom(room));
        }
        let faces = BTreeSet::from_iter(start.unwrap_or(&self.grid).tiles().map(|(_, face)| face));
        let faces = Vec::from_iter(faces);
        // Each face is used once before any face is used twice.
        let faces: Vec<_> = faces.sample(rng, faces.len()).copied().collect();
        let mut faces = faces.into_iter().cycle();
        free.shuffle(rng);
        for pair in free.chunks_exact(2).take(count as usize) {
            let tile = Cell::Tile(faces.next().unwrap_or(Face::from_index(0)));
            pair.iter().for_each(|&pos| self.grid.set(pos, tile));
        }
        Ok(())
    }

    /// Opens the locks if no key is left. Fails if the edit itself added a lock with no key.
    fn open_keyless_locks(&mut self) -> Result<(), GridError> {
        if self.grid.has(Special::Key) {
            return Ok(());
        }
        let mut locks = self
            .grid
            .specials
            .extract_if(.., |_, it| *it == Special::Lock);
        match locks.all(|(pos, lock)| self.earlier_specials.get(&pos) == Some(&lock)) {
            true => Ok(()),
            false => Err(GridError::NoKey),
        }
    }

    pub(crate) fn compared_with(&self, before: &Grid) -> Edited {
        let mut edited = Edited::default();
        let kept = BTreeSet::from_iter(self.sources.values());
        for (pos, cell) in before.cells().filter(|(pos, _)| !kept.contains(pos)) {
            match cell {
                Cell::Tile(_) => edited.removed.push(pos),
                Cell::Wall | Cell::Crate => edited.effects.push(Effect::Broken(pos)),
                Cell::Empty => {}
            }
        }
        for (to, _) in self.grid.tiles() {
            match self.sources.get(&to).copied() {
                None => edited.added.push(to),
                Some(from) if from != to => edited.moved.push(Slide { from, to }),
                Some(_) => {}
            }
            let (old, new) = (
                self.earlier_specials.get(&to).copied(),
                self.grid.special(to),
            );
            if old != new {
                edited.specials.extend(new.map(|special| (to, special)));
                edited
                    .effects
                    .extend(old.and_then(|special| special.removal(to)));
            }
        }
        edited
    }
}

impl Grid {
    /// The position of `pos` after flipping the board from left to right.
    pub(crate) fn mirrored_pos(&self, pos: Pos) -> Pos {
        Pos::new(pos.row, self.width() - 1 - pos.col)
    }

    fn flip<T: Copy>(&self, places: &BTreeMap<Pos, T>) -> BTreeMap<Pos, T> {
        places
            .iter()
            .map(|(&pos, &value)| (self.mirrored_pos(pos), value))
            .collect()
    }

    pub(crate) fn mirrored(&self) -> Self {
        let mut mirrored = self.clone();
        self.cells()
            .for_each(|(pos, cell)| mirrored.set(self.mirrored_pos(pos), cell));
        mirrored.specials = self.flip(&self.specials);
        mirrored
    }
}
