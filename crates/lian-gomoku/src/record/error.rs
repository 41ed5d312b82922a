//! Why a file is not a record.

use std::fmt;

use super::{MAX_BYTES, MAX_DEPTH, MAX_GAMES};
use crate::{Point, Size, SizeError};

/// The most characters that a message quotes from a file.
const QUOTED: usize = 40;

/// A fault, and the text from its place on.
pub(super) type Failure<'a> = (Fault, &'a str);

/// A fault in a file. Shown as `line:column: cause`, `byte N: cause`, or the cause alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}{fault}")]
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
    #[error(
        "this is not a game record: Lian reads SGF, PSQ, RenLib, RIF, POS, REC, SAV, PlayOK and moves such as h8i9j10"
    )]
    NoRecord,
    /// It is longer than [`MAX_BYTES`].
    #[error("the file is longer than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLong,
    /// A line of play is longer than [`MAX_DEPTH`].
    #[error("a line of play is longer than the limit of {MAX_DEPTH} nodes")]
    TooDeep,
    /// It has more than [`MAX_GAMES`].
    #[error("the file has more than the limit of {MAX_GAMES} games")]
    TooManyGames,
    /// It was written by a later Lian, in a version of its SGF that this one does not know.
    #[error("this record was saved by a newer Lian")]
    Newer,
    /// Its board is not a square of a size that Lian has.
    #[error("{SizeError}, and is square")]
    Size,
    /// A stone is outside a board of this size.
    #[error("this point is not on the board of {0} lines")]
    OffBoard(Size),
    /// A stone is put on another.
    #[error("{0} is already taken")]
    Occupied(Point),
    /// Something else stands where this was due.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The file ends inside this.
    #[error("the file ends inside {0}")]
    CutOff(&'static str),
    /// This text stands where moves were due.
    #[error("expected a move from a1 to t20, and found {0:?}")]
    NotAMove(String),
}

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

/// The start of a message: the place and a colon, or nothing.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File => Ok(()),
            Self::Text(line, column) => write!(f, "{line}:{column}: "),
            Self::Byte(offset) => write!(f, "byte {offset}: "),
        }
    }
}
