//! The player's secret keys to clubs.

use bevy::prelude::*;
use lian_net::Keyring;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::platform::store::{self, Document, Merge};

const VERSION: u32 = 1;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<ClubKeys>);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ClubKeys {
    version: Version<VERSION>,
    pub(super) clubs: Keyring,
    /// The key that is the organiser's while this player hosts.
    pub(super) hosting: Option<String>,
}

impl Document for ClubKeys {
    const FILE: &str = "clubs.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const IS_SECRET: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|_, ours, mut theirs| {
        theirs.clubs.merge(ours.clubs);
        theirs.hosting = theirs.hosting.or(ours.hosting);
        theirs
    });
}
