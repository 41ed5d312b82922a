//! Recognises a file's format and encoding by its content, and hands it to that format's reader.

use lian_text::{Encoding, Hints};

use super::{
    Collection, Fault, Location, MAX_BYTES, Omission, Part, ReadError, Record, binary_pos,
    collection::Collector, contest, playok, pos, psq, renlib, rif, sav, sgf,
};

/// How far into a file its character set is looked for.
const HEADER_BYTES: usize = 1 << 16;

/// A format of text: whether some text is in it, and its reader. They are tried in order, and then pos strings.
type TextFormat = (fn(&str) -> bool, fn(&str, &mut Collector));

const TEXT_FORMATS: [TextFormat; 7] = [
    (rif::recognises, rif::read),
    (sgf::recognises, sgf::read),
    (psq::recognises, psq::read),
    (contest::recognises, contest::read),
    (playok::recognises, playok::read),
    (sav::recognises, sav::read),
    (psq::recognises_rec, psq::read_rec),
];

/// How to read text that is not Unicode.
#[derive(Clone, Debug, Default)]
pub struct Options {
    encoding: Option<Encoding>,
    language: Option<String>,
    is_unbounded: bool,
}

impl Options {
    /// In this encoding, whatever the file declares. `None` leaves it to the file.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Self {
        Self { encoding, ..self }
    }

    /// Also takes a file that is longer than [`MAX_BYTES`], for reading back what the program itself has written.
    #[must_use]
    pub fn with_any_length(self) -> Self {
        Self {
            is_unbounded: true,
            ..self
        }
    }

    /// For a reader of this language, such as `ja`, which settles a short text's encoding. The default is `zh`.
    #[must_use]
    pub fn with_language(self, language: &str) -> Self {
        Self {
            language: Some(language.to_owned()),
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
    let mut hints = Hints::default();
    (hints.encoding, hints.language) =
        (options.encoding, options.language.as_deref().or(Some("zh")));
    let mut collection = renlib::read(bytes, &hints).unwrap_or_else(|| {
        let text = open_text(bytes, hints);
        // A binary position has no signature, so only a file that is not plainly text is taken for one.
        let is_plain = text
            .as_ref()
            .is_ok_and(|collection| collection.omissions.is_empty());
        binary_pos::read(bytes)
            .filter(|binary| !is_plain && (binary.is_ok() || text.is_err()))
            .unwrap_or(text)
    })?;
    collection
        .encoding
        .take_if(|encoding| encoding.is_unicode() && options.encoding.is_none());
    Ok(collection)
}

/// Reads every game in a file. There is at least one.
///
/// Unlike [`open`], it refuses a file with a bad game or SGF variation, since it has no way to say what is missing.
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
    // Real libraries have side branches on occupied points, which their own program passes over too.
    let is_loss = |Omission { part, cause }: &Omission| match cause.location {
        Location::Byte(_) => matches!(cause.fault, Fault::CutOff(_)),
        _ => *part != Part::Text,
    };
    match omissions.into_iter().find(is_loss) {
        Some(omission) => Err(omission.cause),
        None if numbers.last() != Some(&games.len()) => {
            Err(Fault::Expected("only games that can be read").into())
        }
        None => Ok(games),
    }
}

fn open_text<'a>(bytes: &'a [u8], mut hints: Hints<'a>) -> Result<Collection, ReadError> {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    hints.charset = [rif::charset, sgf::charset, contest::charset]
        .iter()
        .find_map(|declared| declared(header));
    hints.is_delimiter = Some(sgf::closes_a_value);
    let encoding = Encoding::of(bytes, &hints);
    hints.encoding = Some(encoding);
    let text = lian_text::decode_with(bytes, &hints);

    let mut collector = Collector::new(&text);
    let format = TEXT_FORMATS
        .iter()
        .find(|(recognises, _)| recognises(&text));
    format.map_or(pos::read as fn(&str, &mut Collector), |&(_, read)| read)(&text, &mut collector);
    let mut collection = collector.finish()?;
    collection.encoding = Some(encoding);
    Ok(collection)
}
