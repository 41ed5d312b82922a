//! The dialogs for editing a level's details, such as its name and clock, and for opening a level.

use std::num::NonZeroU32;

use bevy::prelude::*;
use lian_content::{Library, Theme};
use lian_tiles::{Draft, Level};

use super::{
    files::{self, TargetMods},
    work::{Dialog, Tools, Work, set_draft},
};
use crate::app::{play::tiles::shift_chooser, shell::prelude::*};

const COLUMNS: usize = 3;
const LIST_HEIGHT: f32 = 440.0;

pub(super) fn show() -> Callback<Option<Dialog>> {
    set(|tools: &mut Tools, dialog| tools.dialog = dialog)
}

pub(super) fn done(locale: &Locale) -> View {
    command(locale, "ok", &["Enter", "Esc"])
        .primary()
        .on(show().with(None))
}

/// Lets the player choose the mod to save in. After a change of mod, the level is saved as a new
/// file.
fn target_chooser(locale: &Locale, work: &Work, targets: &TargetMods) -> View {
    let others = targets
        .others(locale)
        .into_iter()
        .map(|(title, name)| (title, Some(name)));
    let options: Vec<_> = [(t!(locale, "own-mod"), None)]
        .into_iter()
        .chain(others)
        .collect();
    let current = work
        .target
        .clone()
        .filter(|name| name == targets.name_for(work));
    let choose = set(|work: &mut Work, target| {
        if work.target != target {
            (work.target, work.file) = (target, None);
        }
    });
    labelled(
        t!(locale, "save-in"),
        choice_among(options, &current, choose),
    )
}

pub(super) fn details(locale: &Locale, theme: &Theme, work: &Work, targets: &TargetMods) -> View {
    let draft = &work.draft;
    let name = |label: &str, language: &'static str| {
        let rename = set_draft(move |draft, name: String| draft.name.set(language, name.trim()));
        let field = field(
            draft.name.translation(language).unwrap_or_default(),
            1,
            Some(60),
            rename,
        );
        labelled(t!(locale, label), field.preferred())
    };
    let count =
        |label: &str, shown: String, values: &[u32], value: u32, change: fn(&mut Draft, u32)| {
            labelled(
                t!(locale, label),
                stepper(shown, values, value, set_draft(change)),
            )
        };
    let aid = |label: &str, value: u32, change| {
        count(
            label,
            value.to_string(),
            &Vec::from_iter(0..=99),
            value,
            change,
        )
    };
    let kinds = draft.kinds.unwrap_or(8);
    let seconds = draft.seconds.map_or(0, NonZeroU32::get);
    let time = if seconds == 0 {
        t!(locale, "clock-none")
    } else {
        t!(locale, "clock-each-move", seconds = seconds)
    };
    let times: Vec<u32> = (0..300)
        .step_by(10)
        .chain((300..=3600).step_by(30))
        .collect();
    let form = column(XS).children([
        name("name-english", "en"),
        name("name-chinese", "zh"),
        count(
            "kinds",
            kinds.to_string(),
            &Vec::from_iter(1..=256),
            kinds.into(),
            |draft, kinds| draft.kinds = Some(kinds as u16),
        ),
        count("clock", time, &times, seconds, |draft, seconds| {
            draft.seconds = NonZeroU32::new(seconds)
        }),
        aid(
            "seconds-per-match",
            draft.seconds_per_match,
            |draft, seconds| draft.seconds_per_match = seconds,
        ),
        shift_chooser(
            locale,
            theme,
            draft.shift,
            set_draft(|draft, shift| draft.shift = shift),
        ),
        aid("hint", draft.hints, |draft, hints| draft.hints = hints),
        aid("shuffle", draft.shuffles, |draft, shuffles| {
            draft.shuffles = shuffles
        }),
        aid("lives", draft.lives, |draft, lives| draft.lives = lives),
        target_chooser(locale, work, targets),
    ]);
    dialog(
        "details",
        560.0,
        t!(locale, "details"),
        [form, done(locale)],
    )
}

pub(super) fn levels(locale: &Locale, library: &Library) -> View {
    let entry = |(key, level): (String, &Level)| {
        let open = Callback::new(files::open).with((key, level.draft().clone()));
        let name = text(Type::Body, local(locale, level.name()));
        button_with([name.unbroken().clipped()]).on(show().with(None).then(open))
    };
    let list = grid(XS, COLUMNS, library.levels.keyed().map(entry));
    let cancel = command(locale, "cancel", &["Esc"]).on(show().with(None));
    dialog(
        "levels",
        660.0,
        t!(locale, "open-level"),
        [list.scrolling().at_most(LIST_HEIGHT), cancel],
    )
}
