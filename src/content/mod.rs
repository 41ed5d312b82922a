//! The game's content: the embedded `assets` folder, with mod folders laid over it.

#[cfg(feature = "tiles")]
mod levels;
#[cfg(feature = "app")]
mod locale;
#[cfg(feature = "tiles")]
mod tile_set;

use std::{
    borrow::Cow,
    fmt::Display,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use include_dir::{Dir, include_dir};
#[cfg(feature = "app")]
pub(crate) use locale::{Language, Locale};
#[cfg(feature = "tiles")]
pub(crate) use tile_set::TileSet;

static EMBEDDED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// The longest text file that content may have.
const TEXT_LIMIT: usize = 1 << 20;

/// Where content comes from. The default is the embedded content alone.
#[derive(bevy::prelude::Resource, Clone, Debug, Default)]
pub(crate) struct Content {
    /// Folders laid out like `assets`. A later one wins.
    mods: Vec<PathBuf>,
}

/// A file's bytes, and its path for messages.
pub(crate) struct File {
    pub(crate) path: PathBuf,
    pub(crate) bytes: Cow<'static, [u8]>,
}

/// What is wrong with a file, as `file: cause` or `file:line:column: cause`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Problem(String);

impl Problem {
    pub(crate) fn new(path: impl AsRef<Path>, cause: impl Display) -> Self {
        let cause = cause.to_string();
        let has_place =
            cause.split_once(": ").is_some_and(|(head, _)| head.split(':').all(|n| n.parse::<u32>().is_ok()));
        Self(format!("{}:{}{cause}", path.as_ref().display(), if has_place { "" } else { " " }))
    }
}

impl File {
    /// Reads a file of at most `limit` bytes. A longer one is refused without reading it all.
    pub(crate) fn read(path: &Path, limit: usize) -> Result<Self, Problem> {
        let read = || {
            let too_long = || io::Error::other(format!("the file is longer than the limit of {} MiB", limit >> 20));
            let file = fs::File::open(path)?;
            let length = usize::try_from(file.metadata()?.len()).ok().filter(|&length| length <= limit);
            let mut bytes = Vec::with_capacity(length.ok_or_else(too_long)?);
            // A pipe or a device does not know its length.
            file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
            if bytes.len() > limit { Err(too_long()) } else { Ok(bytes) }
        };
        let bytes = read().map_err(|error| Problem::new(path, error))?;
        Ok(Self { path: path.to_owned(), bytes: bytes.into() })
    }

    pub(crate) fn problem(&self, cause: impl Display) -> Problem {
        Problem::new(&self.path, cause)
    }
}

impl Content {
    pub(crate) fn with_mods(mods: Vec<PathBuf>) -> Result<Self, Problem> {
        match mods.iter().find(|folder| !folder.is_dir()) {
            Some(missing) => Err(Problem::new(missing, "there is no such mod folder")),
            None => Ok(Self { mods }),
        }
    }

    /// The topmost file named `stem` with one of the `extensions`.
    pub(crate) fn find(&self, stem: &str, extensions: &[&str], limit: usize) -> Result<File, Problem> {
        let names = || extensions.iter().map(|extension| format!("{stem}.{extension}"));
        let mut modded = self.mods.iter().rev().flat_map(|folder| names().map(|name| folder.join(name)));
        if let Some(path) = modded.find(|path| path.is_file()) {
            return File::read(&path, limit);
        }
        let embedded = names().find_map(|name| EMBEDDED.get_file(name));
        let file = embedded.ok_or_else(|| Problem::new(stem, "there is no such content"))?;
        Ok(File { path: file.path().to_owned(), bytes: file.contents().into() })
    }

    /// What `load` makes of this content. If a mod's file is broken, it is reported and the built-in one is used.
    ///
    /// # Panics
    /// If the built-in file is broken, which the tests rule out.
    pub(crate) fn or_built_in<T>(&self, load: impl Fn(&Self) -> Result<T, Problem>, report: impl FnOnce(Problem)) -> T {
        load(self).unwrap_or_else(|problem| {
            report(problem);
            load(&Self::default()).expect("built-in content is valid")
        })
    }

    /// The names, without the extension, of the RON files in `folder` of any layer.
    fn names_in(&self, folder: &str) -> Vec<String> {
        let embedded = EMBEDDED.get_dir(folder).into_iter().flat_map(Dir::files).map(|file| file.path().to_owned());
        let modded = self.mods.iter().flat_map(|root| fs::read_dir(root.join(folder))).flatten().flatten();
        let paths = embedded.chain(modded.map(|entry| entry.path()));
        let mut names: Vec<_> =
            paths.filter_map(|path| Some(path.file_name()?.to_str()?.strip_suffix(".ron")?.to_owned())).collect();
        names.sort();
        names.dedup();
        names
    }
}
