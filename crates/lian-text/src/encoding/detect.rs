//! Tells the encoding of bytes that name none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

use super::Encoding;

/// From this many bytes beyond ASCII, the detector does well alone. A hint would outweigh a whole sentence of Big5.
const SHORT_BYTES: usize = 24;
/// The detector takes its hint as a country's domain. The first prefix of a language tag that fits holds.
const DOMAINS: [(&str, &str); 13] = [
    ("zh-tw", "tw"),
    ("zh-hk", "tw"),
    ("zh-hant", "tw"),
    ("zh", "cn"),
    ("ja", "jp"),
    ("ko", "kr"),
    ("ru", "ru"),
    ("uk", "ua"),
    ("cs", "cz"),
    ("pl", "pl"),
    ("hu", "hu"),
    ("tr", "tr"),
    ("vi", "vn"),
];

pub(super) fn detect(bytes: &[u8], language: Option<&str>) -> &'static encoding_rs::Encoding {
    let end = bytes
        .len()
        .min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + Encoding::SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    let is_short = bytes[..end].iter().filter(|byte| !byte.is_ascii()).count() < SHORT_BYTES;
    let domain = language.map_or(Some("cn"), |language| domain(language).filter(|_| is_short));
    detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow)
}

fn domain(language: &str) -> Option<&'static str> {
    let language = language.to_ascii_lowercase().replace('_', "-") + "-";
    DOMAINS
        .iter()
        .find(|(prefix, _)| language.starts_with(&format!("{prefix}-")))
        .map(|&(_, domain)| domain)
}

/// Recognises UTF-16 by the zero half of its ASCII characters.
pub(super) fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let units = || bytes.chunks_exact(2).take(512);
    let zeros = |half: usize| units().filter(|unit| unit[half] == 0).count();
    let enough = units().count() / 4;
    match (zeros(0), zeros(1)) {
        (first, second) if second > first.max(enough) => Some(UTF_16LE),
        (first, second) if first > second.max(enough) => Some(UTF_16BE),
        _ => None,
    }
}

/// Whether a file that says that it is UTF-8 is only damaged, and has not been saved in something else since.
pub(super) fn bears_out_utf8(bytes: &[u8]) -> bool {
    let count = |(good, bad), chunk: std::str::Utf8Chunk| {
        (
            good + chunk
                .valid()
                .bytes()
                .filter(|byte| !byte.is_ascii())
                .count(),
            bad + chunk.invalid().len(),
        )
    };
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), count);
    good >= 3 * bad
}

/// A short GBK name can happen to be valid UTF-8, as 庭院 is.
pub(super) fn could_be_double_byte(bytes: &[u8]) -> bool {
    bytes
        .iter()
        .all(|byte| matches!(byte, 0..0x80 | 0xA1..0xE0))
}

/// As UTF-8, such a name reads as letters that hardly anyone writes.
pub(super) fn is_common_letter(letter: char) -> bool {
    matches!(letter, '\0'..='ſ' | 'Α'..='ώ' | 'Ѐ'..='џ' | 'א'..='ي')
}
