//! Finds files in the embedded content and in the mods that lie over it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use include_dir::Dir;

use super::{EMBEDDED, Source};

/// The folders of a mod that mean anything.
#[cfg(feature = "app")]
pub(crate) const FOLDERS: [&str; 8] = [
    "levels",
    "campaigns",
    "tilesets",
    "themes",
    "presets",
    "puzzles",
    "sounds",
    "locales",
];
#[cfg(feature = "app")]
pub(crate) const MANIFEST: &str = "mod.ron";

/// Where content comes from. The default is the embedded content alone.
#[derive(bevy::prelude::Resource, Clone, Debug, Default, PartialEq)]
pub(crate) struct Content {
    /// Folders laid out like `assets`, and single level files. A later one wins.
    pub(crate) layers: Vec<PathBuf>,
}

impl Content {
    #[cfg(feature = "app")]
    pub(crate) fn with_mods(layers: Vec<PathBuf>) -> Result<Self, super::Problem> {
        match layers.iter().find(|layer| !layer.exists()) {
            Some(missing) => Err(super::Problem::new(missing, "there is no such mod folder")),
            None => Ok(Self { layers }),
        }
    }

    /// The files in `folder` of every layer that have one of the `extensions`, by their stems, with the topmost last.
    pub(crate) fn sources(
        &self,
        folder: &str,
        extensions: &[&str],
    ) -> BTreeMap<String, Vec<Source>> {
        let embedded = EMBEDDED
            .get_dir(folder)
            .into_iter()
            .flat_map(Dir::files)
            .map(|file| Source::embedded(file.path()));
        let modded =
            self.layers
                .iter()
                .flat_map(|layer| match layer.parent().filter(|_| !layer.is_dir()) {
                    Some(parent) => Vec::from_iter(
                        (folder == "levels").then(|| Source::within(parent, layer.clone())),
                    ),
                    None => children(&layer.join(folder))
                        .into_iter()
                        .map(|path| Source::within(layer, path))
                        .collect(),
                });
        let mut sources = BTreeMap::<_, Vec<_>>::new();
        for source in embedded.chain(modded) {
            let stem = source
                .path()
                .file_stem()
                .and_then(|stem| stem.to_str())
                .filter(|_| extensions.contains(&&*extension(source.path())));
            if let Some(stem) = stem.map(str::to_owned) {
                sources.entry(stem).or_default().push(source);
            }
        }
        sources
    }

    /// The topmost file in `folder` with this stem.
    pub(crate) fn find(&self, folder: &str, stem: &str, extensions: &[&str]) -> Option<Source> {
        self.sources(folder, extensions).remove(stem)?.pop()
    }
}

/// A file's extension in lower case.
pub(crate) fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// `stem`, `stem-2`, `stem-3` and so on, for finding a name that is free.
#[cfg(feature = "app")]
pub(crate) fn numbered(stem: &str) -> impl Iterator<Item = String> {
    std::iter::once(stem.to_owned())
        .chain((2..u32::MAX).map(move |number| format!("{stem}-{number}")))
}

/// What a folder holds, in order, without hidden files such as an editor's.
pub(crate) fn children(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| !entry.file_name().to_string_lossy().starts_with('.'))
        .map(|entry| entry.path())
        .collect();
    paths.sort();
    paths
}
