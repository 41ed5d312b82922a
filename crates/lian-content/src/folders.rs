//! Finds files in the embedded content and in the mods that are layered over it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use icu_normalizer::ComposingNormalizerBorrowed;
use include_dir::Dir;
use lian_text::phrase;

use super::{EMBEDDED, Problem, Source};

/// The folders of a mod that the game reads.
pub(super) const FOLDERS: [&str; 9] = [
    "levels",
    "campaigns",
    "tilesets",
    "themes",
    "presets",
    "puzzles",
    "lessons",
    "sounds",
    "locales",
];
/// The file name of a mod's manifest.
pub const MANIFEST: &str = "mod.ron";
/// How many folders deep a mod may be.
pub(super) const MAX_DEPTH: usize = 12;

/// The layers that content is read from. The default is only the embedded content.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::resource::Resource))]
pub struct Content {
    /// The mods: folders laid out like `assets`, and single level files. A later layer overrides an
    /// earlier layer.
    pub layers: Vec<PathBuf>,
    /// The folder in which scaled photos are cached.
    pub cache: Option<PathBuf>,
}

impl Content {
    /// The embedded content with `layers` over it, and no cache.
    pub fn of(layers: Vec<PathBuf>) -> Self {
        let cache = None;
        Self { layers, cache }
    }

    /// Like [`Self::of`], but returns an error if a layer does not exist.
    pub fn with_mods(layers: Vec<PathBuf>) -> Result<Self, Problem> {
        match layers.iter().find(|layer| !layer.exists()) {
            Some(missing) => Err(Problem::new(
                missing,
                phrase!("no-mod-folder", "there is no such mod folder"),
            )),
            None => Ok(Self::of(layers)),
        }
    }

    /// The files and folders directly inside `folder` in every layer, with the topmost layer last.
    pub(super) fn entries(&self, folder: &str) -> impl Iterator<Item = Source> {
        let embedded = EMBEDDED.get_dir(folder).into_iter().flat_map(Dir::files);
        let of_layer = move |layer: &PathBuf| -> Vec<Source> {
            let paths = match layer.is_dir() {
                true => children(&child(layer, folder)),
                false => Vec::from_iter((folder == "levels").then(|| layer.clone())),
            };
            let source = |path| Source::within(layer, path);
            paths.into_iter().map(source).collect()
        };
        embedded
            .map(|file| Source::embedded(file.path()))
            .chain(self.layers.iter().flat_map(of_layer))
    }

    /// The files in `folder` of every layer that have one of the `extensions`, grouped by file
    /// stem, with the topmost layer last.
    pub fn sources(&self, folder: &str, extensions: &[&str]) -> Sources {
        let mut sources = Sources::new();
        for source in self.entries(folder) {
            let stem = source.path().file_stem().and_then(|stem| stem.to_str());
            if let Some(stem) = stem.filter(|_| has_extension(source.path(), extensions)) {
                sources.entry(stem.to_owned()).or_default().push(source);
            }
        }
        sources
    }

    /// The file in `folder` called `name`, which is a stem or a [`qualified`] name.
    pub fn find(&self, folder: &str, name: &str, extensions: &[&str]) -> Option<Source> {
        let (owner, stem) = split(name);
        let layers = self.sources(folder, extensions).remove(stem)?;
        choose(&layers, owner, Source::owner).cloned()
    }
}

pub(super) type Sources = BTreeMap<String, Vec<Source>>;

/// Returns `owner/stem`, or `stem` if there is no owner or `stem` already names a mod. Such a name
/// means that mod's file, or the topmost file with the stem if the mod has no such file.
pub fn qualified(owner: Option<&str>, stem: &str) -> String {
    match owner.filter(|_| !stem.contains('/')) {
        Some(owner) => format!("{owner}/{stem}"),
        None => stem.to_owned(),
    }
}

/// Splits a [`qualified`] name into the mod, if any, and the stem.
pub fn split(name: &str) -> (Option<&str>, &str) {
    name.split_once('/')
        .map_or((None, name), |(owner, stem)| (Some(owner), stem))
}

