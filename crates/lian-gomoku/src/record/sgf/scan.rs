//! Splits SGF text into properties.

use std::borrow::Cow;

use crate::record::{Expected, Fault, Inside};

/// A name and its bracketed values, still escaped.
pub(in crate::record) struct Property<'a> {
    pub(in crate::record) name: Cow<'a, str>,
    /// From the first `[` to the last `]`.
    pub(super) brackets: &'a str,
}

impl<'a> Property<'a> {
    pub(in crate::record) fn values(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let mut rest = self.brackets;
        std::iter::from_fn(move || value(&mut rest).ok()?)
    }
}

/// Skips whitespace and filler. Some programs draw lines of dashes between nodes, and old editors
/// end a file with a control character.
pub(super) fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(|c: char| {
        c.is_whitespace() || matches!(c, '-' | '=' | '_' | '*' | '—' | '\0' | '\u{1A}')
    })
}

/// All of `text` from the start of `part`, which must be a slice of `text`.
pub(in crate::record) fn rest_from<'a>(text: &'a str, part: &str) -> &'a str {
    text.get(part.as_ptr().addr().wrapping_sub(text.as_ptr().addr())..)
        .unwrap_or_default()
}

/// The letters and digits that `text` starts with, and the text after them.
fn word(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_alphanumeric).count())
}

/// The name of the property at the start of `text`, if there is a property.
pub(super) fn name(text: &str) -> Option<&str> {
    let (name, after) = word(text.trim_start());
    (name.contains(char::is_alphabetic) && after.trim_start().starts_with('[')).then_some(name)
}

/// Consumes the property at the start of `rest`, if there is a property. After an error, `rest`
/// starts at the position of the error.
pub(in crate::record) fn property<'a>(rest: &mut &'a str) -> Result<Option<Property<'a>>, Fault> {
    *rest = skip_blanks(rest);
    let (name, after) = word(rest);
    if name.is_empty() {
        return Ok(None);
    }
    // One server names the rejected fifth moves `5A`, `5B` and so on. Any other `B` or `W` with
    // digits is refused, because it may be a damaged move.
    if name.len() > 1
        && name != "5B"
        && ["", "B", "W"].contains(&name.trim_matches(|c: char| c.is_ascii_digit()))
    {
        return Err(Fault::Expected(Expected::PropertyName));
    }
    *rest = after.trim_start();
    let brackets = *rest;
    while value(rest)?.is_some() {}
    if rest.len() == brackets.len() {
        return Err(if rest.is_empty() {
            Fault::CutOff(Inside::Property)
        } else {
            Fault::Expected(Expected::Value)
        });
    }
    Ok(Some(Property {
        name: standard_name(name),
        brackets: brackets[..brackets.len() - rest.len()].trim_end(),
    }))
}

/// The standard form of a property name. Old files spell names out, as in `SiZe`, and only the
/// capitals count. A name with no capitals is converted to upper case.
fn standard_name(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_lowercase()) {
        name.into()
    } else if name.bytes().any(|byte| byte.is_ascii_uppercase()) {
        name.chars().filter(char::is_ascii_uppercase).collect()
    } else {
        name.to_ascii_uppercase().into()
    }
}

/// The text after the value that `text` starts with.
pub(super) fn after_value(mut text: &str) -> &str {
    if value(&mut text).is_ok() {
        text
    } else {
        &text[text.len()..]
    }
}

fn value<'a>(rest: &mut &'a str) -> Result<Option<&'a str>, Fault> {
    *rest = rest.trim_start();
    let Some(inside) = rest.strip_prefix('[') else {
        return Ok(None);
    };
    let (mut is_escaped, mut has_bracket) = (false, false);
    let is_end = |&(at, byte): &(usize, u8)| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        has_bracket |= byte == b'[';
        byte == b']' && !was_escaped && ends_value(&inside[at + 1..], has_bracket)
    };
    let (end, _) = inside
        .bytes()
        .enumerate()
        .find(is_end)
        .ok_or(Fault::CutOff(Inside::Value))?;
    *rest = &inside[end + 1..];
    Ok(Some(&inside[..end]))
}

/// Whether a `]` that is followed by `after` ends a value. Some programs do not escape `]`, as in
/// `PB[Ann[2d]]`.
///
/// The `]` is treated as text only where that cannot hide a node: either another `]` comes before
/// any `[`, or the value contains its own `[` and only plain words come before the next `[`.
fn ends_value(after: &str, has_bracket: bool) -> bool {
    if after.is_empty() || !has_bracket && after.starts_with([';', '(', ')']) {
        return true;
    }
    let Some(next) = after.find(['[', ']']) else {
        return true;
    };
    let gap = skip_blanks(&after[..next]).trim_end();
    match after.as_bytes()[next] {
        b']' if has_bracket => gap.starts_with(')') && gap != ")",
        b']' => gap.starts_with([')', ';', '(']),
        _ => {
            !has_bracket
                || gap.contains([';', '(', ')'])
                || gap
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() && !byte.is_ascii_lowercase())
        }
    }
}

/// Writes a value as it was read, but with every `]` escaped.
pub(super) fn write_value(value: &str, notes: &mut String) {
    notes.push('[');
    for piece in value.split_inclusive(']') {
        let text = piece.strip_suffix(']').unwrap_or(piece);
        let is_bare = text.len() < piece.len()
            && (text.len() - text.trim_end_matches('\\').len()).is_multiple_of(2);
        notes.extend(if is_bare { [text, "\\]"] } else { [piece, ""] });
    }
    notes.push(']');
}
