//! What a connection tells a room's task.

use tokio::sync::{mpsc, oneshot};
use tokio_tungstenite::tungstenite::Utf8Bytes;

use crate::{ErrorCode, MemberId, Request};

pub(super) enum Command {
    Enter(
        Entrant,
        MemberLink,
        oneshot::Sender<Result<MemberId, ErrorCode>>,
    ),
    /// From the member, on the connection with that number.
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

/// The way to a member's connection.
pub(super) struct MemberLink {
    /// Tells it from a later connection of the same member.
    pub(super) number: u64,
    pub(super) outbox: mpsc::Sender<Utf8Bytes>,
    /// Says why the link is dropped, which ends the connection. A slow reader gets no reason.
    pub(super) cut: oneshot::Sender<Option<ErrorCode>>,
}
