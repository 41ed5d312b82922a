//! One client's connection: its hello, its limits, and its messages in both directions.

mod club;
mod lobby;
mod sign_in;

use std::{future::pending, net::SocketAddr, sync::Arc, time::Duration};

use futures_util::{SinkExt, StreamExt, stream};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::{OwnedSemaphorePermit, mpsc, oneshot, watch},
    time::{Instant, sleep_until, timeout, timeout_at},
};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Error, Message, Utf8Bytes},
};
use tracing::info;

use super::{
    command::{Command, Parting},
    denial::Denial,
    http::Caller,
    hub::Hub,
    limits::{Cooldown, RateLimiter, seconds},
    peers::Source,
    presence::Identity,
    room_task::encode,
};
use crate::{
    ErrorCode, MemberId, PROTOCOL_VERSION, Reply, Request,
    text::{plain_name, read_message},
};

/// How long the server waits for its last message to reach a client before it closes the
/// connection.
const LAST_MESSAGE_TIME: Duration = Duration::from_secs(1);

/// Why a connection ends. The client learns the reason only in the case of `Told`.
#[derive(Debug)]
enum End {
    Told(ErrorCode),
    Closed,
    Silent,
    SlowReader,
}

impl<T: Into<Denial>> From<T> for End {
    fn from(denial: T) -> Self {
        Self::Told(denial.into().0)
    }
}

struct Session {
    socket: WebSocketStream<TcpStream>,
    source: Source,
    /// The number by which the hub knows who this is.
    number: u64,
    name_in_hello: Option<String>,
    hub: Arc<Hub>,
    rate_limiter: RateLimiter,
    cooldown: Cooldown,
    seat: Option<Membership>,
}

/// A client's place in a room, with its channels to and from the room's task.
struct Membership {
    room: mpsc::Sender<Command>,
    member: MemberId,
    link: u64,
    outbox: mpsc::Receiver<Utf8Bytes>,
    scene: watch::Receiver<Utf8Bytes>,
    close_reason: oneshot::Receiver<Parting>,
}

pub(super) async fn serve(socket: WebSocketStream<TcpStream>, caller: Caller, hub: Arc<Hub>) {
    let (
        Caller {
            peer,
            client,
            deadline,
            ..
        },
        limits,
    ) = (caller.clone(), hub.limits);
    let rate_limiter = RateLimiter::new(limits.rate.into(), f64::from(limits.rate) * 5.0);
    let mut session = Session {
        socket,
        source: client.into(),
        number: 0,
        name_in_hello: None,
        hub,
        rate_limiter,
        cooldown: Cooldown::none(),
        seat: None,
    };
    let end = match Box::pin(session.greet(deadline)).await {
        Ok(identity) => {
            info!(%peer, %client, name = ?identity.name(), "connected");
            let Err(end) = session.exchange_messages(identity).await;
            session.hub.presence().depart(session.number);
            end
        }
        Err(end) => end,
    };
    info!(%peer, %client, why = ?end, "disconnected");
    if let Some(Membership {
        room, member, link, ..
    }) = session.seat.take()
    {
        _ = room.send(Command::Disconnected(member, link)).await;
    }
    if let End::Told(code) = end {
        _ = timeout(LAST_MESSAGE_TIME, session.close_with_error(code)).await;
    }
    drop(caller);
}

