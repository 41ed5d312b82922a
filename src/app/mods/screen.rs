//! The Mods screen.

use std::{fs, path::PathBuf};

use bevy::prelude::*;

use super::{Installed, ModChoice, Mods, folder, reload};
use crate::{
    app::{
        background,
        dialog::Dialogs,
        file_dialog::ask_for_path,
        language::local,
        page::{nothing_here, page, pager, paging},
        settings::Settings,
        store::Store,
        toast,
    },
    content::{AssumedEncoding, Hue, Library, Problem, archive},
    ui::{Type, View, space::*, t, widgets::*},
};

const PAGE_LENGTH: usize = 5;
const ROW_HEIGHT: f32 = 60.0;

pub(in crate::app) fn view(world: &World) -> View {
    let mods = world.resource::<Mods>();
    let (current, pages) = paging(mods.installed.len(), PAGE_LENGTH, mods.page);
    let rows = mods.installed.iter().enumerate().rev().skip(current * PAGE_LENGTH).take(PAGE_LENGTH);
    let list = if mods.installed.is_empty() {
        nothing_here(t!(world, "no-mods"))
    } else {
        column(XS).children(rows.map(|(index, found)| mod_row(world, found, index, mods.installed.len())))
    };
    let choose_zip = |world: &mut World| {
        ask_for_path(
            world,
            "notice-no-open-dialog",
            rfd::AsyncFileDialog::new().add_filter("zip", &["zip"]).pick_file(),
            install,
        )
    };
    let actions = equal_row(
        S,
        [
            command(world, "open-mods-folder", &["O"]).on(open_folder),
            command(world, "install-zip", &["I"]).on(choose_zip),
        ],
    );
    let footer = text(Type::Small, t!(world, "mods-text", folder = folder(world).display().to_string()));
    let pager = pager(world, current, pages, |world, page| world.resource_mut::<Mods>().page = page);
    page(
        world,
        "mods",
        760.0,
        [actions, list.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS))]
            .into_iter()
            .chain(pager)
            .chain([assumed_encodings(world).unwrap_or(footer)]),
    )
}

fn assumed_encodings(world: &World) -> Option<View> {
    const MOST_SHOWN: usize = 3;
    let assumed = &world.resource::<Library>().assumed_encodings;
    let mods = folder(world);
    let name = |AssumedEncoding { path, encoding }: &AssumedEncoding| {
        format!("{} ({encoding})", path.strip_prefix(&mods).unwrap_or(path).display())
    };
    let names: Vec<_> =
        assumed.iter().take(MOST_SHOWN).map(name).chain((assumed.len() > MOST_SHOWN).then(|| "…".into())).collect();
    (!names.is_empty())
        .then(|| text(Type::Small, t!(world, "mods-encodings", files = names.join(", "))).ink(Hue::Vermilion))
}

fn mod_row(world: &World, Installed { path, manifest, choice }: &Installed, index: usize, count: usize) -> View {
    let title = manifest.as_ref().map_or_else(|| choice.name.clone(), |manifest| local(world, &manifest.name));
    let description = manifest
        .as_ref()
        .and_then(|manifest| manifest.description.as_ref())
        .map(|description| local(world, description));
    let description = description.unwrap_or_else(|| t!(world, if path.is_dir() { "mod-folder" } else { "mod-level" }));
    // The folder may have lost a mod since the list was drawn.
    let swap = move |choices: &mut [ModChoice], to: usize| {
        if index.max(to) < choices.len() {
            choices.swap(index, to);
        }
    };
    let shift = |label: &str, to: Option<usize>| {
        button(label).on_some(to, move |world, to| choose(world, |choices| swap(choices, to))).width(CONTROL_HEIGHT)
    };
    let turn = move |choices: &mut [ModChoice], is_on| {
        if let Some(choice) = choices.get_mut(index) {
            choice.on = is_on;
        }
    };
    let path = path.clone();
    strip()
        .height(ROW_HEIGHT)
        .child(switch(choice.on, move |world, is_on| choose(world, |choices| turn(choices, is_on))))
        .child(
            column(0.0)
                .child(text(Type::Body, title).unbroken())
                .child(text(Type::Small, description).unbroken())
                .clipped()
                .grow(),
        )
        .children([shift("↑", Some(index + 1).filter(|&above| above < count)), shift("↓", index.checked_sub(1))])
        .child(button(t!(world, "export")).on(move |world| export(world, path.clone())))
}

fn choose(world: &mut World, change: impl FnOnce(&mut [ModChoice])) {
    let mut choices: Vec<_> = world.resource::<Mods>().installed.iter().map(|found| found.choice.clone()).collect();
    change(&mut choices);
    world.resource_mut::<Settings>().mods = choices;
    reload(world);
}

fn open_folder(world: &mut World) {
    let folder = folder(world);
    let open = move || fs::create_dir_all(&folder).ok().and_then(|()| opener::open(&folder).ok()).ok_or(folder);
    background::run(world, open, |world, _, opened| {
        if let Err(folder) = opened {
            world.resource_mut::<Dialogs>().notify("notice-no-file-manager", folder.display());
        }
    });
}

pub(in crate::app) fn install(world: &mut World, zip: PathBuf) {
    let mods = folder(world);
    background::run(
        world,
        move || archive::install(&zip, &mods),
        |world, _, installed| {
            announce(world, "installed-as", installed);
            reload(world);
        },
    );
}

fn export(world: &mut World, layer: PathBuf) {
    let zip = world
        .resource::<Store>()
        .folder()
        .join("exports")
        .join(layer.file_name().unwrap_or_default())
        .with_added_extension("zip");
    background::run(
        world,
        move || archive::export(&layer, &zip).map(|()| zip),
        |world, _, exported| announce(world, "saved-as", exported),
    );
}

fn announce(world: &mut World, success: &str, outcome: Result<PathBuf, Problem>) {
    match outcome {
        Ok(path) => toast::show(world, t!(world, success, file = path.display().to_string())),
        Err(problem) => world.resource_mut::<Dialogs>().notify("notice-zip", problem),
    }
}
