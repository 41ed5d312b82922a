//! The campaign format: an ordered list of levels, grouped into chapters.

use std::collections::BTreeMap;

use lian_text::{Name, Version, phrase};
use serde::{Deserialize, Serialize};

use super::Look;
use crate::{
    Part, Problems, Reader, Source,
    artwork::{Artwork, PHOTO_PIXELS},
    qualified,
};

pub(super) const VERSION: u32 = 3;

/// An ordered list of levels, grouped into chapters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Campaign {
    #[serde(default)]
    version: Version<VERSION>,
    /// The name shown to the player.
    pub name: Name,
    /// The theme for levels that get none from their own file or their chapter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// The tile set for levels that get none from their own file or their chapter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileset: Option<String>,
    /// The music for levels that get none from their own file or their chapter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
    /// The stem of a level that must be cleared to unlock the campaign.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opens_after: Option<String>,
    /// The text shown when the campaign's first level opens.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub greeting: Option<Name>,
    /// The text shown when the campaign's last level is cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Name>,
    /// The file name of the campaign's picture on the shelf.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cover: Option<String>,
    #[serde(skip)]
    cover_picture: Option<Artwork>,
    /// The chapters, in playing order.
    pub chapters: Vec<Chapter>,
    /// The file name of the picture that a level hides under its tiles, by the level's stem.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub hidden_pictures: BTreeMap<String, String>,
    #[serde(skip)]
    hidden_artworks: BTreeMap<String, Artwork>,
    /// The name of the campaign's mod.
    #[serde(skip)]
    owner: Option<String>,
}

/// A group of consecutive levels in a [`Campaign`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Chapter {
    /// The name shown to the player.
    pub name: Name,
    /// A short description of the idea that the chapter introduces.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idea: Option<Name>,
    /// The theme for levels that name none. Overrides the campaign's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub theme: Option<String>,
    /// The tile set for levels that name none. Overrides the campaign's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tileset: Option<String>,
    /// The music for levels that name none. Overrides the campaign's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub music: Option<String>,
    /// The text shown when the chapter's last level is cleared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<Name>,
    /// The file name of the chapter's landscape on the campaign map.
    #[serde(skip_serializing_if = "Option::is_none")]
    picture: Option<String>,
    /// The chapter's landscape on the campaign map, loaded from the file that `picture` names.
    #[serde(skip)]
    pub landscape: Option<Artwork>,
    /// Where the levels stand in the landscape, in percent of its width and height.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub road: Vec<(f32, f32)>,
    /// Whether the landscape is also shown behind the boards of the chapter.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    as_backdrop: bool,
    /// The stems of level files.
    pub levels: Vec<String>,
}

impl Chapter {
    /// A chapter with only a name and levels.
    pub fn new(name: Name, levels: Vec<String>) -> Self {
        Self {
            name,
            idea: None,
            ending: None,
            picture: None,
            landscape: None,
            road: Vec::new(),
            as_backdrop: false,
            theme: None,
            tileset: None,
            music: None,
            levels,
        }
    }
}

impl Campaign {
    /// A campaign with only a name and one chapter.
    pub fn new(name: Name, chapter: Chapter) -> Self {
        Self {
            version: Version,
            name,
            theme: None,
            tileset: None,
            music: None,
            opens_after: None,
            greeting: None,
            hidden_pictures: BTreeMap::new(),
            hidden_artworks: BTreeMap::new(),
            ending: None,
            cover: None,
            cover_picture: None,
            chapters: vec![chapter],
            owner: None,
        }
    }

