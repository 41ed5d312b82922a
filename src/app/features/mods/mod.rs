//! The Mods screen, where the player installs, plays, orders, switches, exports and removes mods,
//! and the maker, where they make one.
//!
//! This file draws the list. `install.rs` handles zips and dropped files, `playing.rs` the Play
//! button, and `maker` has a screen of its own. Loading the mods is the job of `shell::mods`.

mod cover;
pub(crate) mod export;
mod files;
mod findings;
mod install;
mod maker;
mod playing;

use bevy::prelude::*;
use cover::Covers;
use findings::{FindingsDialog, findings};
use lian_content::Hue;

use crate::app::{
    platform::store::Store,
    play::previews,
    shell::{
        file_dialog::open_folder,
        mods::{self, Installed, Mods},
        prelude::*,
        settings::{ModChoice, Settings},
    },
};

const MODS: Screen = Screen::new("Mods");
const LIST_HEIGHT: f32 = 420.0;
const ROW_HEIGHT: f32 = 92.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<FirstRow>()
        .add_screen(MODS, view)
        .add_overlay(Layer::Feature, export::waiting_view)
        .add_menu_entry(MenuSection::More.at(2, 0), link_to("mods", &["M"], MODS))
        .add_menu_entry(MenuSection::LIANLIANKAN.at(5, 3), |locale: Res<Locale>| {
            link(&locale, "own-photos", &[], MODS)
        })
        .add_plugins((
            install::plugin,
            findings::plugin,
            maker::plugin,
            playing::plugin,
        ));
}

/// The index of the top visible row.
#[derive(Resource, Default)]
struct FirstRow(usize);

fn view(
    locale: Res<Locale>,
    (mods, first): (Res<Mods>, Res<FirstRow>),
    covers: Covers,
    store: Res<Store>,
) -> View {
    let (count, library) = (mods.installed.len(), &covers.library);
    let rows = LongList {
        count,
        first: first.0,
        pitch: ROW_HEIGHT + XS,
    };
    // The topmost mod comes first.
    let entry = |row: usize| {
        mod_row(
            &locale,
            &covers,
            &mods.installed[count - 1 - row],
            count - 1 - row,
            count,
        )
    };
    let list = match count {
        0 => list_or(&locale, "no-mods", []).keyed("none"),
        _ => rows.view(entry, set(|row: &mut FirstRow, first| row.0 = first)),
    };
    let finding_count = findings(library, None).len();

    let actions = [
        command(&locale, "new-mod", &["N"])
            .primary()
            .on(Callback::new(maker::open).with(None)),
        command(&locale, "open-mods-folder", &["O"]).on(open_folder(mods::folder(&store))),
        command(&locale, "install-zip", &["I"]).on(Callback::new(install::choose_zip).with(None)),
        button(t!(locale, "mod-notes", count = finding_count))
            .keys(&["W"])
            .on(insert(FindingsDialog::default())),
    ];
    let body = [
        row(S).children(actions.map(|action| action.with(|node| node.flex_grow = 1.0))),
        list.height(LIST_HEIGHT),
        text(Type::Small, t!(locale, "mods-help")),
    ];
    page(&locale, "mods", 860.0, body)
}

fn mod_row(
    locale: &Locale,
    covers: &Covers,
    found: &Installed,
    index: usize,
    count: usize,
) -> View {
    let Installed {
        path,
        manifest,
        choice,
    } = found;
    let library = &covers.library;
    let level = library
        .levels
        .all()
        .find(|(_, source, _)| source.path() == path);
    let title = level.map_or_else(
        || found.title(locale),
        |(.., level)| local(locale, level.name()),
    );
    let description = manifest
        .as_ref()
        .and_then(|manifest| manifest.description.as_ref());
    let description = description
        .map(|words| local(locale, words))
        .or_else(|| (!path.is_dir()).then(|| t!(locale, "mod-level")));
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
        .map(|(label, to)| tool(label).on_some(to, &swap));
    let words = column(0.0)
        .child(text(Type::Heading, &title).unbroken())
        .child(description.map(|words| text(Type::Small, words).unbroken()));
    let finding_count = findings(library, Some(path)).len();
    let notes = (finding_count > 0).then(|| {
        let layer = Some(path.clone());
        let label = text(Type::Small, t!(locale, "mod-notes", count = finding_count));
        button_with([label.unbroken().ink(Hue::Vermilion)]).on(insert(FindingsDialog { layer }))
    });
    let question = t!(locale, "ask-remove-mod-text", name = title.clone());
    let actions = [
        tool(t!(locale, "change-mod"))
            .enabled(path.is_dir())
            .on(Callback::new(maker::open).with(Some(path.clone()))),
        tool(t!(locale, "export")).on(Callback::new(export::choose_place).with(path.clone())),
        tool(t!(locale, "update-mod"))
            .enabled(path.is_dir())
            .on(Callback::new(install::choose_zip).with(Some(path.clone()))),
        tool(t!(locale, "remove")).on(confirm(
            "ask-remove-mod",
            question,
            Callback::new(files::remove).with(path.clone()),
        )),
    ];
    let tools = tool_bar(actions.into_iter().chain(shifts).chain(notes));
    let play = button(t!(locale, "play")).on(Callback::new(playing::play_mod).with(path.clone()));
    strip()
        .keyed(choice.name.clone())
        .height(ROW_HEIGHT)
        .padding(S)
        .children([
            covers.view(&choice.name, previews::SIZE * 0.64),
            column(XS).grow().child(words.clipped()).child(tools),
            switch(choice.on, turn),
            play.width(96.0).height(46.0),
        ])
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
