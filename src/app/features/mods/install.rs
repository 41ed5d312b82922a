//! Installs and updates mods from zips and folders, and makes a mod from dropped pictures and
//! songs.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_boards::music;
use lian_content::{
    Content, Library, Problem, Problems, artwork, file_name, file_stem,
    install::{OtherVersion, Staged},
    sounds::RECORDINGS,
    unused::{OTHER_PICTURES, OTHER_SOUNDS},
};
use lian_text::Phrase;
use lian_tiles::{Draft, Level};
use lian_ui::schedule::HandOver;

use super::files::install_as_new;
use crate::app::{
    platform::{jobs::Jobs, store::Store},
    play::{
        messages::Online,
        tiles::{messages::PlayLevel, progress::Progress},
    },
    shell::{
        file_dialog::{announce_file, ask_for_path},
        mods,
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
    let systems = (
        check_dropped_files,
        show_new_set.run_if(resource_changed::<Library>),
    );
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

/// The file stem of a newly installed tile set, which is shown once it has loaded.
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
        .add_filter("zip", &["zip"])
        .pick_file();
    let then = Callback::new(check).map(move |zip| Origin::Zip(zip, old.clone()));
    ask_for_path(&jobs, "notice-no-open-dialog", dialog, then);
}

fn check_dropped_files(mut dropped: ResMut<DroppedFiles>, mut commands: Commands) {
    if !dropped.0.is_empty() {
        commands.run_with(check, Origin::Files(std::mem::take(&mut dropped.0)));
    }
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
        let detail = t!(
            toasts.locale,
            &format!("{question}-text"),
            name = file_name(old)
        );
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
    progress: Res<Progress>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let installed = match old {
        Some(old) => staged.replace(&old, &mods::removed_folder(&store)),
        None => install_as_new(&staged, &mods::folder(&store), &progress),
    };
    if let Ok(path) = &installed {
        if staged.tile_set.is_some() {
            commands.insert_resource(NewTileSet(file_name(path)));
        }
        if !staged.left_out.is_empty() {
            dialogs.notify(
                "notice-left-out-files",
                Phrase::join(&staged.left_out, "\n"),
            );
        }
        // A mod of this name may have been switched off before it was removed.
        let name = file_name(path);
        commands.run(edit(move |settings: &mut Settings| {
            let same = settings
                .mods
                .iter_mut()
                .filter(|choice| choice.name == name);
            same.for_each(|choice| choice.on = true);
        }));
    }
    commands.run(
        announce_file("installed-as", "notice-zip")
            .then(mods::reload)
            .with(installed),
    );
}

/// Selects the new tile set, and deals a board to show it, unless a board is already on screen or
/// the player is online.
fn show_new_set(
    new: If<Res<NewTileSet>>,
    library: Res<Library>,
    boards: Query<(), With<ScreenBoard>>,
    online: Option<Res<Online>>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    const WIDTH: usize = 10;
    const HEIGHT: usize = 6;
    let NewTileSet(stem) = &**new;
    let Some(set) = library.tile_sets.get(stem) else {
        return;
    };
    settings.tile_set = stem.clone();
    commands.remove_resource::<NewTileSet>();
    let kinds = set.face_count().min(WIDTH * HEIGHT / 2) as u16;
    let level = Level::try_from(Draft::rectangle(set.name.clone(), WIDTH, HEIGHT, kinds));
    if boards.is_empty()
        && online.is_none()
        && let Ok(level) = level
    {
        commands.write_message(PlayLevel::Preview(level));
    }
}
