//! The SQLite file: its versions, and how rooms are written to it and read back.

use std::{
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use rusqlite::{Connection, OpenFlags, OptionalExtension, TransactionBehavior};
use tracing::error;

use super::{Change, Fallible, RoomChange, entries::Entries, private_file};
use crate::server::{
    club,
    denial::Denial,
    saved::{FinishedGame, Saved},
};

pub(super) const FILE: &str = "server.sqlite";

/// Each migration brings the database from one version to the next. `user_version` counts the
/// migrations that have run.
const MIGRATIONS: &[&str] = &[
    "
    CREATE TABLE rooms (code TEXT PRIMARY KEY, state TEXT NOT NULL) STRICT;
    CREATE TABLE entries (id INTEGER PRIMARY KEY, room TEXT NOT NULL, entry TEXT NOT NULL) STRICT;
    CREATE TABLE unarchived_games (file_name TEXT PRIMARY KEY, sgf TEXT NOT NULL) STRICT;
",
    "
    -- Rooms and entries can hold attacks, specials, teams, handicaps and birds.
",
    club::TABLES,
];

/// `FULL` syncs the write-ahead log at every commit, and `fullfsync` makes macOS flush the drive
/// too. A checkpoint delays every room by three more syncs, so checkpoints are made rare.
const SETTINGS: &str = "
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    PRAGMA wal_autocheckpoint = 4000;
    PRAGMA journal_size_limit = 33554432;
";

/// How long a save, and so the game, waits for another program that is writing to the database.
const BUSY_TIME: Duration = Duration::from_millis(250);

/// A room is stored as one row in `rooms`, plus a row in `entries` for each later entry.
pub(super) struct Database {
    pub(super) connection: Connection,
    /// `None` for a database in memory.
    path: Option<PathBuf>,
    entries: Entries,
}

impl Database {
    pub(super) fn open(root: &Path) -> Fallible<Self> {
        Self::try_open(root.join(FILE)).map_err(|cause| format!("{FILE}: {cause}").into())
    }

    fn try_open(path: PathBuf) -> Fallible<Self> {
        create_private(&path)?;
        // SQLite would take a relative path that begins with `file:` for a URI.
        let path = std::path::absolute(path)?;
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        Self::migrate(connection, Some(path))
    }

    /// A database for a server that saves nothing.
    pub(super) fn in_memory() -> Fallible<Self> {
        Self::migrate(Connection::open_in_memory()?, None)
    }

    fn migrate(mut connection: Connection, path: Option<PathBuf>) -> Fallible<Self> {
        connection.set_prepared_statement_cache_capacity(64);
        connection.busy_timeout(BUSY_TIME)?;
        let version: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let Some(migrations) = MIGRATIONS.get(version as usize..) else {
            let known = MIGRATIONS.len();
            return Err(format!(
                "it was saved by a newer server, in version {version}, and this one reads up to version {known}"
            )
            .into());
        };
        connection.execute_batch(SETTINGS)?;
        for (reached, migration) in (version + 1..).zip(migrations) {
            let transaction = connection.transaction()?;
            transaction.execute_batch(migration)?;
            transaction.pragma_update(None, "user_version", reached)?;
            transaction.commit()?;
        }
        Ok(Self {
            entries: Entries::read(&connection)?,
            connection,
            path,
        })
    }

    /// Whether the file still exists. SQLite would go on writing to a deleted file, and report
    /// success.
    pub(super) fn is_in_place(&self) -> bool {
        self.path.as_ref().is_none_or(|path| path.exists())
    }

    /// Whether the change can be made. Entries can be appended only to a stored room, and a
    /// database that was created again has lost its rooms.
    pub(super) fn accepts(&self, change: &Change) -> bool {
        !matches!(&change.room, Some(RoomChange::Append { code, .. }) if !self.entries.in_use.contains_key(code))
    }

    /// Makes the changes in one transaction, deletes the games in `archived`, and returns after the
    /// sync.
    ///
    /// After an error, open the database again, because `entries` may no longer match the file.
    pub(super) fn commit(&mut self, changes: &[&Change], archived: &[String]) -> Fallible<()> {
        let transaction = self
            .connection
            .transaction_with_behavior(TransactionBehavior::Immediate)?;
        for file_name in archived {
            transaction
                .prepare_cached("DELETE FROM unarchived_games WHERE file_name = ?")?
                .execute([file_name])?;
        }
        for change in changes {
            if let Some(room) = &change.room {
                change_room(&transaction, &mut self.entries, room)?;
            }
            for FinishedGame { file_name, sgf } in &change.games {
                transaction
                    .prepare_cached("INSERT OR REPLACE INTO unarchived_games VALUES (?, ?)")?
                    .execute([file_name, sgf])?;
            }
            for result in &change.results {
                club::games::record(&transaction, result)?;
            }
        }
        self.entries.tidy(&transaction)?;
        Ok(transaction.commit()?)
    }

    /// Does `work` in one transaction, which is undone if it fails.
    pub(super) fn transact<T>(
        &mut self,
        work: impl FnOnce(&Connection) -> Result<T, Denial>,
    ) -> Result<T, Denial> {
        let transaction = self.connection.transaction()?;
        let outcome = work(&transaction)?;
        transaction.commit()?;
        Ok(outcome)
    }

    /// A room's row, without the entries that follow it.
    pub(super) fn state(&self, code: &str) -> rusqlite::Result<Option<String>> {
        self.connection
            .prepare_cached("SELECT state FROM rooms WHERE code = ?")?
            .query_row([code], |row| row.get(0))
            .optional()
    }

    /// The stored rooms. A room that cannot be read is skipped, and left in the database.
    pub(super) fn rooms(&self) -> Fallible<Vec<Saved>> {
        let mut entry = self
            .connection
            .prepare("SELECT entry FROM entries WHERE id = ?")?;
        let mut rooms = Vec::new();
        for (code, ids) in &self.entries.in_use {
            let state = self.state(code)?.unwrap_or_default();
            let entries = ids
                .iter()
                .map(|id| entry.query_row([id], |row| row.get(0)))
                .collect::<Result<Vec<String>, _>>()?;
            match replay(code, state.as_bytes(), entries.iter().map(String::as_bytes)) {
                Ok(saved) => rooms.push(saved),
                Err(cause) => error!(
                    room = code,
                    "this room cannot be read, and is left in {FILE}: {cause}"
                ),
            }
        }
        Ok(rooms)
    }

    pub(super) fn unarchived_games(&self) -> rusqlite::Result<Vec<FinishedGame>> {
        self.connection
            .prepare("SELECT file_name, sgf FROM unarchived_games")?
            .query_map([], |row| {
                Ok(FinishedGame {
                    file_name: row.get(0)?,
                    sgf: row.get(1)?,
                })
            })?
            .collect()
    }
}

/// Rebuilds the room that is stored under `code`, from the JSON of its state and of each later
/// entry.
pub(super) fn replay<'a>(
    code: &str,
    state: &[u8],
    entries: impl Iterator<Item = &'a [u8]>,
) -> Fallible<Saved> {
    let mut saved: Saved = serde_json::from_slice(state)?;
    if saved.room.code != code {
        return Err("it is stored under another room's code".into());
    }
    for entry in entries {
        saved.room.apply(&serde_json::from_slice(entry)?)?;
    }
    Ok(saved)
}

/// Creates the file so that only its owner can read it, because the database holds the seats'
/// tokens. SQLite gives its other files the same permissions.
fn create_private(path: &Path) -> io::Result<()> {
    match private_file().create_new(true).open(path) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

fn change_room(
    connection: &Connection,
    stored: &mut Entries,
    change: &RoomChange,
) -> rusqlite::Result<()> {
    match change {
        RoomChange::Replace { code, state } => {
            connection
                .prepare_cached("INSERT OR REPLACE INTO rooms VALUES (?, ?)")?
                .execute([code, state])?;
            stored.discard(connection, code)?;
            stored.append(connection, code, &[])
        }
        RoomChange::Append { code, entries } => stored.append(connection, code, entries),
        RoomChange::Remove { code } => {
            connection
                .prepare_cached("DELETE FROM rooms WHERE code = ?")?
                .execute([code])?;
            stored.discard(connection, code)
        }
    }
}
