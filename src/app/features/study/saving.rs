//! Keeps a changed record in the history, whole.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::record::Study;
use crate::{
    app::{platform::store::Saving, play::records::history::History, shell::prelude::*},
    schedule::Upkeep,
    wake::Wake,
};

/// A record with more nodes takes a while to write, and a change meanwhile would have to copy it.
const LARGE: usize = 50_000;
/// So it is written once the player has changed nothing for this long, and on leaving it.
const PAUSE: Duration = Duration::from_secs(3);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Upkeep,
        watch.in_set(Saving).run_if(resource_exists::<Study>),
    );
}

/// `latest` is the last revision that was seen, and when.
fn watch(
    mut study: ResMut<Study>,
    (time, exits): (Res<Time<Real>>, MessageReader<AppExit>),
    mut latest: Local<(u64, Duration)>,
    mut wake: ResMut<Wake>,
    history: History,
    mut toasts: Toasts,
) {
    let revision = study.edits.revision;
    if revision == study.edits.saved {
        latest.0 = 0;
        return;
    }
    if revision != latest.0 {
        *latest = (revision, time.elapsed());
    }
    let left = (latest.1 + PAUSE).saturating_sub(time.elapsed());
    if study.path.is_none() {
        toasts.show("copy-in-history");
        wake.now();
    }
    let is_due = study.record.node_count() <= LARGE || left.is_zero() || !exits.is_empty();
    // No view shows what changes here.
    let study = study.bypass_change_detection();
    study.path.get_or_insert_with(|| history.new_path());
    if is_due {
        write(study, &history);
    } else {
        wake.after(left);
    }
}

/// Writes any changes now.
pub(super) fn save(mut study: If<ResMut<Study>>, history: History) {
    if study.edits.revision != study.edits.saved {
        write(&mut study, &history);
    }
}

fn write(study: &mut Study, history: &History) {
    if let Some(name) = study.file_name() {
        Arc::make_mut(&mut study.record).set_title(&name);
    }
    study.edits.saved = study.edits.revision;
    let path = study.path.get_or_insert_with(|| history.new_path());
    history.write(path.clone(), study.record.clone());
}
