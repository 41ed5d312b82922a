//! The dialog that changes one of the player's own books: its name, and its puzzles' captions and
//! order.

use bevy::prelude::*;
use lian_content::{
    Book,
    making::{reword, reword_optional},
};
use lian_engine::Puzzle;

use super::PUZZLES;
use crate::app::{
    play::{
        exercise::task_words,
        own_books::{CAPTION_LENGTH, NAME_LENGTH, OwnBooks},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnExit(PUZZLES), |mut commands: Commands| {
            commands.remove_resource::<EditedBook>()
        });
}

/// The book's file stem, and the book as changed so far. Exists while the dialog is open.
#[derive(Resource, Clone)]
pub(super) struct EditedBook(pub(super) String, pub(super) Book);

fn view(edited: If<Res<EditedBook>>, locale: Res<Locale>) -> View {
    let (EditedBook(_, book), language) = (&**edited, locale.language().to_owned());
    let rename = set(move |edited: &mut EditedBook, name: String| {
        reword(&mut edited.1.name, &language, name.trim())
    });
    let name = local(&locale, &book.name);
    let lines = book
        .puzzles
        .iter()
        .enumerate()
        .map(|(index, puzzle)| line(&locale, index, puzzle));
    let buttons = [
        command(&locale, "cancel", &["Esc"]).on(remove::<EditedBook>()),
        command(&locale, "save", &["Enter"])
            .primary()
            .enabled(!name.is_empty())
            .on(save),
    ];
    let body = [
        labelled(
            t!(locale, "mod-name"),
            field(
                &name,
                1,
                Some(NAME_LENGTH.max(name.chars().count())),
                rename,
            ),
        ),
        column(S).children(lines).scrolling().at_most(380.0),
        equal_row(M, buttons),
    ];
    dialog("book", 720.0, t!(locale, "change-book"), body)
}

fn line(locale: &Locale, index: usize, puzzle: &Puzzle) -> View {
    let language = locale.language().to_owned();
    let write = set(move |edited: &mut EditedBook, typed: String| {
        if let Some(puzzle) = edited.1.puzzles.get_mut(index) {
            reword_optional(&mut puzzle.caption, &language, typed.trim());
        }
    });
    let change = |change: fn(&mut Vec<Puzzle>, usize)| {
        edit(move |EditedBook(_, book): &mut EditedBook| {
            if index < book.puzzles.len() {
                change(&mut book.puzzles, index);
            }
        })
    };
    let caption = puzzle
        .caption
        .as_ref()
        .map(|caption| local(locale, caption))
        .unwrap_or_default();
    let (task, length) = (
        format!("{}. {}", index + 1, task_words(locale, puzzle)),
        caption.chars().count(),
    );
    let controls = row(XS).children([
        field(&caption, 1, Some(CAPTION_LENGTH.max(length)), write).grow(),
        button("↑")
            .enabled(index > 0)
            .on(change(|puzzles, index| puzzles.swap(index - 1, index))),
        button(t!(locale, "remove")).on(change(|puzzles, index| _ = puzzles.remove(index))),
    ]);
    column(0.0)
        .keyed(puzzle.key().to_owned())
        .child(text(Type::Small, &task))
        .child(controls.named(&task))
}

fn save(edited: If<Res<EditedBook>>, mut books: OwnBooks, mut commands: Commands) {
    let EditedBook(stem, changed) = &**edited;
    if books.change(stem, |book| *book = changed.clone()) {
        commands.remove_resource::<EditedBook>();
    }
}