pub(super) async fn turn_away(
    mut stream: TcpStream,
    peer: SocketAddr,
    _permit: OwnedSemaphorePermit,
) {
    info!(%peer, "turned away, since the server is full");
    _ = stream
        .write_all(
            b"HTTP/1.1 503 Service Unavailable\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        )
        .await;
    _ = timeout(LAST_MESSAGE_TIME, drain(&mut stream)).await;
}

/// Discards input until the peer closes the connection. Closing with unread input would reset the
/// connection, which could lose the last message.
async fn drain(stream: &mut TcpStream) {
    _ = stream.shutdown().await;
    let mut discarded = vec![0; 4096];
    while stream
        .read(&mut discarded)
        .await
        .is_ok_and(|count| count > 0)
    {}
}

impl Session {
    async fn close_with_error(&mut self, code: ErrorCode) {
        _ = self.socket.send(Message::Text(encode(&code.into()))).await;
        _ = self.socket.close(None).await;
        drain(self.socket.get_mut()).await;
    }

    /// Finds out who the client is. Its first request must come by the `deadline`.
    async fn greet(&mut self, deadline: Instant) -> Result<Identity, End> {
        let first = loop {
            let message = timeout_at(deadline, self.socket.next()).await;
            if let Some(first) = self.parse_message(message.map_err(|_| End::Silent)?)? {
                break first;
            }
        };
        match first {
            Ok(Request::Hello {
                version: PROTOCOL_VERSION,
                name,
                key,
                invitation,
            }) => {
                self.name_in_hello = plain_name(&name).ok();
                Ok(self.identify(&name, key, invitation).await?)
            }
            Ok(Request::Hello { .. }) => Err(End::Told(ErrorCode::Version)),
            Ok(Request::Knock { name, key }) => self.knock(&name, &key).await,
            _ => Err(End::Told(ErrorCode::BadMessage)),
        }
    }

    /// Returns the request in a message, or the reason why the message is not a request. Pings and
    /// pongs give `None`.
    fn parse_message(
        &mut self,
        message: Option<Result<Message, Error>>,
    ) -> Result<Option<Result<Request, String>>, End> {
        match message {
            Some(Err(Error::Capacity(_))) => Err(End::Told(ErrorCode::TooLarge)),
            Some(Err(Error::Utf8(_))) => Err(End::Told(ErrorCode::BadMessage)),
            Some(Ok(Message::Close(_)) | Err(_)) | None => Err(End::Closed),
            Some(Ok(_)) if !self.rate_limiter.take() => Err(End::Told(ErrorCode::TooFast)),
            Some(Ok(Message::Text(text))) => {
                Ok(Some(read_message(&text).map_err(|error| error.to_string())))
            }
            Some(Ok(Message::Binary(_))) => Ok(Some(Err("messages are text".into()))),
            Some(Ok(_)) => Ok(None),
        }
    }

    async fn exchange_messages(
        &mut self,
        identity: Identity,
    ) -> Result<std::convert::Infallible, End> {
        let (id, member) = (identity.id(), identity.account().cloned().map(Box::new));
        let (number, mut notices) = self.hub.presence().arrive(identity);
        self.number = number;
        let chat_length = self.hub.limits.chat_length;
        self.reply(Reply::Welcome {
            version: PROTOCOL_VERSION,
            chat_length,
            member,
        })
        .await?;
        id.inspect(|&id| self.hub.call(id));
        let silence_limit = seconds(self.hub.limits.silence_seconds);
        let (mut heard, mut pings) = (Instant::now(), 0);
        let mut closed = self.hub.closed.subscribe();
        loop {
            // A member of a room gets `HostGone` from the room's task, so that it arrives after the
            // room's earlier messages.
            let is_in_lobby = self.seat.is_none();
            tokio::select! {
                biased;
                message = next_from_room(&mut self.seat) => self.pass_on(message?).await?,
                notice = notices.recv() => self.write([Message::Text(notice.ok_or(End::Closed)?.map_err(End::Told)?)]).await?,
                message = self.socket.next() => {
                    (heard, pings) = (Instant::now(), 0);
                    match self.parse_message(message)? {
                        Some(Ok(request)) => {
                            self.handle(request).await?;
                            // Time spent waiting for a level's check does not count as silence from
                            // the client.
                            heard = Instant::now();
                        }
                        Some(Err(message)) => self.reply(Reply::Error { code: ErrorCode::BadMessage, message }).await?,
                        None => {}
                    }
                }
                () = sleep_until(heard + silence_limit / 4 * (pings + 1)) => {
                    pings += 1;
                    if pings == 4 {
                        return Err(End::Silent);
                    }
                    self.write([Message::Ping(Default::default())]).await?;
                }
                _ = closed.changed(), if is_in_lobby => return Err(End::Told(ErrorCode::HostGone)),
            }
        }
    }

    async fn reply(&mut self, reply: Reply) -> Result<(), End> {
        self.write([Message::Text(encode(&reply))]).await
    }

    /// Sends a message from the room, and any others that are waiting, with one system call.
    async fn pass_on(&mut self, first: Utf8Bytes) -> Result<(), End> {
        let waiting = std::iter::from_fn(|| self.seat.as_mut()?.outbox.try_recv().ok());
        let messages = Vec::from_iter([first].into_iter().chain(waiting).map(Message::Text));
        self.write(messages).await
    }

    async fn write(&mut self, messages: impl IntoIterator<Item = Message>) -> Result<(), End> {
        let mut messages = stream::iter(messages).map(Ok);
        let limit = seconds(self.hub.limits.silence_seconds);
        let sent = timeout(limit, self.socket.send_all(&mut messages)).await;
        sent.map_err(|_| End::SlowReader)?.map_err(|_| End::Closed)
    }
}

/// The next message from the client's room. Once the room has dropped the link and all its messages
/// are read, the client is told why.
async fn next_from_room(seat: &mut Option<Membership>) -> Result<Utf8Bytes, End> {
    let Some(Membership {
        outbox,
        scene,
        close_reason,
        ..
    }) = seat
    else {
        return pending().await;
    };
    let next = tokio::select! {
        // A scene follows the events that led to it.
        biased;
        message = outbox.recv() => message,
        Ok(()) = scene.changed() => Some(scene.borrow_and_update().clone()),
    };
    match next {
        Some(message) => Ok(message),
        None => match close_reason.await.unwrap_or(Parting::SlowReader) {
            Parting::Told(code) => Err(End::Told(code)),
            Parting::SlowReader => Err(End::SlowReader),
            Parting::Dismissed(why) => {
                *seat = None;
                Ok(encode(&Reply::Dismissed { why }))
            }
        },
    }
}