    pub(super) fn parse(
        source: &Source,
        reader: &mut Reader,
        is_level: impl Fn(&str) -> bool,
    ) -> Result<Self, Problems> {
        let (mut campaign, file): (Self, _) = source.ron(VERSION)?;
        let levels = campaign.chapters.iter().flat_map(|chapter| &chapter.levels);
        let problem = |level: &String| {
            let cause = match level.strip_suffix(".ron").filter(|stem| is_level(stem)) {
                Some(stem) => phrase!(
                    "level-extension",
                    "write {stem}, with no .ron",
                    stem = format!("{stem:?}")
                ),
                None => phrase!(
                    "no-level-file",
                    "there is no file levels/{level}.ron",
                    level = level
                ),
            };
            file.problem_with(level, cause)
        };
        let named = levels.clone().chain(&campaign.opens_after);
        let mut problems: Problems = named
            .filter(|level| !is_level(level))
            .map(problem)
            .collect();
        for stem in campaign
            .hidden_pictures
            .keys()
            .filter(|&stem| levels.clone().all(|level| level != stem))
        {
            let cause = phrase!(
                "hidden-unlisted",
                "{stem} has a hidden picture, but is in no chapter",
                stem = format!("{stem:?}")
            );
            reader.warnings.push(file.problem_with(stem, cause));
        }
        let own = levels.filter(|&level| Some(level) == campaign.opens_after.as_ref());
        problems.extend(own.map(|level| {
            file.problem_with(
                level,
                phrase!(
                    "opens-after",
                    "`opens_after` must name a level outside this campaign"
                ),
            )
        }));
        let is_outside = |&(x, y): &(f32, f32)| ![x, y].iter().all(|it| (0.0..=100.0).contains(it));
        if campaign
            .chapters
            .iter()
            .flat_map(|chapter| &chapter.road)
            .any(is_outside)
        {
            let cause = phrase!(
                "road-outside",
                "a place on the `road` is two numbers from 0 to 100"
            );
            problems.push(file.problem_with("road", cause));
        }
        let is_read = !reader.skips(source);
        let mut load = |name: Option<&String>, pixels| {
            let name = name.filter(|_| is_read)?;
            let picture = reader.named_picture(source, name, "", pixels);
            picture
                .map_err(|cause| problems.push(file.problem_with(name, cause)))
                .ok()
        };
        campaign.cover_picture = load(campaign.cover.as_ref(), PHOTO_PIXELS);
        for chapter in &mut campaign.chapters {
            chapter.landscape = load(chapter.picture.as_ref(), Part::Backdrop.pixels());
        }
        for (stem, name) in &campaign.hidden_pictures {
            let mut chapters = campaign.chapters.iter();
            let picture = match chapters.find(|chapter| chapter.picture.as_ref() == Some(name)) {
                Some(chapter) => chapter.landscape.clone(),
                None => load(Some(name), PHOTO_PIXELS),
            };
            campaign
                .hidden_artworks
                .extend(picture.map(|picture| (stem.clone(), picture)));
        }
        let owner = source.owner().map(String::from);
        match problems.is_empty() {
            true => Ok(Self { owner, ..campaign }),
            false => Err(problems),
        }
    }

    /// The picture files that the campaign names, or `None` if the campaign's file is invalid.
    pub(super) fn neighbours(source: &Source) -> Option<Vec<Source>> {
        let (campaign, _): (Self, _) = source.ron(VERSION).ok()?;
        Some(
            campaign
                .pictures()
                .filter_map(|name| source.neighbour(name))
                .collect(),
        )
    }

    /// The names of the picture files that the campaign uses.
    pub(super) fn pictures(&self) -> impl Iterator<Item = &String> {
        let landscapes = self
            .chapters
            .iter()
            .filter_map(|chapter| chapter.picture.as_ref());
        landscapes
            .chain(&self.cover)
            .chain(self.hidden_pictures.values())
    }

    /// The stems of all the levels, in playing order.
    pub fn levels(&self) -> impl Iterator<Item = &String> {
        self.chapters.iter().flat_map(|chapter| &chapter.levels)
    }

    /// The picture that the level with this stem hides under its tiles.
    pub fn hidden_picture(&self, stem: &str) -> Option<&Artwork> {
        self.hidden_artworks.get(stem)
    }

    /// The campaign's cover, or else its first landscape.
    pub fn cover(&self) -> Option<&Artwork> {
        let landscapes = self
            .chapters
            .iter()
            .filter_map(|chapter| chapter.landscape.as_ref());
        self.cover_picture.iter().chain(landscapes).next()
    }

    /// Qualifies the stem of a listed level, so that a level in the campaign's own mod is
    /// preferred.
    pub fn level_name(&self, stem: &str) -> String {
        qualified(self.owner.as_deref(), stem)
    }

    /// The campaign's theme, tile set and music as written in its file, not qualified with its mod.
    pub fn own_look(&self) -> Look {
        Look::new([&self.theme, &self.tileset, &self.music])
    }

    /// The look of `chapter`, with the campaign's as the fallback, qualified with the campaign's
    /// mod.
    pub fn look_of(&self, chapter: &Chapter) -> Look {
        let nearer = Look::new([&chapter.theme, &chapter.tileset, &chapter.music]);
        Look {
            backdrop: chapter.landscape.clone().filter(|_| chapter.as_backdrop),
            ..nearer.or(self.own_look()).within(self.owner.as_deref())
        }
    }
}
