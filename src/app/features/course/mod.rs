//! The Renju course: lessons loaded from `lessons/*.ron`, each a series of steps on a board.
//!
//! This file has the screen that lists the lessons, and the saved `Progress`. `lesson.rs` plays one
//! step.

mod lesson;

use std::collections::BTreeSet;

use bevy::prelude::*;
use lian_content::{Hue, Lesson, Library};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{self, Document, Merge},
    shell::prelude::*,
};

const COURSE: Screen = Screen::new("Course");
const LESSON: Screen = Screen::new("Lesson");
const VERSION: u32 = 1;
const COLUMNS: usize = 5;
const LIST_HEIGHT: f32 = 440.0;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((store::load_and_save::<Progress>, lesson::plugin))
        .add_screen(COURSE, view)
        .add_menu_entry(
            MenuSection::GOMOKU.at(4, 2),
            link_to("course", &["C"], COURSE),
        );
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Progress {
    version: Version<VERSION>,
    /// The completed steps, each as the lesson's file stem and the step's index.
    done: BTreeSet<(String, usize)>,
}

impl Document for Progress {
    const FILE: &str = "course.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|_, ours, theirs| Self {
        done: &ours.done | &theirs.done,
        ..ours
    });
}

impl Progress {
    /// The lesson's first uncompleted step, or `None` if the lesson is complete.
    fn next_step(&self, stem: &str, lesson: &Lesson) -> Option<usize> {
        (0..lesson.steps.len()).find(|&step| !self.done.contains(&(stem.to_owned(), step)))
    }
}

fn view(locale: Res<Locale>, library: Res<Library>, progress: Res<Progress>) -> View {
    let lessons: Vec<_> = library.lessons.iter().zip(1..).collect();
    let card = |&((stem, lesson), number): &((&str, &Lesson), usize)| {
        let next = progress.next_step(stem, lesson);
        let name = format!(
            "{} {}",
            next.map_or("✓".into(), |_| format!("{number}.")),
            local(&locale, &lesson.name)
        );
        let button = button_with([text(Type::Small, name).ink(Hue::Ink).centred().grow()])
            .chosen(next.is_none());
        snug(button.on(lesson::open(stem, next.unwrap_or(0)))).with(|node| node.min_height = px(48))
    };
    let line = |lessons: &[((&str, &Lesson), usize)]| {
        let chapter = lessons[0]
            .0
            .1
            .chapter
            .as_ref()
            .map_or_else(|| t!(locale, "more-lessons"), |name| local(&locale, name));
        column(2.0).children([
            text(Type::Body, chapter).unbroken().clipped(),
            grid(S, COLUMNS, lessons.iter().map(card)),
        ])
    };
    let chapters = lessons.chunk_by(|((_, a), _), ((_, b), _)| a.chapter == b.chapter);
    let list = column(S)
        .children(chapters.map(line))
        .scrolling()
        .at_most(LIST_HEIGHT);
    let next = lessons.iter().find_map(|&((stem, lesson), _)| {
        Some((stem.to_owned(), progress.next_step(stem, lesson)?))
    });
    let label = if progress.done.is_empty() {
        "start-course"
    } else {
        "continue-course"
    };
    let go_on = command(&locale, label, &["G"])
        .primary()
        .on_some(next, &Callback::new(lesson::begin));
    page(&locale, "course", 860.0, [list, go_on])
}
