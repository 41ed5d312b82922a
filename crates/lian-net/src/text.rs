//! Makes the text that comes over the network safe to show beside other text.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup},
};
use lian_text::is_direction_control;
use serde::de::DeserializeOwned;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;

use crate::{ErrorCode, NAME_LENGTH};

/// Characters that Unicode classes as letters or symbols, but that are drawn as nothing: the empty
/// Braille pattern, the object replacement character, two hieroglyphic blanks and the null
/// notehead.
const BLANKS: [char; 5] = [
    '\u{2800}',
    '\u{FFFC}',
    '\u{13441}',
    '\u{13442}',
    '\u{1D159}',
];

/// Whether `text` has a visible character. A server refuses a player's or a room's name that has
/// none.
///
/// Spaces, fillers, zero-width characters and combining marks with no letter are not visible.
pub fn has_visible_character(text: &str) -> bool {
    text.chars().any(|c| !is_mark(c) && !is_blank(c))
}

fn is_mark(c: char) -> bool {
    GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

fn is_blank(c: char) -> bool {
    let unseen = GeneralCategoryGroup::Separator
        .union(GeneralCategoryGroup::Control)
        .union(GeneralCategoryGroup::Format)
        .union(GeneralCategoryGroup::Unassigned);
    unseen.contains(CodePointMapData::<GeneralCategory>::new().get(c))
        || CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        || BLANKS.contains(&c)
}

/// What is left of a name without its case, width, spaces and invisible characters, and with one
/// letter for all that look alike. No two members' names have the same skeleton.
pub(crate) fn skeleton(name: &str) -> String {
    let visible = String::from_iter(name.nfkc().filter(|&c| !is_blank(c)));
    unicode_security::skeleton(&visible.to_uppercase().to_lowercase()).collect()
}

/// Replaces each character that could break a line or reverse the text around it with a space, and
/// trims the text. The result must have 1 to `most` characters.
pub(crate) fn plain_text(text: &str, most: usize) -> Result<String, ErrorCode> {
    let is_unsafe =
        |c: char| c.is_control() || is_direction_control(c) || matches!(c, '\u{2028}' | '\u{2029}');
    let text = text.replace(is_unsafe, " ").trim().to_owned();
    if (1..=most).contains(&text.chars().count()) {
        Ok(text)
    } else {
        Err(ErrorCode::BadText)
    }
}

/// Cleans and checks the name of a player, a room or a host.
pub(crate) fn plain_name(name: &str) -> Result<String, ErrorCode> {
    visible_text(name, NAME_LENGTH)
}

/// Like [`plain_text`], for text that must have a visible character.
pub(crate) fn visible_text(name: &str, most: usize) -> Result<String, ErrorCode> {
    plain_text(name, most)
        .ok()
        .filter(|name| has_visible_character(name))
        .ok_or(ErrorCode::BadText)
}

/// Parses a message. Each text direction control in any of its strings, such as the name of a
/// level, is replaced with a space.
pub(crate) fn read_message<T: DeserializeOwned>(json: &str) -> serde_json::Result<T> {
    fn clean(value: &mut Value) {
        match value {
            Value::String(text) => *text = text.replace(is_direction_control, " "),
            Value::Array(items) => items.iter_mut().for_each(clean),
            Value::Object(fields) => fields.values_mut().for_each(clean),
            _ => {}
        }
    }

    if !json.contains(is_direction_control) && !json.contains(r"\u20") {
        return serde_json::from_str(json);
    }
    let mut value = serde_json::from_str(json)?;
    clean(&mut value);
    serde_json::from_value(value)
}
