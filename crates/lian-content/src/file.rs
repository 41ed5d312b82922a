//! Reads content files, within a size limit and inside their mod's folder, and reports problems.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
};

use lian_text::{Phrase, Place, impl_phrase, phrase};
use serde::de::DeserializeOwned;

use super::{
    EMBEDDED,
    folders::{child, mod_name},
};

/// The size limit of a text file of content, in bytes.
pub const TEXT_LIMIT: usize = 1 << 20;

/// The location of a content file.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    origin: Origin,
    /// The name of the file's mod in the mods folder, or `None` for built-in content.
    owner: Option<Arc<str>>,
    path: PathBuf,
}

#[derive(Clone, Debug, PartialEq)]
enum Origin {
    Embedded,
    /// On disk, in this folder. A link may not lead outside the folder.
    Folder(PathBuf),
    /// In memory, supplied by a host program.
    Held(Arc<HeldFiles>),
}

/// Each file's bytes, or the reason why the file could not be loaded.
pub(super) type HeldFiles = BTreeMap<PathBuf, Result<Vec<u8>, String>>;

/// A file that has been read.
pub struct File {
    /// The file's path, for messages.
    pub path: PathBuf,
    /// The file's contents.
    pub bytes: Cow<'static, [u8]>,
}

/// Something that is wrong with a file. Displays as `file:line:column: cause`, or as `file: cause`
/// if the position is unknown.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct Problem {
    path: PathBuf,
    cause: Phrase,
}

/// A list of problems with files.
pub type Problems = Vec<Problem>;

/// Why a theme, a tile set or a level asset cannot be used. Displays each problem on its own line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct LookError(pub(super) Problems);

impl Problem {
    /// A problem with the file at `path`.
    pub fn new(path: impl AsRef<Path>, cause: impl Into<Phrase>) -> Self {
        Self {
            path: path.as_ref().to_owned(),
            cause: cause.into(),
        }
    }

    /// A warning that a file is not installed or exported with its mod.
    #[cfg(feature = "mods")]
    pub(super) fn left_out(path: &Path, reason: Phrase) -> Self {
        Self::new(
            path,
            phrase!("left-out-file", "this is left out; {reason}"; reason = reason),
        )
    }

    /// The path of the file that has the problem.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong, starting with the line and column if they are known.
    pub fn cause(&self) -> &Phrase {
        &self.cause
    }

    /// Returns a copy in whose path the leading folder `from` is replaced by `to`.
    pub fn moved(&self, from: &Path, to: &Path) -> Self {
        let path = match self.path.strip_prefix(from) {
            Ok(rest) => to.iter().chain(rest).collect(),
            Err(_) => self.path.clone(),
        };
        Self::new(path, &self.cause)
    }

    fn has_place(&self) -> bool {
        self.cause
            .to_string()
            .split_once(": ")
            .is_some_and(|(head, _)| head.split(':').all(|number| number.parse::<u32>().is_ok()))
    }

    /// Gives the problem the position of the start of the file, unless it already has a position.
    #[cfg(feature = "mods")]
    pub(super) fn with_default_place(self) -> Self {
        if self.has_place() {
            self
        } else {
            Self {
                cause: Place::after("").with(&self.cause),
                ..self
            }
        }
    }
}

impl_phrase!(Problem, |problem| {
    let gap = if problem.has_place() { "" } else { " " };
    Phrase::verbatim(format_args!("{}:{gap}", problem.path.display())).then(&problem.cause)
});

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        vec![problem]
    }
}

impl Source {
    pub(super) fn embedded(path: &Path) -> Self {
        Self {
            origin: Origin::Embedded,
            owner: None,
            path: path.to_owned(),
        }
    }

    pub(super) fn text(name: &str, text: &str) -> Self {
        Self::held(name.as_ref(), [(name.into(), Ok(text.into()))].into())
    }

    /// The file at `path` among `files`, which are already in memory.
    pub fn held(path: &Path, files: HeldFiles) -> Self {
        Self {
            origin: Origin::Held(files.into()),
            owner: None,
            path: path.to_owned(),
        }
    }

    /// A file of the mod at `layer`. `layer` is the mod's folder, or `path` itself if the mod is a
    /// single file.
    pub fn within(layer: &Path, path: PathBuf) -> Self {
        let root = layer.parent().filter(|_| layer == path && !layer.is_dir());
        Self {
            origin: Origin::Folder(Path::new(".").join(root.unwrap_or(layer))),
            owner: Some(mod_name(layer).into()),
            path,
        }
    }

    /// The file's path. For a built-in file, the path is relative to `assets`.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The name of the file's mod, or `None` if the file is built in or supplied by a host program.
    pub fn owner(&self) -> Option<&str> {
        self.owner.as_deref()
    }

    /// Whether the file is embedded in the program.
    pub fn is_built_in(&self) -> bool {
        matches!(self.origin, Origin::Embedded)
    }

    /// Another file of the same mod.
    pub(super) fn with_path(&self, path: PathBuf) -> Self {
        Self {
            path,
            ..self.clone()
        }
    }

