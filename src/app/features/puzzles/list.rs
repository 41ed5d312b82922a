//! The screen that lists the puzzle books, and the puzzles of the open book.

use bevy::prelude::*;

use jiff::civil::Date;
use lian_content::{Book, Library};
use lian_engine::Motif;

use super::{Progress, attempt::PuzzleSource, choose};
use crate::app::{platform::today::Today, shell::prelude::*};

const COLUMNS: usize = 8;
const LIST_HEIGHT: f32 = 360.0;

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
        .position(|puzzle| !progress.has_solved(puzzle));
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
            play,
        ],
    ))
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
        let solved = book
            .puzzles
            .iter()
            .filter(|puzzle| progress.has_solved(puzzle))
            .count();
        let face = row(S)
            .child(
                text(Type::Body, local(locale, &book.name))
                    .unbroken()
                    .clipped()
                    .grow(),
            )
            .child(text(Type::Small, format!("{solved} / {}", book.puzzles.len())).unbroken());
        button_with([face.grow()])
            .chosen(index == open)
            .on(open_book.with(stem.to_owned()))
            .current(index == open)
    };
    let list = column(XS).children(books.iter().enumerate().map(tab));
    list.scrolling().width(250.0).height(LIST_HEIGHT)
}

fn puzzles(progress: &Progress, stem: &str, book: &Book, first: usize) -> View {
    let cell = |index: usize| {
        let face = match book.puzzles.get(index) {
            Some(puzzle) if progress.has_solved(puzzle) => {
                button(format!("✓ {}", index + 1)).chosen(true)
            }
            Some(_) => button((index + 1).to_string()),
            None => return View::default(),
        };
        snug(face.on(PuzzleSource::Book(stem.into(), index).open()))
    };
    let list = LongList {
        count: book.puzzles.len().div_ceil(COLUMNS),
        first,
        pitch: CONTROL_HEIGHT + S,
    };
    let row = |row: usize| equal_row(S, (row * COLUMNS..).take(COLUMNS).map(cell));
    list.view(row, set(|row: &mut FirstRow, first| row.0 = first))
        .height(LIST_HEIGHT)
}
