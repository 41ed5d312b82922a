//! Reads several files as one collection, such as the members of an archive or the files of a
//! folder.

use lian_text::Phrase;

use super::{Collection, Fault, MAX_BYTES, MAX_GAMES, Omission, Options, Part, ReadError, open};

/// Files that are being read into one [`Collection`]. The games are numbered consecutively across
/// the files.
///
/// ```
/// use lian_gomoku::record::{Bundle, Options};
///
/// let mut bundle = Bundle::new(Options::default());
/// let files = [("a.txt", "h8i9"), ("README", "Our club's games"), ("b.sgf", "(;B[hh])")];
/// for (name, text) in files {
///     bundle.add(name, text.as_bytes())?;
/// }
/// let collection = bundle.finish()?;
/// assert_eq!(collection.numbers, [1, 2]);
/// assert!(collection.omissions[0].to_string().starts_with("README: this file is left out"));
/// # Ok::<(), lian_gomoku::record::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Bundle {
    options: Options,
    collection: Collection,
    room: usize,
}

impl Bundle {
    /// Creates a bundle with no files.
    pub fn new(options: Options) -> Self {
        Self {
            options,
            collection: Collection::default(),
            room: MAX_BYTES,
        }
    }

    /// The number of bytes that the bundle can still accept. [`Self::add`] refuses a longer file,
    /// so a caller needs to unpack at most one byte more than this number.
    pub fn room(&self) -> usize {
        self.room
    }

    /// Adds a file's games. A file with no readable game becomes an [`Omission`].
    ///
    /// # Errors
    /// If the files together have more than [`MAX_BYTES`] or [`MAX_GAMES`].
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), ReadError> {
        self.room = self.room.checked_sub(bytes.len()).ok_or(Fault::TooLong)?;
        match open(bytes, &self.options) {
            Ok(more) if self.collection.count + more.count > MAX_GAMES => {
                return Err(Fault::TooManyGames.into());
            }
            Ok(more) => self.append(name, more),
            Err(error) if error.fault == Fault::TooManyGames => return Err(error),
            Err(error) => self.omit(name, Part::File, error),
        }
        Ok(())
    }

    /// Records an omission for a file that could not be loaded, for example because it is
    /// encrypted.
    pub fn leave_out(&mut self, name: &str, cause: impl Into<Phrase>) {
        self.omit(
            name,
            Part::File,
            Fault::Unreadable(Box::new(cause.into())).into(),
        );
    }

    /// The games of all the files.
    ///
    /// # Errors
    /// If no file had a readable game. The error names a damaged record in preference to a file
    /// that is not a record at all.
    pub fn finish(self) -> Result<Collection, ReadError> {
        if !self.collection.games.is_empty() {
            return Ok(self.collection);
        }
        let is_no_record = |omission: &Omission| {
            matches!(
                omission.cause.fault,
                Fault::NoRecord | Fault::Empty | Fault::ZeroBytes
            )
        };
        let most_useful = self
            .collection
            .omissions
            .into_iter()
            .min_by_key(is_no_record);
        Err(Fault::NoRecordInside(most_useful.map(Box::new)).into())
    }

    fn append(&mut self, name: &str, more: Collection) {
        let before = self.collection.count;
        for Omission { part, cause, .. } in more.omissions {
            let part = match part {
                Part::Game(number) => Part::Game(before + number),
                Part::Variation(number) => Part::Variation(before + number),
                other => other,
            };
            self.omit(name, part, cause);
        }
        let all = &mut self.collection;
        all.games.extend(more.games);
        all.numbers
            .extend(more.numbers.iter().map(|number| before + number));
        all.count += more.count;
        all.further_omissions += more.further_omissions;
        all.encoding = all.encoding.or(more.encoding);
        for doubt in more.doubts {
            doubt.add_to(&mut all.doubts);
        }
    }

    fn omit(&mut self, name: &str, part: Part, cause: ReadError) {
        let file = Some(name.to_owned());
        self.collection.omit(Omission { file, part, cause });
    }
}
