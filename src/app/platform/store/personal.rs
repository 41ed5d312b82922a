//! Gives each player of a shared computer their own files.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use lian_content::Problem;
use serde::{Deserialize, Serialize};

use super::{Store, Writer};

/// Identifies a player's files. The default is the first player, whose files lie in the data folder
/// itself, so that nothing has to move when a second player is added.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct PlayerId(u32);

impl PlayerId {
    pub(crate) fn random() -> Self {
        Self(rand::random_range(1..=u32::MAX))
    }

    pub(super) fn folder(self, data_folder: &Path) -> PathBuf {
        match self.0 {
            0 => data_folder.to_owned(),
            number => data_folder.join("players").join(number.to_string()),
        }
    }
}

#[derive(Resource, Clone, Default)]
pub(super) struct Reloads(Vec<fn(&mut World)>);

/// Calls `reload` each time that another player's files are opened.
pub(crate) fn on_player_change(app: &mut App, reload: fn(&mut World)) {
    app.world_mut().resource_mut::<Reloads>().0.push(reload);
}

/// Opens the files of `player`. Fails while something cannot be saved, because the changes that are
/// only in memory would be lost.
pub(crate) fn change_player(world: &mut World, player: PlayerId) -> Result<(), Problem> {
    if world.resource::<Store>().player == player {
        return Ok(());
    }
    let writer = world.resource::<Writer>();
    writer.flush();
    if let Some(problem) = writer.failure() {
        return Err(problem);
    }
    world.resource_mut::<Store>().player = player;
    for reload in world.resource::<Reloads>().clone().0 {
        reload(world);
    }
    Ok(())
}
