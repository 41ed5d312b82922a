//! Adds, lists and removes external Gomocup engines.

use std::path::PathBuf;

use bevy::prelude::*;

use super::OPPONENTS;
use crate::app::{
    platform::jobs::Jobs,
    play::{computer::OpponentKind, settings::PlaySettings},
    shell::{file_dialog::ask_for_path, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnExit(OPPONENTS), |mut commands: Commands| {
        commands.remove_resource::<TypedPath>()
    });
}

/// The text in the path field. Exists while the dialog for adding an engine is open.
#[derive(Resource, Clone, Default)]
pub(super) struct TypedPath(String);

pub(super) fn choose() -> Callback<OpponentKind> {
    set(|settings: &mut PlaySettings, kind| settings.opponent = kind)
}

pub(super) fn list(locale: &Locale, settings: &PlaySettings) -> View {
    let kinds = settings
        .engines
        .iter()
        .map(|path| OpponentKind::Program(path.clone()));
    let options: Vec<_> = kinds.map(|kind| (kind.name(locale), kind)).collect();
    let list = match options.len() {
        0 => text(Type::Small, t!(locale, "no-engines")),
        _ => choice_among(options, &settings.opponent, choose()),
    };
    let remove = button(t!(locale, "remove"))
        .enabled(matches!(settings.opponent, OpponentKind::Program(_)))
        .on(remove_chosen);
    let add = command(locale, "add-engine", &["E"]).on(insert(TypedPath::default()));
    row(S).children([list.grow(), remove, add])
}

fn remove_chosen(mut settings: ResMut<PlaySettings>) {
    let removed = std::mem::take(&mut settings.opponent);
    settings
        .engines
        .retain(|path| OpponentKind::Program(path.clone()) != removed);
}

pub(super) fn add_dialog(locale: &Locale, TypedPath(typed): &TypedPath) -> View {
    let title = t!(locale, "add-engine");
    let path = field(
        "",
        1,
        None,
        set(|typed: &mut TypedPath, text| typed.0 = text),
    )
    .named(&title);
    let cancel = command(locale, "cancel", &["Esc"]).on(remove::<TypedPath>());
    // A path that is copied from a file manager may come in quotes.
    let typed = Some(typed.trim())
        .filter(|typed| !typed.is_empty())
        .map(|typed| typed.trim_matches('"').into());
    let confirm = command(locale, "add", &["Enter"])
        .primary()
        .on_some(typed, &Callback::new(add));
    let body = [
        text(Type::Body, t!(locale, "add-engine-text")),
        row(S)
            .child(path.preferred().grow())
            .child(button(t!(locale, "browse")).on(browse)),
        equal_row(M, [cancel, confirm]),
    ];
    dialog("add-engine", 600.0, title, body)
}

fn browse(jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new().pick_file();
    ask_for_path(&jobs, "notice-no-engine-dialog", dialog, Callback::new(add));
}

fn add(
    In(path): In<PathBuf>,
    mut settings: ResMut<PlaySettings>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let Some(path) = std::path::absolute(&path)
        .ok()
        .filter(|path| path.is_file() && path.to_str().is_some())
    else {
        return dialogs.notify("notice-no-engine", path.display().to_string());
    };
    settings.engines.retain(|known| *known != path);
    settings.engines.push(path.clone());
    settings.opponent = OpponentKind::Program(path);
    commands.remove_resource::<TypedPath>();
}
