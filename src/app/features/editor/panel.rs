//! The editor's screen: the brushes, the size, the check's verdict and the commands, around the
//! board.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::{Hue, art::tiles as art};
use lian_tiles::{Draft, Grid, GridError, Level, LevelError, Special};

use super::{
    canvas,
    check::{Check, Verdict},
    dialogs,
    files::{self, TargetMods},
    look::{self, Looks},
    painting::{self, Brush},
    work::{self, Dialog, Tools, UndoHistory, Work, set_draft},
};
use crate::app::{
    play::{
        help_pictures, layout,
        tiles::messages::{OpenMaker, PlayLevel},
    },
    shell::{boards::with_panel, prelude::*, screens::Detour},
};

pub(super) fn view(
    (work, tools, history): (Res<Work>, Res<Tools>, Res<UndoHistory>),
    (check, window, detour): (Res<Check>, Res<Canvas>, Option<Res<Detour>>),
    looks: Looks,
    targets: TargetMods,
) -> View {
    let Looks {
        locale,
        library,
        theme,
        faces,
    } = &looks;
    let unsaved = if work.draft == work.saved { "" } else { "* " };
    let title = text(
        Type::Title,
        format!("{unsaved}{}", local(locale, &work.draft.name)),
    );
    let sample = picture(
        art::tile(&faces.0, canvas::face(tools.face), 0, theme),
        32.0,
    );
    let tools_part = [
        title.unbroken().clipped(),
        brushes(locale, &tools, sample),
        size_controls(locale, &work.draft),
    ];
    let files_part = [
        verdict(locale, check.verdict.as_ref()).grow(),
        commands(
            locale,
            &history,
            check.level(&work.draft),
            targets.root(&work),
            detour.map_or_else(
                || link(locale, "menu", &["Esc"], Screen::LAST_MENU),
                |_| back_to_maker(locale, &work, &check),
            ),
        ),
    ];
    let dialog = tools.dialog.map(|dialog| match dialog {
        Dialog::Details => dialogs::details(locale, theme, &work, &targets),
        Dialog::Look => look::view(&looks, &work),
        Dialog::Open => dialogs::levels(locale, library),
    });
    let canvas = column(S)
        .grow()
        .with(|node| node.align_self = AlignSelf::Stretch);
    let canvas = canvas.children([
        board_slot(locale).preferred(),
        special_brushes(&looks, &tools),
    ]);
    with_panel(*window, canvas, tools_part, files_part).child(dialog)
}

fn special_brushes(looks: &Looks, tools: &Tools) -> View {
    const KEYS: [&[&str]; 7] = [&["5"], &["6"], &["7"], &["8"], &["9"], &["0"], &["G"]];
    let specials = Special::ALL
        .iter()
        .map(|&special| (special.mark(), Brush::Special(Some(special))));
    let brushes = [('+', Brush::Cell('+'))].into_iter().chain(specials);
    let button = |((mark, brush), keys): ((char, Brush), _)| {
        let sample = picture(
            help_pictures::special(mark, &looks.faces.0, &looks.theme),
            30.0,
        );
        let take = edit(move |tools: &mut Tools| tools.brush = brush);
        let button = button_with([sample])
            .keys(keys)
            .chosen(tools.brush == brush)
            .on(take);
        snug(button).named(&t!(looks.locale, help_pictures::special_name(mark)))
    };
    card(0.0)
        .padding(S)
        .child(equal_row(XS, brushes.zip(KEYS).map(button)))
}

fn brushes(locale: &Locale, tools: &Tools, sample: View) -> View {
    let brush = |label: &str, keys, symbol: char| {
        let take = edit(move |tools: &mut Tools| tools.brush = Brush::Cell(symbol));
        snug(
            command(locale, label, keys)
                .chosen(tools.brush == Brush::Cell(symbol))
                .on(take),
        )
    };
    let mirrors = [
        command(locale, "mirror-across", &["H"])
            .chosen(tools.mirror.across)
            .on(edit(|tools: &mut Tools| tools.mirror.across ^= true)),
        command(locale, "mirror-down", &["V"])
            .chosen(tools.mirror.down)
            .on(edit(|tools: &mut Tools| tools.mirror.down ^= true)),
    ];
    let faces = face_chooser(tools.face, sample).named(&t!(locale, "brush-face"));
    column(XS).children([
        equal_row(
            XS,
            [
                brush("brush-tile", &["1"], '*'),
                brush("brush-wall", &["2"], '#'),
                brush("brush-erase", &["3"], '.'),
            ],
        ),
        equal_row(XS, [brush("brush-face", &["4"], tools.face), faces]),
        equal_row(XS, mirrors.map(snug)),
    ])
}

fn face_chooser(current: char, sample: View) -> View {
    let letters: Vec<char> = ('a'..='z').chain('A'..='Z').collect();
    let index = letters
        .iter()
        .position(|&letter| letter == current)
        .unwrap_or(0);
    let choose =
        set(|tools: &mut Tools, letter| (tools.face, tools.brush) = (letter, Brush::Cell(letter)));
    let turn = |label: &str, by: usize| {
        button(label)
            .on(choose.with(letters[(index + by) % letters.len()]))
            .width(CONTROL_HEIGHT)
    };
    row(0.0).children([
        turn("‹", letters.len() - 1),
        row(0.0).centred().grow().child(sample),
        turn("›", 1),
    ])
}

