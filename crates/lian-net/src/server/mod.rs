//! The room server. Each connection and each room is a task, and they talk through bounded channels.
//!
//! The tasks share one thread. The disk and the dealing of races have others.

mod command;
mod descriptors;
mod hub;
mod interfaces;
mod keeper;
mod level_check;
mod limits;
mod peers;
mod referee;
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
use peers::Gate;
pub use peers::{Peers, Subnet, SubnetError};
use socket2::{Domain, SockRef, Socket, Type};
use storage::Folder;
use tokio::{
    net::TcpListener,
    sync::{Semaphore, oneshot},
    time::sleep,
};
use tracing::{info, warn};

use crate::{NAME_LENGTH, discovery::Announcement, helper, text::plain_name};

/// Long enough for goodbyes to reach those who are connected.
const FAREWELL_TIME: Duration = Duration::from_millis(200);
/// How long closing waits for the rooms to save that they have ended.
const CLOSING_TIME: Duration = Duration::from_secs(3);

/// How to run a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// Where to listen. `[::]` takes IPv4 too, and port 0 is any free port.
    pub listen: SocketAddr,
    /// Who may connect.
    pub peers: Peers,
    /// The proxies whose `X-Forwarded-For` header is believed, so that limits go by each client's own address.
    pub trusted_proxies: Vec<Subnet>,
    /// Where to keep rooms through a restart, and to archive finished games. With `None`, nothing is written.
    pub data_dir: Option<PathBuf>,
    /// The name to announce on the LAN. A server on a loopback address never announces itself.
    pub announce: Option<String>,
    /// What clients may use.
    pub limits: Limits,
}

impl Config {
    /// A server at `listen` with the usual limits, which takes any peer, trusts no proxy, keeps nothing and is not
    /// announced.
    pub fn new(listen: SocketAddr) -> Self {
        Self {
            listen,
            peers: Peers::Anywhere,
            trusted_proxies: Vec::new(),
            data_dir: None,
            announce: None,
            limits: Limits::default(),
        }
    }
}

/// A server on threads of its own. Dropping it stops it, and leaves its rooms in the data folder for the next start.
pub struct Server {
    address: SocketAddr,
    hub: Arc<Hub>,
    stop: Option<oneshot::Sender<()>>,
    thread: Option<JoinHandle<()>>,
    _folder: Option<Folder>,
    _announcement: Option<Announcement>,
}

impl Server {
    /// Starts listening, with any rooms that the data folder holds.
    ///
    /// It raises the process's limit on open files. If that stays too low, it takes fewer connections.
    ///
    /// # Errors
    /// If the address is taken, the system has no thread to spare, or the folder cannot be used. A folder that another
    /// server is using gives [`io::ErrorKind::ResourceBusy`].
    pub fn start(config: Config) -> io::Result<Self> {
        let listener = bind(config.listen).map_err(|error| {
            io::Error::new(
                error.kind(),
                format!("cannot listen on {}: {error}", config.listen),
            )
        })?;
        let address = listener.local_addr()?;
        let opened = config.data_dir.as_deref().map(Folder::open).transpose()?;
        let (folder, leftovers) = opened.unzip();
        let (storage, leftovers) = (
            folder.as_ref().map(Folder::storage),
            leftovers.unwrap_or_default(),
        );
        let gate = Gate::new(config.peers, config.trusted_proxies);
        let hub = Arc::new(Hub::new(config.limits, gate, storage.clone()));

        let (stop, stopped) = oneshot::channel();
        let (thread, runtime) =
            helper::spawn_runtime("lian-server", |runtime| _ = runtime.block_on(stopped))?;
        let sockets = Sockets::claim(config.limits.connections)?;
        {
            let _entered = runtime.enter();
            let listener = TcpListener::from_std(listener)?;
            if let Some(storage) = storage {
                runtime.spawn(saver::archive_leftovers(storage, leftovers.games));
            }
            for saved in leftovers.rooms {
                keeper::spawn(hub.restore(saved), &hub);
            }
            runtime.spawn(accept(listener, hub.clone(), sockets));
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

    /// Where it listens, with the real port.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The first of [`Self::lan_addresses`].
    pub fn lan_address(&self) -> Option<SocketAddr> {
        self.lan_addresses().first().copied()
    }

    /// Every address that others could type, the likeliest first: the LAN's come before a VPN's or a bridge's.
    ///
    /// With [`Peers::OwnNetworks`], an address that is alone in its subnet is left out, since nobody could use it.
    pub fn lan_addresses(&self) -> Vec<SocketAddr> {
        let ip = self.address.ip();
        let ips = if ip.is_unspecified() {
            interfaces::addresses(ip, self.hub.gate.peers)
        } else {
            vec![ip]
        };
        ips.into_iter()
            .map(|ip| SocketAddr::new(ip, self.address.port()))
            .collect()
    }

    /// Stops for good: tells everyone that the host has gone, and ends every room. This takes a moment.
    pub fn close(self) {
        thread::sleep(FAREWELL_TIME / 4);
        self.hub.close();
        let began = Instant::now();
        while self.hub.has_rooms() && began.elapsed() < CLOSING_TIME {
            thread::sleep(Duration::from_millis(5));
        }
        thread::sleep(FAREWELL_TIME);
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
        // A restarted server needs its port back at once. On Windows this option would let others steal it instead.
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
    let places = Arc::new(Semaphore::new(
        sockets.connections.min(Semaphore::MAX_PERMITS),
    ));
    let apologies = Arc::new(Semaphore::new(sockets.apologies));
    loop {
        match listener.accept().await {
            Ok((stream, peer)) => {
                let peer = SocketAddr::new(peer.ip().to_canonical(), peer.port());
                if !hub.gate.admits(peer.ip()) {
                    info!(%peer, "turned away, since it is not on this computer's networks");
                    // A reset tells the peer no more than a closed port would.
                    _ = SockRef::from(&stream).set_linger(Some(Duration::ZERO));
                } else if let Ok(place) = places.clone().try_acquire_owned() {
                    tokio::spawn(session::serve(stream, peer, hub.clone(), place));
                } else if let Ok(place) = apologies.clone().try_acquire_owned() {
                    tokio::spawn(session::turn_away(stream, peer, place));
                }
            }
            Err(error) => {
                warn!("cannot accept a connection: {error}");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}
