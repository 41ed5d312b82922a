//! The screen with the books, and the puzzles of the open one.

use bevy::prelude::*;
use lian_engine::Puzzle;

use super::{Progress, attempt};
use crate::{
    app::{
        language::local,
        page::{page, pager, paging},
    },
    content::{Book, Library},
    ui::{Type, View, space::*, t, widgets::*},
};

const COLUMNS: usize = 8;
const PAGE: usize = 48;
const BOOKS_SHOWN: usize = 6;

fn open_book(world: &mut World, stem: &str) {
    let mut progress = world.resource_mut::<Progress>();
    (progress.book, progress.page) = (stem.to_owned(), 0);
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let (progress, books) = (world.resource::<Progress>(), &world.resource::<Library>().books);
    let books: Vec<_> = books.iter().collect();
    let open = books.iter().position(|&(stem, _)| stem == progress.book).unwrap_or(0);
    let &(stem, book) = books.get(open)?;
    let tab = |(index, &(stem, book)): (usize, &(&str, &Book))| {
        let (solved, stem) =
            (book.puzzles.iter().filter(|puzzle| progress.has_solved(puzzle)).count(), stem.to_owned());
        let face = column(0.0)
            .child(text(Type::Body, local(world, &book.name)).unbroken().clipped())
            .child(text(Type::Small, format!("{solved} / {}", book.puzzles.len())).unbroken());
        button_with([face.grow()]).chosen(index == open).on(move |world| open_book(world, &stem)).height(52.0)
    };
    // The shelf slides, so that the books on both sides of the open one can be reached.
    let first = open.saturating_sub(BOOKS_SHOWN / 2).min(books.len().saturating_sub(BOOKS_SHOWN));
    let shelf = column(S).width(200.0).children(books.iter().enumerate().skip(first).take(BOOKS_SHOWN).map(tab));

    let (shown, pages) = paging(book.puzzles.len(), PAGE, progress.page);
    let opener = |index: usize| {
        let stem = stem.to_owned();
        move |world: &mut World| attempt::begin(world, &stem, index)
    };
    let cell = |index: usize| {
        let face = |puzzle: &Puzzle| match progress.has_solved(puzzle) {
            true => button(format!("✓ {}", index + 1)).chosen(true),
            false => button((index + 1).to_string()),
        };
        book.puzzles.get(index).map_or_else(View::default, |puzzle| snug(face(puzzle).on(opener(index)))).height(44.0)
    };
    let rows = (shown * PAGE..).step_by(COLUMNS).take(PAGE / COLUMNS);
    let grid = column(S).children(rows.map(|first| equal_row(S, (first..first + COLUMNS).map(cell)))).child(pager(
        world,
        shown,
        pages,
        |world, page| world.resource_mut::<Progress>().page = page,
    ));
    let next = book.puzzles.iter().position(|puzzle| !progress.has_solved(puzzle));
    let play = command(world, "next-puzzle", &["G"]).primary().enabled(next.is_some());
    let body = [
        text(Type::Body, t!(world, "puzzles-text")),
        row(XL).with(|node| node.align_items = AlignItems::Start).child(shelf).child(grid.grow()),
        play.on(opener(next.unwrap_or_default())).height(46.0),
    ];
    Some(page(world, "puzzles", 820.0, body))
}