/// The topmost item that belongs to the mod `owner`, or else the topmost item.
pub(super) fn choose<'a, T>(
    layers: &'a [T],
    owner: Option<&str>,
    owner_of: impl Fn(&T) -> Option<&str>,
) -> Option<&'a T> {
    let own = |layer: &&T| owner.is_some() && owner_of(layer) == owner;
    layers.iter().rfind(own).or(layers.last())
}

/// A file's extension in lower case.
pub fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

pub(super) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.contains(&&*extension(path))
}

/// The last component of `path`, or an empty string if there is none.
pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// `path` as seen from `root`, with `/` between its parts on every system.
#[cfg(feature = "mods")]
pub(super) fn relative(root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}

/// The name of the mod at `layer`, which may be given as `.`.
pub(super) fn mod_name(layer: &Path) -> String {
    match layer.file_name() {
        Some(_) => file_name(layer),
        None => file_name(&layer.canonicalize().unwrap_or_default()),
    }
}

/// The standard mod folder, such as `levels`, that `path` is named after, ignoring letter case.
pub fn known_folder(path: &Path) -> Option<&'static str> {
    let name = file_name(path).to_lowercase();
    FOLDERS.into_iter().find(|&known| known == name)
}

/// Whether `folder` contains a manifest or one of the standard mod folders.
pub fn is_mod(folder: &Path) -> bool {
    let is_part = |path: &PathBuf| known_folder(path).is_some() && path.is_dir();
    child(folder, MANIFEST).is_file() || children(folder).iter().any(is_part)
}

/// Makes a file name from text that a person typed, with no characters that are special to a file
/// system. Returns `None` if nothing is left.
pub fn file_stem(name: &str) -> Option<String> {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}

/// `stem`, `stem-2`, `stem-3` and so on, for finding an unused name.
pub fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..u32::MAX).map(move |number| format!("{stem}-{number}")))
}

/// Whether `name` is a hidden file, or a file that an operating system adds to folders.
pub fn is_system_file(name: &str) -> bool {
    let known = ["thumbs.db", "desktop.ini", "__macosx"];
    name.starts_with('.') || known.contains(&&*name.to_lowercase())
}

/// The sorted entries of `folder`, except those that [`is_system_file`] matches.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !is_system_file(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// A file name in the form in which names are compared. Letter case does not count, and neither
/// does whether an accent is a character of its own, as macOS writes it.
pub(crate) fn folded(name: &str) -> String {
    ComposingNormalizerBorrowed::new_nfc()
        .normalize(name)
        .to_lowercase()
}

/// The path of `name` in `folder`, spelled as the entry is on disk.
pub fn child(folder: &Path, name: &str) -> PathBuf {
    let (exact, lower) = (folder.join(name), folded(name));
    let found = children(folder);
    let like = |path: &&PathBuf| folded(&file_name(path)) == lower;
    match found.iter().find(like) {
        Some(path) if !found.contains(&exact) => path.clone(),
        _ => exact,
    }
}

/// The files in and below a folder, with `2` before `10`. A link to a folder counts as a file.
pub fn descendants(folder: &Path) -> Vec<PathBuf> {
    let (mut files, mut waiting) = (Vec::new(), vec![(folder.to_owned(), 0)]);
    while let Some((folder, depth)) = waiting.pop() {
        for path in children(&folder) {
            match path.is_dir() && !path.is_symlink() && depth < MAX_DEPTH {
                true => waiting.push((path, depth + 1)),
                false => files.push(path),
            }
        }
    }
    files.sort_by_cached_key(|path| natural_order(path));
    files
}

/// A sort key that orders numbers by value, and puts a name before the same name with a number.
pub(super) fn natural_order(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = path.with_extension("").to_string_lossy().to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let digits = |run: &[u8]| run.iter().filter(|byte| byte.is_ascii_digit()).count();
    runs.map(|run| (digits(run), run.to_vec())).collect()
}
