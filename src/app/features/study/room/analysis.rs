//! The study room's analysis tab: the engine's best lines, and the engine's settings.

use std::{
    num::{NonZeroU8, NonZeroU32},
    path::PathBuf,
    thread,
};

use bevy::prelude::*;
use lian_content::Hue;

use crate::app::{
    features::study::{settings::StudySettings, state::Study},
    platform::jobs::spare_threads,
    play::{
        coach::{AnalysisOptions, Coach},
        computer::OpponentKind,
    },
    shell::prelude::*,
};

/// The time limits on offer. `u32::MAX` means no limit.
const SECONDS: [u32; 9] = [1, 3, 10, 30, 60, 180, 600, 3600, u32::MAX];

fn change<T: Send + 'static>(change: fn(&mut AnalysisOptions, T)) -> Callback<T> {
    set(move |settings: &mut StudySettings, value| change(&mut settings.analysis, value))
}

/// A stepper with the size of a tool button.
fn small_stepper<T: Copy + PartialOrd + Send + Sync + 'static>(
    label: String,
    values: &[T],
    current: T,
    set: Callback<T>,
) -> View {
    let step = |sign: &str, to: Option<T>| {
        snug(tool(sign).on_some(to, &set))
            .width(24.0)
            .with(|node| node.min_height = px(26))
    };
    let parts = [
        step("−", values.iter().copied().rfind(|&value| value < current)),
        row(0.0)
            .centred()
            .grow()
            .clipped()
            .child(text(Type::Small, &label).unbroken()),
        step("+", values.iter().copied().find(|&value| value > current)),
    ];
    row(0.0).children(parts).named(&label)
}

pub(crate) fn time_stepper(locale: &Locale, analysis: &AnalysisOptions) -> View {
    let seconds = analysis.seconds.map_or(u32::MAX, NonZeroU32::get);
    let label = match seconds {
        u32::MAX => t!(locale, "no-time-limit"),
        60.. if seconds.is_multiple_of(60) => t!(locale, "up-to-minutes", minutes = seconds / 60),
        _ => t!(locale, "up-to-seconds", seconds = seconds),
    };
    let choose = change(|analysis, seconds| {
        analysis.seconds = NonZeroU32::new(seconds).filter(|_| seconds < u32::MAX)
    });
    small_stepper(label, &SECONDS, seconds, choose)
}

fn threads_stepper(locale: &Locale, analysis: &AnalysisOptions) -> View {
    let cores = thread::available_parallelism()
        .map_or(1, |cores| cores.get().try_into().unwrap_or(u8::MAX));
    let threads = analysis
        .threads
        .map_or(spare_threads().get() as u8, NonZeroU8::get);
    let choose = change(|analysis, threads| analysis.threads = NonZeroU8::new(threads));
    // The Gomocup protocol cannot set an external engine's number of threads.
    let values = Vec::from_iter((1..=cores).filter(|_| analysis.program.is_none()));
    small_stepper(
        t!(locale, "thread-count", count = threads),
        &values,
        threads,
        choose,
    )
}

fn engine_button(locale: &Locale, chosen: Option<&PathBuf>, engines: &[PathBuf]) -> View {
    let name = chosen.cloned().map_or("Lian".into(), |path| {
        OpponentKind::Program(path).name(locale)
    });
    let after = engines.iter().position(|path| Some(path) == chosen);
    let next = match chosen {
        None => engines.first(),
        Some(_) => after.and_then(|index| engines.get(index + 1)),
    };
    let choose = match (chosen, next) {
        (None, None) => edit(|dialogs: &mut Dialogs| dialogs.notify("notice-no-analyst", "")),
        _ => change(|analysis, program| analysis.program = program).with(next.cloned()),
    };
    let name = text(Type::Small, t!(locale, "analyst", name = name)).ink(Hue::Ink);
    snug(button_with([name.unbroken().clipped()]).on(choose)).with(|node| node.min_height = px(26))
}

pub(crate) fn view(
    locale: &Locale,
    study: &Study,
    coach: &Coach,
    analysis: &AnalysisOptions,
    engines: &[PathBuf],
) -> View {
    let counts = Vec::from_iter(1..=AnalysisOptions::MOST_LINES);
    let lines = small_stepper(
        t!(locale, "line-count", count = analysis.lines),
        &counts,
        analysis.lines,
        change(|analysis, lines| analysis.lines = lines),
    );
    let is_leaving_out = study.click_tools.is_leaving_out;
    let leave_out = tool(t!(locale, "leave-out"))
        .chosen(is_leaving_out)
        .on(edit(move |study: &mut Study| {
            study.click_tools.is_leaving_out = !is_leaving_out
        }));
    let allow_all = tool(t!(locale, "allow-all"))
        .enabled(!study.left_out().is_empty())
        .on(edit(|study: &mut Study| study.click_tools.left_out = None));
    let add = set(|study: &mut Study, line| study.add_lines(&[line]));
    let status = coach.progress_words(locale).unwrap_or_default();
    column(XS).keyed("analysis").children([
        equal_row(XS, [lines, time_stepper(locale, analysis)]),
        equal_row(
            XS,
            [
                threads_stepper(locale, analysis),
                engine_button(locale, analysis.program.as_ref(), engines),
            ],
        ),
        tool_bar([leave_out, allow_all]),
        text(Type::Small, status),
        coach.lines_view(locale, Some(&add)).unwrap_or_default(),
    ])
}
