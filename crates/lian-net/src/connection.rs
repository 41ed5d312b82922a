//! One connection to a server, for a program that runs on tokio.

use std::{
    io,
    net::{IpAddr, ToSocketAddrs},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt, future::select_ok};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, client_async_tls_with_config,
    tungstenite::{
        self, Message,
        http::{StatusCode, Uri},
        protocol::WebSocketConfig,
    },
};

use crate::{
    Account, Address, Credentials, ErrorCode, Key, PROTOCOL_VERSION, Reply, Request,
    helper::HelperThread, keys::CLUB_HEADER, text::read_message,
};

const CONNECT_TIME: Duration = Duration::from_secs(6);
/// After this long with no message, the client sends a ping. Three such silences in a row end the
/// connection.
const QUIET_TIME: Duration = Duration::from_secs(4);

/// Why a connection failed or ended.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Nothing answers at that address.
    #[error("nobody answers there: {0}")]
    Unreachable(String),
    /// Something answers, but it is not a Lian server.
    #[error("that is not a Lian server: {0}")]
    NotLian(String),
    /// The secure connection could not be made, most often because of the certificate.
    #[error("no secure connection could be made: {0}")]
    Insecure(String),
    /// The server refused the client.
    #[error(transparent)]
    Refused(ErrorCode),
    /// The server says that it is a club for which the player has a key, but its address is new. The
    /// key has not been given. Ask the player, and then use [`Keyring::trust`](crate::Keyring::trust).
    #[error("this address is new for that club")]
    NewAddress {
        /// The club's ID.
        club: String,
    },
    /// The connection was made, and then lost.
    #[error("the connection was lost")]
    Lost,
}

/// A connection whose [`Request::Hello`] the server has accepted.
#[derive(Debug)]
pub struct Connection {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    chat_length: usize,
    member: Option<Account>,
}

/// WebSocket settings with small buffers, so that thousands of idle connections use little memory.
/// The library's default buffers are 128 KiB each.
pub(crate) fn socket_config(message_bytes: usize) -> WebSocketConfig {
    let config = WebSocketConfig::default()
        .read_buffer_size(2048)
        .write_buffer_size(2048);
    config
        .max_message_size(Some(message_bytes))
        .max_frame_size(Some(message_bytes))
}

impl Connection {
    /// Connects as a visitor called `name`.
    ///
    /// # Errors
    /// If the server cannot be reached, is not a Lian server, or refuses the client.
    pub async fn open(address: &Address, name: &str) -> Result<Self, Failure> {
        Self::sign_in(address, &mut Credentials::new(name, Key::None)).await
    }

    /// Connects with `credentials`. Their keyring gets a key if the club is new to it, and their
    /// invitation is used up.
    ///
    /// # Errors
    /// As for [`Self::open`], and [`Failure::NewAddress`].
    pub async fn sign_in(
        address: &Address,
        credentials: &mut Credentials,
    ) -> Result<Self, Failure> {
        if address.0.is_empty() {
            return Err(Failure::Unreachable("there is no address".into()));
        }
        let attempt = async {
            let attempts = address.0.iter().map(|url| Box::pin(Self::reach(url)));
            let ((connection, url, club), _) = select_ok(attempts).await?;
            let key = match (&mut credentials.key, club) {
                (Key::Fixed(key), _) => Some(key.clone()),
                (Key::FromRing(ring), Some(club)) => Some(ring.key(&club, url, address)?),
                _ => None,
            };
            let (name, invitation) = (credentials.name.clone(), credentials.invitation.take());
            connection
                .greet(Request::Hello {
                    version: PROTOCOL_VERSION,
                    name,
                    key,
                    invitation,
                })
                .await
        };
        timeout(CONNECT_TIME, attempt)
            .await
            .map_err(|_| Failure::Unreachable("timed out".into()))?
    }

