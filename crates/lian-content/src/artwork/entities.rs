//! Bounds what an XML parser will make of a text. This alone cannot be judged on a tree, since it is the making of one.

use super::Refusal;

const MOST_EXPANDED_BYTES: usize = 32 << 20;
/// The parser compares each attribute with the others of its element.
const MOST_COMPARISONS: usize = 100_000_000;
const MOST_ATTRIBUTES: usize = 800_000;

pub(super) fn check(xml: &str) -> Result<(), Refusal> {
    let (mut longest, mut count) = (0, 0);
    for declaration in xml.split("<!ENTITY").skip(1) {
        let value = quoted(declaration).filter(|value| !has_entity(value));
        longest = longest.max(value.ok_or(Refusal::TooCostly("entities"))?.len());
        count += 1;
    }
    // Each use looks through the declarations, and copies a value.
    if xml.matches('&').count().saturating_mul(longest.max(count)) > MOST_EXPANDED_BYTES {
        return Err(Refusal::TooCostly("entities"));
    }

    let (mut attributes, mut comparisons) = (0, 0_usize);
    for tag in xml.split('<') {
        let own = tag.matches('=').count();
        attributes += own;
        comparisons = comparisons.saturating_add(own.saturating_mul(own));
    }
    match attributes > MOST_ATTRIBUTES || comparisons > MOST_COMPARISONS {
        true => Err(Refusal::TooCostly("many attributes")),
        false => Ok(()),
    }
}

/// What stands between the first quote and its match.
fn quoted(text: &str) -> Option<&str> {
    let (quote, rest) = text[text.find(['"', '\''])?..].split_at(1);
    Some(rest.split_once(quote)?.0)
}

/// Markup in a value would multiply past the count of attributes, as another entity would past the count of bytes.
fn has_entity(value: &str) -> bool {
    let is_character = |name: &str| {
        ["#", "amp;", "quot;", "apos;", "lt;", "gt;"]
            .iter()
            .any(|known| name.starts_with(known))
    };
    value.contains('<') || !value.split('&').skip(1).all(is_character)
}
