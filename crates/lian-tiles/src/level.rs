//! The level format.

use std::{num::NonZeroU32, time::Duration};

use lian_text::{RonError, Version};
use serde::{Deserialize, Serialize};

use crate::{Deal, GridError, Name, Shift, Unclearable, deal::deal, layout::Layout, solve::solve};

const VERSION: u32 = 1;

/// A checked level: a layout, and the time and help that the player gets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "LevelFile", into = "LevelFile")]
pub struct Level {
    pub(crate) file: LevelFile,
    layout: Layout,
}

/// A level as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub(crate) struct LevelFile {
    #[serde(default)]
    version: Version<VERSION>,
    name: Name,
    layout: Vec<String>,
    kinds: Option<u16>,
    seconds: Option<NonZeroU32>,
    #[serde(default)]
    pub(crate) shift: Shift,
    #[serde(default = "count::<3>")]
    pub(crate) hints: u32,
    #[serde(default = "count::<2>")]
    pub(crate) shuffles: u32,
    #[serde(default = "count::<3>")]
    pub(crate) lives: u32,
}

fn count<const N: u32>() -> u32 {
    N
}

/// Why a file is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is longer than [`Level::MAX_BYTES`].
    #[error("a level file holds at most 1 MiB")]
    TooLong,
    /// It is not RON with a level's fields.
    #[error(transparent)]
    Ron(#[from] RonError),
    /// The layout is too large.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The layout holds a character that means nothing.
    #[error("row {row} of the layout has {symbol:?} in column {column}; use `*`, `.`, `#`, a space or a letter")]
    UnknownSymbol {
        /// The character.
        symbol: char,
        /// Its row, from 1.
        row: usize,
        /// Its column, from 1.
        column: usize,
    },
    /// The layout is empty.
    #[error("the layout has no tiles")]
    NoTiles,
    /// The layout is partly dealt and partly hand-set.
    #[error("the layout mixes `*` and letters; use one or the other")]
    Mixed,
    /// The layout has this odd number of tiles.
    #[error("the layout has {0} tiles, and pairs need an even number")]
    OddTiles(usize),
    /// A hand-set puzzle has this letter an odd number of times.
    #[error("the layout has an odd number of {0:?}")]
    OddLetter(char),
    /// A dealt layout does not say how many faces it has.
    #[error("`kinds` is missing: say how many different faces the level has")]
    NoKinds,
    /// There are no faces, or more faces than pairs.
    #[error("`kinds` is {kinds}, and must be from 1 to the number of pairs, {pairs}")]
    Kinds {
        /// The faces asked for.
        kinds: u16,
        /// The pairs in the layout.
        pairs: usize,
    },
}

impl Level {
    /// The longest level file.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a level file, in UTF-8, UTF-16 or GBK.
    ///
    /// # Errors
    /// The first thing that is wrong with it.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(LevelError::TooLong);
        }
        lian_text::from_ron::<LevelFile>(bytes, VERSION)?.try_into()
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
        self.file.seconds.map(|seconds| Duration::from_secs(seconds.get().into()))
    }

    /// The board for `seed`, the same on every platform. A hand-set puzzle is the same for every seed.
    ///
    /// # Errors
    /// If walls keep some tiles apart, or no solution to a hand-set puzzle is found.
    pub fn deal(&self, seed: u64) -> Result<Deal, Unclearable> {
        let shift = self.file.shift;
        match &self.layout {
            Layout::Dealt(grid) => deal(grid, shift, seed, 0),
            Layout::HandSet(grid) => {
                let solution = solve(grid, shift).ok_or(Unclearable)?;
                Ok(Deal { seed, shift, grid: grid.clone(), solution })
            }
        }
    }
}

impl TryFrom<LevelFile> for Level {
    type Error = LevelError;

    fn try_from(file: LevelFile) -> Result<Self, LevelError> {
        Ok(Self { layout: Layout::parse(&file.layout, file.kinds)?, file })
    }
}

impl From<Level> for LevelFile {
    fn from(level: Level) -> Self {
        level.file
    }
}
