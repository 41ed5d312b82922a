//! Installs and updates mods from zips and folders, and passes dropped pictures and songs to
//! the maker.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_boards::music;
use lian_content::{
    Content, Library, Problem, Problems, artwork, file_name, file_stem,
    install::{OtherVersion, Staged, has_mod},
    sounds::RECORDINGS,
    unused::{OTHER_PICTURES, OTHER_SOUNDS},
};
use lian_text::Phrase;
use lian_ui::schedule::HandOver;

use super::{
    files::{install_as_new, switch_on},
    maker::{self, Maker, Purpose},
    playing::{Arrived, use_look},
};
use crate::app::{
    platform::{jobs::Jobs, store::Store},
    play::{messages::Online, tiles::progress::Progress},
    shell::{
        file_dialog::{announce_file, ask_for_path, either_case},
        mods::{self, Mods},
        prelude::*,
        settings::Settings,
    },
};

pub(super) fn plugin(app: &mut App) {
    let collect = set(|dropped: &mut DroppedFiles, path| dropped.0.push(path));
    for kind in [
        &artwork::EXTENSIONS[..],
        &RECORDINGS,
        &OTHER_PICTURES,
        &OTHER_SOUNDS,
    ] {
        app.add_file_handler(Dropped::File(kind), collect.clone());
    }
    let systems = (check_dropped_files, use_new_set);
    app.add_file_handler(Dropped::Folder, collect)
        .add_file_handler(
            Dropped::File(&["zip"]),
            Callback::new(check).map(|zip| Origin::Zip(zip, None)),
        )
        .init_resource::<DroppedFiles>()
        .add_systems(PreUpdate, systems.in_set(HandOver));
}

/// Collects files that are dropped together, which arrive one by one within a single frame.
#[derive(Resource, Default)]
struct DroppedFiles(Vec<PathBuf>);

/// The folder of a mod of dropped pictures, whose tile set is chosen once it has loaded.
#[derive(Resource)]
struct NewTileSet(String);

enum Origin {
    /// The zip, and the mod that the player has asked to update with it, if any.
    Zip(PathBuf, Option<PathBuf>),
    Files(Vec<PathBuf>),
}

/// A checked mod that is waiting to be installed. Its temporary files are deleted when the last
/// clone is dropped.
#[derive(Clone)]
struct CheckedMod {
    staged: Arc<Staged>,
    problems: Problems,
    /// The installed version that this mod replaces.
    old: Option<PathBuf>,
    /// Why `old` is thought to be a version of this mod. `None` if the player asked for the update.
    other_version: Option<OtherVersion>,
}

/// Asks for a zip to install, or to update the mod `old` with.
pub(super) fn choose_zip(In(old): In<Option<PathBuf>>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("zip", &either_case(&["zip"]))
        .pick_file();
    let then = Callback::new(check).map(move |zip| Origin::Zip(zip, old.clone()));
    ask_for_path(&jobs, "notice-no-open-dialog", dialog, then);
}

/// Pictures and songs go into the mod that is open in the maker, or else into a new mod. The maker
/// does not open over a game: there they make a mod of their own, and the game takes its look.
fn check_dropped_files(
    mut dropped: ResMut<DroppedFiles>,
    (open, online): (Option<Res<Maker>>, Option<Res<Online>>),
    boards: Query<(), With<ScreenBoard>>,
    mut commands: Commands,
) {
    if dropped.0.is_empty() {
        return;
    }
    let paths = std::mem::take(&mut dropped.0);
    if has_mod(&paths) || open.is_none() && (online.is_some() || !boards.is_empty()) {
        return commands.run_with(check, Origin::Files(paths));
    }
    if open.is_none() {
        commands.run_with(maker::open, None);
    }
    commands.run_with(maker::add_files, (paths, Purpose::Dropped));
}

