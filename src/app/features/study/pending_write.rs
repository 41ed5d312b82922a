//! A changed record that is waiting to be written.

use std::{path::PathBuf, sync::Arc, time::Duration};

use lian_gomoku::record::Record;

use crate::app::play::records::files::HistoryFiles;

/// Changes whose saving is delayed. Dropping this value writes them, so they are saved even if the
/// app quits without running a last frame.
#[derive(Default)]
pub(crate) struct PendingWrite {
    /// When the first unsaved change was made.
    pub(crate) since: Option<Duration>,
    pub(crate) write: Option<(HistoryFiles, PathBuf, Arc<Record>)>,
}

/// A clone is empty, because only the record on the board may be written.
impl Clone for PendingWrite {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Drop for PendingWrite {
    fn drop(&mut self) {
        if let Some((files, path, record)) = self.write.take() {
            files.write(path, record);
            files.flush();
        }
    }
}
