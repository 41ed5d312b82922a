//! Copies the database, also while a server is using it.

use std::{fs, io, path::Path};

use rusqlite::{Connection, OpenFlags};

use super::{Fallible, database::FILE, private_file};

/// Writes the members, games, tournaments and rooms of the data folder `folder` to the new file `copy`.
/// To restore them, put the copy in an empty folder as `server.sqlite`.
///
/// # Errors
/// If the folder has no database, or `copy` exists or cannot be written.
pub fn back_up(folder: &Path, copy: &Path) -> io::Result<()> {
    try_back_up(&folder.join(FILE), copy).map_err(|cause| {
        io::Error::other(format!(
            "cannot back up {} to {}: {cause}",
            folder.join(FILE).display(),
            copy.display()
        ))
    })
}

fn try_back_up(database: &Path, copy: &Path) -> Fallible<()> {
    let connection =
        Connection::open_with_flags(database.canonicalize()?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let target = std::path::absolute(copy)?;
    let target = target.to_str().ok_or("the path is not valid Unicode")?;
    let file = private_file().create_new(true).open(copy)?;
    connection
        .execute("VACUUM INTO ?", [target])
        .inspect_err(|_| _ = fs::remove_file(copy))?;
    Ok(file.sync_all()?)
}
