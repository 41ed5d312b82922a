//! A client for a program that has its own main loop. The client runs on a separate thread, and
//! rejoins its room automatically.

use std::{io, sync::Mutex, sync::mpsc, time::Duration};

use serde::{Deserialize, Serialize};
use tokio::{
    sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel},
    time::sleep,
};

use crate::{
    Account, Address, Connection, Credentials, ErrorCode, Failure, Key, Keyring, Reply, Request,
    helper,
};

const RETRY_TIME: Duration = Duration::from_secs(1);

/// What a client needs to rejoin a room. Store the ticket to rejoin after a restart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ticket {
    code: String,
    token: Option<String>,
}

impl Ticket {
    /// The ticket that comes with [`Reply::Joined`].
    pub fn of(reply: &Reply) -> Option<Self> {
        let Reply::Joined { token, room, .. } = reply else {
            return None;
        };
        Some(Self {
            code: room.code.clone(),
            token: token.clone(),
        })
    }

    /// The request that rejoins the room.
    pub fn request(&self) -> Request {
        let code = self.code.clone();
        match self.token.clone() {
            Some(token) => Request::Resume { code, token },
            None => Request::Join { code, watch: true },
        }
    }
}

/// What a [`Client`] reports to its owner.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[expect(clippy::large_enum_variant, reason = "nearly every update is a reply")]
pub enum Update {
    /// The server has accepted the client. If the client was in a room, a new [`Reply::Joined`] or
    /// an error follows.
    Connected {
        /// The most characters in a line of chat.
        chat_length: usize,
    },
    /// The client is a member. This comes before each [`Update::Connected`].
    SignedIn(Box<Account>),
    /// The keyring has a new key. Store it, or the membership is lost.
    NewKey(Keyring),
    /// A message from the server.
    Reply(Reply),
    /// The client is a member or has a room to rejoin, and keeps trying to connect. Requests are
    /// dropped meanwhile.
    Reconnecting,
    /// The client has stopped, and will not try again.
    Failed(Failure),
}

/// A connection that reconnects automatically. Dropping the client sends the requests that are
/// waiting, and then disconnects.
#[derive(Debug)]
pub struct Client {
    requests: UnboundedSender<Request>,
    updates: Mutex<mpsc::Receiver<Update>>,
}

impl Client {
    /// Connects as a visitor called `name`, and rejoins the room of `ticket`. `notify` is called
    /// whenever there is an update.
    ///
    /// # Errors
    /// If the system cannot start a thread.
    pub fn start(
        address: Address,
        name: String,
        ticket: Option<Ticket>,
        notify: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        Self::sign_in(address, Credentials::new(name, Key::None), ticket, notify)
    }

    /// Like [`Self::start`], with any `credentials`.
    ///
    /// # Errors
    /// If the system cannot start a thread.
    pub fn sign_in(
        address: Address,
        credentials: Credentials,
        ticket: Option<Ticket>,
        notify: impl Fn() + Send + 'static,
    ) -> io::Result<Self> {
        let ((requests, inbox), (outbox, updates)) = (unbounded_channel(), mpsc::channel());
        let report = move |update| {
            _ = outbox.send(update);
            notify();
        };
        helper::spawn_runtime("lian-client", move |runtime| {
            let failure = runtime.block_on(stay_connected(
                &address,
                credentials,
                ticket,
                inbox,
                &report,
            ));
            if let Some(failure) = failure {
                report(Update::Failed(failure));
            }
        })?;
        Ok(Self {
            requests,
            updates: Mutex::new(updates),
        })
    }

    /// Sends a request.
    pub fn send(&self, request: Request) {
        _ = self.requests.send(request);
    }

    /// The next update, if one is waiting.
    pub fn poll(&self) -> Option<Update> {
        self.updates.lock().ok()?.try_recv().ok()
    }
}

/// Connects, and reconnects as needed. Returns the failure that stopped the client, or `None` if
/// its owner dropped it.
async fn stay_connected(
    address: &Address,
    mut credentials: Credentials,
    mut ticket: Option<Ticket>,
    mut requests: UnboundedReceiver<Request>,
    report: &impl Fn(Update),
) -> Option<Failure> {
    let (mut is_retry, mut is_member) = (false, false);
    while !requests.is_closed() {
        let keys = credentials.key.clone();
        let opened = Connection::sign_in(address, &mut credentials).await;
        if let Key::FromRing(ring) = &credentials.key
            && credentials.key != keys
        {
            report(Update::NewKey(ring.clone()));
        }
        let failure = match opened {
            Ok(connection) => {
                if let Some(member) = connection.member() {
                    is_member = true;
                    report(Update::SignedIn(Box::new(member.clone())));
                }
                // Requests made while disconnected are dropped, because the game has moved on
                // since.
                while is_retry && requests.try_recv().is_ok() {}
                exchange_messages(connection, &mut ticket, &mut requests, report)
                    .await
                    .err()?
            }
            Err(failure) => failure,
        };
        if ticket.is_none() && !is_member
            || matches!(failure, Failure::NewAddress { .. })
            || matches!(failure, Failure::Refused(code) if !matches!(code, ErrorCode::ServerFull | ErrorCode::NotSaved))
        {
            return Some(failure);
        }
        report(Update::Reconnecting);
        is_retry = true;
        sleep(RETRY_TIME).await;
    }
    None
}

async fn exchange_messages(
    mut connection: Connection,
    ticket: &mut Option<Ticket>,
    requests: &mut UnboundedReceiver<Request>,
    report: &impl Fn(Update),
) -> Result<(), Failure> {
    report(Update::Connected {
        chat_length: connection.chat_length(),
    });
    if let Some(ticket) = ticket {
        connection.send(&ticket.request()).await?;
    }
    let mut has_joined = false;
    loop {
        tokio::select! {
            request = requests.recv() => {
                let Some(request) = request else { return Ok(()) };
                ticket.take_if(|_| request == Request::Leave);
                connection.send(&request).await?;
            }
            reply = connection.receive() => {
                let reply = reply?;
                match reply {
                    Reply::Error { code: code @ (ErrorCode::Replaced | ErrorCode::HostGone | ErrorCode::Removed | ErrorCode::ClubClosed), .. } => return Err(Failure::Refused(code)),
                    Reply::Error { code: ErrorCode::NoSeat | ErrorCode::NoRoom | ErrorCode::RoomFull, .. } if !has_joined => *ticket = None,
                    Reply::Dismissed { .. } => *ticket = None,
                    Reply::Joined { .. } => (*ticket, has_joined) = (Ticket::of(&reply), true),
                    _ => {}
                }
                report(Update::Reply(reply));
            }
        }
    }
}
