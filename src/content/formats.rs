//! The small formats: a mod's manifest, a campaign, a Gomoku preset, and a book of puzzles.

use std::path::Path;

use lian_engine::Puzzle;
use lian_gomoku::Rules;
use lian_text::{Name, Version};
use serde::Deserialize;

use super::{MANIFEST, Problems, Source};

#[derive(Clone, Debug, Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
pub(crate) struct Manifest {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    pub(crate) name: Name,
    pub(crate) description: Option<Name>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Campaign {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    pub(crate) name: Name,
    pub(crate) chapters: Vec<Chapter>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chapter {
    pub(crate) name: Name,
    pub(crate) idea: Option<Name>,
    /// The stems of level files.
    pub(crate) levels: Vec<String>,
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
    /// `None` if the mod has none, which is allowed.
    pub(crate) fn of(root: &Path) -> Result<Option<Self>, Problems> {
        let path = root.join(MANIFEST);
        path.is_file()
            .then(|| {
                Source::within(root, path)
                    .ron()
                    .map(|(manifest, _)| manifest)
            })
            .transpose()
    }
}

impl Campaign {
    pub(super) fn parse(
        source: &Source,
        is_level: impl Fn(&str) -> bool,
    ) -> Result<Self, Problems> {
        let (campaign, file): (Self, _) = source.ron()?;
        let missing = campaign
            .chapters
            .iter()
            .flat_map(|chapter| &chapter.levels)
            .filter(|level| !is_level(level));
        let problems: Problems = missing
            .map(|level| {
                file.problem_at(
                    &format!("\"{level}\""),
                    format!("there is no file levels/{level}.ron"),
                )
            })
            .collect();
        if problems.is_empty() {
            Ok(campaign)
        } else {
            Err(problems)
        }
    }
}
