//! Exports a mod to a zip, at a place that the player chooses.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Problem, Problems, file_name, file_stem};
use lian_text::Phrase;

use crate::app::{
    platform::{jobs::Jobs, store::Store},
    shell::{
        file_dialog::{ask_for_path, with_ending},
        mods::{Mods, export::Exporter},
        prelude::*,
    },
};

/// Asks where to save the zip of the mod at `layer`, and exports the mod.
pub(super) fn choose_place(
    In(layer): In<PathBuf>,
    mods: Res<Mods>,
    locale: Res<Locale>,
    jobs: Jobs,
) {
    let found = mods.installed.iter().find(|found| found.path == layer);
    let stem = found.and_then(|found| file_stem(found.title(&locale).trim_end_matches(".ron")));
    let name = format!("{}.zip", stem.unwrap_or_else(|| file_name(&layer)));
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("zip", &["zip"])
        .set_file_name(name);
    let then = Callback::new(export).map(move |zip| (layer.clone(), zip));
    ask_for_path(&jobs, "notice-no-export-dialog", dialog.save_file(), then);
}

/// Exports the mod at `layer` to `zip`.
pub(crate) fn export(
    In((layer, zip)): In<(PathBuf, PathBuf)>,
    store: Res<Store>,
    jobs: Jobs,
    mut commands: Commands,
) {
    let zip = with_ending(zip, "zip", |ending| ending == "zip");
    let exporter = Exporter::new(Some(&store));
    commands.insert_resource(Exporting);
    let export = move || {
        exporter
            .export(&layer, &zip)
            .map(|left_out| (zip, left_out, layer))
    };
    jobs.run(export, Callback::new(announce).then(remove::<Exporting>()))
        .detach();
}

/// Exists while a zip is being written.
#[derive(Resource)]
pub(super) struct Exporting;

/// Keeps the player from changing the mod, or from sending a zip that is not there yet.
pub(super) fn waiting_view(_: If<Res<Exporting>>, locale: Res<Locale>) -> View {
    dialog(
        "exporting",
        440.0,
        t!(locale, "mod-exporting"),
        [text(Type::Body, t!(locale, "mod-exporting-text")).centred()],
    )
}

/// An export can take longer than the player watches, so its end is a dialog and not a toast.
fn announce(
    In(outcome): In<Result<(PathBuf, Problems, PathBuf), Problem>>,
    mut dialogs: ResMut<Dialogs>,
) {
    match outcome {
        Ok((zip, left_out, layer)) => {
            dialogs.notify("notice-exported", file_name(&zip));
            if !left_out.is_empty() {
                let left_out = left_out.iter().map(|file| file.moved(&layer, "".as_ref()));
                dialogs.notify("notice-not-exported", Phrase::join(left_out, "\n"));
            }
        }
        Err(problem) => dialogs.notify("notice-zip", problem),
    }
}
