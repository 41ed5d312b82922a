//! Turns a file's bytes into text, whichever encoding it was saved in.

use std::borrow::Cow;

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes UTF-8, UTF-16 or GBK, with or without a byte order mark.
///
/// Damaged bytes become U+FFFD.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_with(bytes, &Hints::default())
}

/// What a format knows about its own bytes. It matters only when they are not Unicode.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Hints<'a> {
    /// The character set that the file names. Editors convert a file without touching that name.
    pub charset: Option<&'a [u8]>,
    /// Whether the rest of the file surely begins with a delimiter of the format.
    ///
    /// In GBK the second byte of a character can look like ASCII, so a character that was cut in half would otherwise
    /// swallow the delimiter after it.
    pub is_delimiter: Option<fn(&[u8]) -> bool>,
}

/// Like [`decode`], with what the format knows.
pub fn decode_with<'a>(bytes: &'a [u8], hints: &Hints) -> Cow<'a, str> {
    let unicode = Encoding::for_bom(bytes).map(|(marked, _)| marked).or_else(|| unmarked_utf16(bytes));
    if let Some(encoding) = unicode.or_else(|| (is_mostly_utf8(bytes) && !is_gbk_in_disguise(bytes)).then_some(UTF_8)) {
        return encoding.decode(bytes).0;
    }
    let declared = hints.charset.and_then(Encoding::for_label_no_replacement);
    let encoding =
        declared.filter(|declared| declared.output_encoding() != UTF_8).unwrap_or_else(|| guess_legacy(bytes));
    let Some(is_delimiter) = hints.is_delimiter else { return encoding.decode(bytes).0 };
    let pieces = (0..bytes.len()).filter(|&at| at > 0 && !bytes[at - 1].is_ascii() && is_delimiter(&bytes[at..]));
    let mut start = 0;
    let decode_up_to = |end| encoding.decode_without_bom_handling(&bytes[std::mem::replace(&mut start, end)..end]).0;
    Cow::Owned(pieces.chain([bytes.len()]).map(decode_up_to).collect())
}

/// Recognises UTF-16 by the zero half of its ASCII characters.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = || bytes.chunks_exact(2).take(512);
    let zeros = |half: usize| units().filter(|unit| unit[half] == 0).count();
    let enough = units().count() / 4;
    match (zeros(0), zeros(1)) {
        (first, second) if second > first.max(enough) => Some(UTF_16LE),
        (first, second) if first > second.max(enough) => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether the bytes are UTF-8, allowing for a little damage among many good characters.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut good, mut bad) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        good += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        bad += usize::from(!chunk.invalid().is_empty());
    }
    good >= bad * 4
}

/// A short GBK name can happen to be valid UTF-8, as 庭院 is. It then reads as letters that hardly anyone writes.
fn is_gbk_in_disguise(bytes: &[u8]) -> bool {
    let could_be_hanzi = |byte: &u8| matches!(byte, 0..0x80 | 0xA1..0xE0);
    let is_common = |c: char| matches!(c, '\0'..='ſ' | 'Α'..='ώ' | 'Ѐ'..='џ' | 'א'..='ي');
    bytes.iter().all(could_be_hanzi) && str::from_utf8(bytes).is_ok_and(|text| !text.chars().all(is_common))
}

/// Chinese comes in runs of high bytes, whereas Western accents stand alone among ASCII letters.
fn guess_legacy(bytes: &[u8]) -> &'static Encoding {
    let high = bytes.iter().filter(|byte| !byte.is_ascii()).count();
    let paired = bytes.windows(2).filter(|pair| !pair[0].is_ascii() && !pair[1].is_ascii()).count();
    if paired * 3 >= high { GB18030 } else { WINDOWS_1252 }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode_declared(bytes: &[u8], charset: Option<&[u8]>) -> String {
        decode_with(bytes, &Hints { charset, ..Hints::default() }).into_owned()
    }

    const TEXT: &str = "(name: \"庭院\")\r\n";

    fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
        text.encode_utf16().flat_map(unit).collect()
    }

    #[test]
    fn every_common_encoding_reads_the_same() {
        let marked = format!("\u{FEFF}{TEXT}");
        for bytes in [
            TEXT.as_bytes().to_vec(),
            marked.as_bytes().to_vec(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(TEXT, u16::to_le_bytes),
            utf16(TEXT, u16::to_be_bytes),
            GB18030.encode(TEXT).0.into_owned(),
        ] {
            assert_eq!(decode(&bytes), TEXT, "{bytes:x?}");
        }
    }

    #[test]
    fn western_accents_are_not_taken_for_chinese() {
        assert_eq!(decode(b"Soos\xF5rv, caf\xE9\""), "Soosõrv, café\"");
        assert_eq!(decode("Soosõrv, café, да".as_bytes()), "Soosõrv, café, да");
    }

    #[test]
    fn a_declared_charset_counts_only_when_the_bytes_are_not_unicode() {
        let japanese = encoding_rs::SHIFT_JIS.encode("連珠").0;
        assert_eq!(decode_declared(&japanese, Some(b"Shift_JIS")), "連珠");
        assert_eq!(decode_declared("连珠".as_bytes(), Some(b"gb2312")), "连珠");
        assert_eq!(decode_declared(&GB18030.encode("连珠").0, Some(b"UTF-8")), "连珠");
    }
}
