//! Divides up the process's limit on open files and sockets, so that connections never use the file
//! descriptors that saving needs.

use std::{fs, io};

use tracing::warn;

/// The descriptors reserved for files that saving opens while the server runs.
const FILES_FOR_SAVING: usize = 8;
/// The most connections that can be getting a "server full" answer at once. Each needs a socket
/// too.
const MAX_REFUSALS: usize = 64;
/// The most descriptors reserved for what the program opens later: the LAN announcement, and all of
/// the game's own files when the game is the host.
const MAX_SPARE_FILES: usize = 128;

/// How many sockets the server may hold.
#[derive(Debug, PartialEq)]
pub(super) struct Sockets {
    pub(super) connections: usize,
    pub(super) refusals: usize,
}

impl Sockets {
    /// Raises the process's limit on open files as far as `connections` need. If the system allows
    /// less, the result has fewer sockets.
    pub(super) fn claim(connections: usize) -> io::Result<Self> {
        let open = fs::read_dir("/dev/fd").map_or(0, Iterator::count);
        let wanted =
            connections.saturating_add(open + FILES_FOR_SAVING + MAX_REFUSALS + MAX_SPARE_FILES);
        // Many systems start a program with a limit of only 1,024 open files.
        let allowed = rlimit::increase_nofile_limit(wanted as u64)?
            .try_into()
            .unwrap_or(usize::MAX);
        if allowed >= wanted {
            return Ok(Self {
                connections,
                refusals: MAX_REFUSALS,
            });
        }
        let sockets = Self::within(allowed.saturating_sub(open + FILES_FOR_SAVING), connections);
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
        let (refusals, spare) = (
            MAX_REFUSALS.min(free / 8 + 1),
            MAX_SPARE_FILES.min(free / 8 + 4),
        );
        Self {
            connections: connections.min(free.saturating_sub(refusals + spare)),
            refusals,
        }
    }
}
