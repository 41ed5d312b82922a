//! The table of the entries that follow each room's stored state.
//!
//! The table has no index, so the moves of all rooms go on its last page, and a commit writes little.
//! But then a busy server has each of a room's entries on a different page, and deleting them at once
//! would hold up every room. So a row with an empty entry marks the room's earlier rows as obsolete,
//! and obsolete rows are deleted later, oldest first, when most rows on their pages can go with them.

use std::collections::{BTreeSet, HashMap};

use rusqlite::{Connection, Result};

const MARKER: &str = "";
/// With fewer entries than this in use, the table has so few pages that no deletion needs to wait.
const FEW: usize = 10_000;
const MOST_DELETED_AT_ONCE: usize = 2000;

/// The IDs of the table's rows.
#[derive(Default)]
pub(super) struct Entries {
    /// By the code of each stored room.
    pub(super) in_use: HashMap<String, Vec<i64>>,
    obsolete: BTreeSet<i64>,
}

impl Entries {
    pub(super) fn read(connection: &Connection) -> Result<Self> {
        let mut entries = Self::default();
        let mut rows = connection.prepare("SELECT room, id, entry = ? FROM entries ORDER BY id")?;
        for row in rows.query_map([MARKER], |row| <(String, i64, bool)>::try_from(row))? {
            match row? {
                (room, id, true) => entries.mark_obsolete(&room, id),
                (room, id, false) => entries.in_use.entry(room).or_default().push(id),
            }
        }
        let mut rooms = connection.prepare("SELECT code FROM rooms")?;
        for code in rooms.query_map([], |row| row.get(0))? {
            entries.in_use.entry(code?).or_default();
        }
        Ok(entries)
    }

    fn mark_obsolete(&mut self, room: &str, marker: i64) {
        let ids = self.in_use.remove(room).unwrap_or_default();
        self.obsolete.extend(ids.into_iter().chain([marker]));
    }

    /// Adds to a room's entries, and lists the room even if `entries` is empty.
    pub(super) fn append(
        &mut self,
        connection: &Connection,
        room: &str,
        entries: &[String],
    ) -> Result<()> {
        let ids = self.in_use.entry(room.into()).or_default();
        for entry in entries {
            ids.push(insert(connection, room, entry)?);
        }
        Ok(())
    }

    /// Forgets a room and its entries.
    pub(super) fn discard(&mut self, connection: &Connection, room: &str) -> Result<()> {
        if self.in_use.get(room).is_some_and(|ids| !ids.is_empty()) {
            self.mark_obsolete(room, insert(connection, room, MARKER)?);
        }
        self.in_use.remove(room);
        Ok(())
    }

    /// Deletes the oldest obsolete rows, until there are no more of them than rows in use. A marker
    /// is newer than the rows that it marks, so it is deleted after them.
    pub(super) fn tidy(&mut self, connection: &Connection) -> Result<()> {
        if self.obsolete.is_empty() {
            return Ok(());
        }
        let in_use: usize = self.in_use.values().map(Vec::len).sum();
        let kept = if in_use < FEW { 0 } else { in_use };
        let count = self.obsolete.len().saturating_sub(kept);
        let mut delete = connection.prepare_cached("DELETE FROM entries WHERE id = ?")?;
        for id in
            std::iter::from_fn(|| self.obsolete.pop_first()).take(count.min(MOST_DELETED_AT_ONCE))
        {
            delete.execute([id])?;
        }
        Ok(())
    }
}

fn insert(connection: &Connection, room: &str, entry: &str) -> Result<i64> {
    connection
        .prepare_cached("INSERT INTO entries (room, entry) VALUES (?, ?)")?
        .insert([room, entry])
}

#[cfg(test)]
mod tests {
    use super::{super::database::Database, *};

    #[test]
    fn a_busy_table_deletes_late_and_is_read_back_right_at_every_stage() {
        let connection = &Database::in_memory().unwrap().connection;
        let mut entries = Entries::default();
        let lines = vec!["{}".to_owned(); FEW];
        for room in ["busy", "closed"] {
            entries.append(connection, room, &lines).unwrap();
        }
        entries.discard(connection, "closed").unwrap();
        entries.append(connection, "closed", &lines[..3]).unwrap();
        let tidy = |entries: &mut Entries| {
            entries.tidy(connection).unwrap();
            let read = Entries::read(connection).unwrap();
            assert!(read.in_use == entries.in_use && read.obsolete == entries.obsolete);
            read.obsolete.len()
        };
        assert_eq!(tidy(&mut entries), FEW + 1);

        entries.discard(connection, "busy").unwrap();
        let left = Vec::from_iter((0..11).map(|_| tidy(&mut entries)));
        assert_eq!((left[0], left[10]), (2 * FEW + 2 - MOST_DELETED_AT_ONCE, 0));
        assert_eq!(Vec::from_iter(entries.in_use.values().map(Vec::len)), [3]);
    }
}
