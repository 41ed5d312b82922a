//! The screen with the books, and the puzzles of the open one.

use bevy::prelude::*;

use lian_engine::Motif;

use super::{Progress, attempt::Origin, choose};
use crate::{
    app::shell::prelude::*,
    content::{Book, Library},
};

const COLUMNS: usize = 8;
const PAGE: usize = 48;
const BOOKS_SHOWN: usize = 8;

pub(super) fn view(
    locale: Res<Locale>,
    progress: Res<Progress>,
    library: Res<Library>,
) -> Option<View> {
    let books: Vec<_> = library.books.iter().collect();
    let open = books
        .iter()
        .position(|&(stem, _)| stem == progress.book)
        .unwrap_or(0);
    let &(stem, book) = books.get(open)?;
    let halves = row(XL)
        .with(|node| node.align_items = AlignItems::Start)
        .child(shelf(&locale, &progress, &books, open))
        .child(grid(&locale, &progress, stem, book).grow());
    let next = book
        .puzzles
        .iter()
        .position(|puzzle| !progress.has_solved(puzzle));
    let play = command(&locale, "next-puzzle", &["G"])
        .enabled(next.is_some())
        .on(Origin::Book(stem.into(), next.unwrap_or_default()).open());
    Some(page(
        &locale,
        "puzzles",
        860.0,
        [training(&locale, &progress, &library), halves, play],
    ))
}

/// The player's rating, a puzzle to suit it, and the day's.
fn training(locale: &Locale, progress: &Progress, library: &Library) -> View {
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
    let today = choose::today();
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
        rated.on(Origin::Rated.open()),
        button(daily).keys(&["D"]).on(Origin::Daily(today).open()),
    ])
}

/// It slides, so that the books on both sides of the open one can be reached.
fn shelf(locale: &Locale, progress: &Progress, books: &[(&str, &Book)], open: usize) -> View {
    let open_book = set(|progress: &mut Progress, stem| (progress.book, progress.page) = (stem, 0));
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
    };
    let first = open
        .saturating_sub(BOOKS_SHOWN / 2)
        .min(books.len().saturating_sub(BOOKS_SHOWN));
    column(XS).width(240.0).children(
        books
            .iter()
            .enumerate()
            .skip(first)
            .take(BOOKS_SHOWN)
            .map(tab),
    )
}

fn grid(locale: &Locale, progress: &Progress, stem: &str, book: &Book) -> View {
    let (shown, pages) = paging(book.puzzles.len(), PAGE, progress.page);
    let cell = |index: usize| {
        let face = match book.puzzles.get(index) {
            Some(puzzle) if progress.has_solved(puzzle) => {
                button(format!("✓ {}", index + 1)).chosen(true)
            }
            Some(_) => button((index + 1).to_string()),
            None => return View::default().height(CONTROL_HEIGHT),
        };
        snug(face.on(Origin::Book(stem.into(), index).open()))
    };
    let row_starts = (shown * PAGE..).step_by(COLUMNS).take(PAGE / COLUMNS);
    let rows = row_starts.map(|first| equal_row(S, (first..first + COLUMNS).map(cell)));
    let turn = set(|progress: &mut Progress, page| progress.page = page);
    column(S)
        .children(rows)
        .child(pager(locale, shown, pages, turn))
}
