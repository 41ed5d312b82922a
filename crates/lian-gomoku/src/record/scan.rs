//! Finds the lines of a file, and the size of its board.

use crate::Size;

/// The trimmed lines that are not blank, with any kind of line ending. Byte order marks and
/// end-of-file marks are trimmed too, because concatenated files still contain them.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{1A}');
    text.split(['\n', '\r'])
        .map(move |line| line.trim_matches(is_blank))
        .filter(|line| !line.is_empty())
}

/// The size in `19`, `19x19` or `19:19`, if that is a square board that Lian supports.
pub(super) fn board_size(text: &str) -> Option<Size> {
    let (width, height) = text
        .split_once(['x', 'X', '×', '*', ':'])
        .unwrap_or((text, text));
    width
        .trim()
        .parse()
        .ok()
        .filter(|_| width.trim() == height.trim())
}
