//! Plays a mod: its campaign, or else whatever it has to show. Offers that for a new mod.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Library, file_name};
use lian_tiles::{Draft, Level};
use lian_ui::schedule::HandOver;

use super::{cover::Covers, files::switch_on};
use crate::app::{
    play::{
        messages::OpenBook,
        previews,
        tiles::{campaign, messages::PlayLevel, progress::Progress},
    },
    shell::{mods::Mods, prelude::*, settings::Settings},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Feature, offer)
        .add_systems(PreUpdate, start_when_loaded.before(HandOver));
}

/// The mod that has just been installed. Exists while its cover is shown.
#[derive(Resource)]
pub(super) struct Arrived(pub(super) PathBuf);

/// The name of the folder of a mod that is played as soon as it is loaded.
#[derive(Resource)]
struct Wanted(String);

pub(super) fn play_mod(In(layer): In<PathBuf>, mut commands: Commands) {
    commands.run(switch_on(&layer));
    commands.insert_resource(Wanted(file_name(&layer)));
}

fn offer(
    arrived: If<Res<Arrived>>,
    mods: Res<Mods>,
    covers: Covers,
    locale: Res<Locale>,
) -> Option<View> {
    let Arrived(layer) = &**arrived;
    let found = mods.installed.iter().find(|found| found.path == *layer)?;
    let description = found
        .manifest
        .as_ref()
        .and_then(|manifest| manifest.description.as_ref());
    let words = description.map_or_else(
        || t!(locale, "mod-arrived"),
        |words| abridged(&local(&locale, words)),
    );
    let buttons = [
        command(&locale, "play-later", &["Esc"]).on(remove::<Arrived>()),
        command(&locale, "play-now", &["Enter"])
            .primary()
            .on(remove::<Arrived>().then(Callback::new(play_mod).with(layer.clone()))),
    ];
    let body = [
        row(0.0)
            .centred()
            .child(covers.view(&found.choice.name, previews::SIZE * 2.5)),
        column(0.0)
            .child(text(Type::Body, words).centred())
            .scrolling()
            .at_most(90.0),
        equal_row(M, buttons.map(|button| button.height(46.0))),
    ];
    Some(dialog(
        "arrived",
        500.0,
        found.title(&locale).chars().take(60).collect(),
        body,
    ))
}

fn start_when_loaded(
    wanted: If<Res<Wanted>>,
    (mods, library): (Res<Mods>, Res<Library>),
    (progress, locale): (Res<Progress>, Res<Locale>),
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    let Wanted(owner) = &**wanted;
    if mods.is_loading() {
        return;
    }
    commands.remove_resource::<Wanted>();
    let mut pages = campaign::pages(&library, &progress, &locale);
    for page in &mut pages {
        page.stops.retain(|stop| match &stop.campaign {
            Some(stem) => library.campaigns.owner(stem) == Some(owner),
            None => library.levels.owner(&stop.name) == Some(owner),
        });
    }
    let mut open = pages
        .iter()
        .flat_map(|page| &page.stops)
        .filter(|stop| stop.is_open);
    if let Some(stop) = campaign::next_level(&pages).or_else(|| open.next()) {
        commands.run(stop.play());
    } else if let Some((stem, _)) = library.books.of_mod(owner).next() {
        commands.write_message(OpenBook(stem.to_owned()));
    } else {
        let sample = use_look(owner, &library, &mut settings);
        sample
            .into_iter()
            .for_each(|level| _ = commands.write_message(PlayLevel::Preview(level)));
    }
}

/// Makes the mod's theme and tile set the player's own, and returns a board that shows them.
pub(super) fn use_look(owner: &str, library: &Library, settings: &mut Settings) -> Option<Level> {
    const WIDTH: usize = 10;
    const HEIGHT: usize = 6;
    let set = library.tile_sets.of_mod(owner).next();
    if let Some((stem, _)) = set {
        settings.tile_set = stem.to_owned();
    }
    if let Some((stem, _)) = library.themes.of_mod(owner).next() {
        settings.theme = stem.to_owned();
    }
    let set = set
        .map(|(_, set)| set)
        .or_else(|| library.tile_sets.get(settings.tile_set_in(library)))?;
    let kinds = set.face_count().min(WIDTH * HEIGHT / 3) as u16;
    Draft::rectangle(set.name.clone(), WIDTH, HEIGHT, kinds)
        .try_into()
        .ok()
}
