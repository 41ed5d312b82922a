//! The screen that lists games.

use std::{collections::HashMap, path::PathBuf};

use bevy::prelude::*;
use lian_content::{Hue, Problem, file_name};
use lian_gomoku::{
    Game, Rules,
    record::{NodeId, Record},
};
use lian_ui::{UiSystems, schedule::Interface};

use super::{
    RECORDS, arrange,
    files::{
        encoding,
        listing::{self, Games, Listing},
        open,
        search::{self, Search},
        show::show_record,
    },
    state::{Place, Study},
};
use crate::app::{
    play::{
        gomoku::words,
        records::{self, history::History, messages::OpenRecord},
        settings::PlaySettings,
    },
    shell::prelude::*,
};

const ROW_HEIGHT: f32 = 52.0;
const LIST_HEIGHT: f32 = 364.0;

pub(super) fn plugin(app: &mut App) {
    let is_outdated = in_state(RECORDS)
        .and_then(resource_changed::<Listing>.or_else(resource_changed_or_removed::<Search>));
    app.init_resource::<Listing>()
        .init_resource::<Rows>()
        .add_screen(RECORDS, view)
        .add_menu_entry(MenuSection::GOMOKU.at(2, 3), menu_entry)
        .add_menu_entry(MenuSection::GOMOKU.at(4, 0), study_room_entry)
        .add_menu_entry(MenuSection::More.at(u8::MAX, 0), || {
            View::hidden().children(records::hotkeys())
        })
        .add_systems(OnEnter(RECORDS), read_history)
        .add_systems(
            Interface,
            describe_rows.run_if(is_outdated).in_set(UiSystems::Prepare),
        );
}

/// The text of the rows that are visible or nearly so. Only their games are read, however long the
/// game history is.
#[derive(Resource, Default)]
struct Rows {
    /// The title and the details of each game, by its index.
    described: HashMap<usize, (String, String)>,
    /// The games that `described` was made from, and the language of its text.
    source: Option<(Games, String)>,
}

/// The scrolling list, and a function from a row's index to its game's index.
fn rows<'a>(
    listing: &Listing,
    search: Option<&'a Search>,
) -> (LongList, impl Fn(usize) -> usize + use<'a>) {
    let found = search.and_then(Search::found);
    let list = LongList {
        count: found.map_or(listing.games.len(), <[_]>::len),
        first: listing.first,
        pitch: ROW_HEIGHT + XS,
    };
    (list, move |rank| found.map_or(rank, |found| found[rank]))
}

fn menu_entry(locale: Res<Locale>) -> View {
    let browse = insert(Listing::default())
        .then(remove::<Search>())
        .then(RECORDS.open());
    let card = mode_card(
        mode_picture(&illustration("records")),
        t!(locale, "records"),
        t!(locale, "records-note"),
        &["R"],
    );
    snug(card.on(browse)).children(records::hotkeys())
}

/// Opens an empty board in the study room.
fn study_room_entry(locale: Res<Locale>) -> View {
    let open = |settings: Res<PlaySettings>, mut commands: Commands| {
        let rules = Rules::new(settings.gomoku.rule).with_size(settings.gomoku.size);
        let mut study = Study::new(Record::of_game(&Game::new(rules)), None);
        study.room = Some(true);
        commands.run_with(show_record, study);
    };
    command(&locale, "study-room", &["S"]).on(open)
}

fn open_game(In(index): In<usize>, listing: Res<Listing>, mut commands: Commands) {
    match &listing.games {
        Games::History(paths) => commands.run_with(open::open_path, paths[index].clone()),
        Games::File(collection, source) => commands.run_with(
            show_record,
            listing::study(collection, source.clone(), index, 0),
        ),
    }
}

fn read_history(mut listing: ResMut<Listing>, search: Option<ResMut<Search>>, history: History) {
    if let Games::History(paths) = &mut listing.games {
        *paths = history.paths().into();
        search
            .into_iter()
            .for_each(|mut search| search.forget_games());
    }
}

fn delete(
    In(path): In<PathBuf>,
    history: History,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    if let Err(error) = history.delete(&path) {
        dialogs.notify("notice-not-deleted", Problem::new(&path, error));
    }
    commands.run(read_history);
}

fn describe_rows(
    listing: Res<Listing>,
    search: Option<Res<Search>>,
    locale: Res<Locale>,
    history: History,
    mut cache: ResMut<Rows>,
) {
    let describe_game = |index: usize| match &listing.games {
        Games::File(collection, _) => describe(&locale, &collection.games[index]),
        Games::History(paths) => match history.outline(&paths[index], locale.language()) {
            Some(record) => describe(&locale, &record),
            None => (file_name(&paths[index]), t!(locale, "unreadable-record")),
        },
    };
    let mut known = std::mem::take(&mut cache.described);
    let source = (listing.games.clone(), locale.language().to_owned());
    if cache
        .source
        .replace(source)
        .is_none_or(|(games, language)| !games.is(&listing.games) || language != locale.language())
    {
        known.clear();
    }
    let (list, index_of) = rows(&listing, search.as_deref());
    let described = |index| {
        (
            index,
            known.remove(&index).unwrap_or_else(|| describe_game(index)),
        )
    };
    cache.described = list.built_rows().map(index_of).map(described).collect();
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
    (words::players_title(locale, record), details.join(" · "))
}

fn view(
    listing: Res<Listing>,
    cache: Res<Rows>,
    search: Option<Res<Search>>,
    locale: Res<Locale>,
) -> View {
    let games = &listing.games;
    let (list, index_of) = rows(&listing, search.as_deref());
    let entry = |rank: usize| {
        let index = index_of(rank);
        let Some((title, details)) = cache.described.get(&index) else {
            return View::default();
        };
        let number = text(Type::Heading, games.number(index).to_string())
            .ink(Hue::InkSoft)
            .unbroken();
        let words = column(0.0)
            .child(text(Type::Body, title).unbroken())
            .child(text(Type::Small, details).unbroken());
        let open = button_with([
            number.with(|node| node.min_width = px(40)),
            words.clipped().grow(),
        ])
        .on(Callback::new(open_game).with(index));
        let path = if let Games::History(paths) = games {
            paths.get(index)
        } else {
            None
        };
        let delete = path.map(|path| {
            let question = confirm(
                "ask-delete-game",
                format!("{title}\n{details}"),
                Callback::new(delete).with(path.clone()),
            );
            button("×")
                .quiet()
                .on(question)
                .named(&t!(locale, "delete-game", number = index + 1))
        });
        row(XS)
            .child(
                if rank == list.first {
                    open.preferred()
                } else {
                    open
                }
                .height(ROW_HEIGHT)
                .grow(),
            )
            .child(delete)
    };
    let entries = match (list.count, &search) {
        (0, Some(search)) => nothing_here(search.no_results_message(&locale)),
        (0, None) => nothing_here(t!(locale, "no-records")),
        _ => list.view(
            entry,
            set(|listing: &mut Listing, first| listing.first = first),
        ),
    };
    let entries = entries.height(LIST_HEIGHT);
    let footer = text(Type::Small, t!(locale, "drop-hint")).centred();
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
        search::toggle(&locale, search.is_some()),
    ];
    let sources = equal_row(S, sources.into_iter().chain(encoding).map(snug));
    let form = search
        .as_ref()
        .map_or_else(View::hidden, |search| search.view(&locale));
    page(&locale, title, 820.0, [sources, form, entries, footer])
}
