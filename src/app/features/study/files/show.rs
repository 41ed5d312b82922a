//! Shows a record on the board.

use bevy::prelude::*;

use super::{references, saving};
use crate::{
    app::{
        features::study::{ARRANGE, RECORDS, REPLAY, settings::StudySettings, state::Study},
        play::coach::Coach,
        shell::prelude::*,
    },
    gomoku::GomokuDiagram,
};

/// Saves the open record, then shows the new record.
pub(crate) fn show_record(In(study): In<Study>, mut commands: Commands) {
    commands.run(saving::save);
    commands.run(references::keep_library);
    commands.run_with(replace, study);
}

fn replace(
    In(mut study): In<Study>,
    before: Option<Res<Study>>,
    screen: Res<State<Screen>>,
    settings: Res<StudySettings>,
    mut commands: Commands,
) {
    study.room.get_or_insert(settings.study_room);
    let named = study.record.rules().map(|rules| rules.rule);
    study
        .rule
        .get_or_insert(named.unwrap_or(settings.record_rule));
    let here = match *screen.get() {
        screen if screen == ARRANGE => RECORDS,
        screen if screen.is_resumable() => screen,
        _ => Screen::LAST_MENU,
    };
    study
        .origin
        .get_or_insert(before.and_then(|before| before.origin).unwrap_or(here));
    commands.open_board(
        REPLAY,
        (GomokuDiagram::new(study.position().board), Coach::default()),
    );
    commands.insert_resource(study);
    commands.run(references::release_library);
}
