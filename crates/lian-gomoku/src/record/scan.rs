//! Finds lines and headers in a file.

/// What stands between the first `opening` in `bytes` and the next of the `closing` bytes.
pub(super) fn between<'a>(bytes: &'a [u8], opening: &[u8], closing: &[u8]) -> Option<&'a [u8]> {
    let start = bytes
        .windows(opening.len())
        .position(|window| window.eq_ignore_ascii_case(opening))?;
    bytes[start + opening.len()..]
        .split(|byte| closing.contains(byte))
        .next()
}

/// The lines that are not blank, trimmed, however they end. Joined files keep their byte order marks and end marks.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
    text.split(['\n', '\r'])
        .map(move |line| line.trim_matches(is_blank))
        .filter(|line| !line.is_empty())
}
