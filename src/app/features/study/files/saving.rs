//! Keeps a changed record in the history, whole.

use std::{path::PathBuf, time::Duration};

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_ui::schedule::Upkeep;

use crate::app::{
    features::study::state::Study, platform::store::Saving, play::records::files::HistoryFiles,
    shell::prelude::*,
};

/// A record with more nodes takes a while to write, and a change meanwhile would have to copy it.
const LARGE: usize = 50_000;
/// So its changes are gathered for this long after the first. With the writer's `SLOW` that stays under five seconds.
const GATHERING: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Upkeep,
        watch.in_set(Saving).run_if(resource_exists::<Study>),
    );
}

impl Study {
    fn is_saved(&self) -> bool {
        self.edits.revision == self.edits.saved
    }

    /// Gives it a place in the history, and the name of the file that it has come from.
    fn file_in(&mut self, files: &HistoryFiles) -> PathBuf {
        if let Some(name) = self.file_name() {
            self.record_mut().set_title(&name);
        }
        self.path.get_or_insert_with(|| files.new_path()).clone()
    }

    fn write(&mut self, files: &HistoryFiles) {
        files.write(self.file_in(files), self.record.clone());
        self.edits.saved = self.edits.revision;
        (self.gathered.since, self.gathered.write) = (None, None);
    }
}

fn watch(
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
    // No view shows what changes here.
    let study = study.bypass_change_detection();
    let since = *study.gathered.since.get_or_insert(time.elapsed());
    let left = (since + GATHERING).saturating_sub(time.elapsed());
    if study.record.node_count() <= LARGE || left.is_zero() {
        study.write(&files);
    } else {
        study.gathered.write = Some((files.clone(), study.file_in(&files), study.record.clone()));
        wake.after(left);
    }
}

/// Writes any changes now.
pub(crate) fn save(mut study: If<ResMut<Study>>, files: Res<HistoryFiles>) {
    if !study.is_saved() {
        study.write(&files);
    }
}
