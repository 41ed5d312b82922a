//! Gomoku puzzles: puzzle books, rated and daily puzzles, and a game's mistakes as puzzles.
//!
//! Start with `list.rs`, the screen for picking a puzzle, and `attempt.rs`, which opens a puzzle
//! and records the result in `Progress`. The solving itself is in `play::exercise`.

mod attempt;
mod choose;
mod list;
mod own_book;
mod panel;
pub(crate) mod worksheet;

use std::collections::BTreeSet;

use bevy::prelude::*;
use jiff::civil::Date;
use lian_content::Theme;
use lian_engine::{Motif, Puzzle};
use lian_gomoku::{Color, Rule};
use lian_text::Version;
use lian_ui::schedule::HandOver;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{self, Document, Merge},
    play::{
        achievements::{Achievement, Emblem, StatGroup},
        messages::OpenBook,
        previews,
        rating::Rating,
        stats::{Stat, StatsWriter},
    },
    shell::prelude::*,
};

const PUZZLES: Screen = Screen::new("Puzzles");
const PUZZLE: Screen = Screen::new("Puzzle").resumable();
const VERSION: u32 = 3;

const SOLVED: Stat = Stat::new("Puzzles");

const STATS: StatGroup = StatGroup {
    game: GameKind::Gomoku,
    order: 1,
    shown: &[SOLVED],
    achievements: &[
        Achievement::new("puzzles-10", SOLVED, 10, Emblem::Stone(Color::White)),
        Achievement::new("puzzles-100", SOLVED, 100, Emblem::Stone(Color::White)),
    ],
};

pub(crate) fn plugin(app: &mut App) {
    STATS.register(app);
    app.add_plugins((
        store::load_and_save::<Progress>,
        attempt::plugin,
        own_book::plugin,
    ))
    .init_resource::<list::FirstRow>()
    .add_screen(PUZZLES, list::view)
    .add_screen(PUZZLE, panel::view)
    .add_systems(PreUpdate, open_book.in_set(HandOver))
    .add_menu_entry(MenuSection::GOMOKU.at(2, 2), menu_entry)
    .add_systems(PreUpdate, count_solved.run_if(resource_changed::<Progress>));
}

fn menu_entry(locale: Res<Locale>, theme: Res<Theme>) -> View {
    let picture = previews::position(
        "......... ....o.... ..oxxx... ...x.o... ..ox..... .........",
        &theme,
    );
    snug(
        mode_card(
            picture,
            t!(locale, "puzzles"),
            t!(locale, "puzzles-note"),
            &["Z"],
        )
        .on(PUZZLES.open()),
    )
}

fn open_book(
    mut requests: MessageReader<OpenBook>,
    mut progress: ResMut<Progress>,
    mut commands: Commands,
) {
    for OpenBook(stem) in requests.read() {
        (progress.book, progress.rule) = (stem.clone(), None);
        commands.insert_resource(list::FirstRow::default());
        commands.set_state_if_neq(PUZZLES);
    }
}

fn count_solved(progress: Res<Progress>, mut tally: StatsWriter) {
    tally.raise(SOLVED, progress.solved.len());
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Progress {
    version: Version<VERSION>,
    /// The solved puzzles, each as its [`Puzzle::key`]: the stones, the rule and the goal. So a
    /// puzzle stays solved if its book is reordered.
    solved: BTreeSet<String>,
    /// The file stem of the book that was open last.
    book: String,
    /// Unused. Files from earlier releases store the book's page, but the list now scrolls.
    #[serde(default, rename = "page", skip_serializing)]
    _page: usize,
    /// The failed puzzles, which have counted against the rating. Each puzzle counts only once.
    failed: BTreeSet<String>,
    rating: Rating,
    /// The motif that rated puzzles must have, if the player has chosen a motif.
    motif: Option<Motif>,
    /// The rule of the puzzles that are listed and rated, if the player has chosen a rule.
    rule: Option<Rule>,
    /// The days whose daily puzzle has been solved.
    days: BTreeSet<Date>,
}

impl Document for Progress {
    const FILE: &str = "puzzles.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    /// Copies of the game that run at the same time share this file.
    const MERGE: Option<Merge<Self>> = Some(|_, ours, theirs| Self {
        solved: &ours.solved | &theirs.solved,
        failed: &ours.failed | &theirs.failed,
        days: &ours.days | &theirs.days,
        rating: ours.rating.merged(theirs.rating),
        ..ours
    });
}

impl Progress {
    fn has_wanted_rule(&self, puzzle: &Puzzle) -> bool {
        self.rule.is_none_or(|rule| puzzle.rule == rule)
    }

    fn has_solved(&self, puzzle: &Puzzle) -> bool {
        self.solved.contains(puzzle.key())
    }

    fn has_tried(&self, puzzle: &Puzzle) -> bool {
        self.has_solved(puzzle) || self.failed.contains(puzzle.key())
    }

    /// How many daily puzzles in a row were solved, ending `today` or the day before.
    fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let counted = days.skip(usize::from(!self.days.contains(&today)));
        counted.take_while(|day| self.days.contains(day)).count()
    }
}
