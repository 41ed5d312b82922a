//! The operating system's dialogs for choosing a file, and the message shown after writing a file.

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{prelude::*, tasks::block_on};
use lian_content::Problem;
use lian_ui::{
    callback::{Callback, edit, set},
    t,
};

use super::{dialog::Dialogs, toast::Toasts};
use crate::app::platform::jobs::Jobs;

/// Nobody dismisses a dialog this fast, so a quicker empty answer means that no dialog could be
/// shown.
const NO_DIALOG_WITHIN: Duration = Duration::from_millis(400);

/// Waits for a system file dialog, and passes the chosen path to `then`. Shows `notice` if the
/// dialog could not be opened.
pub(crate) fn ask_for_path(
    jobs: &Jobs,
    notice: &'static str,
    dialog: impl Future<Output = Option<rfd::FileHandle>> + Send + 'static,
    then: Callback<PathBuf>,
) {
    ask(jobs, notice, dialog, then.map(PathBuf::from));
}

/// Like [`ask_for_path`], for a dialog in which several files can be chosen.
pub(crate) fn ask_for_paths(
    jobs: &Jobs,
    notice: &'static str,
    dialog: impl Future<Output = Option<Vec<rfd::FileHandle>>> + Send + 'static,
    then: Callback<Vec<PathBuf>>,
) {
    let paths = |files: Vec<rfd::FileHandle>| files.into_iter().map(PathBuf::from).collect();
    ask(jobs, notice, dialog, then.map(paths));
}

/// The `extensions` for a dialog's filter. Cameras write them in capitals, and on Linux a filter
/// minds the case.
pub(crate) fn either_case(extensions: &[&str]) -> Vec<String> {
    extensions
        .iter()
        .flat_map(|&ending| [ending.to_owned(), ending.to_uppercase()])
        .collect()
}

/// The path from a save dialog, with `ending` added if it lacks one that `is_right`. The path stays as
/// it is if that would replace a file that the dialog has not asked about.
pub(crate) fn with_ending(path: PathBuf, ending: &str, is_right: fn(&str) -> bool) -> PathBuf {
    let full = path.with_added_extension(ending);
    if is_right(&lian_content::extension(&path)) || full.exists() {
        path
    } else {
        full
    }
}

fn ask<T: Send + 'static>(
    jobs: &Jobs,
    notice: &'static str,
    dialog: impl Future<Output = Option<T>> + Send + 'static,
    then: Callback<T>,
) {
    let opened = Instant::now();
    let job = jobs.start(move |worker| match block_on(dialog) {
        Some(chosen) => worker.send(then, chosen),
        None if opened.elapsed() < NO_DIALOG_WITHIN => worker.send(
            edit(move |dialogs: &mut Dialogs| dialogs.notify(notice, "")),
            (),
        ),
        None => {}
    });
    job.detach();
}

/// Shows the message `success` with the file's name as a toast, or the notice `failure`.
pub(crate) fn announce_file(
    success: &'static str,
    failure: &'static str,
) -> Callback<Result<PathBuf, Problem>> {
    Callback::new(
        move |In(outcome): In<Result<PathBuf, Problem>>,
              mut toasts: Toasts,
              mut dialogs: ResMut<Dialogs>| {
            match outcome {
                Ok(path) => toasts.show_text(t!(
                    toasts.locale,
                    success,
                    file = lian_content::file_name(&path)
                )),
                Err(problem) => dialogs.notify(failure, problem),
            }
        },
    )
}

/// A callback that shows `folder` in the desktop's file manager.
pub(crate) fn open_folder(folder: PathBuf) -> Callback {
    let open = |In(folder): In<PathBuf>, jobs: Jobs| {
        let open = move || {
            let is_open = std::fs::create_dir_all(&folder).is_ok() && opener::open(&folder).is_ok();
            (!is_open).then_some(folder)
        };
        let report = set(|dialogs: &mut Dialogs, unopened: Option<PathBuf>| {
            if let Some(folder) = unopened {
                dialogs.notify("notice-no-file-manager", folder.display().to_string());
            }
        });
        jobs.run(open, report).detach();
    };
    Callback::new(open).with(folder)
}
