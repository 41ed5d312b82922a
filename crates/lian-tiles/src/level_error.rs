//! What can be wrong with a level.

use lian_text::RonError;

use crate::GridError;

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
    /// The layout is too large.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// The layout holds a character that means nothing.
    #[error(
        "row {row} of the layout has {symbol:?} in column {column}; use `*`, `.`, `#`, a space or a letter"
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
}
