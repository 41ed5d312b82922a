//! The dialogs of the Mods screen: the name of a new mod, and what has been found in the mods.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{MODS, files};
use crate::{
    app::{
        platform::store::Store,
        shell::{mods, prelude::*},
    },
    content::{Hue, Library, Problem, file_stem},
};

const PAGE_LENGTH: usize = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, new_mod)
        .add_overlay(Layer::Screen, notes)
        .add_systems(OnExit(MODS), |mut commands: Commands| {
            commands.remove_resource::<NewMod>();
            commands.remove_resource::<Notes>();
        });
}

/// The name that is being typed.
#[derive(Resource, Clone, Default)]
pub(super) struct NewMod(String);

/// The findings that are being read: those of one mod, or all.
#[derive(Resource, Clone, Default)]
pub(super) struct Notes {
    pub(super) layer: Option<PathBuf>,
    pub(super) page: usize,
}

/// The problems and then the warnings, of one mod or of all, each with its colour.
pub(super) fn findings(library: &Library, layer: Option<&Path>) -> Vec<(Problem, Hue)> {
    let problems = library
        .problems
        .iter()
        .map(|problem| (problem.clone(), Hue::Vermilion));
    let assumed = library.assumed_encodings.iter().map(Problem::from);
    let warnings = library.warnings.iter().cloned().chain(assumed);
    let mut all: Vec<_> = problems
        .chain(warnings.map(|warning| (warning, Hue::Ink)))
        .collect();
    all.retain(|(finding, _)| layer.is_none_or(|layer| finding.path().starts_with(layer)));
    all
}

fn new_mod(new: If<Res<NewMod>>, locale: Res<Locale>) -> View {
    let NewMod(name) = &**new;
    let create = |new: If<Res<NewMod>>, mut commands: Commands| {
        let NewMod(name) = &**new;
        if file_stem(name).is_some() {
            commands.run_with(files::create, name.clone());
            commands.remove_resource::<NewMod>();
        }
    };
    let field = field("", 1, Some(60), set(|new: &mut NewMod, name| new.0 = name));
    let buttons = [
        command(&locale, "cancel", &["Esc"]).on(remove::<NewMod>()),
        command(&locale, "create-mod", &["Enter"])
            .primary()
            .enabled(file_stem(name).is_some())
            .on(create),
    ];
    let name = labelled(t!(locale, "mod-name"), field.on_enter(create).preferred());
    dialog(
        "new-mod",
        480.0,
        t!(locale, "new-mod"),
        [name, equal_row(M, buttons)],
    )
}

fn notes(
    notes: If<Res<Notes>>,
    library: Res<Library>,
    store: Res<Store>,
    locale: Res<Locale>,
) -> View {
    const MOST_CHARACTERS: usize = 300;
    let (all, folder) = (
        findings(&library, notes.layer.as_deref()),
        mods::folder(&store),
    );
    let (page, pages) = paging(all.len(), PAGE_LENGTH, notes.page);
    let line = |(finding, hue): &(Problem, Hue)| {
        let words = finding.moved(&folder, Path::new("")).to_string();
        let words = String::from_iter(words.chars().take(MOST_CHARACTERS));
        well(0.0)
            .padding(S)
            .child(text(Type::Small, words).ink(*hue))
    };
    let list = match all.is_empty() {
        true => nothing_here(t!(locale, "no-mod-notes")),
        false => column(XS).children(
            all.iter()
                .skip(page * PAGE_LENGTH)
                .take(PAGE_LENGTH)
                .map(line),
        ),
    };
    let turn = set(|notes: &mut Notes, page| notes.page = page);
    let done = command(&locale, "ok", &["Enter", "Esc"])
        .primary()
        .on(remove::<Notes>());
    let body = [list].into_iter().chain(pager(&locale, page, pages, turn));
    dialog(
        "notes",
        760.0,
        t!(locale, "mod-notes", count = all.len()),
        body.chain([done]),
    )
}
