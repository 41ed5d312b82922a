//! The screen that lists games: those in the history, or those of a file with several.

use std::{path::PathBuf, sync::Arc};

use bevy::prelude::*;
use lian_gomoku::{
    Position, Size,
    record::{NodeId, Record},
};

use super::{arrange, history, open, study};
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
    source: Source,
    page: usize,
    /// The page's entries, each as a title and its details. Only these are read, however long the history is.
    rows: Vec<(String, String)>,
}

#[derive(Clone)]
enum Source {
    History(Arc<[PathBuf]>),
    File(Arc<[Record]>),
}

impl Source {
    fn len(&self) -> usize {
        match self {
            Self::History(paths) => paths.len(),
            Self::File(games) => games.len(),
        }
    }

    fn describe(&self, world: &World, index: usize) -> (String, String) {
        match self {
            Self::File(games) => describe(world, &games[index]),
            Self::History(paths) => match open::read_file(&paths[index]).as_deref() {
                Ok([record, ..]) => describe(world, record),
                _ => (
                    paths[index].file_name().unwrap_or_default().to_string_lossy().into(),
                    t!(world, "unreadable-record"),
                ),
            },
        }
    }

    fn open(&self, world: &mut World, index: usize) {
        match self {
            Self::History(paths) => open::open_path(world, paths[index].clone()),
            Self::File(games) => study::begin(world, games[index].clone(), None),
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

fn browse(world: &mut World, source: Source, page: usize) {
    let rows = (0..source.len())
        .skip(page * PAGE_LENGTH)
        .take(PAGE_LENGTH)
        .map(|index| source.describe(world, index))
        .collect();
    world.insert_resource(Listing { source, page, rows });
    Screen::Records.open(world);
}

pub(in crate::app) fn browse_history(world: &mut World) {
    browse(world, Source::History(history::paths(world).into()), 0);
}

pub(super) fn browse_games(world: &mut World, games: Vec<Record>) {
    browse(world, Source::File(games.into()), 0);
}

/// Returns to the page that was last shown, with whatever has changed in the history.
pub(super) fn browse_again(world: &mut World) {
    match world.get_resource::<Listing>() {
        Some(Listing { source: Source::File(_), .. }) => Screen::Records.open(world),
        listing => {
            browse(world, Source::History(history::paths(world).into()), listing.map_or(0, |listing| listing.page))
        }
    }
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let Listing { source, page: current, rows } = world.get_resource::<Listing>()?;
    let entry = |((title, details), index): (&(String, String), usize)| {
        let words = column(0.0).child(text(Type::Body, title).unbroken()).child(text(Type::Small, details).unbroken());
        let (number, source) =
            (text(Type::Heading, (index + 1).to_string()).ink(Hue::InkSoft).width(40.0), source.clone());
        button_with([number, words.clipped().grow()])
            .on(move |world| source.open(world, index))
            .height(ROW_HEIGHT)
            .preferred()
    };
    let entries = if rows.is_empty() {
        nothing_here(t!(world, "no-records"))
    } else {
        column(XS).children(rows.iter().zip(current * PAGE_LENGTH..).map(entry))
    };
    let turn = |world: &mut World, page| browse(world, world.resource::<Listing>().source.clone(), page);
    let footer = pager(world, *current, source.len().div_ceil(PAGE_LENGTH), turn);
    let footer = footer
        .unwrap_or_else(|| row(0.0).centred().child(text(Type::Small, t!(world, "drop-hint"))))
        .height(CONTROL_HEIGHT);
    let sources = equal_row(
        S,
        [
            command(world, "open-file", &["Ctrl+O"]).on(open::choose_file),
            command(world, "paste", &["Ctrl+V"]).on(open::paste),
            command(world, "arrange", &["U"]).on(|world| arrange::begin(world, Position::empty(Size::STANDARD))),
        ],
    );
    let title = if matches!(source, Source::History(_)) { "records" } else { "choose-game" };
    Some(page(world, title, 740.0, [sources, entries.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS)), footer]))
}
