//! The replay screen's panel.

use bevy::prelude::*;
use lian_content::Theme;
use lian_gomoku::Color;

use super::{moves, rule, tabs};
use crate::app::{
    features::study::{
        arrange,
        files::{encoding, export, show::show_record},
        model::Field,
        play_on,
        settings::StudySettings,
        state::{Place, Study, StudyDialog, Tab},
    },
    play::{
        coach::{Coach, Review},
        gomoku::{numbers_button, words},
        records,
        settings::PlaySettings,
    },
    shell::{boards::with_panel, prelude::*},
};

const NAME_LENGTH: usize = 200;

/// The board and the panel of the plain replay, outside the study room.
pub(crate) fn view(
    locale: &Locale,
    (theme, settings, canvas): (&Theme, &PlaySettings, Canvas),
    study: &Study,
    coach: &Coach,
    review: Option<&Review>,
) -> View {
    let context = moves::variations_or_remark(locale, theme, study);
    let moves = [
        heading(locale, study),
        moves::list(theme, study, review),
        moves::steps(locale, study),
        // The review needs the space that the variations would take.
        if study.tab == Tab::Review {
            context.keys_only()
        } else {
            context
        },
    ];
    let notes = [
        tabs::view(locale, theme, study, coach, review),
        commands(locale, settings, study),
    ];
    let keys = undo_buttons(locale, study).map(View::keys_only);
    with_panel(canvas, board_slot(locale), moves, notes).children(keys)
}

/// The dialog that is open over the replay or the study room, if any.
pub(crate) fn open_dialog(locale: &Locale, settings: &PlaySettings, study: &Study) -> Option<View> {
    study.dialog.map(|question| match question {
        StudyDialog::Names => names(locale, study),
        StudyDialog::Rule => rule::view(locale, study, show_dialog(None)),
        StudyDialog::PlayOn => {
            let game = |rule| play_on::game_from_here(study, rule);
            play_on::view(locale, settings, study.rule(), game, show_dialog(None))
        }
    })
}

fn show_dialog(question: Option<StudyDialog>) -> Callback {
    edit(move |study: &mut Study| study.dialog = question)
}

pub(crate) fn heading(locale: &Locale, study: &Study) -> View {
    let pairing = text(Type::Heading, study.title(locale))
        .unbroken()
        .clipped()
        .grow();
    let title = button_with([pairing, text(Type::Small, t!(locale, "edit")).unbroken()])
        .quiet()
        .unshown_keys(&["E"])
        .on(show_dialog(Some(StudyDialog::Names)));
    let place = Place {
        game: study.number,
        at: study.at.min(study.nodes_on_main_line()),
    };
    let encoding = encoding::button(locale, study.source.as_ref(), place);
    column(0.0)
        .child(title.padding(0.0))
        .child(rule::button(locale, study))
        .child(encoding.map(|button| button.with(|node| node.margin.top = px(XS))))
}

fn commands(locale: &Locale, settings: &PlaySettings, study: &Study) -> View {
    let cut = ask(locale, "ask-cut", edit(|study: &mut Study| study.cut()));
    button_grid([
        Vec::from(position_buttons(locale)),
        [records::copy_button(locale, line_so_far)]
            .into_iter()
            .chain(save_buttons(locale, study).map(snug))
            .collect(),
        vec![
            command(locale, "cut", &["Del"])
                .enabled(study.at > 0)
                .on(cut),
            numbers_button(locale, settings),
        ],
        room_and_back_buttons(locale, study).into(),
    ])
}

pub(crate) fn position_buttons(locale: &Locale) -> [View; 2] {
    [
        command(locale, "play-on", &["P"]).on(show_dialog(Some(StudyDialog::PlayOn))),
        command(locale, "arrange-short", &["U"]).on(arrange::begin),
    ]
}

/// Save, if the record can go back into the file that it was opened from, and Save as.
pub(crate) fn save_buttons(locale: &Locale, study: &Study) -> impl Iterator<Item = View> + use<> {
    let save = study
        .fills_source
        .then(|| command(locale, "save", &["Ctrl+S"]).on(export::save_to_source));
    let keys: &[_] = if save.is_some() {
        &["S", "Ctrl+Shift+S"]
    } else {
        &["S", "Ctrl+S", "Ctrl+Shift+S"]
    };
    save.into_iter()
        .chain([command(locale, "save-as", keys).on(export::save_as)])
}

/// The button that toggles the study room, and the Back button.
pub(crate) fn room_and_back_buttons(locale: &Locale, study: &Study) -> [View; 2] {
    let toggle = command(
        locale,
        if study.is_in_room() {
            "simple-view"
        } else {
            "study-room"
        },
        &["R"],
    );
    [
        snug(toggle.on(toggle_study_room)),
        command(locale, "back", &["Esc"]).on(go_back),
    ]
}

fn go_back(mut study: ResMut<Study>, mut commands: Commands) {
    match study.parent.take() {
        Some(parent) => commands.run_with(show_record, *parent),
        None => commands.run(study.origin.unwrap_or(Screen::LAST_MENU).open()),
    }
}

pub(crate) fn line_so_far(study: Res<Study>) -> String {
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

fn toggle_study_room(mut study: ResMut<Study>, mut settings: ResMut<StudySettings>) {
    settings.study_room = !study.is_in_room();
    study.room = Some(settings.study_room);
    if matches!(study.tab, Tab::Explorer | Tab::Solver) {
        study.tab = Tab::Comment;
    }
}

pub(crate) fn undo_buttons(locale: &Locale, study: &Study) -> [View; 2] {
    let undo = tool(t!(locale, "undo-edit")).unshown_keys(&["Z", "Ctrl+Z"]);
    let redo = tool(t!(locale, "redo-edit")).unshown_keys(&["Y", "Ctrl+Y", "Ctrl+Shift+Z"]);
    [
        undo.enabled(study.edits.can_undo())
            .on(edit(|study: &mut Study| study.undo())),
        redo.enabled(study.edits.can_redo())
            .on(edit(|study: &mut Study| study.redo())),
    ]
}
