//! What network play keeps between runs.

use bevy::prelude::*;
use lian_engine::Level;
use lian_net::{Address, Ticket};
use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::app::platform::store::{self, Document};

const VERSION: u32 = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::keep::<Memory>);
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Memory {
    version: Version<VERSION>,
    /// The address that was typed last.
    pub(super) typed_address: String,
    /// Whether hosting takes guests from outside this computer's own networks too.
    pub(super) takes_anyone: bool,
    pub(super) seat: Option<SavedSeat>,
    /// The computer that was seated from here, in that room.
    pub(super) computer: Option<SavedComputer>,
}

impl Document for Memory {
    const FILE: &str = "online.ron";
    const VERSION: u32 = VERSION;
}

/// The way back into a room.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedSeat {
    pub(super) address: Address,
    pub(super) ticket: Ticket,
    /// The port, if this computer was the host.
    pub(super) hosted_at: Option<u16>,
}

/// The computer's way back into its seat.
#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedComputer {
    pub(super) level: Level,
    pub(super) ticket: Ticket,
}
