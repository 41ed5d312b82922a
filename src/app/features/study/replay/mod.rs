//! The panel beside a record, and its parts, which the study room uses too.

pub(crate) mod moves;
pub(crate) mod panel;
mod rule;
pub(crate) mod tabs;
