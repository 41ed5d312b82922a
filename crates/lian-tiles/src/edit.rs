//! Changes to a game in play other than the player's moves: what a host, an enemy or a rival does
//! to the board.

use rand::{SeedableRng, rngs::ChaCha8Rng};
use serde::{Deserialize, Serialize};

use crate::{
    Cell, Effect, Game, Grid, GridError, Item, Outlook, Pos, Slide, Special, Status,
    revision::Revision,
};

/// How many random placements of new tiles are tried before a board that must be clearable is
/// reshuffled.
const PLACINGS_TRIED: usize = 4;
/// Added to an edit's random number stream, so that it differs from the stream of every shuffle.
const EDIT_STREAMS: u64 = 1 << 32;

/// A list of changes. [`Game::edit`] makes all of them in order, or none of them.
///
/// ```
/// use lian_tiles::{Change, Edit, Game, Level, Pos, Special};
///
/// let level = Level::from_ron(br#"(name: "", layout: ["****", "****"], kinds: 2)"#)?;
/// let mut game = Game::new(&level, 7)?;
/// let frost = Change::SetSpecial(Pos::new(0, 0), Some(Special::Ice));
/// game.edit(&Edit::new([frost, Change::Mirror]).keeping_clearable())?;
/// assert_eq!(game.grid().special(Pos::new(0, 3)), Some(Special::Ice));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Edit {
    changes: Vec<Change>,
    #[serde(default)]
    keeps_clearable: bool,
}

/// One step of an [`Edit`]. Tiles do not slide after a change, but only after the next match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Change {
    /// Puts a new tile, a wall or a crate in a cell, or empties the cell. A cell that already has
    /// these contents is left alone.
    Set(Pos, Cell),
    /// Sets, replaces or removes a tile's special. [`Special::UNLIT`] becomes a fuse that lasts as
    /// many matches as the board has pairs.
    SetSpecial(Pos, Option<Special>),
    /// Two tiles exchange their places. Specials stay in their cells, as they do in a shuffle.
    Swap(Pos, Pos),
    /// Adds this many pairs at random. They go in empty cells that had a tile at the start of the
    /// game, and use faces from the starting board.
    AddPairs(u32),
    /// Like [`Self::AddPairs`], with as many pairs as there is room for.
    Refill,
    /// Flips the board from left to right, with its walls and specials.
    Mirror,
    /// Gives the player this many of an item.
    Give(Item, u32),
}

impl Edit {
    /// An edit of these changes.
    pub fn new(changes: impl IntoIterator<Item = Change>) -> Self {
        Self {
            changes: changes.into_iter().collect(),
            keeps_clearable: false,
        }
    }

    /// The edit that turns the board `from` into `to`, which must be of the same size. Tiles that
    /// are only in the wrong place are swapped, so that they are seen to move.
    pub fn between(from: &Grid, to: &Grid) -> Self {
        let (mut grid, mut changes) = (from.clone(), Vec::new());
        let wrong = Vec::from_iter(to.cells().filter(|&(pos, cell)| from.get(pos) != cell));
        for (index, &(pos, wanted)) in wrong.iter().enumerate() {
            let present = grid.get(pos);
            let are_tiles = present.face().and(wanted.face()).is_some();
            let mut later = wrong[index + 1..].iter();
            match later.find(|&&(other, own)| grid.get(other) == wanted && own != wanted) {
                _ if present == wanted => {}
                Some(&(other, _)) if are_tiles => {
                    grid.set(other, present);
                    changes.push(Change::Swap(pos, other));
                }
                _ => {
                    grid.specials.remove(&pos);
                    changes.push(Change::Set(pos, wanted));
                }
            }
        }
        let specials = to.tiles().map(|(pos, _)| (pos, to.special(pos)));
        let specials = specials.filter(|&(pos, special)| grid.special(pos) != special);
        changes.extend(specials.map(|(pos, special)| Change::SetSpecial(pos, special)));
        Self::new(changes)
    }

    /// Requires the edit to leave a board that can be cleared. Randomly added tiles are placed
    /// again a few times to achieve that. If there is still no known solution, the board is also
    /// reshuffled, at no cost to the player.
    #[must_use]
    pub fn keeping_clearable(self) -> Self {
        Self {
            keeps_clearable: true,
            ..self
        }
    }

    /// The edit's changes, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    fn is_random(&self) -> bool {
        self.changes
            .iter()
            .any(|change| matches!(change, Change::AddPairs(_) | Change::Refill))
    }
}

impl From<Change> for Edit {
    fn from(change: Change) -> Self {
        Self::new([change])
    }
}

