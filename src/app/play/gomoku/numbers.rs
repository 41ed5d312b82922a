//! The setting that numbers the stones of every board.

use bevy::prelude::*;

use crate::{
    app::{play::settings::PlaySettings, shell::prelude::*},
    board::BoardSystems,
    gomoku::{GomokuDiagram, MoveNumbers},
};

pub(super) fn plugin(app: &mut App) {
    app.add_settings_row(SettingsRow::BoardSwitch(0), settings_row)
        .add_systems(Update, number_moves.before(BoardSystems::Mirror));
}

fn number_moves(
    boards: Query<(Entity, Has<MoveNumbers>), With<GomokuDiagram>>,
    settings: Res<PlaySettings>,
    mut commands: Commands,
) {
    for (board, is_numbered) in &boards {
        match (settings.move_numbers, is_numbered) {
            (true, false) => _ = commands.entity(board).insert(MoveNumbers),
            (false, true) => _ = commands.entity(board).remove::<MoveNumbers>(),
            _ => {}
        }
    }
}

fn set_numbers() -> Callback<bool> {
    set(|settings: &mut PlaySettings, is_on| settings.move_numbers = is_on)
}

fn settings_row(locale: Res<Locale>, settings: Res<PlaySettings>) -> View {
    labelled_switch(
        t!(locale, "show-move-numbers"),
        settings.move_numbers,
        set_numbers(),
    )
}

pub(crate) fn numbers_button(locale: &Locale, settings: &PlaySettings) -> View {
    command(locale, "numbers", &["N"])
        .chosen(settings.move_numbers)
        .on(set_numbers().with(!settings.move_numbers))
}