fn check(
    In(origin): In<Origin>,
    store: Res<Store>,
    content: Res<Content>,
    jobs: Jobs,
    mut toasts: Toasts,
) {
    let (folder, mut content) = (mods::folder(&store), content.clone());
    let language = toasts.locale.language().to_owned();
    let name = file_stem(&t!(toasts.locale, "dropped-mod-name")).unwrap_or_default();
    let work = move || {
        let (staged, old) = match origin {
            Origin::Zip(zip, old) => (Staged::zip(&zip, &language, &folder)?, old),
            Origin::Files(paths) => (Staged::files(&paths, &name, &folder)?, None),
        };
        let other_version = old
            .is_none()
            .then(|| staged.other_version(&folder))
            .flatten();
        let old = old.or(other_version
            .clone()
            .map(|(OtherVersion::SameId(old) | OtherVersion::SameName(old))| old));
        content.layers.retain(|layer| Some(layer) != old.as_ref());
        Ok(CheckedMod {
            problems: staged.problems(&content, music::problems),
            old,
            other_version,
            staged: staged.into(),
        })
    };
    toasts.show("mod-checking");
    jobs.run(work, Callback::new(confirm_install)).detach();
}

/// Asks the player before installing a mod that has problems, and before replacing an installed
/// mod.
fn confirm_install(
    In(checked): In<Result<CheckedMod, Problem>>,
    mods: Res<Mods>,
    mut toasts: Toasts,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    toasts.dismiss();
    let checked = match checked {
        Ok(checked) => checked,
        Err(problem) => return dialogs.notify("notice-zip", problem),
    };
    let mut next = Callback::new(install).with(checked.clone());
    if let Some(old) = &checked.old {
        let beside = Callback::new(install).with(CheckedMod {
            old: None,
            ..checked.clone()
        });
        // Enter picks the first answer. When only the names match, the mods may be unrelated, so
        // the first answer must be to keep both.
        let (question, yes, other) = match checked.other_version {
            Some(OtherVersion::SameName(_)) => ("ask-same-name", beside, Some(next)),
            Some(OtherVersion::SameId(_)) => ("ask-update-mod", next, Some(beside)),
            None => ("ask-update-mod", next, None),
        };
        let found = mods.installed.iter().find(|found| found.path == *old);
        let title = found.map_or_else(|| file_name(old), |found| found.title(&toasts.locale));
        let detail = t!(toasts.locale, &format!("{question}-text"), name = title);
        next = edit(move |dialogs: &mut Dialogs| {
            dialogs.offer(question, detail.clone().into(), yes.clone(), other.clone())
        });
    }
    if !checked.problems.is_empty() {
        next = confirm(
            "ask-install-broken",
            Phrase::join(&checked.problems, "\n"),
            next,
        );
    }
    commands.run(next);
}

fn install(
    In(CheckedMod { staged, old, .. }): In<CheckedMod>,
    store: Res<Store>,
    (progress, online): (Res<Progress>, Option<Res<Online>>),
    boards: Query<(), With<ScreenBoard>>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let installed = match old {
        Some(old) => staged.replace(&old, &mods::removed_folder(&store)),
        None => install_as_new(&staged, &mods::folder(&store), &progress),
    };
    commands.run(mods::reload);
    let path = match installed {
        Ok(path) => path,
        Err(problem) => return dialogs.notify("notice-zip", problem),
    };
    if !staged.left_out.is_empty() {
        dialogs.notify(
            "notice-left-out-files",
            Phrase::join(&staged.left_out, "\n"),
        );
    }
    // A mod of this name may have been switched off before it was removed.
    commands.run(switch_on(&path));
    if online.is_none() && boards.is_empty() {
        return commands.insert_resource(Arrived(path));
    }
    if staged.tile_set.is_some() {
        commands.insert_resource(NewTileSet(file_name(&path)));
    }
    commands.run(announce_file("installed-as", "notice-zip").with(Ok(path)));
}

fn use_new_set(
    new: If<Res<NewTileSet>>,
    (mods, library): (Res<Mods>, Res<Library>),
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    if !mods.is_loading() {
        let NewTileSet(owner) = &**new;
        use_look(owner, &library, &mut settings);
        commands.remove_resource::<NewTileSet>();
    }
}
