//! Shares out the files and sockets that the system lets a program have open, so that saving always has its own.

use std::{fs, io};

use tracing::warn;

/// For the files that saving opens as it goes.
const SAVING: usize = 8;
/// The connections that are turned away politely at once, each of which holds a socket too.
const MOST_APOLOGIES: usize = 64;
/// For what the program opens later: announcing itself, and all of the game's own files when it is the host.
const MOST_SPARE: usize = 128;

/// How many sockets the server may hold.
#[derive(Debug, PartialEq)]
pub(super) struct Sockets {
    pub(super) connections: usize,
    pub(super) apologies: usize,
}

impl Sockets {
    /// Raises the process's limit as far as `connections` need, and makes do with what it gets.
    pub(super) fn claim(connections: usize) -> io::Result<Self> {
        let open = fs::read_dir("/dev/fd").map_or(0, Iterator::count);
        let wanted = connections.saturating_add(open + SAVING + MOST_APOLOGIES + MOST_SPARE);
        // Many systems start a program with room for only 1,024.
        let allowed = rlimit::increase_nofile_limit(wanted as u64)?
            .try_into()
            .unwrap_or(usize::MAX);
        if allowed >= wanted {
            return Ok(Self {
                connections,
                apologies: MOST_APOLOGIES,
            });
        }
        let sockets = Self::within(allowed.saturating_sub(open + SAVING), connections);
        if sockets.connections == 0 {
            return Err(io::Error::other(format!(
                "the system allows only {allowed} open files"
            )));
        }
        warn!(
            "the system allows only {allowed} open files, so the server takes {} connections",
            sockets.connections
        );
        Ok(sockets)
    }

    fn within(free: usize, connections: usize) -> Self {
        let (apologies, spare) = (
            MOST_APOLOGIES.min(free / 8 + 1),
            MOST_SPARE.min(free / 8 + 4),
        );
        Self {
            connections: connections.min(free.saturating_sub(apologies + spare)),
            apologies,
        }
    }
}
