//! The mod maker: one screen that makes or changes a mod, with a live board beside it.
//!
//! Start with `state.rs`, which holds the design, undoes edits and saves them. `adding.rs` brings
//! in files, `thumbnails.rs` reads the pictures for the panel, and `board.rs` is the live board.
//! `panel.rs` is the frame around the tabs, of which each has a file.

mod adding;
mod board;
mod card_tab;
mod levels_tab;
mod look_tab;
mod music_tab;
mod panel;
mod photos_tab;
mod state;
mod thumbnails;

pub(super) use adding::{Purpose, add_files};
use bevy::prelude::*;
use lian_ui::schedule::HandOver;
pub(super) use state::{Maker, open};

use crate::app::{play::tiles::messages::OpenMaker, shell::prelude::*};

const MAKER: Screen = Screen::new("Maker");

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((state::plugin, thumbnails::plugin, board::plugin))
        .add_screen(MAKER, panel::view)
        .add_systems(PreUpdate, open_at_levels.in_set(HandOver));
}

fn open_at_levels(mut requests: MessageReader<OpenMaker>, mut commands: Commands) {
    if let Some(OpenMaker(root)) = requests.read().last() {
        commands.run_with(open, Some(root.clone()));
        commands.run(edit(|maker: &mut Maker| maker.tab = state::Tab::Levels));
    }
}
