//! Plays a level file that is dropped on the window.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::Content;

use crate::app::{
    play::{
        messages::Online,
        tiles::{Run, start},
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    app.add_file_handler(Dropped::File(&["ron"]), Callback::new(play));
}

fn play(
    In(path): In<PathBuf>,
    content: Res<Content>,
    online: Option<Res<Online>>,
    mut toasts: Toasts,
    mut commands: Commands,
) {
    match online {
        Some(_) => toasts.show("not-while-online"),
        None => commands.run_with(start, Run::of(&content, &path, None)),
    }
}
