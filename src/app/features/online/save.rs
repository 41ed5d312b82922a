//! What online play saves between runs.

use bevy::prelude::*;
use lian_engine::Level;
use lian_net::{Address, Ticket};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::platform::store::{self, Document};

const VERSION: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<OnlineSave>);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OnlineSave {
    version: Version<VERSION>,
    /// The address that was typed last.
    pub(super) typed_address: String,
    /// Whether a hosted server also accepts guests from outside this computer's own networks.
    pub(super) takes_anyone: bool,
    pub(super) seat: Option<SavedSeat>,
    /// The port of the server that this computer is hosting, so that it hosts again after a crash.
    pub(super) hosting_at: Option<u16>,
    /// The computer opponent that this player added to the room in `seat`.
    pub(super) computer: Option<SavedComputer>,
}

impl Document for OnlineSave {
    const FILE: &str = "online.ron";
    const VERSION: u32 = VERSION;
}

/// What is needed to rejoin a room.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSeat {
    pub(super) address: Address,
    pub(super) ticket: Ticket,
    /// The server's port, if this computer was the host.
    pub(super) hosted_at: Option<u16>,
}

/// What the computer opponent needs to rejoin the room.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedComputer {
    pub(super) level: Level,
    pub(super) ticket: Ticket,
}
