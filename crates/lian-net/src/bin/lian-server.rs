//! The `lian-server` program.

use std::{
    io::{self, Write},
    net::{Ipv6Addr, SocketAddr, ToSocketAddrs},
    path::PathBuf,
    process::ExitCode,
};

use clap::Parser;
use lian_net::{Config, DEFAULT_PORT, Limits, Server};

/// The room server for Lian's Gomoku games and Lianliankan races.
#[derive(Parser)]
#[command(name = "lian-server", version)]
struct Arguments {
    /// The address and the port; port 0 is any free one
    #[arg(long, value_name = "ADDR", value_parser = resolve, default_value_t = (Ipv6Addr::UNSPECIFIED, DEFAULT_PORT).into())]
    listen: SocketAddr,
    /// Keep games through a restart, and archive finished ones, in this folder
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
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

fn run(
    Arguments {
        listen,
        data_dir,
        name,
        no_announce,
        limits,
    }: Arguments,
) -> io::Result<()> {
    tracing_subscriber::fmt()
        .with_writer(io::stderr)
        .with_ansi(false)
        .with_target(false)
        .log_internal_errors(false)
        .init();
    let mut config = Config::new(listen);
    (config.data_dir, config.announce, config.limits) =
        (data_dir, (!no_announce).then_some(name), limits);
    let server = Server::start(config)?;
    writeln!(io::stdout(), "listening on {}", server.address())?;
    for address in server.lan_addresses() {
        tracing::info!("players can type {address}");
    }
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()?
        .block_on(tokio::signal::ctrl_c())
}
