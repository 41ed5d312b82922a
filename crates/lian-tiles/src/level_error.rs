//! What can be wrong with a level.

use lian_text::RonError;

use crate::{GridError, Unclearable};

/// Why a file is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is longer than [`Level::MAX_BYTES`](crate::Level::MAX_BYTES).
    #[error("a level file holds at most 1 MiB")]
    TooLong,
    /// It is not RON with a level's fields.
    #[error(transparent)]
    Ron(#[from] RonError),
    /// The layout is too large, or has a lock and no key.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The layout holds a character that means nothing.
    #[error(
        "row {row} of the layout has {symbol:?} in column {column}; use `*`, `.`, `#`, `+`, a space or a letter"
    )]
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
    /// `specials` holds a character that means nothing.
    #[error(
        "row {row} of `specials` has {mark:?} in column {column}; use `.`, a space, or `i`, `l`, `k`, `f`, `h` or `g` for ice, a lock, a key, a fuse, a hidden tile or a gift"
    )]
    UnknownMark {
        /// The character.
        mark: char,
        /// Its row, from 1.
        row: usize,
        /// Its column, from 1.
        column: usize,
    },
    /// A mark lies off the layout, or on a cell of it that has no tile.
    #[error(
        "row {row} of `specials` has {mark:?} in column {column}, where the layout has no tile"
    )]
    MarkOnNoTile {
        /// The character.
        mark: char,
        /// Its row, from 1.
        row: usize,
        /// Its column, from 1.
        column: usize,
    },
    /// Nothing slides, and no tile beside this ice can ever be matched.
    #[error(
        "nothing can reach the ice in row {row}, column {column}; it melts only when a tile beside it is matched"
    )]
    UnreachableIce {
        /// Its row, from 1.
        row: usize,
        /// Its column, from 1.
        column: usize,
    },
    /// Matches give time back, and there is no clock.
    #[error("`seconds_per_match` gives time back, so the level needs `seconds`")]
    NoClock,
    /// It could be cleared but for its ice.
    #[error("{Unclearable}: some ice never has a match beside it")]
    StuckIce,
    /// It could be cleared but for its locks.
    #[error("{Unclearable}: the keys cannot all be matched while the locks are shut")]
    StuckLocks,
    /// It could be cleared but for its crates.
    #[error("{Unclearable}: crates shut some tiles in, and never have a match beside them")]
    StuckCrates,
    /// It cannot be cleared, for another reason.
    #[error(transparent)]
    Unclearable(#[from] Unclearable),
}

impl LevelError {
    /// The field of the file to look at.
    pub(crate) fn field(&self) -> &'static str {
        match self {
            Self::Kinds { .. } => "kinds",
            Self::NoClock => "seconds_per_match",
            Self::Grid(GridError::NoKey)
            | Self::UnknownMark { .. }
            | Self::MarkOnNoTile { .. }
            | Self::UnreachableIce { .. }
            | Self::StuckIce
            | Self::StuckLocks => "specials",
            _ => "layout",
        }
    }
}
