//! The Help screen, with a tab for each [`Topic`]: the rules of both games, and the keys.
//!
//! The text is in `assets/locales`, and the example boards are in `pictures.rs`.

mod pictures;

use bevy::prelude::*;
use lian_content::{Theme, TileSet};

use crate::app::{
    play::{
        help_pictures::{HelpPicture, special, special_name},
        messages::OpenHelp,
    },
    shell::prelude::*,
};

const HELP: Screen = Screen::new("Help");
const PICTURE_WIDTH: f32 = 176.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Topic>()
        .add_screen(HELP, view)
        .open_on::<OpenHelp>(HELP)
        .add_menu_entry(
            MenuSection::More.at(1, 0),
            link_to("help", &["H", "F1"], HELP),
        );
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Tiles,
    Specials,
    Gomoku,
    Fouls,
    Openings,
    Keys,
}

fn view(locale: Res<Locale>, theme: Res<Theme>, topic: Res<Topic>) -> View {
    let topic = *topic;
    let tabs = [
        ("tiles", Topic::Tiles),
        ("specials", Topic::Specials),
        ("gomoku", Topic::Gomoku),
        ("help-fouls", Topic::Fouls),
        ("help-openings", Topic::Openings),
        ("help-keys", Topic::Keys),
    ];
    let tab = |((label, shown), keys): ((&str, Topic), _)| {
        let tab = command(&locale, label, keys)
            .chosen(shown == topic)
            .on(insert(shown));
        if shown == topic {
            snug(tab).preferred()
        } else {
            snug(tab)
        }
    };
    let tabs = equal_row(S, tabs.into_iter().zip(DIGITS).map(tab));
    let body = match topic {
        Topic::Tiles => illustrated(&locale, "help-tiles", &*pictures::PATHS),
        Topic::Specials => specials(&locale, &theme),
        Topic::Gomoku => illustrated(&locale, "help-gomoku", &*pictures::ROWS),
        Topic::Fouls => illustrated(&locale, "help-fouls", &*pictures::FOULS),
        Topic::Openings => illustrated(&locale, "help-openings", &*pictures::OPENINGS),
        Topic::Keys => keys(&locale),
    };
    page(&locale, "help", 812.0, [tabs, body.height(412.0)])
}

/// A row of pictures above some paragraphs. The captions are the messages `<name>-1`, `<name>-2`
/// and so on, and the paragraphs are the lines of `<name>-text`.
fn illustrated(locale: &Locale, name: &str, pictures: &[HelpPicture]) -> View {
    let picture = |(picture, number): (&HelpPicture, u32)| {
        let caption = text(Type::Small, t!(locale, &format!("{name}-{number}"))).centred();
        column(XS)
            .with(|node| node.align_items = AlignItems::Center)
            .child(picture.view(PICTURE_WIDTH))
            .child(caption)
    };
    let paragraphs = t!(locale, &format!("{name}-text"));
    let paragraphs = column(S).children(
        paragraphs
            .lines()
            .map(|paragraph| text(Type::Body, paragraph)),
    );
    column(L)
        .child(equal_row(M, pictures.iter().zip(1..).map(picture)))
        .child(paragraphs)
}

fn specials(locale: &Locale, theme: &Theme) -> View {
    let faces = TileSet::default();
    let entry = |marks: &str| {
        let pictures = marks
            .chars()
            .map(|mark| picture(special(mark, &faces, theme), 54.0));
        let name = special_name(marks.chars().next().unwrap_or_default());
        let words = column(0.0).grow().children([
            text(Type::Heading, t!(locale, name)),
            text(Type::Small, t!(locale, &format!("{name}-text"))),
        ]);
        row(M).child(row(XS).children(pictures)).child(words)
    };
    let rows = [["+", "i"], ["g", "lk"], ["h", "f"]]
        .map(|pair| equal_row(L, pair.map(entry)).height(84.0));
    column(S)
        .children(rows)
        .child(text(Type::Body, t!(locale, "help-items")))
}

fn keys(locale: &Locale) -> View {
    let line = |keys: &[&str], meaning: &str| {
        let caps = row(XS)
            .width(220.0)
            .children(keys.iter().map(|name| keycap(name)));
        row(M)
            .child(caps)
            .child(text(Type::Body, t!(locale, meaning)).grow())
    };
    column(M)
        .child(text(Type::Body, t!(locale, "help-keys-text")))
        .children([
            line(&["←", "↑", "↓", "→"], "help-keys-arrows"),
            line(&["Space", "Enter"], "help-keys-confirm"),
            line(&["F"], "help-keys-light"),
            line(&["+", "-"], "help-keys-zoom"),
            line(&["Tab", "Shift+Tab"], "help-keys-tab"),
            line(&["Esc"], "help-keys-escape"),
            line(&["Ctrl+Z", "Ctrl+Y"], "help-keys-undo"),
            line(&["←", "→", "↑", "↓", "Home", "End"], "help-keys-replay"),
            line(&["Ctrl+O", "Ctrl+V", "Ctrl+C"], "help-keys-records"),
            line(&["A", "B", "X", "Y", "LB", "RB"], "help-keys-gamepad"),
        ])
}
