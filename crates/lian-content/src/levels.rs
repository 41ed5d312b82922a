//! Reads levels: by name, by path, or as assets.

#[cfg(feature = "mods")]
use std::path::Path;
use std::{ops::Deref, sync::Arc};

#[cfg(feature = "mods")]
use lian_text::phrase;
use lian_tiles::Level;

#[cfg(feature = "mods")]
use super::{Content, Problem, folders::choose, split};
use super::{File, Format, Problems, Reader, Source};

/// A level with more cells than this gets no trial deal while loading, so that a folder of large
/// levels does not delay the start.
const MAX_CELLS_TRIED: usize = 1000;

/// A level file that the asset server has loaded, for a `TileLevel`.
#[derive(Clone, Debug)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_asset::Asset, bevy_reflect::Reflect),
    reflect(opaque, Clone, Debug)
)]
pub struct LevelAsset(pub Arc<Level>);

impl From<Level> for LevelAsset {
    fn from(level: Level) -> Self {
        Self(level.into())
    }
}

impl Deref for LevelAsset {
    type Target = Level;

    fn deref(&self) -> &Level {
        &self.0
    }
}

impl Format for LevelAsset {
    const EXTENSIONS: &[&str] = &["level.ron"];

    fn parse(source: &Source, _: &mut Reader) -> Result<Self, Problems> {
        parse(source).map(Self::from)
    }
}

#[cfg(feature = "mods")]
impl Content {
    /// The progress key and the file of the level called `name`, which is a stem or `mod/stem`.
    pub fn named_level(&self, name: &Path) -> Option<(String, Source)> {
        let (owner, stem) = split(name.to_str()?);
        let layers = self.sources("levels", &["ron"]).remove(stem)?;
        let source = choose(&layers, owner, Source::owner)?;
        let key = key(stem, source, &layers[0], layers.last()?);
        (owner.is_none() || owner == source.owner()).then(|| (key, source.clone()))
    }

    /// Reads the level called `name_or_path`, or if there is no such level, the file at that path.
    pub fn level_or_file(&self, name_or_path: &Path) -> Result<Level, Problem> {
        let file = match self.named_level(name_or_path) {
            Some((_, source)) => source.read(Level::MAX_BYTES)?,
            None if name_or_path.exists() => File::read(name_or_path, Level::MAX_BYTES)?,
            None => {
                let levels = self.sources("levels", &["ron"]);
                let names = levels.into_keys().collect::<Vec<_>>().join(", ");
                return Err(Problem::new(
                    name_or_path,
                    phrase!(
                        "no-level",
                        "there is no such level or file; the levels are {names}",
                        names = names
                    ),
                ));
            }
        };
        Level::from_ron(&file.bytes).map_err(|error| {
            file.problem(Level::check(&file.bytes).first().unwrap_or(&error.into()))
        })
    }
}

/// The key that a level's stars are stored under, given the lowest and topmost files with its stem.
///
/// The key is `mod/stem`, so that two mods can use the same stem. A built-in level, or the level
/// that replaces it, has only the stem.
#[cfg(feature = "mods")]
pub(super) fn key(stem: &str, source: &Source, lowest: &Source, topmost: &Source) -> String {
    let is_own = !lowest.is_built_in() || source != topmost;
    super::qualified(source.owner().filter(|_| is_own), stem)
}

pub(super) fn parse(source: &Source) -> Result<Level, Problems> {
    let file = source.read(Level::MAX_BYTES)?;
    let is_playable = |level: &Level| {
        source.is_built_in() || level.area() > MAX_CELLS_TRIED || level.deal(0).is_ok()
    };
    Level::from_ron(&file.bytes)
        .ok()
        .filter(is_playable)
        .ok_or_else(|| problems(&file))
}

pub(super) fn problems(file: &File) -> Problems {
    Level::check(&file.bytes)
        .iter()
        .map(|cause| file.problem(cause))
        .collect()
}
