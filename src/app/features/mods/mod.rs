//! The Mods screen, where the player creates, installs, orders, switches, exports and removes mods.
//!
//! This file draws the list. `install.rs` handles zips and dropped files, and `files.rs` the other
//! file operations. Loading the mods is the job of `shell::mods`.

mod dialogs;
mod files;
mod install;

use bevy::prelude::*;
use dialogs::{FindingsDialog, NewMod, findings};
use lian_content::{Hue, Library};

use crate::app::{
    platform::store::Store,
    shell::{
        file_dialog::open_folder,
        mods::{self, Installed, Mods},
        prelude::*,
        settings::{ModChoice, Settings},
    },
};

const MODS: Screen = Screen::new("Mods");
const LIST_HEIGHT: f32 = 400.0;
const ROW_HEIGHT: f32 = 60.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(MODS, view)
        .add_menu_entry(MenuSection::More.at(2, 0), link_to("mods", &["M"], MODS))
        .add_plugins((install::plugin, dialogs::plugin));
}

fn view(locale: Res<Locale>, mods: Res<Mods>, library: Res<Library>, store: Res<Store>) -> View {
    let count = mods.installed.len();
    let topmost_first = mods.installed.iter().enumerate().rev();
    let entries =
        topmost_first.map(|(index, found)| mod_row(&locale, &library, found, index, count));
    let list = list_or(&locale, "no-mods", entries).height(LIST_HEIGHT);
    let finding_count = findings(&library, None).len();

    let actions = [
        command(&locale, "new-mod", &["N"]).on(insert(NewMod::default())),
        command(&locale, "open-mods-folder", &["O"]).on(open_folder(mods::folder(&store))),
        command(&locale, "install-zip", &["I"]).on(Callback::new(install::choose_zip).with(None)),
        button(t!(locale, "mod-notes", count = finding_count))
            .keys(&["W"])
            .on(insert(FindingsDialog::default())),
    ];
    let body = [
        row(S).children(actions.map(|action| action.with(|node| node.flex_grow = 1.0))),
        list,
        text(Type::Small, t!(locale, "mods-help")),
    ];
    page(&locale, "mods", 860.0, body)
}

fn mod_row(
    locale: &Locale,
    library: &Library,
    found: &Installed,
    index: usize,
    count: usize,
) -> View {
    let Installed {
        path,
        manifest,
        choice,
    } = found;
    let level = library
        .levels
        .all()
        .find(|(_, source, _)| source.path() == path);
    let title = level.map_or_else(
        || found.title(locale),
        |(.., level)| local(locale, level.name()),
    );
    let description = match manifest
        .as_ref()
        .and_then(|manifest| manifest.description.as_ref())
    {
        Some(description) => local(locale, description),
        None => t!(
            locale,
            if path.is_dir() {
                "mod-folder"
            } else {
                "mod-level"
            }
        ),
    };
    // The folder may have lost a mod since the list was drawn.
    let swap = change_choices(move |choices, other: usize| {
        if index.max(other) < choices.len() {
            choices.swap(index, other);
        }
    });
    let turn = change_choices(move |choices, is_on| {
        if let Some(choice) = choices.get_mut(index) {
            choice.on = is_on;
        }
    });
    let above = Some(index + 1).filter(|&above| above < count);
    let shifts = [("↑", above), ("↓", index.checked_sub(1))]
        .map(|(label, to)| button(label).on_some(to, &swap).width(CONTROL_HEIGHT));
    let words = column(0.0)
        .child(text(Type::Body, &title).unbroken())
        .child(text(Type::Small, description).unbroken());
    let finding_count = findings(library, Some(path)).len();
    let notes = (finding_count > 0).then(|| {
        let layer = Some(path.clone());
        let label = text(Type::Body, t!(locale, "mod-notes", count = finding_count));
        button_with([label.unbroken().ink(Hue::Vermilion)]).on(insert(FindingsDialog { layer }))
    });
    let question = t!(locale, "ask-remove-mod-text", name = title.clone());
    let actions = [
        button(t!(locale, "export")).on(Callback::new(files::export).with(path.clone())),
        button(t!(locale, "update-mod"))
            .enabled(path.is_dir())
            .on(Callback::new(install::choose_zip).with(Some(path.clone()))),
        button(t!(locale, "remove")).on(confirm(
            "ask-remove-mod",
            question,
            Callback::new(files::remove).with(path.clone()),
        )),
    ];
    strip()
        .keyed(choice.name.clone())
        .height(ROW_HEIGHT)
        .children([switch(choice.on, turn), words.clipped().grow()])
        .child(notes)
        .children(shifts)
        .children(actions)
        .named(&title)
}

/// Changes which mods are on, or their order, and loads them again.
fn change_choices<T: Send + 'static>(
    change: impl Fn(&mut [ModChoice], T) + Copy + Send + Sync + 'static,
) -> Callback<T> {
    let store = move |In(value): In<T>, mods: Res<Mods>, mut settings: ResMut<Settings>| {
        settings.mods = mods
            .installed
            .iter()
            .map(|found| found.choice.clone())
            .collect();
        change(&mut settings.mods, value);
    };
    Callback::new(store).then(mods::reload)
}
