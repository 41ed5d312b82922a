//! The screen that shows the open record, as either the plain replay or the study room.

use bevy::prelude::*;
use lian_content::Theme;

use super::{
    REPLAY,
    files::{references, saving},
    replay::panel,
    room::Room,
    state::Study,
};
use crate::app::{
    play::{
        coach::{Coach, Review},
        records,
        settings::PlaySettings,
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    // The record is dropped on leaving, because a library can take a lot of memory.
    let close = |mut commands: Commands| commands.remove_resource::<Study>();
    app.add_screen(REPLAY, view).add_systems(
        OnExit(REPLAY),
        (saving::save, references::keep_library, close).chain(),
    );
}

fn view(
    study: If<Res<Study>>,
    board: Single<(&Coach, Option<&Review>)>,
    (locale, theme, settings): (Res<Locale>, Res<Theme>, Res<PlaySettings>),
    room: Room,
) -> View {
    let (coach, review) = *board;
    let screen = match study.is_in_room() {
        true => room.view(&study, coach, review),
        false => panel::view(
            &locale,
            (&theme, &settings, *room.canvas),
            &study,
            coach,
            review,
        ),
    };
    screen
        .children(records::hotkeys())
        .child(panel::open_dialog(&locale, &settings, &study))
}
