//! The room server. Each connection and each room is a task, and the tasks communicate through
//! bounded channels.
//!
//! The tasks share one thread. Writing to the disk and dealing battles happen on other threads.

mod boards;
mod club;
mod command;
mod denial;
mod descriptors;
mod http;
mod hub;
mod interfaces;
mod level_check;
mod limits;
mod organiser;
mod page;
mod peers;
mod presence;
mod referee;
mod room_task;
mod saved;
mod saver;
mod session;
mod storage;

use std::{
    io,
    net::{IpAddr, Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use descriptors::Sockets;
use hub::Hub;
pub use limits::Limits;
pub use organiser::{OrganiserKey, read_key};
use peers::AddressPolicy;
pub use peers::{Peers, Subnet, SubnetError};
use socket2::{Domain, SockRef, Socket, Type};
use storage::Folder;
pub use storage::back_up;
use tokio::{
    net::TcpListener,
    sync::{Semaphore, oneshot},
    time::sleep,
};
use tracing::{info, warn};

use crate::{NAME_LENGTH, discovery::Announcement, helper, text::plain_name};

/// How long closing waits for its last messages to reach the connected clients.
const HOST_GONE_TIME: Duration = Duration::from_millis(200);
/// How long closing waits for the rooms to save that they have ended.
const CLOSING_TIME: Duration = Duration::from_secs(3);

/// A server's settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where to listen. `[::]` accepts IPv4 too, and port 0 is any free port.
    pub listen: SocketAddr,
    /// Who may connect.
    pub peers: Peers,
    /// The proxies whose `X-Forwarded-For` header is trusted, so that limits apply to each client's
    /// own address.
    pub trusted_proxies: Vec<Subnet>,
    /// Where to keep the club, the rooms and the finished games. With `None`, nothing is written.
    pub data_dir: Option<PathBuf>,
    /// The key that makes its holder the club's organiser. With `None`, the club has no organiser.
    pub organiser_key: Option<OrganiserKey>,
    /// The name to announce on the LAN. A server on a loopback address never announces itself.
    pub announce: Option<String>,
    /// The limits on what clients may use.
    pub limits: Limits,
}

impl Config {
    /// The settings for a server at `listen` with the default limits. The server accepts any peer,
    /// trusts no proxy, saves nothing and is not announced.
    pub fn new(listen: SocketAddr) -> Self {
        Self {
            listen,
            peers: Peers::Anywhere,
            trusted_proxies: Vec::new(),
            data_dir: None,
            organiser_key: None,
            announce: None,
            limits: Limits::default(),
        }
    }
}

/// A server that runs on its own threads. Dropping the server stops it, and leaves its rooms in the
/// data folder for the next start.
pub struct Server {
    address: SocketAddr,
    hub: Arc<Hub>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
    _folder: Folder,
    _announcement: Option<Announcement>,
}

impl Server {
    /// Starts listening, with any rooms that the data folder holds.
    ///
    /// Starting raises the process's limit on open files. If the limit stays too low, the server
    /// accepts fewer connections.
    ///
    /// # Errors
    /// If the address is in use, the system cannot start a thread, or the data folder cannot be
    /// used. A folder that another server is using gives [`io::ErrorKind::ResourceBusy`].
    pub fn start(config: Config) -> io::Result<Self> {
        let listener = bind(config.listen).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on {}: {error}", config.listen),
            )
        })?;
        let address = listener.local_addr()?;
        let (folder, leftovers) =
            Folder::open(config.data_dir.as_deref(), config.organiser_key.as_ref())?;
        let address_policy = AddressPolicy::new(config.peers, config.trusted_proxies);
        let hub = Arc::new(Hub::new(
            config.limits,
            address_policy,
            folder.storage(),
            leftovers.roll,
        ));

        let (stop, stopped) = oneshot::channel();
        let (thread, runtime) =
            helper::spawn_runtime("lian-server", |runtime| _ = runtime.block_on(stopped))?;
        let sockets = Sockets::claim(config.limits.connections)?;
        {
            let _entered = runtime.enter();
            let listener = TcpListener::from_std(listener)?;
            runtime.spawn(saver::archive_leftovers(folder.storage(), leftovers.games));
            for saved in leftovers.rooms {
                room_task::spawn(hub.restore(saved), &hub);
            }
            let hub = hub.clone();
            runtime.spawn(async move {
                boards::arrange(&hub, None, leftovers.fixtures).await;
                accept(listener, hub, sockets).await;
            });
        }

        let name = config.announce.filter(|_| !address.ip().is_loopback());
        let name = name.map(|name| {
            plain_name(&name.chars().take(NAME_LENGTH).collect::<String>()).unwrap_or("Lian".into())
        });
        let announcement = name.and_then(|name| {
            Announcement::start(&name, address)
                .inspect_err(|error| warn!("not announced on the LAN: {error}"))
                .ok()
        });
        Ok(Self {
            address,
            hub,
            stop: Some(stop),
            thread: Some(thread),
            _folder: folder,
            _announcement: announcement,
        })
    }

    /// The address that the server listens on, with the port that the system chose for port 0.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The ID by which players' keyrings know this club.
    pub fn club(&self) -> String {
        self.hub.presence().roll.club.clone()
    }

    /// The first of [`Self::lan_addresses`].
    pub fn lan_address(&self) -> Option<SocketAddr> {
        self.lan_addresses().first().copied()
    }

    /// Every address that other players could type, with the most likely to work first. Addresses
    /// on the LAN come before addresses on a VPN or a bridge.
    ///
    /// With [`Peers::OwnNetworks`], an address that is alone in its subnet is left out, since
    /// nobody could use it.
    pub fn lan_addresses(&self) -> Vec<SocketAddr> {
        let ip = self.address.ip();
        let ips = if ip.is_unspecified() {
            interfaces::addresses(ip, self.hub.address_policy.peers)
        } else {
            vec![ip]
        };
        ips.into_iter()
            .map(|ip| SocketAddr::new(ip, self.address.port()))
            .collect()
    }

    /// Ends every room, tells every client that the host has gone, and stops the server. The unfinished
    /// games of tournaments are kept for the next start. The call blocks for a moment.
    pub fn close(self) {
        thread::sleep(HOST_GONE_TIME / 4);
        self.hub.close();
        let began = Instant::now();
        while self.hub.has_rooms() && began.elapsed() < CLOSING_TIME {
            thread::sleep(Duration::from_millis(5));
        }
        thread::sleep(HOST_GONE_TIME);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop.take();
        self.thread.take().map(JoinHandle::join);
    }
}

