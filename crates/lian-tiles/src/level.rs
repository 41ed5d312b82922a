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

/// A checked level: a layout, and the time, lives and items that the player gets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Draft", into = "Draft")]
pub struct Level {
    pub(crate) file: Draft,
    layout: Layout,
}

impl Level {
    /// The largest size of a level file.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a level file, in any encoding that `lian_text` knows.
    ///
    /// # Errors
    /// The first thing that is wrong with the file.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(LevelError::TooLong);
        }
        lian_text::from_ron::<Draft>(bytes, VERSION)?.try_into()
    }

    /// Lists every problem with a level file, each with its place in the file. A level that cannot
    /// be cleared is a problem too.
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

    /// Checks that the level can be dealt, by dealing it once.
    ///
    /// # Errors
    /// If the deal fails. The error names the ice, the locks or the crates, if the level can be
    /// dealt without them.
    pub fn try_out(&self) -> Result<(), LevelError> {
        let Err(unclearable) = self.deal(0) else {
            return Ok(());
        };
        let is_to_blame = |is_suspect: &dyn Fn(Cell, Option<Special>) -> bool| {
            let mut without_suspects = self.clone();
            let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &mut without_suspects.layout;
            let cells = grid.cells();
            let suspects = cells.filter(|&(pos, cell)| is_suspect(cell, grid.special(pos)));
            let suspects: Vec<_> = suspects.collect();
            suspects
                .iter()
                .for_each(|&(pos, _)| _ = grid.clear_obstacle(pos));
            !suspects.is_empty() && without_suspects.deal_quickly(0).is_ok()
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

    /// The same level without what a battle does not use: the theme, the tile set, the music, the
    /// tip, and the time that a match gives back.
    #[must_use]
    pub fn for_a_race(mut self) -> Self {
        (self.file.theme, self.file.tileset, self.file.music) = (None, None, None);
        (self.file.tip, self.file.seconds_per_match) = (None, 0);
        self
    }

    /// The level's name.
    pub fn name(&self) -> &Name {
        &self.file.name
    }

    /// How the tiles slide.
    pub fn shift(&self) -> Shift {
        self.file.shift
    }

    /// The number of cells in the rectangle around the layout.
    pub fn area(&self) -> usize {
        let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &self.layout;
        (grid.width() * grid.height()) as usize
    }

    /// The number of pairs in each deal.
    pub fn pairs(&self) -> usize {
        let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &self.layout;
        grid.pairs()
    }

    /// The time allowed, if the level has a clock.
    pub fn time_limit(&self) -> Option<Duration> {
        self.file
            .seconds
            .map(|seconds| Duration::from_secs(seconds.get().into()))
    }

    /// Deals the board for `seed`, which is the same on every platform. A hand-set puzzle is the
    /// same for every seed.
    ///
    /// # Errors
    /// If walls or obstacles keep some tiles apart, or no solution to a hand-set puzzle is found.
    pub fn deal(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES, Grid::USUAL_BUDGET)
    }

    /// Like [`Self::deal`], with a twentieth of the effort. That is enough for nearly every level.
    ///
    /// # Errors
    /// If that effort is not enough, in which case [`Self::deal`] may still succeed.
    pub fn deal_quickly(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES / 20, Grid::USUAL_BUDGET / 20)
    }

    /// The board of a hand-set puzzle. Unlike [`Self::deal`], this does not search for a solution,
    /// so the fuses are still [`Special::UNLIT`].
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
