//! Holds the numbers of a stored file to their ranges, and says which were out.

use lian_text::{Phrase, phrase};
use std::{fmt::Display, ops::RangeInclusive};

/// What had to be changed in a document as it was read.
#[derive(Default)]
pub(crate) struct Corrections(pub(super) Vec<Phrase>);

impl Corrections {
    /// Moves `value` to the nearest end of `range`, if it is outside.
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
