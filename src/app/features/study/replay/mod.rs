//! The panel beside a record. The study room reuses the panel's parts.

pub(crate) mod moves;
pub(crate) mod panel;
mod rule;
pub(crate) mod tabs;
