//! The messages with which any feature asks for a game of Lianliankan, the campaign or the editor.

use bevy::prelude::*;
use lian_content::ModId;

use super::run::Run;
use crate::app::play::messages::SavedGame;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ModGotId>()
        .add_message::<StartRun>()
        .add_message::<OpenCampaign>()
        .add_message::<ShowEnding>()
        .add_message::<OpenEditor>();
}

/// A mod that the player has played without an ID now has this ID, and the mod's stars have moved
/// to the ID.
#[derive(Message)]
pub(crate) struct ModGotId(pub(crate) ModId);

/// Starts or resumes a run of Lianliankan.
#[derive(Message, Clone)]
pub(crate) struct StartRun {
    pub(crate) run: Run,
    pub(crate) saved: SavedGame,
}

#[derive(Message, Clone)]
pub(crate) struct OpenCampaign;

/// Shows the ending of a chapter. The number is the index of the chapter's last page on the map.
#[derive(Message, Resource, Clone, Copy)]
pub(crate) struct ShowEnding(pub(crate) usize);

#[derive(Message, Clone)]
pub(crate) struct OpenEditor;
