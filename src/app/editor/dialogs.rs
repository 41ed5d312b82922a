//! The editor's dialogs: a level's other fields, and opening a level.

use std::num::NonZeroU32;

use bevy::prelude::*;
use lian_tiles::Draft;

use super::{Work, edit, own_path, replace, tools};
use crate::{
    app::{
        language::local,
        page::{labelled, pager},
        tiles::shift_chooser,
    },
    content::Library,
    ui::{Type, View, space::*, t, widgets::*},
};

const COLUMNS: usize = 3;
const ROWS: usize = 8;

#[derive(Clone, Copy)]
pub(super) enum Dialog {
    Details,
    /// With its page.
    Open(usize),
}

fn close(world: &mut World) {
    tools(world).dialog = None;
}

pub(super) fn view(world: &World, dialog: Dialog) -> View {
    match dialog {
        Dialog::Details => details(world, &world.resource::<Work>().draft),
        Dialog::Open(page) => levels(world, page),
    }
}

fn details(world: &World, draft: &Draft) -> View {
    let name = |label: &str, language: &'static str| {
        let rename = move |world: &mut World, name: String| edit(world, |draft| draft.name.set(language, name.trim()));
        labelled(
            t!(world, label),
            field(draft.name.translation(language).unwrap_or_default(), 1, Some(60), rename).preferred(),
        )
    };
    let count = |label: &str, shown: String, values: &[u32], value: u32, set: fn(&mut Draft, u32)| {
        labelled(
            t!(world, label),
            stepper(shown, values, value, move |world, value| edit(world, |draft| set(draft, value))),
        )
    };
    let help = |label: &str, value: u32, set| count(label, value.to_string(), &Vec::from_iter(0..=99), value, set);
    let (kinds, seconds) = (draft.kinds.unwrap_or(8), draft.seconds.map_or(0, NonZeroU32::get));
    let time = if seconds == 0 { t!(world, "clock-none") } else { t!(world, "clock-each-move", seconds = seconds) };
    let times: Vec<u32> = (0..30).map(|tens| tens * 10).chain((10..=120).map(|halves| halves * 30)).collect();
    let form = column(XS).children([
        name("name-english", "en"),
        name("name-chinese", "zh"),
        count("kinds", kinds.to_string(), &Vec::from_iter(1..=256), kinds.into(), |draft, kinds| {
            draft.kinds = Some(kinds as u16)
        }),
        count("clock", time, &times, seconds, |draft, seconds| draft.seconds = NonZeroU32::new(seconds)),
        labelled(
            t!(world, "shift"),
            shift_chooser(world, draft.shift, |world, shift| edit(world, |draft| draft.shift = shift)),
        ),
        help("hint", draft.hints, |draft, hints| draft.hints = hints),
        help("shuffle", draft.shuffles, |draft, shuffles| draft.shuffles = shuffles),
        help("lives", draft.lives, |draft, lives| draft.lives = lives),
    ]);
    dialog("details", 560.0, t!(world, "details"), [form, command(world, "ok", &["Enter", "Esc"]).primary().on(close)])
}

fn levels(world: &World, page: usize) -> View {
    let levels: Vec<_> = world.resource::<Library>().levels.iter().collect();
    let entry = |index: usize| {
        let Some(&(stem, level)) = levels.get(index) else { return View::default().height(CONTROL_HEIGHT) };
        let (stem, draft) = (stem.to_owned(), level.draft().clone());
        button_with([text(Type::Body, local(world, level.name())).unbroken().clipped()]).on(move |world| {
            close(world);
            // Any level but the player's own is saved as a copy.
            let own = Some(stem.clone()).filter(|stem| own_path(world, stem).exists());
            replace(world, draft.clone(), own);
        })
    };
    let row = |row: usize| equal_row(XS, (row * COLUMNS..).take(COLUMNS).map(entry));
    let pager = pager(world, page, levels.len().div_ceil(ROWS * COLUMNS), |world, page| {
        tools(world).dialog = Some(Dialog::Open(page))
    });
    let body = [column(XS).children((page * ROWS..).take(ROWS).map(row))].into_iter().chain(pager);
    dialog("levels", 660.0, t!(world, "open-level"), body.chain([command(world, "cancel", &["Esc"]).on(close)]))
}
