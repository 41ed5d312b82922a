//! The editor for Lianliankan levels. The player paints a draft, tries it out, and saves it in a
//! mod. The draft is stored whenever it changes, so closing the game loses nothing.
//!
//! Start with `work.rs`, which holds the editor's state. `canvas.rs` is the board and `panel.rs`
//! the controls beside it. `check.rs` tests whether the draft can be cleared, and `files.rs` saves
//! and opens levels.

mod canvas;
mod check;
mod dialogs;
mod files;
mod look;
mod painting;
mod panel;
mod work;

use bevy::prelude::*;
use lian_ui::schedule::HandOver;

use self::work::Work;
use crate::app::{
    play::tiles::messages::{EditLevel, OpenEditor},
    shell::prelude::*,
};

const EDITOR: Screen = Screen::new("Editor");

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((work::plugin, canvas::plugin, check::plugin))
        .add_screen(EDITOR, panel::view)
        .add_menu_entry(
            MenuSection::LIANLIANKAN.at(5, 2),
            link_to("editor", &["E"], EDITOR),
        )
        .add_systems(
            PreUpdate,
            (open.run_if(on_message::<OpenEditor>), edit_level).in_set(HandOver),
        );
}

fn open(mut commands: Commands) {
    commands.set_state_if_neq(EDITOR);
}

fn edit_level(mut requests: MessageReader<EditLevel>, mut commands: Commands) {
    for EditLevel { owner, stem, draft } in requests.read().cloned() {
        let mut work = Work::of(draft, stem);
        work.target = Some(owner);
        commands.run(open);
        commands.run_with(work::replace, work);
    }
}
