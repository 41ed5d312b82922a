//! Reads levels: by name, by path, or as assets.

#[cfg(feature = "app")]
use std::path::Path;
use std::{ops::Deref, sync::Arc};

use bevy::prelude::{Asset, Reflect};
use lian_tiles::Level;

#[cfg(feature = "app")]
use super::{Content, Problem};
use super::{File, Problems, Source, loader::Format};

/// A larger level is not dealt until it is played, so that a folder of them does not hold up the start.
const MOST_CELLS_TRIED: usize = 1000;

/// A level file that the asset server has loaded, for a [`TileLevel`](crate::tiles::TileLevel).
#[derive(Asset, Clone, Debug, Reflect)]
#[reflect(opaque, Clone, Debug)]
pub struct LevelAsset(pub(crate) Arc<Level>);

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

    fn parse(source: &Source) -> Result<Self, Problems> {
        parse(source).map(Self::from)
    }
}

#[cfg(feature = "app")]
impl Content {
    /// The level with this name, or else the one in this file.
    pub(crate) fn level_or_file(&self, name_or_path: &Path) -> Result<Level, Problem> {
        let mut levels = self.sources("levels", &["ron"]);
        let file = match name_or_path
            .to_str()
            .and_then(|name| levels.get_mut(name)?.pop())
        {
            Some(source) => source.read(Level::MAX_BYTES)?,
            None if name_or_path.exists() => File::read(name_or_path, Level::MAX_BYTES)?,
            None => {
                let names = levels.into_keys().collect::<Vec<_>>().join(", ");
                return Err(Problem::new(
                    name_or_path,
                    format!("there is no such level or file; the levels are {names}"),
                ));
            }
        };
        Level::from_ron(&file.bytes).map_err(|error| {
            file.problem(
                Level::check(&file.bytes)
                    .first()
                    .unwrap_or(&error.to_string()),
            )
        })
    }
}

pub(super) fn parse(source: &Source) -> Result<Level, Problems> {
    let file = source.read(Level::MAX_BYTES)?;
    let is_playable = |level: &Level| {
        source.is_built_in() || level.area() > MOST_CELLS_TRIED || level.deal(0).is_ok()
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
