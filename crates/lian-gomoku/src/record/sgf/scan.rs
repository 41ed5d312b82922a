//! Splits SGF text into properties.

use std::borrow::Cow;

use crate::record::Fault;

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

/// Takes the next property off `rest`, if one comes next. After an error, `rest` starts where it is.
pub(in crate::record) fn property<'a>(rest: &mut &'a str) -> Result<Option<Property<'a>>, Fault> {
    *rest = rest.trim_start();
    let (name, after) = rest.split_at(rest.bytes().take_while(u8::is_ascii_alphabetic).count());
    if name.is_empty() {
        return Ok(None);
    }
    *rest = after.trim_start();
    let brackets = *rest;
    while value(rest)?.is_some() {}
    if rest.len() == brackets.len() {
        return Err(if rest.is_empty() {
            Fault::CutOff("a property")
        } else {
            Fault::Expected("`[` after a property's name")
        });
    }
    Ok(Some(Property { name: capitals(name), brackets: brackets[..brackets.len() - rest.len()].trim_end() }))
}

/// Old files spell names out, as in `SiZe`, and only the capitals count. People may type no capitals at all.
fn capitals(name: &str) -> Cow<'_, str> {
    match name.bytes().filter(u8::is_ascii_uppercase).count() {
        0 => name.to_ascii_uppercase().into(),
        count if count == name.len() => name.into(),
        _ => name.chars().filter(char::is_ascii_uppercase).collect(),
    }
}

fn value<'a>(rest: &mut &'a str) -> Result<Option<&'a str>, Fault> {
    *rest = rest.trim_start();
    let Some(inside) = rest.strip_prefix('[') else { return Ok(None) };
    let mut is_escaped = false;
    let is_end = |byte: u8| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b']' && !was_escaped
    };
    let end = inside.bytes().position(is_end).ok_or(Fault::CutOff("this value, which has no `]`"))?;
    *rest = &inside[end + 1..];
    Ok(Some(&inside[..end]))
}
