//! The parts that only the full game needs: the library of all content, translations, and checking,
//! making, installing and exporting mods.

pub mod archive;
mod campaign;
mod check;
mod encodings;
pub mod export;
mod formats;
pub mod install;
mod library;
mod locale;
mod look;
pub mod making;
mod manifest;
mod messages;
mod replacements;
mod shelf;
mod song_tags;
#[cfg(test)]
mod tests;
pub mod unused;
pub mod writing;

pub use campaign::{Campaign, Chapter};
pub use check::{Findings, check};
pub use encodings::DoubtfulText;
pub use formats::{Book, Lesson, Task};
pub use library::Library;
pub use locale::{Locale, best_language};
pub use look::Look;
pub use manifest::{Manifest, ModId};
