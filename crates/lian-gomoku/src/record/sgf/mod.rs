//! SGF, the Smart Game Format.

mod read;
pub(super) mod scan;
mod write;

pub(super) use read::{read, recognises};

use super::scan::between;

/// The character set that `CA` names.
pub(super) fn charset(header: &[u8]) -> Option<&[u8]> {
    between(header, b"CA[", b"]")
}

/// Whether `rest` is a `]` and then more SGF, rather than more of a text.
pub(super) fn closes_a_value(rest: &[u8]) -> bool {
    let Some(after) = rest.strip_prefix(b"]").map(<[u8]>::trim_ascii_start) else {
        return false;
    };
    let name_length = after
        .iter()
        .take(3)
        .take_while(|byte| byte.is_ascii_uppercase())
        .count();
    let is_next_node = |after: &[u8]| {
        matches!(
            after.trim_ascii_start().first(),
            None | Some(b';' | b'(' | b')' | b'A'..=b'Z')
        )
    };
    match after {
        [b';' | b'(' | b')', further @ ..] => is_next_node(further),
        _ => after.get(name_length) == Some(&b'['),
    }
}
