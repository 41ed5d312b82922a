//! Saves a changed record to the game history, always writing the whole record.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_ui::schedule::Upkeep;

use crate::app::{
    features::study::state::Study, platform::store::Saving, play::records::files::HistoryFiles,
    shell::prelude::*,
};

/// A record with more nodes than this is slow to write, and a change made during the write would
/// have to copy the record.
const LARGE_RECORD_NODES: usize = 50_000;
/// How long after its first unsaved change a large record is written. Together with the writer's
/// `SLOW`, this delay stays under five seconds.
const SAVE_DELAY: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Upkeep,
        autosave.in_set(Saving).run_if(resource_exists::<Study>),
    );
}

impl Study {
    fn is_saved(&self) -> bool {
        self.edits.revision == self.edits.saved
    }

    /// Returns the record's path in the game history, choosing a path if needed. An unnamed record
    /// also takes its source file's name as its title.
    fn ensure_history_path(&mut self, files: &HistoryFiles) -> PathBuf {
        if let Some(name) = self.file_name() {
            self.record_mut().set_title(&name);
        }
        self.path.get_or_insert_with(|| files.new_path()).clone()
    }

    fn write(&mut self, files: &HistoryFiles) {
        files.write(self.ensure_history_path(files), self.record.clone());
        self.edits.saved = self.edits.revision;
        (self.pending_write.since, self.pending_write.write) = (None, None);
    }
}

fn autosave(
    mut study: ResMut<Study>,
    time: Res<Time<Real>>,
    files: Res<HistoryFiles>,
    mut wake: ResMut<Wake>,
    mut toasts: Toasts,
) {
    if study.is_saved() {
        return;
    }
    if study.path.is_none() {
        toasts.show("copy-in-history");
        wake.now();
    }
    // No view shows the fields that change here, so no view needs rebuilding.
    let study = study.bypass_change_detection();
    let since = *study.pending_write.since.get_or_insert(time.elapsed());
    let left = (since + SAVE_DELAY).saturating_sub(time.elapsed());
    if study.record.node_count() <= LARGE_RECORD_NODES || left.is_zero() {
        study.write(&files);
    } else {
        study.pending_write.write = Some((
            files.clone(),
            study.ensure_history_path(&files),
            study.record.clone(),
        ));
        wake.after(left);
    }
}

/// Writes any changes now.
pub(crate) fn save(mut study: If<ResMut<Study>>, files: Res<HistoryFiles>) {
    if !study.is_saved() {
        study.write(&files);
    }
}
