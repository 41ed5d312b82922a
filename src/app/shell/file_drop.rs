//! Gives a file that is dropped on the window to the handler for its kind.

use std::path::Path;

use bevy::{prelude::*, window::FileDragAndDrop};
use lian_content::extension;
use lian_ui::schedule::Intake;

use super::registry::{Dropped, FileHandlers};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>()
        .add_systems(PreUpdate, open_dropped.in_set(Intake));
}

fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    handlers: Res<FileHandlers>,
    mut commands: Commands,
) {
    let handler_for = |path: &Path| {
        let takes = |kind: Dropped| match kind {
            Dropped::File(extensions) => !path.is_dir() && extensions.contains(&&*extension(path)),
            Dropped::Folder => path.is_dir(),
            Dropped::Recognised(recognises) => recognises(path),
            Dropped::Other => true,
        };
        let accepting = handlers.0.iter().filter(|(kind, _)| takes(*kind));
        accepting.min_by_key(|(kind, _)| {
            (
                matches!(kind, Dropped::Other),
                !matches!(kind, Dropped::Recognised(_)),
            )
        })
    };
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop
            && let Some((_, open)) = handler_for(path)
        {
            commands.queue(open.clone().call(path.clone()));
        }
    }
}
