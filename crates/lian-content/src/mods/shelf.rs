//! Things of one kind by name, each with those that it replaces below it.

use std::collections::BTreeMap;

use lian_text::Phrase;
use lian_tiles::Level;

use crate::{
    Problem, Problems, Source,
    folders::{Sources, choose},
    levels, split,
};

#[derive(Clone)]
pub struct Shelf<T>(BTreeMap<String, Vec<(Source, T)>>);

impl<T> Default for Shelf<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Clone> Shelf<T> {
    /// By its stem, or by a [`qualified`](crate::qualified) name.
    pub fn get(&self, name: &str) -> Option<&T> {
        self.entry(name).map(|(_, item)| item)
    }

    /// The mod that [`Self::get`] takes it from.
    pub fn owner(&self, name: &str) -> Option<&str> {
        self.entry(name)?.0.owner()
    }

    fn entry(&self, name: &str) -> Option<&(Source, T)> {
        let (owner, stem) = split(name);
        choose(self.0.get(stem)?, owner, |(source, _)| source.owner())
    }

    /// The topmost of each name, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.0
            .iter()
            .filter_map(|(name, layers)| Some((name.as_str(), &layers.last()?.1)))
    }

    /// Those that are replaced too, each with its stem and its file.
    pub fn all(&self) -> impl Iterator<Item = (&str, &Source, &T)> {
        self.0.iter().flat_map(|(stem, layers)| {
            let layers = layers.iter();
            layers.map(move |(source, item)| (stem.as_str(), source, item))
        })
    }

    /// Everything with this stem, from the bottom up.
    pub fn layers(&self, stem: &str) -> impl Iterator<Item = &T> {
        self.0.get(stem).into_iter().flatten().map(|(_, item)| item)
    }

    /// Takes out each file of a mod against which `objection` has something, given what stays below it.
    pub(super) fn take_out(&mut self, objection: impl Fn(&T, &[&T]) -> Option<Phrase>) -> Problems {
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

    /// The shelf for `sources`. A broken file adds to `problems`, and stays as it was on this one.
    pub(super) fn restocked(
        &self,
        sources: Sources,
        problems: &mut Problems,
        mut parse: impl FnMut(&Source) -> Result<T, Problems>,
    ) -> Self {
        let mut shelf = Self::default();
        for (stem, sources) in sources {
            let load = |source: Source| match parse(&source) {
                Ok(item) => Some((source, item)),
                Err(found) => {
                    problems.extend(found);
                    let before = self.0.get(&stem)?;
                    before.iter().find(|(known, _)| *known == source).cloned()
                }
            };
            let layers = sources.into_iter().filter_map(load).collect();
            shelf.0.insert(stem, layers);
        }
        shelf
    }
}

impl Shelf<Level> {
    /// The name that the stars of this level are kept under.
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

    /// Every level that can be played, with its key. Only a built-in one is hidden by one above it.
    pub fn keyed(&self) -> impl Iterator<Item = (String, &Level)> {
        self.all().filter_map(|(stem, source, level)| {
            let name = crate::qualified(source.owner(), stem);
            let is_meant = self.entry(&name)?.0 == *source;
            Some((self.key(&name).filter(|_| is_meant)?, level))
        })
    }
}
