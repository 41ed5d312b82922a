//! The editor's panel.

use bevy::prelude::*;
use lian_tiles::{Grid, LevelError};

use super::{
    Tools, Verdict, Work, canvas,
    dialogs::{self, Dialog},
    edit, level, new_draft, play, replace, save, sketch, step, tools,
};
use crate::{
    app::{language::local, layout, page::link, screen::Screen, table},
    content::{Hue, TileSet},
    tiles::art,
    ui::{Type, View, space::*, t, widgets::*},
};

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let (work, current) = (world.resource::<Work>(), world.resource::<Tools>());
    let heading = format!("{}{}", if work.draft == work.saved { "" } else { "* " }, local(world, &work.draft.name));
    let brush = |label: &str, keys, symbol: char| {
        snug(command(world, label, keys).chosen(current.brush == symbol).on(move |world| tools(world).brush = symbol))
    };
    let mirrors = [
        command(world, "mirror-across", &["H"])
            .chosen(current.mirror.across)
            .on(|world| tools(world).mirror.across ^= true),
        command(world, "mirror-down", &["V"]).chosen(current.mirror.down).on(|world| tools(world).mirror.down ^= true),
    ];
    let drawing = column(XS).children([
        equal_row(
            XS,
            [brush("brush-tile", &["1"], '*'), brush("brush-wall", &["2"], '#'), brush("brush-erase", &["3"], '.')],
        ),
        equal_row(XS, [brush("brush-face", &["4"], current.face), faces(world, table::get(world)?, current.face)]),
        equal_row(XS, mirrors.map(snug)),
    ]);
    let size = layout::size(&work.draft);
    let sides = Vec::from_iter(1..=Grid::MAX_SIDE as i32);
    let side = |label: &str, axis: usize| {
        let resize = move |world: &mut World, length| {
            edit(world, |draft| {
                sketch::resize(draft, if axis == 0 { size.with_x(length) } else { size.with_y(length) })
            })
        };
        equal_row(
            XS,
            [
                row(0.0).child(text(Type::Body, t!(world, label)).unbroken()),
                stepper(size[axis].to_string(), &sides, size[axis], resize),
            ],
        )
    };

    let ask = |dialog: Dialog| move |world: &mut World| tools(world).dialog = Some(dialog);
    let is_sound = level(world).is_some();
    let rows = [
        [
            command(world, "undo-move", &["Z", "Ctrl+Z"])
                .enabled(!current.undo.is_empty())
                .on(|world| step(world, true)),
            command(world, "redo", &["Y", "Ctrl+Y", "Ctrl+Shift+Z"])
                .enabled(!current.redo.is_empty())
                .on(|world| step(world, false)),
        ],
        [
            command(world, "details", &["D"]).on(ask(Dialog::Details)),
            command(world, "try-level", &["P"]).primary().enabled(is_sound).on(play),
        ],
        [
            command(world, "open-level", &["O"]).on(ask(Dialog::Open(0))),
            command(world, "save", &["S", "Ctrl+S"]).enabled(is_sound).on(save),
        ],
        [
            command(world, "new-level", &["N"]).on(|world| replace(world, new_draft(world), None)),
            link(world, "menu", &["Esc"], Screen::Menu),
        ],
    ];

    let panel = [
        text(Type::Title, heading).unbroken().clipped(),
        drawing,
        column(XS).children([side("width", 0), side("height", 1)]),
        verdict(world, &current.verdict).grow(),
        button_grid(rows),
    ];
    Some(table::view(board_slot().preferred(), panel).child(current.dialog.map(|dialog| dialogs::view(world, dialog))))
}

fn faces(world: &World, set: &TileSet, current: char) -> View {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let index = letters.iter().position(|&letter| letter == current).unwrap_or(0);
    let turn = |label: &str, by: usize| {
        let letter = letters[(index + by) % letters.len()];
        button(label).on(move |world| (tools(world).face, tools(world).brush) = (letter, letter)).width(CONTROL_HEIGHT)
    };
    let sample = picture(art::tile(set, canvas::face(current), world.resource()), 32.0);
    row(0.0).child(turn("‹", letters.len() - 1)).child(row(0.0).centred().grow().child(sample)).child(turn("›", 1))
}

fn verdict(world: &World, verdict: &Verdict) -> View {
    let (headline, hue, detail) = match verdict {
        Verdict::Pending => ("verdict-pending", Hue::InkSoft, String::new()),
        Verdict::Clearable(_) => ("verdict-good", Hue::Jade, t!(world, "verdict-good-text")),
        Verdict::Unclearable => ("verdict-bad", Hue::Vermilion, t!(world, "verdict-unclearable")),
        Verdict::Invalid(error) => (
            "verdict-bad",
            Hue::Vermilion,
            match error {
                LevelError::NoTiles => t!(world, "verdict-empty"),
                LevelError::OddTiles(count) => t!(world, "verdict-odd", count = count),
                LevelError::OddLetter(_) => t!(world, "verdict-odd-face"),
                LevelError::Mixed => t!(world, "verdict-mixed"),
                other => other.to_string(),
            },
        ),
    };
    well(XS).child(text(Type::Heading, t!(world, headline)).ink(hue)).child(text(Type::Small, detail))
}
