//! All content but the sounds, parsed.

use std::{collections::BTreeMap, path::PathBuf};

use bevy::prelude::Resource;
use lian_tiles::Level;

use super::{
    Content, Manifest, Problems, Source, Theme, TileSet,
    formats::{Book, Campaign, Preset},
    levels,
    loader::Format,
    messages::Messages,
};

#[derive(Resource, Clone, Default)]
pub(crate) struct Library {
    pub(crate) levels: Shelf<Level>,
    pub(crate) campaigns: Shelf<Campaign>,
    pub(crate) tile_sets: Shelf<TileSet>,
    pub(crate) themes: Shelf<Theme>,
    pub(crate) presets: Shelf<Preset>,
    pub(crate) books: Shelf<Book>,
    pub(super) messages: Shelf<Messages>,
    pub(crate) problems: Problems,
    pub(crate) assumed_encodings: Vec<super::AssumedEncoding>,
}

/// Things of one kind by name, each with those that it replaces below it.
#[derive(Clone)]
pub(crate) struct Shelf<T>(BTreeMap<String, Vec<(PathBuf, T)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Shelf<T> {
    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.layers(name).last()
    }

    /// The topmost of each name, in the order of the names.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0
            .iter()
            .filter_map(|(name, layers)| Some((name.as_str(), &layers.last()?.1)))
    }

    /// Everything with this name, from the bottom up.
    pub(crate) fn layers(&self, name: &str) -> impl Iterator<Item = &T> {
        self.0.get(name).into_iter().flatten().map(|(_, item)| item)
    }

    /// The shelf for `sources`. A broken file adds to `problems`, and stays as it was on this one.
    fn restocked(
        &self,
        sources: BTreeMap<String, Vec<Source>>,
        problems: &mut Problems,
        parse: impl Fn(&Source) -> Result<T, Problems>,
    ) -> Self {
        let mut load = |name: &str, source: Source| match parse(&source) {
            Ok(item) => Some((source.path().to_owned(), item)),
            Err(found) => {
                problems.extend(found);
                self.0
                    .get(name)?
                    .iter()
                    .find(|(path, _)| path == source.path())
                    .cloned()
            }
        };
        Self(
            sources
                .into_iter()
                .map(|(name, sources)| {
                    (
                        name.clone(),
                        sources
                            .into_iter()
                            .filter_map(|source| load(&name, source))
                            .collect(),
                    )
                })
                .collect(),
        )
    }
}

impl Library {
    /// The library for `content`, in which a broken file has its last good version from this one.
    pub(crate) fn reloaded(&self, content: &Content) -> Self {
        let mut problems: Problems = content
            .layers
            .iter()
            .filter_map(|layer| Manifest::of(layer).err())
            .flatten()
            .collect();
        let ron = |folder| content.sources(folder, &["ron"]);
        let level_files = ron("levels");
        Self {
            campaigns: self
                .campaigns
                .restocked(ron("campaigns"), &mut problems, |source| {
                    Campaign::parse(source, |level| level_files.contains_key(level))
                }),
            levels: self
                .levels
                .restocked(level_files, &mut problems, levels::parse),
            tile_sets: self
                .tile_sets
                .restocked(ron("tilesets"), &mut problems, TileSet::parse),
            themes: self
                .themes
                .restocked(ron("themes"), &mut problems, Theme::parse),
            presets: self
                .presets
                .restocked(ron("presets"), &mut problems, |source| {
                    source.ron().map(|(preset, _)| preset)
                }),
            books: self
                .books
                .restocked(ron("puzzles"), &mut problems, |source| {
                    source.ron().map(|(book, _)| book)
                }),
            messages: self.messages.restocked(
                content.sources("locales", &["ftl"]),
                &mut problems,
                Messages::parse,
            ),
            problems,
            assumed_encodings: content.assumed_encodings(),
        }
    }
}
