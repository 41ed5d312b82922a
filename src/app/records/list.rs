//! The screen that lists games: those in the history, or those of a file with several.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::{
    Position, Size,
    record::{Collection, NodeId, Record},
};

use super::{
    arrange, encoding, history,
    open::{self, Place},
    source::Source,
    study,
};
use crate::{
    app::{
        gomoku::words,
        page::{nothing_here, page, pager},
        screen::Screen,
    },
    content::Hue,
    ui::{Type, View, space::*, t, widgets::*},
};

const PAGE_LENGTH: usize = 7;
const ROW_HEIGHT: f32 = 52.0;

#[derive(Resource)]
struct Listing {
    games: Games,
    page: usize,
    /// The page's entries, each as a title and its details. Only these are read, however long the history is.
    rows: Vec<(String, String)>,
}

#[derive(Clone)]
enum Games {
    History(Arc<[PathBuf]>),
    File(Arc<Collection>, Option<Source>),
}

impl Games {
    fn len(&self) -> usize {
        match self {
            Self::History(paths) => paths.len(),
            Self::File(collection, _) => collection.games.len(),
        }
    }

    /// A game that was left out keeps its number, so that those after it are found where their file has them.
    fn number(&self, index: usize) -> usize {
        match self {
            Self::History(_) => index + 1,
            Self::File(collection, _) => collection.numbers[index],
        }
    }

    fn describe(&self, world: &World, index: usize) -> (String, String) {
        match self {
            Self::File(collection, _) => describe(world, &collection.games[index]),
            Self::History(paths) => match open::read_own(world, &paths[index]) {
                Some(record) => describe(world, &record),
                None => (
                    paths[index].file_name().unwrap_or_default().to_string_lossy().into(),
                    t!(world, "unreadable-record"),
                ),
            },
        }
    }

    fn open(&self, world: &mut World, index: usize, at: usize) {
        match self {
            Self::History(paths) => open::open_path(world, paths[index].clone()),
            Self::File(collection, source) => {
                study::begin(world, collection.games[index].clone(), None);
                study::set_source(world, source.clone(), Place { game: Some(self.number(index)), at });
            }
        }
    }
}

fn describe(world: &World, record: &Record) -> (String, String) {
    let moves: Vec<_> = record.continuation(NodeId::ROOT).filter_map(|node| record.move_at(node)).collect();
    let details = [
        record.date(),
        Some(words::record_rules(world, record)),
        words::pattern(world, &moves, record.size()),
        Some(t!(world, "move-count", count = moves.len())),
        words::verdict(world, record),
    ];
    (words::pairing(world, record), details.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

fn browse(world: &mut World, games: Games, page: usize) {
    let rows =
        (0..games.len()).skip(page * PAGE_LENGTH).take(PAGE_LENGTH).map(|index| games.describe(world, index)).collect();
    world.insert_resource(Listing { games, page, rows });
    Screen::Records.open(world);
}

pub(in crate::app) fn browse_history(world: &mut World) {
    browse(world, Games::History(history::paths(world).into()), 0);
}

pub(super) fn browse_games(world: &mut World, collection: Collection, source: Option<Source>, place: Place) {
    let index = collection.numbers.iter().position(|&number| Some(number) == place.game);
    let games = Games::File(collection.into(), source);
    browse(world, games.clone(), index.unwrap_or(0) / PAGE_LENGTH);
    if let Some(index) = index {
        games.open(world, index, place.at);
    }
}

/// Returns to the page that was last shown, with whatever has changed in the history.
pub(super) fn browse_again(world: &mut World) {
    match world.get_resource::<Listing>() {
        Some(Listing { games: Games::File(..), .. }) => Screen::Records.open(world),
        listing => {
            browse(world, Games::History(history::paths(world).into()), listing.map_or(0, |listing| listing.page))
        }
    }
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let Listing { games, page: current, rows } = world.get_resource::<Listing>()?;
    let entry = |((title, details), index): (&(String, String), usize)| {
        let words = column(0.0).child(text(Type::Body, title).unbroken()).child(text(Type::Small, details).unbroken());
        let (number, games) = (
            text(Type::Heading, games.number(index).to_string())
                .ink(Hue::InkSoft)
                .unbroken()
                .with(|node| node.min_width = px(40)),
            games.clone(),
        );
        button_with([number, words.clipped().grow()])
            .on(move |world| games.open(world, index, 0))
            .height(ROW_HEIGHT)
            .preferred()
    };
    let entries = if rows.is_empty() {
        nothing_here(t!(world, "no-records"))
    } else {
        column(XS).children(rows.iter().zip(current * PAGE_LENGTH..).map(entry))
    };
    let turn = |world: &mut World, page| browse(world, world.resource::<Listing>().games.clone(), page);
    let footer = pager(world, *current, games.len().div_ceil(PAGE_LENGTH), turn);
    let footer = footer
        .unwrap_or_else(|| row(0.0).centred().child(text(Type::Small, t!(world, "drop-hint"))))
        .height(CONTROL_HEIGHT);
    let (title, encoding) = match games {
        Games::History(_) => ("records", None),
        Games::File(_, source) => ("choose-game", encoding::button(world, source.as_ref(), Place::default())),
    };
    let sources = [
        command(world, "open-file", &["Ctrl+O"]).on(open::choose_file),
        command(world, "paste", &["Ctrl+V"]).on(open::paste),
        command(world, "arrange", &["U"]).on(|world| arrange::begin(world, Position::empty(Size::STANDARD))),
    ];
    let sources = equal_row(S, sources.into_iter().chain(encoding));
    Some(page(world, title, 740.0, [sources, entries.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS)), footer]))
}
