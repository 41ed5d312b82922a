//! The key that makes its holder the organiser.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use super::{club::members::Secret, storage::private_file};
use crate::new_key;

/// Where a server gets the organiser's key.
#[derive(Clone, Debug)]
pub enum OrganiserKey {
    /// The key itself.
    Given(String),
    /// A text file with the key. If there is none, the server makes it, readable by its owner alone.
    InFile(PathBuf),
}

impl OrganiserKey {
    pub(super) fn secret(&self) -> io::Result<Secret> {
        match self {
            Self::Given(key) => Secret::of_key(key).map_err(io::Error::other),
            Self::InFile(path) => read_or_make(path)
                .and_then(|key| Secret::of_key(&key).map_err(io::Error::other))
                .map_err(|error| {
                    io::Error::new(
                        error.kind(),
                        format!(
                            "cannot use the organiser's key in {}: {error}",
                            path.display()
                        ),
                    )
                }),
        }
    }
}

fn read_or_make(path: &Path) -> io::Result<String> {
    if !path.exists() {
        let draft = path.with_added_extension("draft");
        let mut file = private_file().create(true).truncate(true).open(&draft)?;
        writeln!(file, "{}", new_key())?;
        file.sync_all()?;
        fs::rename(draft, path)?;
    }
    read_key(path)
}

/// The key in a text file, however an editor has saved it.
///
/// # Errors
/// If the file cannot be read, or is too long to be a key.
pub fn read_key(path: &Path) -> io::Result<String> {
    if fs::metadata(path)?.len() > 4096 {
        return Err(io::Error::other(crate::ErrorCode::BadKey));
    }
    Ok(encoding_rs::UTF_8
        .decode(&fs::read(path)?)
        .0
        .trim()
        .to_owned())
}