fn bind(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let attempt = |address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // A restarted server needs its port back at once. On Windows this option would instead let
        // other programs take the port while it is in use.
        socket.set_reuse_address(cfg!(unix))?;
        socket.set_nonblocking(true)?;
        socket.bind(&address.into())?;
        socket.listen(4096)?;
        Ok(socket.into())
    };
    attempt(address).or_else(|error: io::Error| match address.ip() {
        IpAddr::V6(ip) if ip.is_unspecified() && error.kind() != io::ErrorKind::AddrInUse => {
            attempt((Ipv4Addr::UNSPECIFIED, address.port()).into())
        }
        _ => Err(error),
    })
}

async fn accept(listener: TcpListener, hub: Arc<Hub>, sockets: Sockets) {
    let connection_permits = Arc::new(Semaphore::new(
        sockets.connections.min(Semaphore::MAX_PERMITS),
    ));
    let refusals = Arc::new(Semaphore::new(sockets.refusals));
    let router = http::router(hub.clone());
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                if !hub.address_policy.admits(peer.ip()) {
                    info!(%peer, "turned away, since it is not on this computer's networks");
                    // A reset tells the peer no more than a closed port would.
                    _ = SockRef::from(&stream).set_linger(Some(Duration::ZERO));
                } else if let Ok(permit) = connection_permits.clone().try_acquire_owned() {
                    tokio::spawn(http::serve(
                        stream,
                        peer,
                        hub.clone(),
                        router.clone(),
                        permit,
                    ));
                } else if let Ok(permit) = refusals.clone().try_acquire_owned() {
                    tokio::spawn(session::turn_away(stream, peer, permit));
                }
            }
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
