//! The commands that a connection sends to a room's task.

use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::{ErrorCode, MemberId, Request};

pub(super) enum Command {
    Enter(
        Entrant,
        MemberLink,
        oneshot::Sender<Result<MemberId, ErrorCode>>,
    ),
    /// A request from a member, with the [`MemberLink::number`] of the connection that it came on.
    Request(MemberId, u64, Request),
    Disconnected(MemberId, u64),
}

pub(super) enum Entrant {
    Newcomer {
        name: String,
        plays: bool,
        computer: bool,
    },
    Token(String),
}

/// The channels from a room's task to a member's connection.
pub(super) struct MemberLink {
    /// Distinguishes this connection from a later connection of the same member.
    pub(super) number: u64,
    pub(super) outbox: mpsc::Sender<Utf8Bytes>,
    /// Carries the reason why the room dropped the link, which ends the connection. A client that
    /// reads too slowly is given no reason.
    pub(super) close_reason: oneshot::Sender<Option<ErrorCode>>,
}
