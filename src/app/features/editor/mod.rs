//! The level editor. The work in hand is stored as it changes, so closing the game loses none of it.

mod campaign;
mod canvas;
mod check;
mod dialogs;
mod files;
mod look;
mod panel;
mod sketch;
mod work;

use bevy::prelude::*;
use lian_ui::schedule::HandOver;

use crate::app::{play::tiles::messages::OpenEditor, shell::prelude::*};

const EDITOR: Screen = Screen::new("Editor");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        work::plugin,
        canvas::plugin,
        check::plugin,
        campaign::plugin,
    ))
    .add_screen(EDITOR, panel::view)
    .add_menu_entry(
        MenuSection::LIANLIANKAN.at(4, 2),
        link_to("editor", &["E"], EDITOR),
    )
    .add_systems(
        PreUpdate,
        open.run_if(on_message::<OpenEditor>).in_set(HandOver),
    );
}

fn open(mut commands: Commands) {
    commands.set_state_if_neq(EDITOR);
}
