//! Limits the work of parsing XML. This check reads the raw text, unlike the other cost checks,
//! because the cost that it limits is that of building the tree.

use super::Refusal;

const MAX_EXPANDED_BYTES: usize = 32 << 20;
/// The parser compares each attribute with the others of its element.
const MAX_COMPARISONS: usize = 100_000_000;
const MAX_ATTRIBUTES: usize = 800_000;

pub(super) fn check(xml: &str) -> Result<(), Refusal> {
    let (mut longest, mut count) = (0, 0);
    for declaration in xml.split("<!ENTITY").skip(1) {
        let value = quoted(declaration).filter(|value| !has_markup_or_entity(value));
        longest = longest.max(value.ok_or(Refusal::TooCostly("entities"))?.len());
        count += 1;
    }
    // For each use of an entity, the parser searches the declarations and copies a value.
    if xml.matches('&').count().saturating_mul(longest.max(count)) > MAX_EXPANDED_BYTES {
        return Err(Refusal::TooCostly("entities"));
    }

    let (mut attributes, mut comparisons) = (0, 0_usize);
    for tag in xml.split('<') {
        let own = tag.matches('=').count();
        attributes += own;
        comparisons = comparisons.saturating_add(own.saturating_mul(own));
    }
    match attributes > MAX_ATTRIBUTES || comparisons > MAX_COMPARISONS {
        true => Err(Refusal::TooCostly("many attributes")),
        false => Ok(()),
    }
}

/// The text between the first quotation mark and its closing mark.
fn quoted(text: &str) -> Option<&str> {
    let (quote, rest) = text[text.find(['"', '\''])?..].split_at(1);
    Some(rest.split_once(quote)?.0)
}

/// Such a value would evade the limits: markup adds attributes that are not counted, and a nested
/// entity adds bytes that are not counted.
fn has_markup_or_entity(value: &str) -> bool {
    let is_character = |name: &str| {
        ["#", "amp;", "quot;", "apos;", "lt;", "gt;"]
            .iter()
            .any(|known| name.starts_with(known))
    };
    value.contains('<') || !value.split('&').skip(1).all(is_character)
}
