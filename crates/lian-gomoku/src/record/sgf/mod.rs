//! SGF, the Smart Game Format.

mod read;
pub(super) mod scan;
mod sections;
mod word_moves;
mod write;

pub(super) use read::{read, recognises};
pub(super) use sections::{closes_a_value, sections};
