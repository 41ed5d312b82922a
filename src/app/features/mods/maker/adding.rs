//! Adds the files that the player has chosen or dropped to the open mod.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_boards::music;
use lian_content::{
    Content, Part, Problem, Problems,
    artwork::{self, Crop},
    descendants, file_name, is_picture,
    making::{Design, Taken},
    sounds::{RECORDINGS, is_recording},
    unused::is_documentation,
};
use lian_text::Phrase;

use super::{
    state::{Maker, Tab},
    thumbnails::Thumbnails,
};
use crate::app::{
    platform::jobs::{Job, Jobs},
    shell::{
        file_dialog::{ask_for_path, ask_for_paths, either_case},
        mods::DEFAULT_THEME,
        prelude::*,
    },
};

/// What a picture is added as. A song always joins the music.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Purpose {
    Faces,
    Songs,
    Theme(Part),
    Cover,
    /// The picture under the tiles of the level with this stem.
    Hidden(String),
    /// Whatever the open tab is about.
    Dropped,
}

/// The files that are being read.
#[derive(Default)]
pub(super) struct Adding {
    jobs: Vec<Job>,
    pub(super) done: usize,
    pub(super) count: usize,
    left_out: Problems,
}

impl Adding {
    pub(super) fn is_busy(&self) -> bool {
        self.done < self.count
    }
}

/// A callback that asks for files in the system's dialog, and adds them.
pub(super) fn choose_files(purpose: Purpose) -> Callback {
    let ask = move |jobs: Jobs, locale: Res<Locale>| {
        let (kind, endings) = match purpose {
            Purpose::Songs => ("maker-songs", &RECORDINGS[..]),
            _ => ("maker-pictures", &artwork::EXTENSIONS[..]),
        };
        let dialog =
            rfd::AsyncFileDialog::new().add_filter(t!(locale, kind), &either_case(endings));
        let are_several = matches!(purpose, Purpose::Faces | Purpose::Songs);
        let chosen = async move {
            match are_several {
                true => dialog.pick_files().await,
                false => dialog.pick_file().await.map(|file| vec![file]),
            }
        };
        let purpose = purpose.clone();
        let add = Callback::new(add_files).map(move |paths| (paths, purpose.clone()));
        ask_for_paths(&jobs, "notice-no-open-dialog", chosen, add);
    };
    ask.into_callback()
}

/// Asks for a folder, and adds all its photos and songs.
pub(super) fn choose_folder(jobs: Jobs) {
    let add = Callback::new(add_files).map(|folder| (vec![folder], Purpose::Faces));
    ask_for_path(
        &jobs,
        "notice-no-open-dialog",
        rfd::AsyncFileDialog::new().pick_folder(),
        add,
    );
}

/// Reads files, and the files in folders, on another thread. Each is added as soon as it is read.
pub(crate) fn add_files(
    In((paths, purpose)): In<(Vec<PathBuf>, Purpose)>,
    If(mut maker): If<ResMut<Maker>>,
    jobs: Jobs,
) {
    let inside = |path: PathBuf| {
        if path.is_dir() {
            descendants(&path)
        } else {
            vec![path]
        }
    };
    let mut paths: Vec<_> = paths.into_iter().flat_map(inside).collect();
    paths.retain(|path| is_picture(path) || is_recording(path) || !is_documentation(path));
    let purpose = match (purpose, maker.tab, maker.shown_level()) {
        (Purpose::Dropped, ..) if paths.len() > 1 => Purpose::Faces,
        (Purpose::Dropped, Tab::Look, _) => Purpose::Theme(Part::Backdrop),
        (Purpose::Dropped, Tab::Card, _) => Purpose::Cover,
        (Purpose::Dropped, Tab::Levels, Some(stem)) => Purpose::Hidden(stem.clone()),
        (Purpose::Dropped, ..) => Purpose::Faces,
        (chosen, ..) => chosen,
    };
    if !maker.adding.is_busy() {
        maker.adding = default();
        maker.revision += 1;
    }
    maker.adding.count += paths.len();
    let intake = maker.intake.clone();
    maker.adding.jobs.push(jobs.start(move |worker| {
        for path in paths.iter().take_while(|_| !worker.is_cancelled()) {
            worker.send(
                Callback::new(add),
                (intake.take(path, music::problems), purpose.clone()),
            );
        }
    }));
}

fn add(
    In((taken, purpose)): In<(Result<Taken, Problem>, Purpose)>,
    If(mut maker): If<ResMut<Maker>>,
    (mut thumbnails, mut dialogs): (ResMut<Thumbnails>, ResMut<Dialogs>),
) {
    let (step, mut refusal) = (format!("adding {}", maker.revision), None);
    match taken {
        Ok(Taken::Song(file)) => {
            maker.go_on_editing(step, |design| design.add_song(&file));
            if maker.adding.count == 1 {
                maker.tab = Tab::Music;
            }
        }
        Ok(Taken::Picture(file, thumbnail)) => {
            let crop = thumbnail.is_opaque().then(Crop::default);
            thumbnails.insert(file.clone(), thumbnail);
            if !matches!(purpose, Purpose::Faces | Purpose::Songs) {
                maker.go_on_editing(step, |design| purpose.set(design, Some(&file)));
            } else {
                if maker.adding.done == 0 {
                    (maker.tab, maker.face) = (Tab::Photos, maker.design().faces().len());
                }
                let refuse = |cause| Problem::new(file_name(&file), cause);
                maker.go_on_editing(step, |design| {
                    refusal = design.add_face(file.clone(), crop).err().map(refuse)
                });
            }
        }
        Err(problem) => refusal = Some(problem),
    }
    let adding = &mut maker.adding;
    adding.left_out.extend(refusal);
    adding.done += 1;
    if !adding.is_busy() && !adding.left_out.is_empty() {
        let notice = if adding.left_out.len() == adding.count {
            "notice-nothing-added"
        } else {
            "notice-left-out-files"
        };
        dialogs.notify(notice, Phrase::join(&adding.left_out, "\n"));
    }
}

impl Purpose {
    /// Uses the picture in the file `origin`, or none, for a purpose that takes one picture.
    pub(super) fn set(&self, design: &mut Design, origin: Option<&Path>) {
        match self {
            Self::Theme(part) => {
                ensure_theme(design);
                design.set_theme_picture(*part, origin);
            }
            Self::Cover => design.set_cover(origin),
            Self::Hidden(stem) => design.hide_picture(stem, origin),
            Self::Faces | Self::Songs | Self::Dropped => {}
        }
    }
}

/// Gives the mod a theme, if it has none, that starts from the theme that it is shown in.
pub(super) fn ensure_theme(design: &mut Design) {
    if design.base_theme().is_none() {
        let is_built_in =
            |stem: &String| Content::default().find("themes", stem, &["ron"]).is_some();
        let shown = design.look().theme.filter(is_built_in);
        design.start_theme_from(shown.as_deref().unwrap_or(DEFAULT_THEME));
    }
}
