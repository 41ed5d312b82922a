//! SGF, the Smart Game Format.

mod read;
pub(super) mod scan;
mod write;

use std::borrow::Cow;

use lian_text::Hints;
pub(super) use read::read;

/// How far into a file its character set is looked for.
const HEADER_BYTES: usize = 1 << 16;

/// Decodes a file that may be SGF, and may name its character set in `CA`.
pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let header = &bytes[..bytes.len().min(HEADER_BYTES)];
    let declared = header.windows(3).position(|window| window == b"CA[").map(|start| &header[start + 3..]);
    let mut hints = Hints::default();
    hints.charset = declared.and_then(|rest| rest.split(|&byte| byte == b']').next());
    hints.is_delimiter = Some(closes_a_value);
    lian_text::decode_with(bytes, &hints)
}

/// Whether `rest` is a `]` and then more SGF, rather than more of a text.
fn closes_a_value(rest: &[u8]) -> bool {
    let Some(after) = rest.strip_prefix(b"]").map(<[u8]>::trim_ascii_start) else { return false };
    let name_length = after.iter().take(3).take_while(|byte| byte.is_ascii_uppercase()).count();
    let is_next_node =
        |after: &[u8]| matches!(after.trim_ascii_start().first(), None | Some(b';' | b'(' | b')' | b'A'..=b'Z'));
    match after {
        [b';' | b'(' | b')', further @ ..] => is_next_node(further),
        _ => after.get(name_length) == Some(&b'['),
    }
}
