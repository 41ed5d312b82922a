//! Saves a book as a worksheet: one HTML file to print, with the answers on pages of their own.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Book, Problem, file_stem, writing::write_bytes};
use lian_engine::{Attack, Goal, Limits, Puzzle};
use lian_gomoku::Point;

use crate::app::{
    platform::jobs::Jobs,
    play::{
        exercise::task_words,
        gomoku::words,
        records::printed_diagram::{PrintedDiagram, escaped},
    },
    shell::{
        file_dialog::{announce_file, ask_for_path, with_ending},
        prelude::*,
    },
};

/// Six puzzles or twelve answers fit on a page of A4 or Letter.
const STYLE: &str = "@page { margin: 12mm }
body { font: 10pt/1.25 sans-serif; max-width: 186mm; margin: auto; color: black; background: white }
header { display: flex; justify-content: space-between; align-items: baseline; gap: 8mm }
header p { white-space: nowrap }
h1 { font-size: 15pt; margin: 0 0 2mm; overflow-wrap: anywhere }
figure { display: inline-block; vertical-align: top; box-sizing: border-box; width: 50%; margin: 0; padding: 1mm 4mm; break-inside: avoid }
figcaption { overflow-wrap: anywhere }
svg { display: block; width: 66mm; height: auto }
#answers { break-before: page }
#answers figure { width: 33%; padding: 1mm 2mm; font-size: 9pt }
#answers svg { width: 50mm }
@media screen { #answers { margin-top: 20mm; border-top: 1px dashed; padding-top: 8mm } }";

struct Answer {
    /// The solution's moves, of both sides. Empty if none was found.
    line: Vec<Point>,
    /// The other first moves that are right, for a defence.
    others: Vec<Point>,
}

impl Answer {
    fn of(puzzle: &Puzzle) -> Self {
        let limits = Limits::default().with_nodes(Book::PROOF_NODES);
        let line = puzzle.solve(&limits).unwrap_or_default();
        let mut others = match puzzle.goal {
            Goal::Defend => {
                Attack::Threes
                    .defences(&puzzle.position, puzzle.rule, &limits)
                    .holding
            }
            _ => Vec::new(),
        };
        others.retain(|point| !line.contains(point));
        Self { line, others }
    }
}

pub(super) fn choose_place(In(book): In<Book>, locale: Res<Locale>, jobs: Jobs) {
    let stem = file_stem(&local(&locale, &book.name)).unwrap_or("puzzles".into());
    let dialog = rfd::AsyncFileDialog::new()
        .add_filter("HTML", &["html"])
        .set_file_name(stem + ".html");
    let then = Callback::new(save).map(move |path| (book.clone(), path));
    ask_for_path(&jobs, "notice-no-export-dialog", dialog.save_file(), then);
}

/// Finds the answers on another thread, and then writes the file.
pub(crate) fn save(In((book, path)): In<(Book, PathBuf)>, mut toasts: Toasts, jobs: Jobs) {
    let path = with_ending(path, "html", |ending| ending.starts_with("htm"));
    toasts.show("worksheet-working");
    let write = |In((book, answers, path)): In<(Book, Vec<_>, PathBuf)>,
                 locale: Res<Locale>,
                 mut commands: Commands| {
        let written = write_bytes(&path, html(&locale, &book, &answers))
            .map_err(|error| Problem::new(&path, error));
        commands
            .run(announce_file("worksheet-saved", "notice-worksheet").with(written.map(|()| path)));
    };
    let solve = move || {
        let answers = book.puzzles.iter().map(Answer::of).collect();
        (book, answers, path)
    };
    jobs.run(solve, Callback::new(write)).detach();
}

fn html(locale: &Locale, book: &Book, answers: &[Answer]) -> String {
    let figure = |number: usize, headline: String, detail: String, diagram: PrintedDiagram| {
        let [headline, detail] = [headline, detail].map(|words| escaped(&words));
        format!(
            "<figure><figcaption><b>{number}. {headline}</b><br><bdi>{detail}</bdi></figcaption>\n{}</figure>",
            diagram.svg()
        )
    };
    let question = |(puzzle, number): (&Puzzle, usize)| {
        let caption = puzzle.caption.iter().map(|caption| local(locale, caption));
        let detail = Vec::from_iter(
            [variant(locale, "rule", puzzle.rule)]
                .into_iter()
                .chain(caption),
        )
        .join(" · ");
        figure(
            number,
            task_words(locale, puzzle),
            detail,
            PrintedDiagram::of_position(&puzzle.position, &[]),
        )
    };
    let answer = |((puzzle, Answer { line, others }), number): ((&Puzzle, &Answer), usize)| {
        let firsts = Vec::from_iter(
            line.iter()
                .take(1)
                .chain(others)
                .map(|&point| words::point(point)),
        );
        let headline = if firsts.is_empty() {
            t!(locale, "worksheet-no-answer")
        } else {
            firsts.join(" / ")
        };
        let moves = line
            .iter()
            .zip(1..)
            .skip(1)
            .map(|(&point, number): (_, u32)| format!("({number})\u{A0}{}", words::point(point)));
        figure(
            number,
            headline,
            Vec::from_iter(moves).join(" "),
            PrintedDiagram::of_position(&puzzle.position, line),
        )
    };
    let questions: String = book.puzzles.iter().zip(1..).map(question).collect();
    let answers: String = book
        .puzzles
        .iter()
        .zip(answers)
        .zip(1..)
        .map(answer)
        .collect();
    let [language, title, pupil, answers_title] = [
        locale.language().replace('"', ""),
        local(locale, &book.name),
        t!(locale, "worksheet-pupil"),
        t!(locale, "worksheet-answers"),
    ]
    .map(|words| escaped(&words));
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{title}</title>
<style>{STYLE}</style>
<header><h1>{title}</h1><p>{pupil} ____________________</p></header>
<section>{questions}</section>
<section id="answers"><h1>{answers_title} · {title}</h1>
{answers}</section>
</html>
"#
    )
}
