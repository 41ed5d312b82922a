//! A record that is being read and edited: its tree, the line that the player follows, and the undo
//! history. This module uses no files, screens or Bevy systems.

mod edits;
mod position;

pub(crate) use position::{EditableRecord, Field};
