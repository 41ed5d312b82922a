//! Gives a file that is dropped on the window to the handler for its kind.

use bevy::{prelude::*, window::FileDragAndDrop};

use super::registry::FileHandlers;
use crate::{content::extension, schedule::Intake};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(PreUpdate, open_dropped.in_set(Intake));
}

fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    handlers: Res<FileHandlers>,
    mut commands: Commands,
) {
    let handler_for = |wanted: Option<&str>| {
        handlers
            .0
            .iter()
            .find(|&&(extension, _)| extension == wanted)
    };
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop
            && let Some((_, open)) = handler_for(Some(&extension(path))).or(handler_for(None))
        {
            commands.queue(open.clone().call(path.clone()));
        }
    }
}
