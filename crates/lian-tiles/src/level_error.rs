//! What can be wrong with a level.

use lian_text::{RonError, impl_phrase, phrase};

use crate::{GridError, Unclearable};

/// Why a file is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The file is longer than [`Level::MAX_BYTES`](crate::Level::MAX_BYTES).
    TooLong,
    /// The file is not RON, or does not have a level's fields.
    Ron(#[from] RonError),
    /// The layout is too large, or has a lock and no key.
    Grid(#[from] GridError),
    /// The layout holds an unknown character.
    UnknownSymbol {
        /// The character.
        symbol: char,
        /// The character's row, from 1.
        row: usize,
        /// The character's column, from 1.
        column: usize,
    },
    /// The layout is empty.
    NoTiles,
    /// The layout is partly dealt and partly hand-set.
    Mixed,
    /// The layout has this odd number of tiles.
    OddTiles(usize),
    /// A hand-set puzzle has this letter an odd number of times.
    OddLetter(char),
    /// A dealt layout does not say how many faces it has.
    NoKinds,
    /// There are no faces, or more faces than pairs.
    Kinds {
        /// The faces asked for.
        kinds: u16,
        /// The pairs in the layout.
        pairs: usize,
    },
    /// `specials` holds an unknown character.
    UnknownMark {
        /// The character.
        mark: char,
        /// The character's row, from 1.
        row: usize,
        /// The character's column, from 1.
        column: usize,
    },
    /// A mark lies outside the layout, or on a cell that has no tile.
    MarkOnNoTile {
        /// The character.
        mark: char,
        /// The mark's row, from 1.
        row: usize,
        /// The mark's column, from 1.
        column: usize,
    },
    /// Nothing slides, and no tile beside this ice can ever be matched.
    UnreachableIce {
        /// The ice's row, from 1.
        row: usize,
        /// The ice's column, from 1.
        column: usize,
    },
    /// Matches give time back, but the level has no clock.
    NoClock,
    /// The level can be cleared only without its ice.
    StuckIce,
    /// The level can be cleared only without its locks.
    StuckLocks,
    /// The level can be cleared only without its crates.
    StuckCrates,
    /// The level cannot be cleared, for another reason.
    Unclearable(#[from] Unclearable),
}

impl_phrase!(LevelError, |error| {
    use LevelError::*;

    let stuck = |reason| {
        phrase!(
            "level-stuck",
            "{error}: {reason}";
            error = crate::Unclearable,
            reason = reason
        )
    };
    match error {
        TooLong => phrase!("level-long", "a level file holds at most 1 MiB"),
        Ron(error) => error.into(),
        Grid(error) => error.into(),
        UnknownSymbol {
            symbol,
            row,
            column,
        } => phrase!(
            "level-symbol",
            "row {row} of the layout has {symbol} in column {column}; use `*`, `.`, `#`, `+`, a space or a letter",
            symbol = format!("{symbol:?}"),
            row = row,
            column = column
        ),
        NoTiles => phrase!("level-empty", "the layout has no tiles"),
        Mixed => phrase!(
            "level-mixed",
            "the layout mixes `*` and letters; use one or the other"
        ),
        OddTiles(count) => phrase!(
            "level-odd",
            "the layout has {count} tiles, and pairs need an even number",
            count = count
        ),
        OddLetter(letter) => phrase!(
            "level-odd-letter",
            "the layout has an odd number of {letter}",
            letter = format!("{letter:?}")
        ),
        NoKinds => phrase!(
            "level-no-kinds",
            "`kinds` is missing: say how many different faces the level has"
        ),
        Kinds { kinds, pairs } => phrase!(
            "level-kinds",
            "`kinds` is {kinds}, and must be from 1 to the number of pairs, {pairs}",
            kinds = kinds,
            pairs = pairs
        ),
        UnknownMark { mark, row, column } => phrase!(
            "level-mark",
            "row {row} of `specials` has {mark} in column {column}; use `.`, a space, or `i`, `l`, `k`, `f`, `h` or `g` for ice, a lock, a key, a fuse, a hidden tile or a gift",
            mark = format!("{mark:?}"),
            row = row,
            column = column
        ),
        MarkOnNoTile { mark, row, column } => phrase!(
            "level-mark-alone",
            "row {row} of `specials` has {mark} in column {column}, where the layout has no tile",
            mark = format!("{mark:?}"),
            row = row,
            column = column
        ),
        UnreachableIce { row, column } => phrase!(
            "level-ice",
            "nothing can reach the ice in row {row}, column {column}; it melts only when a tile beside it is matched",
            row = row,
            column = column
        ),
        NoClock => phrase!(
            "level-no-clock",
            "`seconds_per_match` gives time back, so the level needs `seconds`"
        ),
        StuckIce => stuck(phrase!(
            "level-stuck-ice",
            "some ice never has a match beside it"
        )),
        StuckLocks => stuck(phrase!(
            "level-stuck-locks",
            "the keys cannot all be matched while the locks are shut"
        )),
        StuckCrates => stuck(phrase!(
            "level-stuck-crates",
            "crates shut some tiles in, and never have a match beside them"
        )),
        Unclearable(error) => error.into(),
    }
});

impl LevelError {
    /// The field of the level file at which the error is reported.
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
