//! The screen that lists games.

use bevy::prelude::*;
use lian_gomoku::record::{NodeId, Record};

use super::{
    RECORDS, arrange, encoding,
    listing::{self, Games, Listing, PAGE_LENGTH},
    open,
    record::{self, Place},
};
use crate::{
    app::{
        play::{
            gomoku::words,
            messages::OpenRecord,
            records::{self, history::History},
        },
        shell::prelude::*,
    },
    content::Hue,
    schedule::Interface,
    ui::UiSystems,
};

const ROW_HEIGHT: f32 = 52.0;

pub(super) fn plugin(app: &mut App) {
    let is_outdated = in_state(RECORDS).and_then(resource_changed::<Listing>);
    app.init_resource::<Listing>()
        .init_resource::<Rows>()
        .add_screen(RECORDS, view)
        .add_menu_entry(MenuSection::GOMOKU.at(2, 3), menu_entry)
        .add_menu_entry(MenuSection::More.at(u8::MAX, 0), || {
            View::hidden().children(records::hotkeys())
        })
        .add_systems(OnEnter(RECORDS), read_history)
        .add_systems(
            Interface,
            describe_page.run_if(is_outdated).in_set(UiSystems::Prepare),
        );
}

/// The page's entries, each as a title and its details. Only these are read, however long the history is.
#[derive(Resource, Default)]
struct Rows(Vec<(String, String)>);

fn menu_entry(locale: Res<Locale>) -> View {
    let browse = insert(Listing::default()).then(RECORDS.open());
    let card = mode_card(
        mode_picture(&illustration("records")),
        t!(locale, "records"),
        t!(locale, "records-note"),
        &["R"],
    );
    snug(card.on(browse)).children(records::hotkeys())
}

fn open_game(In(index): In<usize>, listing: Res<Listing>, mut commands: Commands) {
    match &listing.games {
        Games::History(paths) => commands.run_with(open::open_path, paths[index].clone()),
        Games::File(collection, source) => commands.run_with(
            record::show,
            listing::study(collection, source.clone(), index, 0),
        ),
    }
}

fn read_history(mut listing: ResMut<Listing>, history: History) {
    if let Games::History(paths) = &mut listing.games {
        *paths = history.paths().into();
    }
}

fn describe_page(
    listing: Res<Listing>,
    history: History,
    locale: Res<Locale>,
    mut rows: ResMut<Rows>,
) {
    let row = |index: usize| match &listing.games {
        Games::File(collection, _) => describe(&locale, &collection.games[index]),
        Games::History(paths) => match history.read(&paths[index]) {
            Some(record) => describe(&locale, &record),
            None => {
                let name = paths[index].file_name().unwrap_or_default();
                (
                    name.to_string_lossy().into(),
                    t!(locale, "unreadable-record"),
                )
            }
        },
    };
    rows.0 = (0..listing.games.len())
        .skip(listing.page * PAGE_LENGTH)
        .take(PAGE_LENGTH)
        .map(row)
        .collect();
}

fn describe(locale: &Locale, record: &Record) -> (String, String) {
    let moves: Vec<_> = record
        .continuation(NodeId::ROOT)
        .filter_map(|node| record.move_at(node))
        .collect();
    let details = [
        record.date(),
        Some(words::record_rules(locale, record)),
        words::pattern(locale, &moves, record.size()),
        Some(t!(locale, "move-count", count = moves.len())),
        words::verdict(locale, record),
    ];
    let details: Vec<_> = details.into_iter().flatten().collect();
    (words::pairing(locale, record), details.join(" · "))
}

fn view(listing: Res<Listing>, rows: Res<Rows>, locale: Res<Locale>) -> View {
    let Listing {
        games,
        page: current,
    } = &*listing;
    let entry = |((title, details), index): (&(String, String), usize)| {
        let number = text(Type::Heading, games.number(index).to_string())
            .ink(Hue::InkSoft)
            .unbroken();
        let words = column(0.0)
            .child(text(Type::Body, title).unbroken())
            .child(text(Type::Small, details).unbroken());
        button_with([
            number.with(|node| node.min_width = px(40)),
            words.clipped().grow(),
        ])
        .on(Callback::new(open_game).with(index))
        .height(ROW_HEIGHT)
        .preferred()
    };
    let entries = if rows.0.is_empty() {
        nothing_here(t!(locale, "no-records"))
    } else {
        column(XS).children(rows.0.iter().zip(current * PAGE_LENGTH..).map(entry))
    };
    let entries = entries.height(PAGE_LENGTH as f32 * (ROW_HEIGHT + XS));
    let turn = set(|listing: &mut Listing, page| listing.page = page);
    let footer = pager(&locale, *current, games.len().div_ceil(PAGE_LENGTH), turn)
        .unwrap_or_else(|| {
            row(0.0)
                .centred()
                .child(text(Type::Small, t!(locale, "drop-hint")))
        })
        .height(CONTROL_HEIGHT);
    let (title, encoding) = match games {
        Games::History(_) => ("records", None),
        Games::File(_, source) => (
            "choose-game",
            encoding::button(&locale, source.as_ref(), Place::default()),
        ),
    };
    let sources = [
        command(&locale, "open-file", &["Ctrl+O"]).on(send(OpenRecord::ChooseFile)),
        command(&locale, "paste", &["Ctrl+V"]).on(send(OpenRecord::Clipboard)),
        command(&locale, "arrange", &["U"]).on(arrange::begin),
    ];
    let sources = equal_row(S, sources.into_iter().chain(encoding));
    page(&locale, title, 740.0, [sources, entries, footer])
}
