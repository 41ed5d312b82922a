//! A position in a text.

use std::fmt;

use crate::{Phrase, phrase};

/// A line and a column, both counted from 1. Shown as `line:column`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The column, in characters.
    pub column: usize,
}

impl Place {
    /// The first occurrence of `needle` in `text` outside a `//` comment, or else the start of the
    /// text.
    pub fn of(text: &str, needle: &str) -> Self {
        let is_code = |&(at, _): &(usize, &str)| {
            let line = text[..at].rsplit('\n').next().unwrap_or_default();
            let mut outside_strings = line.split('"').step_by(2);
            !outside_strings.any(|code| code.contains("//"))
        };
        Self::after(
            &text[..text
                .match_indices(needle)
                .find(is_code)
                .map_or(0, |(at, _)| at)],
        )
    }

    /// A message about this place: `line:column: cause`.
    pub fn with(self, cause: impl Into<Phrase>) -> Phrase {
        phrase!(
            "text-at",
            "{line}:{column}: {cause}",
            line = self.line,
            column = self.column;
            cause = cause.into()
        )
    }

    pub(crate) fn offset_in(self, text: &str) -> usize {
        let line: usize = text
            .split_inclusive('\n')
            .take(self.line.saturating_sub(1))
            .map(str::len)
            .sum();
        line + text[line..]
            .chars()
            .take(self.column.saturating_sub(1))
            .map(char::len_utf8)
            .sum::<usize>()
    }

    /// The place just after `text`, which must be all the text from the start of the file.
    pub fn after(text: &str) -> Self {
        let last_line = text.rsplit('\n').next().unwrap_or_default();
        Self {
            line: text.matches('\n').count() + 1,
            column: last_line.chars().count() + 1,
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}
