//! A level that has been checked, and its deals.

use std::time::Duration;

use lian_text::{Phrase, Place};
use serde::{Deserialize, Serialize};

use crate::{
    Cell, Deal, Draft, Grid, LevelError, Name, Shift, Solution, Special, Unclearable,
    deal::{TRIES, deal_in_tries},
    draft::VERSION,
    layout::Layout,
};

/// A checked level: a layout, and the time and help that the player gets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Draft", into = "Draft")]
pub struct Level {
    pub(crate) file: Draft,
    layout: Layout,
}

impl Level {
    /// The longest level file.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a level file, in any encoding that `lian_text` knows.
    ///
    /// # Errors
    /// The first thing that is wrong with it.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(LevelError::TooLong);
        }
        lian_text::from_ron::<Draft>(bytes, VERSION)?.try_into()
    }

    /// Every problem with a level file, each with its place, including that it cannot be cleared.
    pub fn check(bytes: &[u8]) -> Vec<Phrase> {
        if bytes.len() > Self::MAX_BYTES {
            return vec![Place::after("").with(LevelError::TooLong)];
        }
        let (draft, errors) = lian_text::check_ron::<Draft>(bytes, VERSION);
        let text = lian_text::decode(bytes);
        let flaw = draft.and_then(|draft| Self::try_from(draft).and_then(|it| it.try_out()).err());
        let flaw = flaw.map(|error| Place::of(&text, error.field()).with(error));
        errors.iter().map(Phrase::from).chain(flaw).collect()
    }

    /// Deals it once.
    ///
    /// # Errors
    /// If that fails. The error names the ice, the locks or the crates, if it can be dealt without them.
    pub fn try_out(&self) -> Result<(), LevelError> {
        let Err(unclearable) = self.deal(0) else {
            return Ok(());
        };
        let is_to_blame = |is_suspect: &dyn Fn(Cell, Option<Special>) -> bool| {
            let mut eased = self.clone();
            let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &mut eased.layout;
            let cells = grid.cells();
            let suspects = cells.filter(|&(pos, cell)| is_suspect(cell, grid.special(pos)));
            let suspects: Vec<_> = suspects.collect();
            suspects
                .iter()
                .for_each(|&(pos, _)| _ = grid.clear_obstacle(pos));
            !suspects.is_empty() && eased.deal_quickly(0).is_ok()
        };
        Err(
            if is_to_blame(&|_, special| special == Some(Special::Ice)) {
                LevelError::StuckIce
            } else if is_to_blame(&|_, special| special == Some(Special::Lock)) {
                LevelError::StuckLocks
            } else if is_to_blame(&|cell, _| cell == Cell::Crate) {
                LevelError::StuckCrates
            } else {
                unclearable.into()
            },
        )
    }

    /// The level as it is written.
    pub fn draft(&self) -> &Draft {
        &self.file
    }

    /// The same level without what a race has no use for: its look, its tip, and the time that a match gives back.
    #[must_use]
    pub fn for_a_race(mut self) -> Self {
        (self.file.theme, self.file.tileset, self.file.music) = (None, None, None);
        (self.file.tip, self.file.seconds_per_match) = (None, 0);
        self
    }

    /// What the level is called.
    pub fn name(&self) -> &Name {
        &self.file.name
    }

    /// How its tiles slide.
    pub fn shift(&self) -> Shift {
        self.file.shift
    }

    /// The number of cells in the rectangle around its layout.
    pub fn area(&self) -> usize {
        let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &self.layout;
        (grid.width() * grid.height()) as usize
    }

    /// The time allowed, if the level has a clock.
    pub fn time_limit(&self) -> Option<Duration> {
        self.file
            .seconds
            .map(|seconds| Duration::from_secs(seconds.get().into()))
    }

    /// The board for `seed`, the same on every platform. A hand-set puzzle is the same for every seed.
    ///
    /// # Errors
    /// If walls or obstacles keep some tiles apart, or no solution to a hand-set puzzle is found.
    pub fn deal(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES, Grid::USUAL_BUDGET)
    }

    /// Like [`Self::deal`], with a twentieth of the effort. That is enough for nearly every level.
    ///
    /// # Errors
    /// If it is not, in which case [`Self::deal`] may still succeed.
    pub fn deal_quickly(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES / 20, Grid::USUAL_BUDGET / 20)
    }

    /// The board of a hand-set puzzle, without the search for its solution that a deal makes. Its fuses are unlit.
    pub fn hand_set_grid(&self) -> Option<&Grid> {
        if let Layout::HandSet(grid) = &self.layout {
            Some(grid)
        } else {
            None
        }
    }

    fn deal_with(&self, seed: u64, tries: usize, budget: u64) -> Result<Deal, Unclearable> {
        let shift = self.file.shift;
        match &self.layout {
            Layout::Dealt(grid) => deal_in_tries(grid, shift, seed, 0, tries),
            Layout::HandSet(grid) => {
                let Solution::Found(solution) = grid.solve(shift, budget) else {
                    return Err(Unclearable);
                };
                Ok(Deal::new(seed, shift, grid.clone(), solution))
            }
        }
    }
}

impl TryFrom<Draft> for Level {
    type Error = LevelError;

    fn try_from(file: Draft) -> Result<Self, LevelError> {
        let layout = Layout::parse(&file)?;
        match file.seconds.is_none() && file.seconds_per_match > 0 {
            true => Err(LevelError::NoClock),
            false => Ok(Self { file, layout }),
        }
    }
}

impl From<Level> for Draft {
    fn from(level: Level) -> Self {
        level.file
    }
}
