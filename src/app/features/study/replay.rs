//! The replay view's panel.

use bevy::prelude::*;
use lian_gomoku::Color;

use super::{
    REPLAY, arrange, encoding, export, moves, play_on,
    record::{self, Place, Question, Study},
    rule, tabs,
};
use crate::{
    app::{
        platform::settings::Settings,
        play::{
            coach::{Coach, Review},
            gomoku::{numbers_button, words},
            records,
        },
        shell::{boards::beside_board, prelude::*},
    },
    content::Theme,
};

const NAME_LENGTH: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_screen(REPLAY, view)
        // A library can take a lot of memory.
        .add_systems(OnExit(REPLAY), |mut commands: Commands| {
            commands.remove_resource::<Study>()
        });
}

fn view(
    study: If<Res<Study>>,
    board: Single<(&Coach, Option<&Review>)>,
    locale: Res<Locale>,
    theme: Res<Theme>,
    settings: Res<Settings>,
) -> View {
    let (coach, review) = *board;
    let panel = [
        heading(&locale, &study),
        moves::list(&theme, &study, review),
        moves::steps(&locale, &study),
        moves::context(&locale, &theme, &study),
        tabs::view(&locale, &theme, &study, coach, review),
        commands(&locale, &settings, &study),
    ];
    let dialog = study.dialog.map(|question| match question {
        Question::Names => names(&locale, &study),
        Question::Rule => rule::view(&locale, &study, show_dialog(None)),
        Question::PlayOn => {
            let game = |rule| play_on::game_from_here(&study, rule);
            play_on::view(&locale, &settings, study.rule(), game, show_dialog(None))
        }
    });
    beside_board(board_slot(&locale), panel)
        .children(records::hotkeys())
        .child(dialog)
}

fn show_dialog(question: Option<Question>) -> Callback {
    edit(move |study: &mut Study| study.dialog = question)
}

fn heading(locale: &Locale, study: &Study) -> View {
    let pairing = text(Type::Heading, words::pairing(locale, &study.record))
        .unbroken()
        .clipped()
        .grow();
    let title = button_with([pairing])
        .quiet()
        .keys(&["E"])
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
    let play_on = command(locale, "play-on", &["P"]).on(show_dialog(Some(Question::PlayOn)));
    let set_up = command(locale, "arrange-short", &["U"]).on(arrange::begin);
    let save = command(locale, "save-as", &["S", "Ctrl+S", "Ctrl+Shift+S"]).on(export::save_as);
    let cut = ask(locale, "ask-cut", edit(Study::cut).then(record::keep));
    button_grid([
        vec![play_on, set_up],
        vec![records::copy_button(locale, line_so_far), save],
        vec![
            command(locale, "cut", &["Del"])
                .enabled(study.at > 0)
                .on(cut),
            numbers_button(locale, settings),
        ],
        vec![link(
            locale,
            "back",
            &["Esc"],
            study.origin.unwrap_or(Screen::LAST_MENU),
        )],
    ])
}

fn line_so_far(study: Res<Study>) -> String {
    study.record.excerpt([study.played()]).to_pos()
}

fn names(locale: &Locale, study: &Study) -> View {
    let name = |color: Color| {
        let rename =
            set(move |study: &mut Study, name: String| study.record_mut().set_player(color, &name));
        let field = field(
            &study.record.player(color).unwrap_or_default(),
            1,
            Some(NAME_LENGTH),
            rename.then(record::keep),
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
