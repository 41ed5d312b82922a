//! Why a file is not a record.

use lian_text::{Phrase, Place, explain_zero_bytes, impl_phrase, phrase};

use super::{Expected, Inside, MAX_BYTES, MAX_DEPTH, MAX_GAMES, Omission};
use crate::{Point, Size, SizeError};

/// The most characters that a message quotes from a file.
const MAX_QUOTED_CHARACTERS: usize = 40;

/// A fault, and the text that starts at the fault's position.
pub(super) type Failure<'a> = (Fault, &'a str);

/// A fault in a file. Shown as `line:column: cause`, `byte N: cause`, or the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is.
    pub location: Location,
    /// What is wrong.
    pub fault: Fault,
}

/// Where in a file a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// The fault concerns the file as a whole.
    File,
    /// At this line and column of text, both from 1.
    Text(usize, usize),
    /// At this offset of a binary file, from 0.
    Byte(usize),
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file is in no known format.
    NoRecord,
    /// The file is empty.
    Empty,
    /// The file is in no known format and contains zero bytes, so it may be UTF-16 with no byte
    /// order mark.
    ZeroBytes,
    /// No file of a [`Bundle`](super::Bundle) is a record. The value gives the reason for one of
    /// the files, or is `None` if the bundle has no files.
    NoRecordInside(Option<Box<Omission>>),
    /// The file could not be loaded, for this reason.
    Unreadable(Box<Phrase>),
    /// The file is longer than [`MAX_BYTES`].
    TooLong,
    /// A line of play is longer than [`MAX_DEPTH`].
    TooDeep,
    /// The file has more games than [`MAX_GAMES`].
    TooManyGames,
    /// The file was written by a newer Lian, with an unknown version of Lian's SGF properties.
    Newer,
    /// The board is not square, or has a size that Lian does not support.
    Size,
    /// A stone is outside a board of this size.
    OffBoard(Size),
    /// A stone is placed on this occupied point.
    Occupied(Point),
    /// The reader expected this item and found something else.
    Expected(Expected),
    /// The file ends in the middle of this item.
    CutOff(Inside),
    /// The reader expected moves and found this text.
    NotAMove(String),
}

impl_phrase!(ReadError, |error| error.location.with(&error.fault));

impl_phrase!(Fault, |fault| match fault {
    Fault::NoRecord => phrase!(
        "record-unknown-format",
        "this is not a game record: Lian reads SGF, PSQ, RenLib, RIF, POS, REC, SAV, PlayOK and moves such as h8i9j10"
    ),
    Fault::Empty => phrase!(
        "record-empty",
        "this is not a game record: the file is empty"
    ),
    Fault::ZeroBytes => phrase!(
        "record-zero-bytes",
        "this is not a game record: {cause}";
        cause = explain_zero_bytes("\0").unwrap_or_default()
    ),
    Fault::NoRecordInside(None) => phrase!("record-no-files", "there is no file in it"),
    Fault::NoRecordInside(Some(omission)) => phrase!(
        "record-none-inside",
        "no file in it is a game record that can be read; {example}";
        example = &**omission
    ),
    Fault::Unreadable(cause) => Phrase::clone(cause),
    Fault::TooLong => phrase!(
        "record-too-long",
        "the file is longer than the limit of {limit} MiB",
        limit = MAX_BYTES >> 20
    ),
    Fault::TooDeep => phrase!(
        "record-too-deep",
        "a line of play is longer than the limit of {limit} nodes",
        limit = MAX_DEPTH
    ),
    Fault::TooManyGames => phrase!(
        "record-too-many-games",
        "the file has more than the limit of {limit} games",
        limit = MAX_GAMES
    ),
    Fault::Newer => phrase!("record-newer", "this record was saved by a newer Lian"),
    Fault::Size => phrase!("record-size", "{sizes}, and is square"; sizes = SizeError),
    Fault::OffBoard(size) => phrase!(
        "record-off-board",
        "this point is not on the board of {size} lines",
        size = size
    ),
    Fault::Occupied(point) => phrase!("record-occupied", "{point} is already taken", point = point),
    Fault::Expected(expected) => expected.into(),
    Fault::CutOff(inside) => inside.into(),
    Fault::NotAMove(text) => phrase!(
        "record-not-a-move",
        "expected a move from a1 to t20, and found {text}",
        text = format!("{text:?}")
    ),
});

impl Fault {
    /// The failure to read `text` as moves.
    pub(super) fn not_a_move(text: &str) -> Failure<'_> {
        let mut characters = text.chars().take_while(|c| !"\r\n".contains(*c));
        let mut quoted: String = characters.by_ref().take(MAX_QUOTED_CHARACTERS).collect();
        quoted.extend(characters.next().map(|_| '…'));
        (Self::NotAMove(quoted), text)
    }
}

impl From<Fault> for ReadError {
    fn from(fault: Fault) -> Self {
        Self {
            location: Location::File,
            fault,
        }
    }
}

impl Location {
    /// A message about this place.
    pub(super) fn with(self, cause: impl Into<Phrase>) -> Phrase {
        match self {
            Self::File => cause.into(),
            Self::Text(line, column) => Place { line, column }.with(cause),
            Self::Byte(offset) => {
                phrase!(
                    "record-at-byte",
                    "byte {offset}: {cause}",
                    offset = offset;
                    cause = cause.into()
                )
            }
        }
    }
}
