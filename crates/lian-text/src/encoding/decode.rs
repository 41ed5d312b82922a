//! Decodes a whole file, and collects the warnings about its encoding that the user should see.

use std::{borrow::Cow, cell::LazyCell};

use super::{Encoding, Hints, detect::detect};
use crate::{Phrase, impl_phrase, phrase};

/// The text of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decoded<'a> {
    /// The text, without a byte order mark. Invalid bytes are replaced with U+FFFD.
    pub text: Cow<'a, str>,
    /// The reasons why the text may be garbled, without duplicates.
    pub doubts: Vec<Doubt>,
}

/// A reason to tell the user how a file was decoded, and to offer other encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// The file was read in this encoding, which is not Unicode and was not the user's choice.
    Assumed(Encoding),
    /// The file declares this encoding, but is valid UTF-8 and was read as UTF-8.
    Overridden(Encoding),
    /// The file was read in this encoding, in which some of its bytes are invalid.
    Damaged(Encoding),
}

impl_phrase!(Doubt, |doubt| match doubt {
    Doubt::Assumed(used) => phrase!("text-assumed", "the text was read as {used}", used = used),
    Doubt::Overridden(declared) => phrase!(
        "text-overridden",
        "the text was read as UTF-8, although the file declares {declared}",
        declared = declared
    ),
    Doubt::Damaged(used) => phrase!(
        "text-damaged",
        "some bytes are not valid {used}, and are shown as \u{FFFD}",
        used = used
    ),
});

impl Doubt {
    /// The encoding that the text was read in.
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Assumed(used) | Self::Damaged(used) => used,
            Self::Overridden(_) => Encoding::UTF_8,
        }
    }

    /// Adds this doubt to `doubts`, unless the list already contains it.
    pub fn add_to(self, doubts: &mut Vec<Self>) {
        if !doubts.contains(&self) {
            doubts.push(self);
        }
    }
}

/// A part of a file that has an encoding of its own, such as a game of an SGF collection.
#[derive(Clone, Copy, Debug)]
pub struct Section<'a> {
    /// The section's bytes.
    pub bytes: &'a [u8],
    /// The character set that the section declares.
    pub charset: Option<&'a [u8]>,
}

impl Section<'_> {
    fn declared(&self) -> Option<Encoding> {
        let Encoding(named) = str::from_utf8(self.charset?).ok()?.parse().ok()?;
        // The label was readable as ASCII, so the text is not UTF-16, even if the label says so.
        Some(Encoding(named.output_encoding()))
    }
}

/// Decodes a file in the encoding that [`Encoding::of`] finds with no hints, which favours
/// simplified Chinese.
///
/// Damaged bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with(bytes, &Hints::default()).text
}

/// Decodes a file that declares no character set.
pub fn decode_with<'a>(bytes: &'a [u8], hints: &Hints) -> Decoded<'a> {
    let charset = None;
    decode_sections(bytes, [Section { bytes, charset }].into_iter(), hints)
}

/// Decodes XML, which is UTF-8 unless its declaration names another encoding.
pub fn decode_xml<'a>(bytes: &'a [u8], hints: &Hints) -> Decoded<'a> {
    let (charset, usual) = (xml_charset(bytes), Some(Encoding::UTF_8));
    let whole = [Section { bytes, charset }].into_iter();
    decode_sections(bytes, whole, &Hints { usual, ..*hints })
}

fn xml_charset(bytes: &[u8]) -> Option<&[u8]> {
    let after_opening = bytes.trim_ascii_start().strip_prefix(b"<?xml")?;
    let declaration = after_opening.split(|&byte| byte == b'>').next()?;
    let mut pieces = declaration.split(|byte| b"\"'".contains(byte));
    pieces.find(|name| name.trim_ascii_start().starts_with(b"encoding"))?;
    pieces.next()
}

/// Decodes a file that consists of `sections`, which must cover `bytes` in order.
///
/// The sections whose encoding has to be detected are analysed together, and share the result.
pub fn decode_sections<'a>(
    bytes: &'a [u8],
    sections: impl Iterator<Item = Section<'a>> + Clone,
    hints: &Hints,
) -> Decoded<'a> {
    let mut doubts = Vec::new();
    let text = if let Some((encoding, rest)) = Encoding::imposed(bytes, hints) {
        decode_section(rest, encoding, hints, &mut doubts)
    } else if bytes.is_ascii() {
        Encoding::UTF_8.decode(bytes)
    } else {
        let known = |section: &Section| Encoding::known(section.bytes, section.declared(), hints);
        let unknown = sections.clone().filter(|section| known(section).is_none());
        let detected = LazyCell::new(|| detect(unknown.map(|it| it.bytes), hints.language));
        let pieces = sections.map(|section| {
            let encoding = known(&section).unwrap_or_else(|| *detected);
            let overridden = section.declared().filter(|&declared| declared != encoding);
            if !encoding.is_unicode() {
                Doubt::Assumed(encoding).add_to(&mut doubts);
            } else if let Some(declared) = overridden.filter(|_| !section.bytes.is_ascii()) {
                Doubt::Overridden(declared).add_to(&mut doubts);
            }
            decode_section(section.bytes, encoding, hints, &mut doubts)
        });
        // A large file in UTF-8 is not copied.
        match str::from_utf8(bytes) {
            Ok(text) => {
                pieces.for_each(drop);
                text.into()
            }
            Err(_) => Cow::Owned(pieces.collect()),
        }
    };
    Decoded { text, doubts }
}

fn decode_section<'a>(
    bytes: &'a [u8],
    encoding: Encoding,
    hints: &Hints,
    doubts: &mut Vec<Doubt>,
) -> Cow<'a, str> {
    let is_double_byte = !encoding.is_unicode() && !encoding.0.is_single_byte();
    let Some(is_delimiter) = hints.is_delimiter.filter(|_| is_double_byte) else {
        return encoding.decode_noting(bytes, doubts);
    };
    let ends =
        (1..bytes.len()).filter(|&at| !bytes[at - 1].is_ascii() && is_delimiter(&bytes[at..]));
    let mut start = 0;
    let decode_up_to =
        |end| encoding.decode_noting(&bytes[std::mem::replace(&mut start, end)..end], doubts);
    Cow::Owned(ends.chain([bytes.len()]).map(decode_up_to).collect())
}

/// Returns the likely reason why `text` cannot be parsed, if the text contains a zero byte.
pub fn explain_zero_bytes(text: &str) -> Option<Phrase> {
    text.contains('\0').then(|| {
        phrase!(
            "text-zero-bytes",
            "the file has zero bytes, as UTF-16 with no byte order mark does; if it is text, save it as UTF-8"
        )
    })
}
