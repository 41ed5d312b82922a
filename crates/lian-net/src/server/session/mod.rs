//! One client's connection: the handshake, its limits, and its messages in both directions.

mod lobby;

use std::{
    future::pending,
    net::{IpAddr, SocketAddr},
    sync::Arc,
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
    sync::{OwnedSemaphorePermit, mpsc, oneshot},
    time::{Instant, sleep_until, timeout},
};
use tokio_tungstenite::{
    WebSocketStream, accept_hdr_async_with_config,
    tungstenite::{
        Error, Message, Utf8Bytes,
        handshake::server::{Callback, ErrorResponse, Request as HttpRequest, Response},
        http::StatusCode,
    },
};
use tracing::info;

use super::{
    command::Command,
    hub::Hub,
    limits::{Cooldown, RateLimiter, seconds},
    peers::{AddressPolicy, Source},
    room_task::encode,
};
use crate::{
    ErrorCode, MemberId, PROTOCOL_VERSION, Reply, Request,
    connection::socket_config,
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

struct Session {
    socket: WebSocketStream<TcpStream>,
    source: Source,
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
    close_reason: oneshot::Receiver<Option<ErrorCode>>,
}

/// Checks the HTTP request that opens a WebSocket.
struct Handshake<'a> {
    address_policy: &'a AddressPolicy,
    /// Starts as the peer's address. If the peer is a trusted proxy, the handshake replaces it with
    /// the client's address.
    client: &'a mut IpAddr,
}

impl Callback for Handshake<'_> {
    fn on_request(
        self,
        request: &HttpRequest,
        response: Response,
    ) -> Result<Response, ErrorResponse> {
        *self.client = self.address_policy.client(*self.client, request.headers());
        let (status, reason) = if !self.address_policy.admits(*self.client) {
            (
                StatusCode::FORBIDDEN,
                "This host takes only players on its own networks\n",
            )
        } else if request.uri().path() != "/" {
            (StatusCode::NOT_FOUND, "Lian's WebSocket is at /\n")
        } else {
            return Ok(response);
        };
        let mut refusal = ErrorResponse::new(Some(reason.into()));
        *refusal.status_mut() = status;
        Err(refusal)
    }
}

pub(super) async fn serve(
    stream: TcpStream,
    peer: SocketAddr,
    hub: Arc<Hub>,
    _permit: OwnedSemaphorePermit,
) {
    let limits = hub.limits;
    let deadline = Instant::now() + seconds(limits.handshake_seconds);
    _ = stream.set_nodelay(true);
    // The system would otherwise buffer megabytes for a reader that has stopped.
    _ = socket2::SockRef::from(&stream).set_send_buffer_size(64 << 10);
    let mut client = peer.ip();
    let handshake = Box::pin(accept_hdr_async_with_config(
        stream,
        Handshake {
            address_policy: &hub.address_policy,
            client: &mut client,
        },
        Some(socket_config(limits.message_bytes)),
    ));
    let Ok(Ok(socket)) = tokio::time::timeout_at(deadline, handshake).await else {
        return info!(%peer, %client, "no WebSocket handshake");
    };

    let rate_limiter = RateLimiter::new(limits.rate.into(), f64::from(limits.rate) * 5.0);
    let mut session = Session {
        socket,
        source: client.into(),
        hub,
        rate_limiter,
        cooldown: Cooldown::none(),
        seat: None,
    };
    let end = match tokio::time::timeout_at(deadline, session.hello())
        .await
        .unwrap_or(Err(End::Silent))
    {
        Ok(name) => {
            info!(%peer, %client, ?name, "connected");
            let Err(end) = session.exchange_messages(&name).await;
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

    async fn hello(&mut self) -> Result<String, End> {
        loop {
            let message = self.socket.next().await;
            match self.parse_message(message)? {
                None => {}
                Some(Ok(Request::Hello {
                    version: PROTOCOL_VERSION,
                    name,
                })) => {
                    let name = plain_name(&name).map_err(End::Told)?;
                    self.reply(Reply::Welcome {
                        version: PROTOCOL_VERSION,
                        chat_length: self.hub.limits.chat_length,
                    })
                    .await?;
                    return Ok(name);
                }
                Some(Ok(Request::Hello { .. })) => return Err(End::Told(ErrorCode::Version)),
                Some(_) => return Err(End::Told(ErrorCode::BadMessage)),
            }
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

    async fn exchange_messages(&mut self, name: &str) -> Result<std::convert::Infallible, End> {
        let silence_limit = seconds(self.hub.limits.silence_seconds);
        let (mut heard, mut pings) = (Instant::now(), 0);
        let mut closed = self.hub.closed.subscribe();
        loop {
            // A member of a room gets `HostGone` from the room's task, so that it arrives after the
            // room's earlier messages.
            let is_in_lobby = self.seat.is_none();
            tokio::select! {
                biased;
                message = next_from_room(&mut self.seat) => self.write(Message::Text(message?)).await?,
                message = self.socket.next() => {
                    (heard, pings) = (Instant::now(), 0);
                    match self.parse_message(message)? {
                        Some(Ok(request)) => {
                            self.handle(request, name).await?;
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
                    self.write(Message::Ping(Default::default())).await?;
                }
                _ = closed.changed(), if is_in_lobby => return Err(End::Told(ErrorCode::HostGone)),
            }
        }
    }

    async fn reply(&mut self, reply: Reply) -> Result<(), End> {
        self.write(Message::Text(encode(&reply))).await
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        let sent = timeout(
            seconds(self.hub.limits.silence_seconds),
            self.socket.send(message),
        )
        .await;
        sent.map_err(|_| End::SlowReader)?.map_err(|_| End::Closed)
    }
}

/// The next message from the client's room. Once the room has dropped the link and all its messages
/// are read, the error says why.
async fn next_from_room(seat: &mut Option<Membership>) -> Result<Utf8Bytes, End> {
    let Some(Membership {
        outbox,
        close_reason,
        ..
    }) = seat
    else {
        return pending().await;
    };
    match outbox.recv().await {
        Some(message) => Ok(message),
        None => Err(close_reason
            .await
            .ok()
            .flatten()
            .map_or(End::SlowReader, End::Told)),
    }
}
