//! Prints text that may come from a file, without letting the text send commands to the terminal or
//! reverse the direction of other text.

use std::{
    fmt::Display,
    io::{self, Write},
};

use lian_text::without_direction_controls;

/// Keeps line breaks, removes direction overrides, and turns other control characters into spaces.
pub(super) fn printable(text: &str) -> String {
    without_direction_controls(text).replace(|c: char| c.is_control() && c != '\n', " ")
}

pub(super) fn one_line(text: &str) -> String {
    printable(text).replace('\n', " ").trim().to_owned()
}

/// JSON in which direction overrides and control characters are escaped. It parses to the same
/// value.
pub(super) fn json(value: &impl serde::Serialize) -> serde_json::Result<String> {
    let escaped = |c: char| match lian_text::is_direction_control(c) || c.is_control() {
        true => format!("\\u{:04x}", u32::from(c)),
        false => c.into(),
    };
    Ok(serde_json::to_string(value)?.chars().map(escaped).collect())
}

/// Writes to standard error.
pub(super) fn report(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", printable(&message.to_string()));
}

/// Prints warnings, such as what was assumed or left out, to standard error.
pub(super) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        report(format_args!("lian: warning: {warning}"));
    }
}
