//! The commands that a connection sends to a room's task.

use lian_club::PlayerId;
use tokio::sync::{mpsc, oneshot, watch};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::{Dismissal, ErrorCode, MemberId, Request};

pub(super) enum Command {
    Enter(
        Entrant,
        MemberLink,
        oneshot::Sender<Result<MemberId, ErrorCode>>,
    ),
    /// A request from a member, with the [`MemberLink::number`] of the connection that it came on.
    Request(MemberId, u64, Request),
    Disconnected(MemberId, u64),
    /// Closes the room, unless its game is over.
    CallOff(Dismissal),
}

pub(super) enum Entrant {
    Newcomer(Newcomer),
    Token(String),
}

#[derive(Default)]
pub(super) struct Newcomer {
    pub(super) name: String,
    /// `None` for a visitor, and for a computer.
    pub(super) account: Option<PlayerId>,
    pub(super) is_organiser: bool,
    pub(super) plays: bool,
    pub(super) computer: bool,
}

/// Why a room has dropped a member's link.
pub(super) enum Parting {
    /// The connection ends with this error.
    Told(ErrorCode),
    SlowReader,
    /// The connection goes on in the lobby.
    Dismissed(Dismissal),
}

/// The channels from a room's task to a member's connection.
pub(super) struct MemberLink {
    /// Distinguishes this connection from a later connection of the same member.
    pub(super) number: u64,
    pub(super) wants_scenes: bool,
    /// Holds only the latest scene, so that a slow reader costs little memory.
    pub(super) scene: watch::Sender<Utf8Bytes>,
    pub(super) outbox: mpsc::Sender<Utf8Bytes>,
    pub(super) close_reason: oneshot::Sender<Parting>,
}
