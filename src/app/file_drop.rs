//! Takes files that are dropped on the window: a zip is a mod, and anything else a record.

use bevy::{prelude::*, window::FileDragAndDrop};

use super::{mods, records};
use crate::content::extension;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FileDragAndDrop>().add_systems(Update, open_dropped);
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut commands: Commands) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop.clone() {
            let open = if extension(&path) == "zip" { mods::install } else { records::open_path };
            commands.queue(move |world: &mut World| open(world, path));
        }
    }
}
