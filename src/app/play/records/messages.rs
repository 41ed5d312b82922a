//! The messages with which any feature asks for a record to be shown.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::record::{Collection, Record};

use super::source::Source;
use crate::app::shell::screens::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OpenRecord>();
}

/// Shows a record, or a list of records.
#[derive(Message, Clone)]
pub(crate) enum OpenRecord {
    /// Asks the player to pick a file.
    ChooseFile,
    Clipboard,
    /// A file that has been read.
    Collection(Arc<Collection>, Source),
    /// Analyses the end of a record in the study room, whose Back button then leads to this screen.
    Study(Box<Record>, Screen),
    /// Opens an empty board in the study room to make a puzzle on, and then leads back to this screen.
    NewPuzzle(Screen),
    /// Reviews a game that has just been played. Holds the record, the game's file in the history
    /// (which may have notes by now), and the player's level.
    Review(Box<Record>, Option<PathBuf>, lian_engine::Level),
}
