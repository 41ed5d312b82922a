//! Tells the encoding of bytes that name none.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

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

/// Judges these `parts` of a file together.
pub(super) fn detect<'a>(
    parts: impl Iterator<Item = &'a [u8]>,
    language: Option<&str>,
) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut room, mut evidence) = (Encoding::SAMPLE_BYTES, 0);
    for part in parts {
        let ascii = encoding_rs::Encoding::ascii_valid_up_to(part);
        let sample = &part[..part.len().min(ascii + room)];
        detector.feed(sample, false);
        evidence += beyond_ascii(sample);
        room -= sample.len() - ascii;
        if room == 0 {
            break;
        }
    }
    // A sample that was cut off may end inside a character.
    detector.feed(&[], room > 0);
    let is_short = evidence < SHORT_BYTES;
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

/// The `texts` as one sample to judge. If they are whole characters but for a few cut ends, those ends are left out,
/// since one bad byte rules an encoding out.
pub(super) fn sample_of(texts: &[&[u8]]) -> Vec<u8> {
    let sample = |length: fn(&[u8]) -> usize| {
        let lines = texts
            .iter()
            .flat_map(|text| text.split(u8::is_ascii_control));
        // The line break comes first, so that no text passes for a byte order mark.
        let lines = lines.flat_map(|line| b"\n".iter().chain(&line[..length(line)]));
        Vec::from_iter(lines.copied())
    };
    let whole = sample(<[u8]>::len);
    let is_most = |part: &Vec<u8>| 4 * beyond_ascii(part) >= 3 * beyond_ascii(&whole);
    let mut parts = [whole_utf8, whole_pairs].into_iter().map(sample);
    parts.find(is_most).unwrap_or(whole)
}

fn beyond_ascii(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !byte.is_ascii()).count()
}

/// The length of the whole characters that `text` starts with, in UTF-8.
fn whole_utf8(text: &[u8]) -> usize {
    str::from_utf8(text).map_or_else(|error| error.valid_up_to(), str::len)
}

/// The same in the encodings of Chinese, Japanese and Korean, where a character beyond ASCII is a pair of bytes.
fn whole_pairs(text: &[u8]) -> usize {
    let mut rest = text;
    while let [..=0x7F, after @ ..] | [0x81..=0xFE, 0x40..=0xFE, after @ ..] = rest {
        rest = after;
    }
    text.len() - rest.len()
}
