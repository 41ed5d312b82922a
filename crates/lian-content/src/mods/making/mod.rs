//! Makes and changes a mod without a text editor.
//!
//! A [`Design`] is all that the maker knows of a mod, as a plain value: an edit changes the value,
//! and an undo brings back an earlier one. A [`ModFolder`] reads a design from a mod's files, and
//! writes back what has changed. An [`Intake`] brings in pictures and songs from outside.

mod campaign_pictures;
mod design;
mod folder;
mod intake;
mod levels;
mod photos;
mod reading;
mod shapes;
mod theme;

pub use design::{Design, reword, reword_optional};
pub use folder::ModFolder;
pub use intake::{Intake, Taken};
pub use levels::LevelPlace;
pub use photos::Face;
