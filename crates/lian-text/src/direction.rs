//! Keeps one piece of text from changing the direction of the text around it.

use std::borrow::Cow;

/// Whether `c` starts or ends a run of forced writing direction: an embedding, an override or an
/// isolate.
pub fn is_direction_control(c: char) -> bool {
    matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Returns `text` without the characters that [`is_direction_control`] matches. Arabic and Hebrew
/// are displayed correctly without those characters.
pub fn without_direction_controls(text: &str) -> Cow<'_, str> {
    if text.contains(is_direction_control) {
        text.replace(is_direction_control, "").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overrides_are_removed_and_right_to_left_letters_stay() {
        assert_eq!(
            without_direction_controls("Ann \u{202E}cba\u{2067}"),
            "Ann cba"
        );
        assert_eq!(without_direction_controls("שלום"), "שלום");
    }
}
