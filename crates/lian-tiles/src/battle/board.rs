//! A rival's board, and how a board on the screen follows it.

use serde::{Deserialize, Serialize};

use super::{Attack, Landing};
use crate::{Edit, Effect, Game, Grid, Pair, Pos, Refusal, Shift, Status, draft::is_default};

/// How many milliseconds a mist lasts.
const MIST_TIME: u64 = 5000;

/// A rival's tiles, with what attacks have left on them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Board {
    /// The tiles. Those under a mist are [`Hidden`](crate::Special::Hidden).
    pub grid: Grid,
    /// Whether the board has been flipped an odd number of times.
    #[serde(default, skip_serializing_if = "is_default")]
    pub mirrored: bool,
    /// The mists on the board, oldest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) mists: Vec<Mist>,
}

/// The tiles that one attack has turned face down. The level's own hidden tiles are not among them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Mist {
    pub(super) cells: Vec<Pos>,
    pub(super) until: u64,
}

impl Board {
    pub(super) fn new(grid: Grid) -> Self {
        Self {
            grid,
            mirrored: false,
            mists: Vec::new(),
        }
    }

    /// A game on these tiles, for a board on the screen. It has no clock, lives or items, and when it
    /// has no move it waits for the battle's reshuffle.
    pub fn game(&self, shift: Shift) -> Game {
        let mut game = Game::from_grid(self.grid.clone(), shift, None);
        game.is_in_battle = true;
        if game.status == Status::OutOfMoves {
            game.status = Status::Playing;
        }
        game
    }

    /// The edit that brings a board on the screen up to date with this one, or `None` if it is. That
    /// board has the tiles `shown`, and `is_mirrored` is what [`Self::mirrored`] was at its last edit.
    pub fn edit_from(&self, shown: &Grid, is_mirrored: bool) -> Option<Edit> {
        if is_mirrored == self.mirrored {
            return (*shown != self.grid).then(|| Edit::between(shown, &self.grid));
        }
        let rest = Edit::between(&shown.mirrored(), &self.grid);
        let changes = [crate::Change::Mirror].iter().chain(rest.changes());
        Some(Edit::new(changes.copied()))
    }

    /// Takes a pair, and returns what that did to specials and crates.
    ///
    /// # Errors
    /// If the pair is not a legal move.
    pub fn take(&mut self, pair: Pair, shift: Shift) -> Result<Vec<Effect>, Refusal> {
        let mut effects = Vec::new();
        let (_, slides) = self.grid.take_with_effects(pair, shift, &mut effects)?;
        for Mist { cells, .. } in &mut self.mists {
            cells.retain(|&pos| pos != pair.0 && pos != pair.1);
            for pos in cells {
                let slide = slides.iter().find(|slide| slide.from == *pos);
                *pos = slide.map_or(*pos, |slide| slide.to);
            }
        }
        Ok(effects)
    }

    /// Makes a change that [`Battle::landing`](super::Battle::landing) has worked out for this board.
    pub fn land(&mut self, landing: &Landing, millis: u64) {
        match landing.change.attack() {
            None => _ = self.mists.drain(..self.mists.len().min(1)),
            Some(Attack::Mirror) => {
                self.mirrored ^= true;
                let cells = self.mists.iter_mut().flat_map(|mist| &mut mist.cells);
                cells.for_each(|pos| *pos = self.grid.mirrored_pos(*pos));
            }
            Some(Attack::Mist) => self.mists.push(Mist {
                cells: landing.cells.clone(),
                until: millis.saturating_add(MIST_TIME),
            }),
            Some(Attack::Tiles | Attack::Frost) => {}
        }
        self.grid = landing.grid.clone();
    }
}
