//! The system's dialogs for choosing a file.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{prelude::*, tasks::block_on};

use super::{background, dialog::Dialogs};

/// Nobody dismisses a dialog this fast, so an answer within it means that none could be shown.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

/// Waits for one of the system's file dialogs, and shows `notice` if there is none.
pub(super) fn ask_for_path(
    world: &mut World,
    notice: &'static str,
    dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    then: impl FnOnce(&mut World, PathBuf) + Send + 'static,
) {
    let opened = Instant::now();
    let answer = move || (block_on(dialog).map(PathBuf::from), opened.elapsed());
    background::run(world, answer, move |world, _, answer| match answer {
        (Some(path), _) => then(world, path),
        (None, waited) if waited < NO_DIALOG_WITHIN => world.resource_mut::<Dialogs>().notify(notice, ""),
        (None, _) => {}
    });
}
