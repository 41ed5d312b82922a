//! The screen that lists the puzzle books, and the puzzles of the open book.

use bevy::prelude::*;

use jiff::civil::Date;
use lian_content::{Book, Library};
use lian_engine::Motif;
use lian_gomoku::Rule;

use super::{PUZZLES, Progress, attempt::PuzzleSource, choose, own_book::EditedBook, worksheet};
use crate::app::{
    platform::today::Today,
    play::records::messages::OpenRecord,
    shell::{mods::OWN_MOD, prelude::*},
};

const COLUMNS: usize = 8;
const LIST_HEIGHT: f32 = 306.0;

/// The index of the top visible row of puzzles.
#[derive(Resource, Clone, Default)]
pub(super) struct FirstRow(usize);

pub(super) fn view(
    locale: Res<Locale>,
    progress: Res<Progress>,
    library: Res<Library>,
    first_row: Res<FirstRow>,
    today: Res<Today>,
) -> Option<View> {
    let books: Vec<_> = library.books.iter().collect();
    let open = books
        .iter()
        .position(|&(stem, _)| stem == progress.book)
        .unwrap_or(0);
    let &(stem, book) = books.get(open)?;
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Start)
        .child(book_list(&locale, &progress, &books, open))
        .child(puzzles(&progress, stem, book, first_row.0).grow());
    let next = book
        .puzzles
        .iter()
        .position(|puzzle| !progress.has_solved(puzzle) && progress.has_wanted_rule(puzzle));
    let rules = [Rule::Freestyle, Rule::Standard, Rule::Renju]
        .map(|rule| (variant(&locale, "rule", rule), Some(rule)));
    let is_in_use = |(_, rule): &(_, Option<Rule>)| {
        *rule == progress.rule
            || books
                .iter()
                .flat_map(|(_, book)| &book.puzzles)
                .any(|puzzle| Some(puzzle.rule) == *rule)
    };
    let rules = [(t!(locale, "any-rule"), None)]
        .into_iter()
        .chain(rules.into_iter().filter(is_in_use));
    let filter =
        set(|progress: &mut Progress, rule| progress.rule = rule).then(insert(FirstRow(0)));
    let play = command(&locale, "next-puzzle", &["G"])
        .enabled(next.is_some())
        .on(PuzzleSource::Book(stem.into(), next.unwrap_or_default()).open());
    Some(page(
        &locale,
        "puzzles",
        860.0,
        [
            training(&locale, &progress, &library, **today),
            halves,
            own_puzzles(&locale, &library, stem),
            equal_row(XL, [choice(rules, progress.rule, filter), play]),
        ],
    ))
}

/// The buttons that make a puzzle, change the open book if it is the player's own, and print it.
fn own_puzzles(locale: &Locale, library: &Library, stem: &str) -> View {
    let with_book = |action: Callback<(String, Book)>| {
        let stem = stem.to_owned();
        move |library: Res<Library>, mut commands: Commands| {
            if let Some(book) = library.books.get(&stem) {
                commands.run(action.with((stem.clone(), book.clone())));
            }
        }
    };
    let change = Callback::new(|In((stem, book)), mut commands: Commands| {
        commands.insert_resource(EditedBook(stem, book))
    });
    let print = Callback::new(worksheet::choose_place).map(|(_, book)| book);
    equal_row(
        S,
        [
            command(locale, "make-puzzle", &["N"]).on(send(OpenRecord::NewPuzzle(PUZZLES))),
            command(locale, "change-book", &["E"])
                .enabled(library.books.owner(stem) == Some(OWN_MOD))
                .on(with_book(change)),
            command(locale, "worksheet", &["W"]).on(with_book(print)),
        ],
    )
}

/// The player's rating, and the buttons for a rated puzzle and the daily puzzle.
fn training(locale: &Locale, progress: &Progress, library: &Library, today: Date) -> View {
    let rating = column(0.0).width(110.0).children([
        text(Type::Title, progress.rating.points.to_string()).unbroken(),
        text(Type::Small, t!(locale, "puzzle-rating")).unbroken(),
    ]);
    let motifs = Motif::ALL
        .iter()
        .map(|&motif| (variant(locale, "motif", motif), Some(motif)));
    let motifs = [(t!(locale, "any-motif"), None)]
        .into_iter()
        .chain(motifs)
        .collect();
    let motif = choice_among(
        motifs,
        &progress.motif,
        set(|progress: &mut Progress, motif| progress.motif = motif),
    );
    let rated = command(locale, "rated-puzzle", &["R"])
        .primary()
        .enabled(choose::rated(library, progress).is_some());

    let daily = match (progress.days.contains(&today), progress.streak(today)) {
        (_, 0) => t!(locale, "daily-puzzle"),
        (is_done, days) => t!(
            locale,
            "daily-puzzle-streak",
            done = if is_done { "✓ " } else { "" },
            days = days
        ),
    };
    strip().children([
        rating,
        motif.named(&t!(locale, "motif")).grow(),
        rated.on(PuzzleSource::Rated.open()),
        button(daily)
            .keys(&["D"])
            .on(PuzzleSource::Daily(today).open()),
    ])
}

fn book_list(locale: &Locale, progress: &Progress, books: &[(&str, &Book)], open: usize) -> View {
    let open_book =
        set(|progress: &mut Progress, stem| progress.book = stem).then(insert(FirstRow(0)));
    let tab = |(index, &(stem, book)): (usize, &(&str, &Book))| {
        let wanted = book
            .puzzles
            .iter()
            .filter(|puzzle| progress.has_wanted_rule(puzzle));
        let solved = wanted
            .clone()
            .filter(|puzzle| progress.has_solved(puzzle))
            .count();
        let face = row(S)
            .child(
                text(Type::Body, local(locale, &book.name))
                    .unbroken()
                    .clipped()
                    .grow(),
            )
            .child(text(Type::Small, format!("{solved} / {}", wanted.count())).unbroken());
        button_with([face.grow()])
            .chosen(index == open)
            .on(open_book.with(stem.to_owned()))
            .current(index == open)
    };
    let list = column(XS).children(books.iter().enumerate().map(tab));
    list.scrolling().width(250.0).height(LIST_HEIGHT)
}

fn puzzles(progress: &Progress, stem: &str, book: &Book, first: usize) -> View {
    let is_wanted = |(_, puzzle): &(usize, &_)| progress.has_wanted_rule(puzzle);
    let wanted: Vec<_> = book.puzzles.iter().enumerate().filter(is_wanted).collect();
    let cell = |place: usize| {
        let Some(&(index, puzzle)) = wanted.get(place) else {
            return View::default();
        };
        let face = match progress.has_solved(puzzle) {
            true => button(format!("✓ {}", index + 1)).chosen(true),
            false => button((index + 1).to_string()),
        };
        snug(face.on(PuzzleSource::Book(stem.into(), index).open()))
    };
    let list = LongList {
        count: wanted.len().div_ceil(COLUMNS),
        first,
        pitch: CONTROL_HEIGHT + S,
    };
    let row = |row: usize| equal_row(S, (row * COLUMNS..).take(COLUMNS).map(cell));
    list.view(row, set(|row: &mut FirstRow, first| row.0 = first))
        .height(LIST_HEIGHT)
}
