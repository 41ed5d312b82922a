//! The `lian-server` program.

use std::{
    io::{self, Write},
    net::{Ipv6Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use lian_net::{Config, DEFAULT_PORT, Limits, Server, Subnet};
use tracing::info;

const OTHER_FOLDER: &str = "name another folder with --data-dir, or pass --no-save";

/// The room server for Lian's Gomoku games and Lianliankan battles.
#[derive(Parser)]
#[command(name = "lian-server", version)]
struct Arguments {
    /// The address and the port; port 0 is any free one
    #[arg(long, value_name = "ADDR", value_parser = resolve, default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// Keep games through a restart, and archive finished ones, in this folder [default: "server" in Lian's data folder]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Save nothing: rooms end with the server, and no game is archived
    #[arg(long, conflicts_with = "data_dir")]
    no_save: bool,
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
    let folder = config.data_dir.clone();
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
    for address in server.lan_addresses() {
        info!("players can type {address}");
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
