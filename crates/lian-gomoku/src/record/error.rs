//! Why a file is not a record.

use lian_text::{Phrase, Place, explain_zero_bytes, impl_phrase, phrase};

use super::{Expected, Inside, MAX_BYTES, MAX_DEPTH, MAX_GAMES, Omission};
use crate::{Point, Size, SizeError};

/// The most characters that a message quotes from a file.
const QUOTED: usize = 40;

/// A fault, and the text from its place on.
pub(super) type Failure<'a> = (Fault, &'a str);

/// A fault in a file. Shown as `line:column: cause`, `byte N: cause`, or the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReadError {
    /// Where it is.
    pub location: Location,
    /// What it is.
    pub fault: Fault,
}

/// Where in a file a fault is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Location {
    /// Nowhere in particular.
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
    /// It is in no known format.
    NoRecord,
    /// It has no bytes.
    Empty,
    /// It is in no known format and has zero bytes, so it may be UTF-16 with no byte order mark.
    ZeroBytes,
    /// No file of a [`Bundle`](super::Bundle) is a record. This says why one of them is not, if there is any.
    NoRecordInside(Option<Box<Omission>>),
    /// Its bytes could not be had, for this reason.
    Unreadable(Box<Phrase>),
    /// It is longer than [`MAX_BYTES`].
    TooLong,
    /// A line of play is longer than [`MAX_DEPTH`].
    TooDeep,
    /// It has more than [`MAX_GAMES`].
    TooManyGames,
    /// It was written by a later Lian, in a version of its SGF that this one does not know.
    Newer,
    /// Its board is not a square of a size that Lian has.
    Size,
    /// A stone is outside a board of this size.
    OffBoard(Size),
    /// A stone is put on another.
    Occupied(Point),
    /// Something else stands where this was due.
    Expected(Expected),
    /// The file ends inside this.
    CutOff(Inside),
    /// This text stands where moves were due.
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
        let mut quoted: String = characters.by_ref().take(QUOTED).collect();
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
