//! The games of a file, and what had to be left out.

use lian_text::{Doubt, Encoding, Place, impl_phrase, phrase};

use super::{Fault, Location, MAX_GAMES, ReadError, Record, error::Failure};

/// The maximum number of omissions that are stored. Further omissions are only counted.
const MAX_OMISSIONS: usize = 1000;

/// All that could be read from a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Collection {
    /// The games. There is always at least one game.
    pub games: Vec<Record>,
    /// Each game's number in the file, from 1. Games that were left out leave gaps in the
    /// numbering.
    pub numbers: Vec<usize>,
    /// What was left out, in the order of the file, up to a thousand.
    pub omissions: Vec<Omission>,
    /// The number of omissions that did not fit into `omissions`.
    pub further_omissions: usize,
    /// The encoding that the text was read in, if the user chose the encoding, there is a doubt
    /// about it, or the file is a RenLib library with non-ASCII text.
    pub encoding: Option<Encoding>,
    /// Why the text may be garbled. The user should be told, and be offered other encodings.
    pub doubts: Vec<Doubt>,
    /// The number of games, including the games that were left out.
    pub(super) count: usize,
}

impl Collection {
    pub(super) fn omit(&mut self, omission: Omission) {
        if self.omissions.len() < MAX_OMISSIONS {
            self.omissions.push(omission);
        } else {
            self.further_omissions += 1;
        }
    }
}

/// A part of a file that could not be read. Displayed as the position, the part and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Omission {
    /// The name of the file, if the collection comes from a [`Bundle`](super::Bundle).
    pub file: Option<String>,
    /// What was left out.
    pub part: Part,
    /// The position and the cause of the fault.
    pub cause: ReadError,
}

/// What an [`Omission`] leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The game with this number.
    Game(usize),
    /// The rest of a side branch, in the game with this number.
    Variation(usize),
    /// Text that is not part of the moves.
    Text,
    /// Everything from here on.
    Rest,
    /// A whole file of a [`Bundle`](super::Bundle).
    File,
}

impl_phrase!(Omission, |Omission { file, part, cause }| {
    let fault = &cause.fault;
    let located = cause.location.with(match part {
        Part::Game(game) => phrase!(
            "record-game-left-out",
            "game {game} is left out: {cause}",
            game = game;
            cause = fault
        ),
        Part::Variation(game) => phrase!(
            "record-variation-left-out",
            "a variation of game {game} is cut off here: {cause}",
            game = game; cause = fault
        ),
        Part::Text => phrase!("record-text-left-out", "text is left out: {cause}"; cause = fault),
        Part::Rest => phrase!(
            "record-rest-left-out",
            "the rest of the file is left out: {cause}";
            cause = fault
        ),
        Part::File => phrase!(
            "record-file-left-out",
            "this file is left out: {cause}";
            cause = fault
        ),
    });
    match file {
        Some(file) => phrase!("record-in-file", "{file}: {cause}", file = file; cause = located),
        None => located,
    }
});

/// Collects games and faults from a format's reader, in the order of the file.
pub(super) struct Collector<'a> {
    collection: Collection,
    /// The error for the first game that was left out.
    first_error: Option<ReadError>,
    text: &'a str,
    /// The last offset that was converted to a line and column. The next conversion counts on from
    /// there, so that a long file with many faults stays fast.
    last_located: (usize, Place),
}

impl<'a> Collector<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self {
            collection: Collection::default(),
            first_error: None,
            text,
            last_located: (0, Place::after("")),
        }
    }

    /// The number of the game that is being read.
    pub(super) fn number(&self) -> usize {
        self.collection.count + 1
    }

    /// Whether the file has exceeded [`MAX_GAMES`], so that reading can stop.
    pub(super) fn is_overfull(&self) -> bool {
        self.collection.count > MAX_GAMES
    }

    /// Adds a game, or records an omission if the game could not be read.
    pub(super) fn add(&mut self, game: Result<Record, Failure>) {
        match game {
            Ok(record) => {
                self.collection.games.push(record);
                self.collection.numbers.push(self.number());
            }
            Err(failure) => self.omit(Part::Game(self.number()), failure),
        }
        self.collection.count += 1;
    }

    pub(super) fn omit(&mut self, part: Part, (fault, place): Failure) {
        let is_first_error =
            self.first_error.is_none() && matches!(part, Part::Game(_) | Part::Rest);
        let is_shown = is_first_error || self.collection.omissions.len() < MAX_OMISSIONS;
        let cause = ReadError {
            location: if is_shown {
                self.locate(place)
            } else {
                Location::File
            },
            fault,
        };
        if is_first_error {
            self.first_error = Some(cause.clone());
        }
        self.omit_at(part, cause);
    }

    pub(super) fn omit_at(&mut self, part: Part, cause: ReadError) {
        let file = None;
        self.collection.omit(Omission { file, part, cause });
    }

    /// The location of the start of `part`, which must be a slice of the text.
    fn locate(&mut self, part: &str) -> Location {
        let offset = part
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr())
            .min(self.text.len());
        let (from, start) = self.last_located;
        let place = match self.text.get(from..offset).map(Place::after) {
            Some(Place { line: 1, column }) => Place {
                column: start.column + column - 1,
                ..start
            },
            Some(Place { line, column }) => Place {
                line: start.line + line - 1,
                column,
            },
            None => Place::after(self.text.get(..offset).unwrap_or(self.text)),
        };
        self.last_located = (offset, place);
        Location::Text(place.line, place.column)
    }

    /// Returns the collection. A file with no readable game is refused with its first game's error.
    pub(super) fn finish(self) -> Result<Collection, ReadError> {
        if self.is_overfull() {
            Err(Fault::TooManyGames.into())
        } else if self.collection.games.is_empty() {
            Err(self.first_error.unwrap_or(Fault::NoRecord.into()))
        } else {
            Ok(self.collection)
        }
    }
}