/// What an edit did. The positions in it are from before any reshuffle.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edited {
    /// The tiles that were removed, at their positions before the edit.
    pub removed: Vec<Pos>,
    /// The tiles that moved to another cell.
    pub moved: Vec<Slide>,
    /// The new tiles.
    pub added: Vec<Pos>,
    /// The specials that are new, each with its cell.
    pub specials: Vec<(Pos, Special)>,
    /// The ice, locks, crates and walls that are gone, and each kind of item that was given.
    pub effects: Vec<Effect>,
    /// Whether the tiles were reshuffled, because no move was left or to keep the board clearable.
    /// That costs nothing.
    pub is_reshuffled: bool,
    /// Whether the board can be cleared. The solver runs only for [`Edit::keeping_clearable`].
    pub outlook: Outlook,
}

/// Why an edit was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// The game was lost on time or on lives.
    #[error("the game is over")]
    Over,
    /// This cell is not on the board.
    #[error("[{}, {}] is not on the board", .0.row, .0.col)]
    OffBoard(Pos),
    /// A swap or a special needs a tile at this position, and there is none.
    #[error("there is no tile at [{}, {}]", .0.row, .0.col)]
    NoTile(Pos),
    /// This tile was given a fuse of zero matches.
    #[error("the fuse at [{}, {}] must last at least one match", .0.row, .0.col)]
    SpentFuse(Pos),
    /// More pairs were asked for than fit. The number is how many fit.
    #[error("there is room for only {0} more pairs")]
    NoRoom(u32),
    /// The edit would leave a tile with no partner, or a new lock with no key.
    #[error(transparent)]
    Invalid(#[from] GridError),
    /// The board had to be left clearable, and walls keep its tiles apart.
    #[error("no shuffle can make this board clearable")]
    Unclearable,
}

impl Game {
    /// Changes the board or the items. The score, the combo, the clock and the lives are kept.
    ///
    /// If the board was cleared or out of moves and the edit changes its tiles, the game is in play
    /// again, and any time bonus is taken off the score. If the edit empties the board, the game is
    /// cleared and earns the time bonus. Locks open if the edit removes the last key. The same edit
    /// of the same game gives the same result on every platform.
    ///
    /// # Errors
    /// The first thing that is wrong with the edit.
    pub fn edit(&mut self, edit: &Edit) -> Result<Edited, EditError> {
        if matches!(self.status, Status::OutOfTime | Status::OutOfLives) {
            return Err(EditError::Over);
        }
        let (revision, outlook) = self.revise(edit)?;
        let mut edited = Edited {
            outlook,
            ..revision.compared_with(&self.grid)
        };
        let mut next = self.clone();
        (next.grid, next.start) = (revision.grid, revision.start);
        next.round = next.round.wrapping_add(edit.is_random().into());
        for &change in &edit.changes {
            if let Change::Give(item, count @ 1..) = change {
                next.give(item, count);
                edited.effects.push(Effect::Earned(item));
            }
        }
        if edit.keeps_clearable && outlook != Outlook::Clearable {
            edited
                .effects
                .extend(next.redeal().map_err(|_| EditError::Unclearable)?);
            edited.is_reshuffled = true;
        }
        if next.grid != self.grid && !(next.grid.is_cleared() && self.grid.is_cleared()) {
            // Take back the time bonus, because the remaining time will now be used for play.
            if next.status == Status::Cleared
                && next.start.as_ref().is_some_and(|start| !start.is_cleared())
            {
                next.score = next.score.saturating_sub(next.time_bonus());
            }
            next.status = Status::Playing;
            edited.is_reshuffled |= next.finish_or_reshuffle(true, &mut edited.effects);
        }
        if edited.is_reshuffled {
            edited.outlook = Outlook::Clearable;
        }
        *self = next;
        Ok(edited)
    }

    fn revise(&self, edit: &Edit) -> Result<(Revision, Outlook), EditError> {
        let mut rng = ChaCha8Rng::seed_from_u64(self.seed());
        rng.set_stream(EDIT_STREAMS + u64::from(self.round));
        let mut tries_left = if edit.is_random() { PLACINGS_TRIED } else { 1 };
        loop {
            let revision = Revision::of(self, &edit.changes, &mut rng)?;
            if !edit.keeps_clearable {
                return Ok((revision, Outlook::Unknown));
            }
            let grid = &revision.grid;
            let outlook = match grid.is_cleared() {
                true => Outlook::Clearable,
                false => grid.solve(self.shift(), grid.quick_budget()).outlook(),
            };
            tries_left -= 1;
            if outlook == Outlook::Clearable || tries_left == 0 {
                return Ok((revision, outlook));
            }
        }
    }
}
