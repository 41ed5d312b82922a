//! A changed record that is waiting to be written.

use std::{path::PathBuf, sync::Arc, time::Duration};

use lian_gomoku::record::Record;

use crate::app::play::records::files::HistoryFiles;

/// Changes that are being gathered. Dropping this writes them, so they outlast a way of quitting that has no last frame.
#[derive(Default)]
pub(crate) struct Gathered {
    /// When the first was made.
    pub(crate) since: Option<Duration>,
    pub(crate) write: Option<(HistoryFiles, PathBuf, Arc<Record>)>,
}

/// Only the record on the board is written.
impl Clone for Gathered {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for Gathered {
    fn drop(&mut self) {
        if let Some((files, path, record)) = self.write.take() {
            files.write(path, record);
            files.flush();
        }
    }
}
