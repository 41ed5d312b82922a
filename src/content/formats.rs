//! The small formats: a mod's manifest, a Gomoku preset, and a book of puzzles.

use std::path::Path;

use lian_engine::Puzzle;
use lian_gomoku::Rules;
use lian_text::{Name, Version};
use serde::{Deserialize, Serialize};

use super::{MANIFEST, Problems, Source, folders::child};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
pub(crate) struct Manifest {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) description: Option<Name>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preset {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    pub(crate) name: Name,
    pub(crate) rules: Rules,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Puzzles", deny_unknown_fields)]
pub(crate) struct Book {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    pub(crate) name: Name,
    pub(crate) puzzles: Vec<Puzzle>,
}

impl Manifest {
    pub(crate) fn new(name: Name) -> Self {
        Self {
            _version: Version,
            name,
            description: None,
        }
    }

    /// `None` if the mod has none, which is allowed.
    pub(crate) fn of(root: &Path) -> Result<Option<Self>, Problems> {
        let path = child(root, MANIFEST);
        path.is_file()
            .then(|| {
                Source::within(root, path)
                    .ron(1)
                    .map(|(manifest, _)| manifest)
            })
            .transpose()
    }
}
