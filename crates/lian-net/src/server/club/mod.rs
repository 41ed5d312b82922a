//! The club's part of the database. Each function here runs inside one transaction, on the thread
//! that writes the rooms.

pub(super) mod games;
pub(super) mod members;
pub(super) mod ratings;
pub(super) mod tournaments;

use rusqlite::{
    ToSql,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};

/// Keys and invitations are stored only as their SHA-256. A game's `source` names its room or its
/// board, so that no game is counted twice. A row of `ratings` is a member's rating after a game.
pub(super) const TABLES: &str = "
    CREATE TABLE club (id TEXT NOT NULL, closed INTEGER NOT NULL, organiser_key BLOB) STRICT;
    INSERT INTO club VALUES (lower(hex(randomblob(16))), FALSE, NULL);
    CREATE TABLE members (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, skeleton TEXT NOT NULL UNIQUE, key BLOB UNIQUE, organiser_key BLOB,
        muted INTEGER NOT NULL DEFAULT FALSE, removed INTEGER NOT NULL DEFAULT FALSE, invitation BLOB UNIQUE, invited_at INTEGER
    ) STRICT;
    CREATE TABLE games (
        id INTEGER PRIMARY KEY, source TEXT NOT NULL UNIQUE, time INTEGER NOT NULL, discipline TEXT NOT NULL, tournament TEXT,
        first INTEGER NOT NULL, second INTEGER NOT NULL, verdict TEXT NOT NULL, forfeit INTEGER NOT NULL, rated INTEGER NOT NULL
    ) STRICT;
    CREATE INDEX games_by_first ON games (first);
    CREATE INDEX games_by_second ON games (second);
    CREATE INDEX games_by_tournament ON games (tournament);
    CREATE TABLE records (game INTEGER PRIMARY KEY, sgf TEXT NOT NULL) STRICT;
    CREATE TABLE ratings (
        member INTEGER NOT NULL, discipline TEXT NOT NULL, game INTEGER NOT NULL,
        rating REAL NOT NULL, deviation REAL NOT NULL, volatility REAL NOT NULL, PRIMARY KEY (member, discipline, game)
    ) STRICT, WITHOUT ROWID;
    CREATE TABLE tournaments (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, finished INTEGER NOT NULL, listing TEXT NOT NULL, state TEXT NOT NULL
    ) STRICT;
";

/// A value that a column holds as JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        let failure =
            |error: serde_json::Error| rusqlite::Error::ToSqlConversionFailure(error.into());
        serde_json::to_string(&self.0)
            .map_err(failure)?
            .to_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?)
            .map(Self)
            .map_err(FromSqlError::other)
    }
}
