//! Clamps the numbers in a stored file to their ranges, and reports which were out of range.

use lian_text::{Phrase, phrase};
use std::{fmt::Display, ops::RangeInclusive};

/// What had to be changed in a document as it was read.
#[derive(Default)]
pub(crate) struct Corrections(pub(super) Vec<Phrase>);

impl Corrections {
    /// Clamps `value` to `range`. If that changes the value, records a correction under `name`.
    pub(crate) fn clamp<T: Copy + Ord + Display>(
        &mut self,
        name: &str,
        value: &mut T,
        range: RangeInclusive<T>,
    ) {
        let (least, most) = range.into_inner();
        let stored = std::mem::replace(value, (*value).clamp(least, most));
        if stored != *value {
            self.0.push(phrase!(
                "out-of-range",
                "{name} is {stored}, and must be from {least} to {most}",
                name = name,
                stored = stored,
                least = least,
                most = most
            ));
        }
    }
}
