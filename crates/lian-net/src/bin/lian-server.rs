//! The `lian-server` program.

use std::{
    io::{self, Write},
    net::{Ipv6Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use lian_net::{Config, DEFAULT_PORT, Limits, OrganiserKey, Server, Subnet};
use tracing::info;

const OTHER_FOLDER: &str = "name another folder with --data-dir, or pass --no-save";

/// The server for a Lian club: its rooms, members and tournaments.
#[derive(Parser)]
#[command(name = "lian-server", version)]
struct Arguments {
    /// The address and the port; port 0 is any free one
    #[arg(long, value_name = "ADDR", value_parser = resolve, default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// Keep the club and its games in this folder [default: "server" in Lian's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Save nothing: the club and its rooms end with the server
    #[arg(long, conflicts_with = "data_dir")]
    no_save: bool,
    /// The file with the key that makes its holder the organiser. It is made if there is none [default: "organiser.key" in the data folder]
    #[arg(long, value_name = "FILE")]
    organiser_key_file: Option<PathBuf>,
    /// Copy the data folder's database to this new file, and exit. The server may be running
    #[arg(long, value_name = "FILE", conflicts_with = "no_save")]
    backup: Option<PathBuf>,
    /// Believe the X-Forwarded-For header from this IP address or range, such as 127.0.0.1 or 10.0.0.0/8; may be repeated
    #[arg(long = "trusted-proxy", value_name = "IP", value_delimiter = ',')]
    trusted_proxies: Vec<Subnet>,
    /// The name that players on the LAN see
    #[arg(long, default_value = "Lian server")]
    name: String,
    /// Do not announce the server on the LAN
    #[arg(long)]
    no_announce: bool,
    #[command(flatten)]
    limits: Limits,
}

fn resolve(text: &str) -> io::Result<SocketAddr> {
    text.to_socket_addrs()?
        .next()
        .ok_or(io::ErrorKind::NotFound.into())
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lian-server: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> io::Result<()> {
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_ansi(false)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    let mut config = Config::new(arguments.listen);
    if !arguments.no_save {
        config.data_dir = Some(arguments.data_dir.map_or_else(default_folder, Ok)?);
    }
    if let Some((folder, copy)) = config.data_dir.as_ref().zip(arguments.backup) {
        lian_net::back_up(folder, &copy)?;
        return writeln!(io::stdout(), "backed up to {}", copy.display());
    }
    let usual_key_file = config
        .data_dir
        .as_ref()
        .map(|folder| folder.join("organiser.key"));
    config.organiser_key = arguments
        .organiser_key_file
        .or(usual_key_file)
        .map(OrganiserKey::InFile);
    config.trusted_proxies = arguments.trusted_proxies;
    config.announce = (!arguments.no_announce).then_some(arguments.name);
    config.limits = arguments.limits;
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(serve(config))
}

/// The default data folder. It is beside the game's own files, and separate from the folder for
/// rooms that are hosted from the game's window.
fn default_folder() -> io::Result<PathBuf> {
    let folders = directories::ProjectDirs::from("", "", "Lian").ok_or_else(|| {
        io::Error::other(format!(
            "this account has no home folder to keep data in; {OTHER_FOLDER}"
        ))
    })?;
    Ok(folders.data_dir().join("server"))
}

async fn serve(config: Config) -> io::Result<()> {
    let stop = stop_signal()?;
    let (folder, organiser_key) = (config.data_dir.clone(), config.organiser_key.clone());
    let server = Server::start(config).map_err(|error| match error.kind() {
        io::ErrorKind::ResourceBusy | io::ErrorKind::ReadOnlyFilesystem => {
            io::Error::other(format!("{error}; {OTHER_FOLDER}"))
        }
        _ => error,
    })?;
    writeln!(io::stdout(), "listening on {}", server.address())?;
    match folder {
        Some(folder) => info!("saving in {}", folder.display()),
        None => info!("saving nothing"),
    }
    if let Some(OrganiserKey::InFile(path)) = organiser_key {
        info!("the organiser's key is in {}", path.display());
    }
    for address in server.lan_addresses() {
        let link = lian_net::Address::from(address).guest_link(None);
        info!("players can type {address}, and a browser can open {link}");
    }
    stop.await;
    drop(server);
    info!("stopped");
    Ok(())
}

/// Returns a future that completes on SIGINT or SIGTERM. The handlers are installed by this call,
/// so that a signal during start-up is not missed.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
