//! Detects the encoding of bytes that do not declare an encoding.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Encoding;

/// With at least this many non-ASCII bytes, the detector is reliable without a language hint. A
/// hint would then do harm, because it can outweigh a whole sentence of Big5.
const SHORT_BYTES: usize = 24;
/// Language tag prefixes and their country domains, because the detector takes its hint as a
/// domain. The first prefix that matches is used.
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

/// Detects the encoding that these `parts` of a file share.
pub(super) fn detect<'a>(
    parts: impl Iterator<Item = &'a [u8]>,
    language: Option<&str>,
) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut bytes_left, mut non_ascii_bytes) = (Encoding::SAMPLE_BYTES, 0);
    for part in parts {
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(part);
        let sample = &part[..part.len().min(ascii + bytes_left)];
        detector.feed(sample, false);
        non_ascii_bytes += count_non_ascii(sample);
        bytes_left -= sample.len() - ascii;
        if bytes_left == 0 {
            break;
        }
    }
    // A sample that was cut off may end inside a character.
    detector.feed(&[], bytes_left > 0);
    let is_short = non_ascii_bytes < SHORT_BYTES;
    let domain = language.map_or(Some("cn"), |language| domain(language).filter(|_| is_short));
    Encoding(detector.guess(domain.map(str::as_bytes), Utf8Detection::Allow))
}

fn domain(language: &str) -> Option<&'static str> {
    let language = language.to_ascii_lowercase().replace('_', "-") + "-";
    DOMAINS
        .iter()
        .find(|(prefix, _)| language.starts_with(&format!("{prefix}-")))
        .map(|&(_, domain)| domain)
}

/// Joins the `texts` into one sample for the detector.
///
/// If the texts are valid except for a few that end in the middle of a character, the incomplete
/// characters are left out, because a single invalid byte makes the detector reject an encoding.
pub(super) fn sample_of(texts: &[&[u8]]) -> Vec<u8> {
    let sample = |length: fn(&[u8]) -> usize| {
        let lines = texts
            .iter()
            .flat_map(|text| text.split(u8::is_ascii_control));
        // The line break comes first, so that no text is mistaken for a byte order mark.
        let lines = lines.flat_map(|line| b"\n".iter().chain(&line[..length(line)]));
        Vec::from_iter(lines.copied())
    };
    let whole = sample(<[u8]>::len);
    let keeps_most = |part: &Vec<u8>| 4 * count_non_ascii(part) >= 3 * count_non_ascii(&whole);
    let mut parts = [valid_utf8_length, valid_double_byte_length]
        .into_iter()
        .map(sample);
    parts.find(keeps_most).unwrap_or(whole)
}

fn count_non_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

/// The length in bytes of the complete UTF-8 characters at the start of `text`.
fn valid_utf8_length(text: &[u8]) -> usize {
    str::from_utf8(text).map_or_else(|error| error.valid_up_to(), str::len)
}

/// Like [`valid_utf8_length`], for the Chinese, Japanese and Korean encodings in which a non-ASCII
/// character is a pair of bytes.
fn valid_double_byte_length(text: &[u8]) -> usize {
    let mut rest = text;
    while let [..=0x7F, after @ ..] | [0x81..=0xFE, 0x40..=0xFE, after @ ..] = rest {
        rest = after;
    }
    text.len() - rest.len()
}
