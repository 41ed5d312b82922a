//! The messages with which any feature asks for a game of Lianliankan, the campaign, the editor or
//! the mod maker.

use std::path::PathBuf;

use bevy::prelude::*;
use lian_content::ModId;
use lian_text::Name;
use lian_tiles::{Draft, Level};
use lian_ui::callback::Callback;

use super::campaign::CampaignLevel;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<ModGotId>()
        .add_message::<PlayLevel>()
        .add_message::<LevelStarted>()
        .init_resource::<UnfinishedLevel>()
        .add_message::<OpenCampaign>()
        .add_message::<OpenRelaxed>()
        .add_message::<ShowEnding>()
        .add_message::<OpenEditor>()
        .add_message::<EditLevel>()
        .add_message::<OpenMaker>();
}

/// A mod that the player has played without an ID now has this ID, and the mod's stars have moved
/// to the ID.
#[derive(Message)]
pub(crate) struct ModGotId(pub(crate) ModId);

/// Starts a game of Lianliankan.
#[derive(Message, Clone)]
pub(crate) enum PlayLevel {
    ForStars(CampaignLevel),
    /// Tries a level from the editor. The game is neither saved nor counted.
    Trial(Level),
    /// Shows a board with no clock. A saved game is not replaced.
    Preview(Level),
}

/// A level that is played for stars has been started or resumed.
#[derive(Message)]
pub(crate) struct LevelStarted(pub(crate) CampaignLevel);

/// The saved game of a level that is played for stars: the level's name, and what resumes the game.
#[derive(Resource, Default)]
pub(crate) struct UnfinishedLevel(pub(crate) Option<(Name, Callback)>);

#[derive(Message, Clone)]
pub(crate) struct OpenCampaign;

#[derive(Message, Clone)]
pub(crate) struct OpenRelaxed;

/// Shows the ending of a chapter. The number is the index of the chapter's last page on the map.
#[derive(Message, Resource, Clone, Copy)]
pub(crate) struct ShowEnding(pub(crate) usize);

/// Returns to the editor from the trial of a level.
#[derive(Message, Clone)]
pub(crate) struct OpenEditor;

/// Opens the editor to save in a mod.
#[derive(Message, Clone)]
pub(crate) struct EditLevel {
    /// The name of the mod's folder.
    pub(crate) owner: String,
    /// The stem of the level's file, or `None` for a new level.
    pub(crate) stem: Option<String>,
    pub(crate) draft: Draft,
}

/// Opens the mod maker at the campaign of the mod in this folder.
#[derive(Message, Clone)]
pub(crate) struct OpenMaker(pub(crate) PathBuf);
