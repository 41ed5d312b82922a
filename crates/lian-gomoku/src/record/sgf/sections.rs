//! Finds the games of a collection before its text is decoded, because each game can declare its
//! own character set in `CA`.

use lian_text::Section;

/// Splits the file before each game except the first.
pub(in crate::record) fn sections(mut rest: &[u8]) -> impl Iterator<Item = Section<'_>> + Clone {
    std::iter::from_fn(move || {
        let section = first_section(rest);
        rest = &rest[section.bytes.len()..];
        Some(section).filter(|section| !section.bytes.is_empty())
    })
}

fn first_section(bytes: &[u8]) -> Section<'_> {
    let (mut at, mut depth, mut charset) = (0, 0_usize, None);
    // The latest `(`, and the start of the name that the next value belongs to.
    let (mut opening, mut name) = (None, 0);
    while let Some(&byte) = bytes.get(at) {
        match byte {
            b'(' if depth == 0 && opening.is_some() => break,
            b'(' => (depth, opening) = (depth + 1, Some(at)),
            b')' => depth = depth.saturating_sub(1),
            b'[' if depth > 0 => {
                let value = value(&bytes[at + 1..]);
                if bytes[name..at].trim_ascii().eq_ignore_ascii_case(b"CA") {
                    // A second `CA` begins a game, even if the previous game is missing a `)`.
                    if let Some(opening) = opening.filter(|_| charset.is_some() && depth > 1) {
                        at = opening;
                        break;
                    }
                    charset = charset.or(Some(value));
                }
                at += value.len() + 1;
            }
            _ => {}
        }
        at += 1;
        if !byte.is_ascii_alphabetic() && !byte.is_ascii_whitespace() {
            name = at;
        }
    }
    Section {
        bytes: &bytes[..at.min(bytes.len())],
        charset,
    }
}

/// What comes before the `]` that ends a value.
fn value(inside: &[u8]) -> &[u8] {
    let mut rest = inside;
    loop {
        rest = match rest {
            [] | [b']', ..] => return &inside[..inside.len() - rest.len()],
            // In GBK, Big5 and Shift_JIS, `\` and `]` can be the second byte of a character. In
            // other encodings they cannot.
            [0x80..=0xFF, after @ ..] if closes_a_value(after) => after,
            [b'\\', 0x80..=0xFF, ..] => &rest[1..],
            [b'\\' | 0x80..=0xFF, _, after @ ..] | [_, after @ ..] => after,
        };
    }
}

/// Whether `rest` is a `]` and then more SGF, rather than more of a text.
pub(in crate::record) fn closes_a_value(rest: &[u8]) -> bool {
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
