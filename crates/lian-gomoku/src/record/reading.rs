//! Recognises a file's format and encoding by its content, and passes the file to that format's
//! reader.

use lian_text::{Decoded, Encoding, Hints};

use super::{
    Collection, Expected, Fault, Location, MAX_BYTES, Omission, Part, ReadError, Record,
    binary_pos, collection::Collector, contest, playok, pos, psq, renlib, rif, sav, sgf,
};

/// The number of bytes at the start of a file that are used to recognise the format before
/// decoding.
const HEADER_BYTES: usize = 1 << 16;

/// A text format, as a function that recognises the format and a function that reads it. The
/// formats are tried in order, and pos strings are the fallback.
type TextFormat = (fn(&str) -> bool, fn(&str, &mut Collector));

const TEXT_FORMATS: [TextFormat; 7] = [
    (sgf::recognises, sgf::read),
    (psq::recognises, psq::read),
    (contest::recognises, contest::read),
    (playok::recognises, playok::read),
    (sav::recognises, sav::read),
    (psq::recognises_rec, psq::read_rec),
    (pos::colored::recognises, pos::colored::read),
];

/// How to read a file's text.
#[derive(Clone, Debug, Default)]
pub struct Options {
    encoding: Option<Encoding>,
    language: Option<String>,
    is_unbounded: bool,
    prefers_native_names: bool,
}

impl Options {
    /// Reads the file in this encoding, unless the file has a byte order mark. With `None`, the
    /// encoding is determined from the file.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Also accepts a file that is longer than [`MAX_BYTES`], for reading back what the program
    /// itself has written.
    #[must_use]
    pub fn with_any_length(self) -> Self {
        Self {
            is_unbounded: true,
            ..self
        }
    }

    /// Sets the user's language, such as `ja`, which helps to detect the encoding of a short text.
    /// The default is `zh`.
    #[must_use]
    pub fn with_language(self, language: &str) -> Self {
        Self {
            language: Some(language.to_owned()),
            ..self
        }
    }

    /// Whether renju.net's players are named in their own script. [`Record::player_names`] has both
    /// names either way.
    #[must_use]
    pub fn with_native_names(self, prefers_native_names: bool) -> Self {
        Self {
            prefers_native_names,
            ..self
        }
    }
}

/// Reads all that can be read of a file, and says what was left out. See the [formats](super).
///
/// # Errors
/// If no game can be read: the first fault, with its place.
pub fn open(bytes: &[u8], options: &Options) -> Result<Collection, ReadError> {
    if bytes.len() > MAX_BYTES && !options.is_unbounded {
        return Err(Fault::TooLong.into());
    }
    if bytes.is_empty() {
        return Err(Fault::Empty.into());
    }
    let mut hints = Hints::default();
    (hints.encoding, hints.language) =
        (options.encoding, options.language.as_deref().or(Some("zh")));
    let mut collection = renlib::read(bytes, &hints).unwrap_or_else(|| {
        let text = open_text(decode(bytes, hints), options);
        // A binary position has no signature, so that format is considered only if the file does
        // not read cleanly as text.
        let is_plain = text
            .as_ref()
            .is_ok_and(|collection| collection.omissions.is_empty());
        binary_pos::read(bytes)
            .filter(|binary| !is_plain && (binary.is_ok() || text.is_err()))
            .unwrap_or(text)
    })?;
    let doubted = collection.doubts.first().map(|doubt| doubt.encoding());
    let chosen = options.encoding.map(|_| Encoding::of(bytes, &hints));
    collection.encoding = chosen.or(collection.encoding).or(doubted);
    Ok(collection)
}

/// Reads every game in a file. A successful result has at least one game.
///
/// Unlike [`open`], this function refuses a file with a bad game or SGF variation, because it has
/// no way to report what is missing.
///
/// # Errors
/// The first fault, with its place.
pub fn read(bytes: &[u8]) -> Result<Vec<Record>, ReadError> {
    let Collection {
        games,
        numbers,
        omissions,
        ..
    } = open(bytes, &Options::default())?;
    // Real libraries have side branches on occupied points, which RenLib itself also skips.
    let is_loss = |Omission { part, cause, .. }: &Omission| match cause.location {
        Location::Byte(_) => matches!(cause.fault, Fault::CutOff(_)),
        _ => *part != Part::Text,
    };
    match omissions.into_iter().find(is_loss) {
        Some(omission) => Err(omission.cause),
        None if numbers.last() != Some(&games.len()) => {
            Err(Fault::Expected(Expected::ReadableGames).into())
        }
        None => Ok(games),
    }
}

/// Decodes the text as the file's format prescribes. Every format's markup is ASCII, so the format
/// can be recognised before the encoding is known.
fn decode<'a>(bytes: &'a [u8], mut hints: Hints) -> Decoded<'a> {
    let header = String::from_utf8_lossy(&bytes[..bytes.len().min(HEADER_BYTES)]);
    if rif::recognises(&header) {
        return lian_text::decode_xml(bytes, &hints);
    }
    hints.is_delimiter = Some(sgf::closes_a_value);
    if sgf::recognises(&header) {
        return lian_text::decode_sections(bytes, sgf::sections(bytes), &hints);
    }
    hints.usual = contest::recognises(&header).then_some(Encoding::GBK);
    lian_text::decode_with(bytes, &hints)
}

fn open_text(
    Decoded { text, doubts, .. }: Decoded,
    options: &Options,
) -> Result<Collection, ReadError> {
    let mut collector = Collector::new(&text);
    if rif::recognises(&text) {
        rif::read(&text, options.prefers_native_names, &mut collector);
    } else if let Some((_, read)) = TEXT_FORMATS
        .iter()
        .find(|(recognises, _)| recognises(&text))
    {
        read(&text, &mut collector);
    } else if text.contains('\0') {
        return Err(Fault::ZeroBytes.into());
    } else {
        pos::read(&text, &mut collector);
    }
    Ok(Collection {
        doubts,
        ..collector.finish()?
    })
}