    /// Opens the WebSocket, and returns it with `url` and the ID of the club that it claims to be.
    async fn reach(url: &str) -> Result<(Self, &str, Option<String>), Failure> {
        let stream = connect(url)
            .await
            .map_err(|error| Failure::Unreachable(error.to_string()))?;
        let (socket, response) =
            client_async_tls_with_config(url, stream, Some(socket_config(8 << 20)), None)
                .await
                .map_err(failure)?;
        let club = response
            .headers()
            .get(CLUB_HEADER)
            .and_then(|id| id.to_str().ok());
        let club = club.filter(|id| id.len() <= 64).map(str::to_owned);
        Ok((
            Self {
                socket,
                chat_length: 0,
                member: None,
            },
            url,
            club,
        ))
    }

    async fn greet(mut self, hello: Request) -> Result<Self, Failure> {
        self.send(&hello).await?;
        match self.receive().await {
            Ok(Reply::Welcome {
                chat_length,
                member,
                ..
            }) => Ok(Self {
                chat_length,
                member: member.map(|it| *it),
                ..self
            }),
            Ok(Reply::Error { code, .. }) => Err(Failure::Refused(code)),
            _ => Err(Failure::NotLian("it did not answer hello".into())),
        }
    }

    /// The member who has signed in, as they were then, or `None` for a visitor.
    pub fn member(&self) -> Option<&Account> {
        self.member.as_ref()
    }

    /// The most characters that the server accepts in a line of chat.
    pub fn chat_length(&self) -> usize {
        self.chat_length
    }

    /// Sends a request.
    ///
    /// # Errors
    /// [`Failure::Lost`], if the connection is lost.
    pub async fn send(&mut self, request: &Request) -> Result<(), Failure> {
        self.write(Message::text(
            serde_json::to_string(request).map_err(|_| Failure::Lost)?,
        ))
        .await
    }

    async fn write(&mut self, message: Message) -> Result<(), Failure> {
        timeout(QUIET_TIME * 3, self.socket.send(message))
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(Failure::Lost)
    }

    /// Waits for the next reply, and skips any that this release does not know. The future is safe
    /// to cancel.
    ///
    /// The server's pings are answered only while this method is running.
    ///
    /// # Errors
    /// [`Failure::Lost`], if the connection is lost.
    pub async fn receive(&mut self) -> Result<Reply, Failure> {
        let mut silences = 0;
        loop {
            match timeout(QUIET_TIME, self.socket.next()).await {
                Ok(Some(Ok(Message::Text(text)))) => match read_message(&text) {
                    Ok(reply) => return Ok(reply),
                    Err(_) => silences = 0,
                },
                Ok(Some(Ok(_))) => silences = 0,
                Err(_) if silences < 2 => {
                    silences += 1;
                    self.write(Message::Ping(Default::default())).await?;
                }
                _ => return Err(Failure::Lost),
            }
        }
    }
}

/// Opens a TCP connection. A host name is resolved on a [`HelperThread`], because tokio's own
/// resolver panics when the system cannot start a thread.
async fn connect(url: &str) -> io::Result<TcpStream> {
    let uri: Uri = url.parse().map_err(io::Error::other)?;
    let (host, port) = uri
        .host()
        .zip(uri.port_u16())
        .ok_or_else(|| io::Error::other("the address has no host or no port"))?;
    let host = host.trim_matches(['[', ']']).to_owned();
    let addresses = match host.parse::<IpAddr>() {
        Ok(ip) => vec![(ip, port).into()],
        Err(_) => {
            let look_up = move || (host, port).to_socket_addrs();
            HelperThread::start()?.run(look_up).await??.collect()
        }
    };
    let stream = TcpStream::connect(&addresses[..]).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

fn failure(error: tungstenite::Error) -> Failure {
    match error {
        tungstenite::Error::Io(error)
            if error
                .get_ref()
                .is_some_and(|inner| inner.is::<rustls::Error>()) =>
        {
            Failure::Insecure(error.to_string())
        }
        tungstenite::Error::Tls(error) => Failure::Insecure(error.to_string()),
        tungstenite::Error::Io(error) => Failure::Unreachable(error.to_string()),
        tungstenite::Error::Http(response)
            if response.status() == StatusCode::SERVICE_UNAVAILABLE =>
        {
            Failure::Refused(ErrorCode::ServerFull)
        }
        other => Failure::NotLian(other.to_string()),
    }
}
