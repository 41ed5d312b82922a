//! Stores one kind of content by name, including the items that higher layers override.

use std::collections::BTreeMap;

use lian_text::Phrase;
use lian_tiles::Level;

use crate::{
    Problem, Problems, Source,
    folders::{Sources, choose},
    levels, split,
};

/// All items of one kind, such as themes, by file stem. Each stem has an item for every layer that
/// has such a file, with the topmost last.
#[derive(Clone)]
pub struct Shelf<T>(BTreeMap<String, Vec<(Source, T)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Shelf<T> {
    /// The item called `name`, which is a stem or a [`qualified`](crate::qualified) name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.entry(name).map(|(_, item)| item)
    }

    /// The mod that the item returned by [`Self::get`] belongs to.
    pub fn owner(&self, name: &str) -> Option<&str> {
        self.entry(name)?.0.owner()
    }

    fn entry(&self, name: &str) -> Option<&(Source, T)> {
        let (owner, stem) = split(name);
        choose(self.0.get(stem)?, owner, |(source, _)| source.owner())
    }

    /// The topmost item for each stem, sorted by stem.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0
            .iter()
            .filter_map(|(name, layers)| Some((name.as_str(), &layers.last()?.1)))
    }

    /// Every item with its stem and its file, including overridden items.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Source, &T)> {
        self.0.iter().flat_map(|(stem, layers)| {
            let layers = layers.iter();
            layers.map(move |(source, item)| (stem.as_str(), source, item))
        })
    }

    /// The items of the mod in the folder called `owner`, with their stems.
    pub fn of_mod(&self, owner: &str) -> impl Iterator<Item = (&str, &T)> {
        let own = self
            .all()
            .filter(move |(_, source, _)| source.owner() == Some(owner));
        own.map(|(stem, _, item)| (stem, item))
    }

    /// The built-in items with their stems, including those that a mod overrides.
    pub fn built_in(&self) -> impl Iterator<Item = (&str, &T)> {
        let own = self.all().filter(|(_, source, _)| source.is_built_in());
        own.map(|(stem, _, item)| (stem, item))
    }

    /// Every item with this stem, from the lowest layer up.
    pub fn layers(&self, stem: &str) -> impl Iterator<Item = &T> {
        self.0.get(stem).into_iter().flatten().map(|(_, item)| item)
    }

    /// Removes and reports each mod's item for which `objection` returns a reason. `objection` also
    /// receives the items that remain below that item.
    pub(super) fn remove_rejected(
        &mut self,
        objection: impl Fn(&T, &[&T]) -> Option<Phrase>,
    ) -> Problems {
        let mut problems = Problems::new();
        for layers in self.0.values_mut() {
            for (source, item) in std::mem::take(layers) {
                let below: Vec<_> = layers.iter().map(|(_, item)| item).collect();
                match (!source.is_built_in()).then(|| objection(&item, &below)) {
                    Some(Some(cause)) => problems.push(Problem::new(source.path(), cause)),
                    _ => layers.push((source, item)),
                }
            }
        }
        problems
    }

    /// Parses `sources` into a new shelf. An invalid file adds to `problems`, and keeps the version
    /// that it has in `self`. A built-in file cannot change, so it is not parsed again.
    pub(super) fn reloaded(
        &self,
        sources: Sources,
        problems: &mut Problems,
        mut parse: impl FnMut(&Source) -> Result<T, Problems>,
    ) -> Self {
        let mut shelf = Self::default();
        for (stem, sources) in sources {
            let before = |source: &Source| {
                let mut layers = self.0.get(&stem)?.iter();
                layers.find(|(known, _)| known == source).cloned()
            };
            let load = |source: Source| {
                let unchanged = source.is_built_in().then(|| before(&source)).flatten();
                unchanged.or_else(|| match parse(&source) {
                    Ok(item) => Some((source, item)),
                    Err(found) => {
                        problems.extend(found);
                        before(&source)
                    }
                })
            };
            let layers = sources.into_iter().filter_map(load).collect();
            shelf.0.insert(stem, layers);
        }
        shelf
    }
}

impl Shelf<Level> {
    /// The key that the stars of the level called `name` are stored under.
    pub fn key(&self, name: &str) -> Option<String> {
        let (_, stem) = split(name);
        let (layers, (source, _)) = (self.0.get(stem)?, self.entry(name)?);
        Some(levels::key(
            stem,
            source,
            &layers.first()?.0,
            &layers.last()?.0,
        ))
    }

    /// Every playable level, with its key. A higher layer hides only a built-in level.
    pub fn keyed(&self) -> impl Iterator<Item = (String, &Level)> {
        self.all().filter_map(|(stem, source, level)| {
            let name = crate::qualified(source.owner(), stem);
            let is_meant = self.entry(&name)?.0 == *source;
            Some((self.key(&name).filter(|_| is_meant)?, level))
        })
    }
}
