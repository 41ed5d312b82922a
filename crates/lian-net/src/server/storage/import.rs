//! Moves what Lian 0.1 kept in `rooms/` into the database.
//!
//! That folder holds a journal for each room, `CODE.jsonl`, and any finished game that could not be
//! archived. A journal's first line is the whole room, and each later line is an entry. The files
//! are removed after the commit and before anyone can play, so an interrupted import is simply done
//! again.

use std::{fs, path::Path};

use serde::Deserialize;
use tracing::{error, info};

use super::{
    Change, Fallible, RoomChange,
    archive::Archive,
    database::{Database, replay},
    files, json, remove_drafts, sync_folder,
};
use crate::server::saved::{FinishedGame, Saved};

const JOURNAL_VERSION: u32 = 1;

pub(super) fn journals(root: &Path, database: &mut Database, archive: &Archive) -> Fallible<()> {
    let folder = root.join("rooms");
    let mut found = Vec::new();
    for path in files(&folder, "jsonl")? {
        if let Some(saved) = room(&path, database)? {
            let is_over = !saved.room.table.is_in_play() || saved.room.members.is_empty();
            let game = saved
                .latest_game()
                .filter(|game| is_over && !archive.holds(game));
            let change = Change {
                room: Some(RoomChange::replace(&saved)),
                games: Vec::from_iter(game),
                ..Change::default()
            };
            found.push((path, change));
        }
    }
    for path in files(&folder, "sgf")? {
        match unarchived_game(&path) {
            Ok(change) => found.push((path, change)),
            Err(cause) => error!(?path, "this game cannot be read, and is left: {cause}"),
        }
    }
    if !found.is_empty() {
        let changes: Vec<_> = found.iter().map(|(_, change)| change).collect();
        database.commit(&changes, &[])?;
        for (path, _) in found {
            // A journal left in place would bring its room back after the room had closed.
            fs::remove_file(&path)
                .map_err(|cause| format!("cannot remove {}: {cause}", path.display()))?;
            info!(?path, "imported");
        }
        _ = sync_folder(&folder);
    }
    remove_drafts(&folder)?;
    // This fails, and keeps the folder, if any file is left in it.
    _ = fs::remove_dir(&folder);
    Ok(())
}

fn unarchived_game(path: &Path) -> Fallible<Change> {
    let game = FinishedGame {
        file_name: path.file_name().unwrap_or_default().display().to_string(),
        sgf: fs::read_to_string(path)?,
    };
    Ok(Change {
        games: vec![game],
        ..Change::default()
    })
}

/// The room in a journal, or `None` if it cannot be imported. In that case the file is kept, and
/// the log says why.
fn room(path: &Path, database: &Database) -> Fallible<Option<Saved>> {
    let code = path.file_stem().unwrap_or_default().to_string_lossy();
    let stored = database.state(&code)?;
    match fs::read(path).map(|bytes| read(&code, &bytes)) {
        Err(cause) => error!(?path, "this room cannot be read, and is left: {cause}"),
        Ok(Ok(None)) => error!(?path, "this room has an unknown version, and is left"),
        Ok(Ok(Some(saved))) if stored.is_none_or(|stored| stored == json(&saved)) => {
            return Ok(Some(saved));
        }
        Ok(Ok(Some(_))) => set_aside(path, "the database has another room with its code"),
        Ok(Err(cause)) => set_aside(path, &cause.to_string()),
    }
    Ok(None)
}

/// Parses a journal. Returns `None` if a later release wrote it.
fn read(code: &str, journal: &[u8]) -> Fallible<Option<Saved>> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }

    // A last line with no newline was cut off while it was being written, so it was never
    // acknowledged.
    let mut lines = journal
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| line.ends_with(b"\n"));
    let first = lines.next().ok_or("it is empty")?;
    if serde_json::from_slice::<Header>(first)?.version > JOURNAL_VERSION {
        return Ok(None);
    }
    replay(code, first, lines).map(Some)
}

/// Renames a journal to `.damaged`, adding a number if a file with that name exists.
fn set_aside(path: &Path, cause: &str) {
    error!(
        ?path,
        "this room cannot be imported, and is set aside: {cause}"
    );
    let numbered = (2..).map(|number| path.with_extension(format!("damaged-{number}")));
    let mut names = [path.with_extension("damaged")].into_iter().chain(numbered);
    if let Some(free) = names.find(|name| !name.exists()) {
        _ = fs::rename(path, free);
    }
}
