//! The screen with the books, and the puzzles of the open one.

use bevy::prelude::*;

use super::{Progress, attempt};
use crate::{
    app::shell::prelude::*,
    content::{Book, Library},
};

const COLUMNS: usize = 8;
const PAGE: usize = 48;
const BOOKS_SHOWN: usize = 6;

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
        .primary()
        .enabled(next.is_some());
    let play = play
        .on(attempt::open(stem, next.unwrap_or_default()))
        .height(46.0);
    Some(page(
        &locale,
        "puzzles",
        820.0,
        [text(Type::Body, t!(locale, "puzzles-text")), halves, play],
    ))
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
        let face = column(0.0)
            .child(
                text(Type::Body, local(locale, &book.name))
                    .unbroken()
                    .clipped(),
            )
            .child(text(Type::Small, format!("{solved} / {}", book.puzzles.len())).unbroken());
        button_with([face.grow()])
            .chosen(index == open)
            .on(open_book.with(stem.to_owned()))
            .height(52.0)
    };
    let first = open
        .saturating_sub(BOOKS_SHOWN / 2)
        .min(books.len().saturating_sub(BOOKS_SHOWN));
    column(S).width(200.0).children(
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
            None => return View::default().height(44.0),
        };
        snug(face.on(attempt::open(stem, index))).height(44.0)
    };
    let row_starts = (shown * PAGE..).step_by(COLUMNS).take(PAGE / COLUMNS);
    let rows = row_starts.map(|first| equal_row(S, (first..first + COLUMNS).map(cell)));
    let turn = set(|progress: &mut Progress, page| progress.page = page);
    column(S)
        .children(rows)
        .child(pager(locale, shown, pages, turn))
}