    /// The file that this file refers to as `name`. Returns `None` if `name` is absolute or leads
    /// out of this file's folder.
    ///
    /// As on Windows, `\` separates folders and letter case is ignored, so that a mod works no
    /// matter which system it was made on.
    pub(super) fn neighbour(&self, name: &str) -> Option<Self> {
        let name = Some(name.replace('\\', "/")).filter(|name| stays_inside(name))?;
        let parts = name.split('/').filter(|part| !matches!(*part, "" | "."));
        let step = |folder: PathBuf, part| match self.origin {
            Origin::Folder(_) => child(&folder, part),
            _ => folder.join(part),
        };
        Some(self.with_path(parts.fold(self.path.parent()?.to_owned(), step)))
    }

    /// Reads the file. Refuses a link that leads outside the mod's folder, and a file of more than
    /// `limit` bytes unless the file is built in.
    pub fn read(&self, limit: usize) -> Result<File, Problem> {
        let problem = |cause: Phrase| Problem::new(&self.path, cause);
        let missing = || problem(phrase!("no-file", "there is no such file"));
        let held = |bytes| {
            Ok(File {
                path: self.path.clone(),
                bytes,
            })
        };
        let root = match &self.origin {
            Origin::Folder(root) => root,
            Origin::Held(files) => {
                return match files.get(&self.path).ok_or_else(missing)? {
                    Ok(bytes) if bytes.len() > limit => Err(problem(too_long(limit))),
                    Ok(bytes) => held(bytes.clone().into()),
                    Err(cause) => Err(problem(cause.as_str().into())),
                };
            }
            Origin::Embedded => {
                let file = EMBEDDED.get_file(&self.path).ok_or_else(missing)?;
                return held(file.contents().into());
            }
        };
        let real = self
            .path
            .canonicalize()
            .map_err(|error| problem(error.into()))?;
        match root.canonicalize() {
            Ok(root) if !real.starts_with(&root) => Err(problem(phrase!(
                "link-outside",
                "this link leads outside the mod's folder"
            ))),
            Ok(_) if !real.is_file() => Err(problem(phrase!(
                "not-plain-file",
                "this is not a plain file"
            ))),
            Ok(_) => File::read(&self.path, limit),
            Err(error) => Err(problem(error.into())),
        }
    }

    /// Parses the file as RON of a version up to `newest`. The error lists every mistake found.
    pub(super) fn ron<T: DeserializeOwned>(&self, newest: u32) -> Result<(T, File), Problems> {
        let file = self.read(TEXT_LIMIT)?;
        match lian_text::check_ron(&file.bytes, newest) {
            (Some(value), errors) if errors.is_empty() => Ok((value, file)),
            (_, errors) => Err(errors.iter().map(|error| file.problem(error)).collect()),
        }
    }
}

impl File {
    /// Reads a file of at most `limit` bytes. A longer file is refused without being read in full.
    pub fn read(path: &Path, limit: usize) -> Result<Self, Problem> {
        let read = || {
            let file = fs::File::open(path)?;
            let length = usize::try_from(file.metadata()?.len())
                .ok()
                .filter(|&length| length <= limit);
            let mut bytes =
                Vec::with_capacity(length.ok_or_else(|| io::Error::other(too_long(limit)))?);
            // The metadata of a pipe or a device does not give its length.
            file.take(limit as u64 + 1).read_to_end(&mut bytes)?;
            if bytes.len() > limit {
                Err(io::Error::other(too_long(limit)))
            } else {
                Ok(bytes)
            }
        };
        let bytes = read().map_err(|error| Problem::new(path, error))?;
        Ok(Self {
            path: path.to_owned(),
            bytes: bytes.into(),
        })
    }

    /// A problem with this file.
    pub fn problem(&self, cause: impl Into<Phrase>) -> Problem {
        Problem::new(&self.path, cause)
    }

    /// A problem positioned where `text` first appears in quotes.
    pub(super) fn problem_with(&self, text: &str, cause: impl Into<Phrase>) -> Problem {
        self.problem_at(&format!("\"{}\"", text.replace('\\', r"\\")), cause)
    }

    /// A problem positioned where `needle` first appears.
    pub(super) fn problem_at(&self, needle: &str, cause: impl Into<Phrase>) -> Problem {
        self.problem(Place::of(&lian_text::decode(&self.bytes), needle).with(cause))
    }
}

/// The message for a file of more than `limit` bytes.
pub fn too_long(limit: usize) -> Phrase {
    phrase!(
        "file-too-long",
        "the file is longer than the limit of {limit} MiB",
        limit = limit >> 20
    )
}

/// Whether a path from a mod stays below the folder that it starts in, on every system.
pub(super) fn stays_inside(name: &str) -> bool {
    use std::path::Component;

    let is_drive_or_stream =
        cfg!(windows) && name.contains(':') || name.get(1..3).is_some_and(|rest| rest == ":/");
    !is_drive_or_stream
        && Path::new(name)
            .components()
            .all(|part| matches!(part, Component::Normal(_) | Component::CurDir))
}

impl From<Problems> for LookError {
    fn from(problems: Problems) -> Self {
        Self(problems)
    }
}