fn size_controls(locale: &Locale, draft: &Draft) -> View {
    let size = layout::size(draft);
    let lengths = Vec::from_iter(1..=Grid::MAX_SIDE as i32);
    let side = |label: &str, length: i32, resize: Callback<i32>| {
        let label = t!(locale, label);
        let stepper = stepper(length.to_string(), &lengths, length, resize).named(&label);
        equal_row(
            XS,
            [row(0.0).child(text(Type::Body, label).unbroken()), stepper],
        )
    };
    let resize = set_draft(painting::resize);
    column(XS)
        .child(side(
            "width",
            size.x,
            resize.map(move |width| size.with_x(width)),
        ))
        .child(side(
            "height",
            size.y,
            resize.map(move |height| size.with_y(height)),
        ))
}

fn verdict(locale: &Locale, verdict: Option<&Verdict>) -> View {
    let (headline, hue) = match verdict {
        None => ("verdict-pending", Hue::InkSoft),
        Some(Verdict::Clearable(_)) => ("verdict-good", Hue::Jade),
        Some(_) => ("verdict-bad", Hue::Vermilion),
    };
    let detail = match verdict {
        None => String::new(),
        Some(Verdict::Clearable(_)) => t!(locale, "verdict-good-text"),
        Some(Verdict::Invalid(LevelError::Unclearable(_))) => t!(locale, "verdict-unclearable"),
        Some(Verdict::Invalid(LevelError::Grid(GridError::NoKey))) => t!(locale, "verdict-no-key"),
        Some(Verdict::Invalid(LevelError::UnreachableIce { .. } | LevelError::StuckIce)) => {
            t!(locale, "verdict-ice")
        }
        Some(Verdict::Invalid(LevelError::StuckLocks)) => t!(locale, "verdict-locks"),
        Some(Verdict::Invalid(LevelError::StuckCrates)) => t!(locale, "verdict-crates"),
        Some(Verdict::Invalid(LevelError::NoClock)) => t!(locale, "verdict-no-clock"),
        Some(Verdict::Invalid(LevelError::NoTiles)) => t!(locale, "verdict-empty"),
        Some(Verdict::Invalid(LevelError::OddTiles(count))) => {
            t!(locale, "verdict-odd", count = count)
        }
        Some(Verdict::Invalid(LevelError::OddLetter(_))) => t!(locale, "verdict-odd-face"),
        Some(Verdict::Invalid(LevelError::Mixed)) => t!(locale, "verdict-mixed"),
        Some(Verdict::Invalid(other)) => locale.say(other),
    };
    well(XS)
        .child(text(Type::Heading, t!(locale, headline)).ink(hue))
        .child(text(Type::Small, detail))
}

fn commands(
    locale: &Locale,
    history: &UndoHistory,
    level: Option<&Level>,
    root: PathBuf,
    leave: View,
) -> View {
    let try_out = Callback::new(|In(level), mut requests: MessageWriter<PlayLevel>| {
        requests.write(PlayLevel::Trial(level));
    });
    button_grid([
        [
            command(locale, "undo-move", &["Z", "Ctrl+Z"])
                .enabled(!history.undo.is_empty())
                .on(work::undo),
            command(locale, "redo", &["Y", "Ctrl+Y", "Ctrl+Shift+Z"])
                .enabled(!history.redo.is_empty())
                .on(work::redo),
        ],
        [
            command(locale, "details", &["D"]).on(dialogs::show().with(Some(Dialog::Details))),
            command(locale, "look", &["L"]).on(dialogs::show().with(Some(Dialog::Look))),
        ],
        [
            command(locale, "campaign", &["C"])
                .enabled(root.exists())
                .on(send(OpenMaker(root))),
            command(locale, "try-level", &["P"])
                .primary()
                .on_some(level.cloned(), &try_out),
        ],
        [
            command(locale, "open-level", &["O"]).on(dialogs::show().with(Some(Dialog::Open))),
            command(locale, "save", &["S", "Ctrl+S"])
                .on_some(level.cloned(), &Callback::new(files::save)),
        ],
        [
            command(locale, "new-level", &["N"])
                .on(Callback::new(work::replace).with(Work::fresh(locale))),
            leave,
        ],
    ])
}

/// The maker saves everything by itself, so the way back to it saves the level too.
fn back_to_maker(locale: &Locale, work: &Work, check: &Check) -> View {
    let back = Screen::LAST_MENU.open();
    let leave = match check.level(&work.draft) {
        _ if work.draft == work.saved => back,
        Some(level) => Callback::new(files::save).with(level.clone()).then(back),
        None => ask(locale, "ask-leave-level", back),
    };
    command(locale, "maker-done", &["Esc"]).on(leave)
}
