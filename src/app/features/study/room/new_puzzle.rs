//! Saves the position as a puzzle in one of the player's own books, once the engine has proved it.

use bevy::prelude::*;
use lian_content::{Book, Hue, Library};
use lian_engine::{Attack, Goal, Limits, Proof, Puzzle};
use lian_gomoku::{Position, Rule};
use lian_text::Name;

use crate::app::{
    features::study::{REPLAY, state::Study},
    platform::jobs::{Job, Jobs},
    play::{
        exercise::task_words,
        own_books::{CAPTION_LENGTH, NAME_LENGTH, OwnBooks},
    },
    shell::{mods::OWN_MOD, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LastBook>()
        .add_overlay(Layer::Screen, view)
        .add_systems(OnExit(REPLAY), |mut commands: Commands| {
            commands.remove_resource::<NewPuzzle>()
        });
}

/// Exists while the dialog is open.
#[derive(Resource)]
struct NewPuzzle {
    verdict: Verdict,
    caption: String,
    /// The stem of the chosen book, or `None` for a new book.
    book: Option<String>,
    new_name: String,
}

enum Verdict {
    Proving { _job: Job },
    Proved(Box<Puzzle>),
    Unproved,
}

/// The stem of the book that a puzzle was last saved in.
#[derive(Resource, Default)]
pub(super) struct LastBook(Option<String>);

pub(super) fn open(
    study: Res<Study>,
    (last, library): (Res<LastBook>, Res<Library>),
    locale: Res<Locale>,
    jobs: Jobs,
    mut commands: Commands,
) {
    let (position, rule) = (study.position(), study.rule());
    let show = set(|new: &mut NewPuzzle, puzzle: Option<Puzzle>| {
        new.verdict = puzzle.map_or(Verdict::Unproved, |puzzle| Verdict::Proved(puzzle.into()))
    });
    let _job = jobs.start(move |worker| {
        worker.send(
            show,
            prove(
                position,
                rule,
                &worker.limits().with_nodes(Book::PROOF_NODES),
            ),
        )
    });
    let first = library
        .books
        .of_mod(OWN_MOD)
        .next()
        .map(|(stem, _)| stem.to_owned());
    commands.insert_resource(NewPuzzle {
        verdict: Verdict::Proving { _job },
        caption: String::new(),
        book: last.0.clone().or(first),
        new_name: t!(locale, "new-book-name"),
    });
}

/// The position as a puzzle to win, or else to defend against a forced win.
fn prove(position: Position, rule: Rule, limits: &Limits) -> Option<Puzzle> {
    let is_threatened = || {
        matches!(
            Attack::Threes.defences(&position, rule, limits).threat,
            Proof::Win(_)
        )
    };
    let proved = |goal| {
        Some(Puzzle::new(rule, position.clone(), goal))
            .filter(|puzzle| puzzle.solve(limits).is_some())
    };
    proved(Goal::Win).or_else(|| is_threatened().then(|| proved(Goal::Defend))?)
}

fn view(new: If<Res<NewPuzzle>>, library: Res<Library>, locale: Res<Locale>) -> View {
    let (verdict, is_proved) = match &new.verdict {
        Verdict::Proving { .. } => (text(Type::Body, t!(locale, "puzzle-proving")), false),
        Verdict::Proved(puzzle) => (
            text(Type::Heading, task_words(&locale, puzzle)).ink(Hue::Jade),
            true,
        ),
        Verdict::Unproved => (
            text(Type::Body, t!(locale, "puzzle-unproved")).ink(Hue::Vermilion),
            false,
        ),
    };
    let books = library
        .books
        .of_mod(OWN_MOD)
        .map(|(stem, book)| (local(&locale, &book.name), Some(stem.to_owned())));
    let books: Vec<_> = books.chain([(t!(locale, "new-book"), None)]).collect();
    let chooser = (books.len() > 1).then(|| {
        choice_among(
            books,
            &new.book,
            set(|new: &mut NewPuzzle, book| new.book = book),
        )
    });
    let name = new.book.is_none().then(|| {
        field(
            &new.new_name,
            1,
            Some(NAME_LENGTH),
            set(|new: &mut NewPuzzle, name| new.new_name = name),
        )
    });
    let caption = field(
        "",
        2,
        Some(CAPTION_LENGTH),
        set(|new: &mut NewPuzzle, caption| new.caption = caption),
    );
    let can_save = is_proved && (new.book.is_some() || !new.new_name.trim().is_empty());
    let buttons = [
        command(&locale, "cancel", &["Esc"]).on(remove::<NewPuzzle>()),
        command(&locale, "save", &["Enter"])
            .primary()
            .enabled(can_save)
            .on(save),
    ];
    let body = [
        well(0.0).child(verdict.centred()),
        labelled(
            t!(locale, "puzzle-book"),
            column(XS).child(chooser).child(name),
        ),
        labelled(t!(locale, "puzzle-caption"), caption),
        equal_row(M, buttons),
    ];
    dialog("new-puzzle", 600.0, t!(locale, "save-as-puzzle"), body)
}

/// A position that is in the book already keeps its place, and gets the new caption.
fn save(
    new: If<Res<NewPuzzle>>,
    mut last: ResMut<LastBook>,
    mut books: OwnBooks,
    mut commands: Commands,
) {
    let Verdict::Proved(puzzle) = &new.verdict else {
        return;
    };
    let stem = new
        .book
        .clone()
        .unwrap_or_else(|| books.free_stem(&new.new_name));
    let add = |book: &mut Book| {
        if new.book.is_none() {
            book.name = Name::from(new.new_name.trim());
        }
        let known = book
            .puzzles
            .iter()
            .position(|other| other.key() == puzzle.key());
        book.puzzles
            .extend(known.is_none().then(|| (**puzzle).clone()));
        let index = known.unwrap_or(book.puzzles.len() - 1);
        if !new.caption.trim().is_empty() {
            book.puzzles[index].caption = Some(Name::from(new.caption.trim()));
        }
    };
    if books.change(&stem, add) {
        last.0 = Some(stem);
        commands.run(remove::<NewPuzzle>().then(|mut toasts: Toasts| toasts.show("puzzle-saved")));
    }
}
