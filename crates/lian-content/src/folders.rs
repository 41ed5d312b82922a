//! Finds files in the embedded content and in the mods that lie over it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use include_dir::Dir;
use lian_text::phrase;

use super::{EMBEDDED, Problem, Source};

/// The folders of a mod that mean anything.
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
pub const MANIFEST: &str = "mod.ron";
/// How many folders deep a mod may be.
pub(super) const MOST_DEPTH: usize = 12;

/// Where content comes from. The default is the embedded content alone.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "bevy", derive(bevy_ecs::resource::Resource))]
pub struct Content {
    /// Folders laid out like `assets`, and single level files. A later one wins.
    pub layers: Vec<PathBuf>,
    /// A folder in which to keep photos once they are scaled.
    pub cache: Option<PathBuf>,
}

impl Content {
    pub fn of(layers: Vec<PathBuf>) -> Self {
        let cache = None;
        Self { layers, cache }
    }

    pub fn with_mods(layers: Vec<PathBuf>) -> Result<Self, Problem> {
        match layers.iter().find(|layer| !layer.exists()) {
            Some(missing) => Err(Problem::new(
                missing,
                phrase!("no-mod-folder", "there is no such mod folder"),
            )),
            None => Ok(Self::of(layers)),
        }
    }

    /// All that lies directly in `folder` of every layer, with the topmost last.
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

    /// The files in `folder` of every layer that have one of the `extensions`, by their stems, with the topmost last.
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

    /// The file in `folder` with this name, which may be [`qualified`].
    pub fn find(&self, folder: &str, name: &str, extensions: &[&str]) -> Option<Source> {
        let (owner, stem) = split(name);
        let layers = self.sources(folder, extensions).remove(stem)?;
        choose(&layers, owner, Source::owner).cloned()
    }
}

pub(super) type Sources = BTreeMap<String, Vec<Source>>;

/// `mod/stem`: the name of that mod's file, or of the topmost with the stem if the mod has none.
pub fn qualified(owner: Option<&str>, stem: &str) -> String {
    match owner.filter(|_| !stem.contains('/')) {
        Some(owner) => format!("{owner}/{stem}"),
        None => stem.to_owned(),
    }
}

/// The mod, if any, and the stem in a name.
pub fn split(name: &str) -> (Option<&str>, &str) {
    name.split_once('/')
        .map_or((None, name), |(owner, stem)| (Some(owner), stem))
}

/// The layer that a name with this mod means.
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

pub fn file_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().into_owned()
}

/// The name of the mod at `layer`, which may be given as `.`.
pub(super) fn mod_name(layer: &Path) -> String {
    match layer.file_name() {
        Some(_) => file_name(layer),
        None => file_name(&layer.canonicalize().unwrap_or_default()),
    }
}

/// Which of a mod's folders this is, in whatever letter case.
pub fn known_folder(path: &Path) -> Option<&'static str> {
    let name = file_name(path).to_lowercase();
    FOLDERS.into_iter().find(|&known| known == name)
}

/// Whether a folder has a manifest, or one of a mod's folders.
pub fn is_mod(folder: &Path) -> bool {
    let is_part = |path: &PathBuf| known_folder(path).is_some() && path.is_dir();
    child(folder, MANIFEST).is_file() || children(folder).iter().any(is_part)
}

/// A file name made of what a person has typed, with nothing in it that a file system gives a meaning.
pub fn file_stem(name: &str) -> Option<String> {
    let words = name.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    (!words.is_empty()).then(|| words.join("-").to_lowercase())
}

/// `stem`, `stem-2`, `stem-3` and so on, for finding a name that is free.
pub fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..u32::MAX).map(move |number| format!("{stem}-{number}")))
}

/// Hidden files, and what systems leave in folders by themselves.
pub fn is_litter(name: &str) -> bool {
    let known = ["thumbs.db", "desktop.ini", "__macosx"];
    name.starts_with('.') || known.contains(&&*name.to_lowercase())
}

/// What a folder holds, in order, without litter.
pub fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}

/// The path of `name` in `folder`, in the letter case that it has there.
pub fn child(folder: &Path, name: &str) -> PathBuf {
    let (exact, lower) = (folder.join(name), name.to_lowercase());
    let found = children(folder);
    let like = |path: &&PathBuf| file_name(path).to_lowercase() == lower;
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
            match path.is_dir() && !path.is_symlink() && depth < MOST_DEPTH {
                true => waiting.push((path, depth + 1)),
                false => files.push(path),
            }
        }
    }
    files.sort_by_cached_key(|path| counting_order(path));
    files
}

/// A key that sorts a run of digits by its value, and a name before the same name with a number.
pub(super) fn counting_order(path: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = path.with_extension("").to_string_lossy().to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let digits = |run: &[u8]| run.iter().filter(|byte| byte.is_ascii_digit()).count();
    runs.map(|run| (digits(run), run.to_vec())).collect()
}
