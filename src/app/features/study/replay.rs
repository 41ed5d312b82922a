//! The replay view's panel.

use bevy::prelude::*;
use lian_content::Theme;
use lian_gomoku::Color;

use super::{
    REPLAY, arrange,
    edits::Field,
    encoding, export, moves, play_on,
    record::{self, Place, Question, Study, Tab},
    room::{self, Room},
    rule, saving, tabs,
};
use crate::app::{
    platform::settings::Settings,
    play::{
        coach::{Coach, Review},
        gomoku::{numbers_button, words},
        records,
    },
    shell::{boards::beside_board, prelude::*},
};

const NAME_LENGTH: usize = 200;

pub(super) fn plugin(app: &mut App) {
    // A library can take a lot of memory.
    let close = |mut commands: Commands| commands.remove_resource::<Study>();
    app.add_screen(REPLAY, view).add_systems(
        OnExit(REPLAY),
        (saving::save, room::keep_library, close).chain(),
    );
}

fn view(
    study: If<Res<Study>>,
    board: Single<(&Coach, Option<&Review>)>,
    (locale, theme, settings): (Res<Locale>, Res<Theme>, Res<Settings>),
    room: Room,
) -> View {
    let (coach, review) = *board;
    let screen = if study.is_in_room() {
        room.view(&study, coach, review)
    } else {
        let panel = [
            heading(&locale, &study),
            moves::list(&theme, &study, review),
            moves::steps(&locale, &study),
            // The review needs that room.
            match study.tab {
                Tab::Review => moves::context(&locale, &theme, &study).keys_only(),
                _ => moves::context(&locale, &theme, &study),
            },
            tabs::view(&locale, &theme, &study, coach, review),
            commands(&locale, &settings, &study),
        ];
        let keys = room::undo_buttons(&locale, &study).map(View::keys_only);
        beside_board(board_slot(&locale), panel).children(keys)
    };
    let dialog = study.dialog.map(|question| match question {
        Question::Names => names(&locale, &study),
        Question::Rule => rule::view(&locale, &study, show_dialog(None)),
        Question::PlayOn => {
            let game = |rule| play_on::game_from_here(&study, rule);
            play_on::view(&locale, &settings, study.rule(), game, show_dialog(None))
        }
    });
    screen.children(records::hotkeys()).child(dialog)
}

fn show_dialog(question: Option<Question>) -> Callback {
    edit(move |study: &mut Study| study.dialog = question)
}

pub(super) fn heading(locale: &Locale, study: &Study) -> View {
    let pairing = text(Type::Heading, study.title(locale))
        .unbroken()
        .clipped()
        .grow();
    let title = button_with([pairing, text(Type::Small, t!(locale, "edit")).unbroken()])
        .quiet()
        .unshown_keys(&["E"])
        .on(show_dialog(Some(Question::Names)));
    let place = Place {
        game: study.number,
        at: study.at.min(study.main_line_shared()),
    };
    let encoding = encoding::button(locale, study.source.as_ref(), place);
    column(0.0)
        .child(title.padding(0.0))
        .child(rule::button(locale, study))
        .child(encoding.map(|button| button.with(|node| node.margin.top = px(XS))))
}

fn commands(locale: &Locale, settings: &Settings, study: &Study) -> View {
    let cut = ask(locale, "ask-cut", edit(Study::cut));
    button_grid([
        position_buttons(locale),
        [
            records::copy_button(locale, line_so_far),
            save_button(locale),
        ],
        [
            command(locale, "cut", &["Del"])
                .enabled(study.at > 0)
                .on(cut),
            numbers_button(locale, settings),
        ],
        last_buttons(locale, study),
    ])
}

pub(super) fn position_buttons(locale: &Locale) -> [View; 2] {
    [
        command(locale, "play-on", &["P"]).on(show_dialog(Some(Question::PlayOn))),
        command(locale, "arrange-short", &["U"]).on(arrange::begin),
    ]
}

pub(super) fn save_button(locale: &Locale) -> View {
    command(locale, "save-as", &["S", "Ctrl+S", "Ctrl+Shift+S"]).on(export::save_as)
}

/// The study room's door, and the way back.
pub(super) fn last_buttons(locale: &Locale, study: &Study) -> [View; 2] {
    let door = command(locale, "study-room", &["R"]).chosen(study.is_in_room());
    [
        snug(door.on(room::go_through_door)),
        command(locale, "back", &["Esc"]).on(go_back),
    ]
}

fn go_back(mut study: ResMut<Study>, mut commands: Commands) {
    match study.parent.take() {
        Some(parent) => commands.run_with(record::show, *parent),
        None => commands.run(study.origin.unwrap_or(Screen::LAST_MENU).open()),
    }
}

pub(super) fn line_so_far(study: Res<Study>) -> String {
    study.record.excerpt([study.played()]).to_pos()
}

fn names(locale: &Locale, study: &Study) -> View {
    let name = |color: Color| {
        let rename =
            set(move |study: &mut Study, name: String| study.type_in(Field::Name(color), &name));
        let field = field(
            &study.record.player(color).unwrap_or_default(),
            1,
            Some(NAME_LENGTH),
            rename,
        );
        labelled(words::color(locale, color), field.preferred())
    };
    let done = command(locale, "ok", &["Enter", "Esc"])
        .primary()
        .on(show_dialog(None));
    dialog(
        "names",
        460.0,
        t!(locale, "players"),
        [name(Color::Black), name(Color::White), done],
    )
}
