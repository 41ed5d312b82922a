//! The dialog that lists the problems and warnings of mods.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_content::{Hue, Library, Problem};

use super::MODS;
use crate::app::{
    platform::store::Store,
    shell::{mods, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, notes)
        .add_systems(OnExit(MODS), |mut commands: Commands| {
            commands.remove_resource::<FindingsDialog>();
        });
}

/// Exists while the list of problems and warnings is open. `layer` is the path of the mod that the
/// list is about, or `None` for all mods.
#[derive(Resource, Clone, Default)]
pub(super) struct FindingsDialog {
    pub(super) layer: Option<PathBuf>,
}

/// The problems and then the warnings, of one mod or of all, each with its colour.
pub(super) fn findings(library: &Library, layer: Option<&Path>) -> Vec<(Problem, Hue)> {
    let problems = library
        .problems
        .iter()
        .map(|problem| (problem.clone(), Hue::Vermilion));
    let assumed = library.doubtful_texts.iter().map(Problem::from);
    let warnings = library.warnings.iter().cloned().chain(assumed);
    let mut all: Vec<_> = problems
        .chain(warnings.map(|warning| (warning, Hue::Ink)))
        .collect();
    all.retain(|(finding, _)| layer.is_none_or(|layer| finding.path().starts_with(layer)));
    all
}

fn notes(
    notes: If<Res<FindingsDialog>>,
    library: Res<Library>,
    store: Res<Store>,
    locale: Res<Locale>,
) -> View {
    /// The dialog shows at most this many findings. `lian check` lists them all.
    const MOST_SHOWN: usize = 300;
    let (all, folder) = (
        findings(&library, notes.layer.as_deref()),
        mods::folder(&store),
    );
    let line = |(finding, hue): &(Problem, Hue)| {
        let words = locale.say(finding.moved(&folder, Path::new("")));
        well(0.0)
            .padding(S)
            .child(text(Type::Small, abridged(&words)).ink(*hue))
    };
    let list = list_or(
        &locale,
        "no-mod-notes",
        all.iter().take(MOST_SHOWN).map(line),
    );
    let done = command(&locale, "ok", &["Enter", "Esc"])
        .primary()
        .on(remove::<FindingsDialog>());
    dialog(
        "notes",
        760.0,
        t!(locale, "mod-notes", count = all.len()),
        [list.at_most(460.0), done],
    )
}
