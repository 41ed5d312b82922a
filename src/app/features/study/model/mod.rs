//! A record that is being read and edited: its tree, the line that the player follows, and the
//! steps that can be undone. It knows no file, screen or Bevy system.

mod edits;
mod position;

pub(crate) use position::{EditableRecord, Field};
