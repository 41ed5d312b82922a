//! Changes a design's campaign, and makes its levels from built-in shapes.

use std::{
    num::NonZeroU32,
    path::{Path, PathBuf},
};

use lian_text::Name;
use lian_tiles::Draft;

use super::{
    Design, Face,
    design::{Stemmed, path_in},
};
use crate::{Campaign, Chapter, built_in, levels};

/// The built-in levels whose shapes are used, from the fewest tiles to the most.
const SHAPES: [&str; 16] = [
    "first-leaves",
    "sail",
    "teacup",
    "hourglass",
    "teapot",
    "magpie-bridge",
    "folding-fan",
    "moon-gate",
    "dragon-boat",
    "sky-lanterns",
    "lotus-bud",
    "fireworks",
    "road-lanterns",
    "road-snowflake",
    "butterfly",
    "open-book",
];
/// With fewer photos than this, built-in faces fill a level up.
const LEAST_KINDS: usize = 4;
/// The number of faces in a level of a mod that has no photos.
const USUAL_KINDS: usize = 12;
/// So many hidden pictures take about 100 MB of a mod's memory. Further levels repeat them.
const MOST_HIDDEN: usize = 20;
/// Photos take longer to tell apart than drawings, so the clock is generous.
const SECONDS_PER_PAIR: usize = 8;

/// The index of a level's chapter, and the level's index within that chapter.
pub type LevelPlace = (usize, usize);

fn pairs(draft: &Draft) -> usize {
    draft.layout.concat().matches('*').count() / 2
}

/// How many faces a level of this shape has in a mod with `faces` photos.
fn kinds(draft: &Draft, faces: usize) -> Option<u16> {
    let wanted = if faces == 0 {
        USUAL_KINDS
    } else {
        faces.max(LEAST_KINDS)
    };
    u16::try_from(wanted.min(pairs(draft))).ok()
}

fn seconds(draft: &Draft) -> Option<NonZeroU32> {
    let tiles = draft
        .layout
        .concat()
        .chars()
        .filter(|&symbol| symbol == '*' || symbol.is_alphabetic())
        .count();
    NonZeroU32::new((tiles / 2 * SECONDS_PER_PAIR + 30).next_multiple_of(30) as u32)
}

/// A plain level in the shape of the built-in level `stem`.
fn shaped(stem: &str, faces: usize) -> Draft {
    let model = built_in(&format!("levels/{stem}.ron"), |source, _| {
        levels::parse(source)
    });
    let mut draft = Draft::rectangle(model.name().clone(), 0, 0, 0);
    draft.layout = model.draft().layout.clone();
    draft.kinds = kinds(&draft, faces);
    draft.seconds = seconds(&draft);
    draft
}

impl Design {
    /// The mod's campaign.
    pub fn campaign(&self) -> Option<&Campaign> {
        Some(&self.campaign.as_ref()?.file)
    }

    /// The mod's campaign. A mod that has none gets one with the mod's look and no levels.
    pub fn campaign_mut(&mut self) -> &mut Campaign {
        let campaign = self.campaign.take().unwrap_or_else(|| {
            self.keep_songs_to_the_campaign();
            let mut chapter_name = Name::from("Chapter 1");
            chapter_name.set("zh", "第 1 章");
            let mut file =
                Campaign::new(self.name().clone(), Chapter::new(chapter_name, Vec::new()));
            let look = self.look();
            (file.theme, file.tileset, file.music) = (look.theme, look.tileset, look.music);
            Stemmed {
                stem: self.free_stem("campaigns", &self.stem),
                file,
            }
        });
        &mut self.campaign.insert(campaign).file
    }

    /// The mod's own level with this stem.
    pub fn level(&self, stem: &str) -> Option<&Draft> {
        self.levels.get(stem)
    }

    /// Like [`Self::level`], for changing the level.
    pub fn level_mut(&mut self, stem: &str) -> Option<&mut Draft> {
        self.levels.get_mut(stem)
    }

    /// The stems of the mod's levels that are not in its campaign.
    pub fn unlisted_levels(&self) -> impl Iterator<Item = &String> {
        let is_listed = |stem| {
            self.campaign()
                .is_some_and(|it| it.levels().any(|listed| listed == stem))
        };
        self.levels.keys().filter(move |&stem| !is_listed(stem))
    }

    /// Puts the level with this stem at the end of the campaign.
    pub fn list_level(&mut self, stem: &str) {
        let Campaign { chapters, name, .. } = self.campaign_mut();
        match chapters.last_mut() {
            Some(last) => last.levels.push(stem.to_owned()),
            None => chapters.push(Chapter::new(name.clone(), vec![stem.to_owned()])),
        }
    }

    /// A rectangle that uses the mod's photos, to start drawing a level from.
    pub fn blank_level(&self, name: Name) -> Draft {
        let mut draft = Draft::rectangle(name, 8, 6, 0);
        draft.kinds = kinds(&draft, self.faces().len());
        draft
    }

    /// Hides the photo that is hidden least often under the level with this stem.
    pub fn hide_some_photo(&mut self, stem: &str) {
        let (photos, names) = (
            self.photos_to_hide(),
            self.campaign()
                .into_iter()
                .flat_map(|it| it.hidden_pictures.values()),
        );
        let hidden: Vec<_> = names
            .map(|name| self.origin(&path_in("campaigns", name)))
            .collect();
        let least_used = photos
            .iter()
            .min_by_key(|&photo| hidden.iter().filter(|&other| other == photo).count());
        self.hide_picture(stem, least_used.map(PathBuf::as_path));
    }

    /// Whether one of the mod's levels has a time limit.
    pub fn has_clock(&self) -> bool {
        self.levels.values().any(|draft| draft.seconds.is_some())
    }

    /// Gives each of the mod's levels a generous time limit, or takes their limits away.
    pub fn set_clock(&mut self, is_on: bool) {
        for draft in self.levels.values_mut() {
            draft.seconds = seconds(draft).filter(|_| is_on);
            draft.seconds_per_match = 0;
        }
    }

    /// Adds `count` levels of growing size, whose shapes suit the number of photos. Each level hides
    /// one of the photos, and a campaign with no cover gets the first.
    pub fn add_shaped_levels(&mut self, count: usize) {
        let (faces, photos) = (self.faces(), self.photos_to_hide());
        let has_clock = self.levels.is_empty() || self.has_clock();
        let before = self.campaign_mut().levels().count();
        for (mut draft, number) in self
            .next_shapes(count, faces.len())
            .into_iter()
            .zip(before..)
        {
            let stem = self.free_stem("levels", &format!("{}-{}", self.stem, number + 1));
            draft.seconds.take_if(|_| !has_clock);
            self.levels.insert(stem.clone(), draft);
            self.list_level(&stem);
            self.hide_some_photo(&stem);
        }
        if let Some(first) = photos
            .first()
            .filter(|_| before == 0 && self.cover().is_none())
        {
            self.set_cover(Some(first));
        }
    }

    /// The origins of the photos that fill their tiles.
    fn photos_to_hide(&self) -> Vec<PathBuf> {
        let origin = |face| match face {
            Face::Picture(path, Some(_)) => Some(self.origin(&path)),
            _ => None,
        };
        self.faces()
            .into_iter()
            .filter_map(origin)
            .take(MOST_HIDDEN)
            .collect()
    }

    /// Puts another photo wherever the campaign shows the picture in the file `origin`.
    pub(super) fn replace_in_campaign(&mut self, origin: &Path) {
        let photos = self.photos_to_hide();
        if self
            .cover()
            .is_some_and(|cover| self.origin(&cover) == origin)
        {
            self.set_cover(photos.first().map(PathBuf::as_path));
        }
        let stems = Vec::from_iter(
            self.campaign()
                .into_iter()
                .flat_map(|it| it.hidden_pictures.keys().cloned()),
        );
        for stem in &stems {
            if self
                .hidden_picture(stem)
                .is_some_and(|path| self.origin(&path) == origin)
            {
                self.hide_some_photo(stem);
            }
        }
    }

    /// Shapes that the mod has not used, spread from one that just holds every photo to one that
    /// holds each three times.
    fn next_shapes(&self, count: usize, faces: usize) -> Vec<Draft> {
        let all = SHAPES.map(|stem| shaped(stem, faces));
        let uses = |shape: &Draft| {
            self.levels
                .values()
                .filter(|level| level.layout == shape.layout)
                .count()
        };
        let mut left: Vec<_> = all.into_iter().map(|shape| (uses(&shape), shape)).collect();
        let least = if faces == 0 { USUAL_KINDS } else { faces };
        let mut chosen = Vec::new();
        for index in 0..count.min(left.len()) {
            let wanted = match count {
                1 => 3 * least,
                _ => least + 2 * least * index / (count - 1),
            };
            left.sort_by_key(|(uses, shape)| {
                (*uses, pairs(shape) < least, pairs(shape).abs_diff(wanted))
            });
            chosen.push(left.remove(0).1);
        }
        chosen.sort_by_key(pairs);
        chosen
    }

    /// Lets the levels that were made for `before` photos use the photos that there are now.
    pub(super) fn refit_levels(&mut self, before: usize) {
        let faces = self.faces().len();
        for (stem, draft) in &mut self.levels {
            if stem.starts_with(&self.stem) && draft.kinds == kinds(draft, before) {
                draft.kinds = kinds(draft, faces);
            }
        }
    }

    /// Takes a level out of the campaign, and out of the mod unless a campaign still names it.
    pub fn remove_level(&mut self, (chapter, index): LevelPlace) {
        let campaign = self.campaign_mut();
        let Some(chapter) = campaign
            .chapters
            .get_mut(chapter)
            .filter(|it| index < it.levels.len())
        else {
            return;
        };
        let stem = chapter.levels.remove(index);
        if campaign.levels().all(|other| *other != stem) {
            campaign.hidden_pictures.remove(&stem);
            self.levels
                .retain(|own, _| *own != stem || self.shared_levels.contains(own));
        }
    }

    /// Starts a chapter called `name` at the level with this stem. If that level starts a chapter
    /// already, the new chapter takes the second half of that one.
    pub fn split_chapter(&mut self, stem: &str, name: Name) {
        let chapters = &mut self.campaign_mut().chapters;
        let find = |(index, chapter): (usize, &Chapter)| {
            Some((
                index,
                chapter.levels.iter().position(|other| other == stem)?,
            ))
        };
        if let Some((index, at)) = chapters.iter().enumerate().find_map(find) {
            let levels = &mut chapters[index].levels;
            let rest = levels.split_off(if at == 0 {
                levels.len().div_ceil(2)
            } else {
                at
            });
            chapters.insert(index + 1, Chapter::new(name, rest));
        }
    }

    /// Removes a chapter, unless it is the only one. Its levels join the neighbouring chapter.
    pub fn remove_chapter(&mut self, index: usize) {
        let chapters = &mut self.campaign_mut().chapters;
        if index < chapters.len() && chapters.len() > 1 {
            let removed = chapters.remove(index).levels;
            let levels = &mut chapters[index.saturating_sub(1)].levels;
            let at = if index == 0 { 0 } else { levels.len() };
            levels.splice(at..at, removed);
        }
    }

    /// Moves a level by one place. A level at the edge of a chapter moves into the neighbouring
    /// chapter.
    pub fn move_level(&mut self, (chapter, index): LevelPlace, is_earlier: bool) -> Option<()> {
        let chapters = &mut self.campaign_mut().chapters;
        let step = |at: usize, count: usize| {
            at.checked_add_signed(if is_earlier { -1 } else { 1 })
                .filter(|&to| to < count)
        };
        let next_chapter = step(chapter, chapters.len());
        let levels = &mut chapters
            .get_mut(chapter)
            .filter(|it| index < it.levels.len())?
            .levels;
        if let Some(other) = step(index, levels.len()) {
            levels.swap(index, other);
            return Some(());
        }
        let (next, level) = (next_chapter?, levels.remove(index));
        let levels = &mut chapters[next].levels;
        levels.insert(if is_earlier { levels.len() } else { 0 }, level);
        Some(())
    }

    /// The path of the campaign's cover.
    pub fn cover(&self) -> Option<String> {
        Some(path_in("campaigns", self.campaign()?.cover.as_ref()?))
    }

    /// Uses the picture in the file `origin` as the cover.
    pub fn set_cover(&mut self, origin: Option<&Path>) {
        self.campaign_mut().cover = origin.map(|origin| self.campaign_picture(origin));
    }

    /// The path of the picture that the level with this stem hides.
    pub fn hidden_picture(&self, stem: &str) -> Option<String> {
        Some(path_in(
            "campaigns",
            self.campaign()?.hidden_pictures.get(stem)?,
        ))
    }

    /// Hides the picture in the file `origin` under the tiles of the level with this stem.
    pub fn hide_picture(&mut self, stem: &str, origin: Option<&Path>) {
        let name = origin.map(|origin| self.campaign_picture(origin));
        let hidden = &mut self.campaign_mut().hidden_pictures;
        hidden.remove(stem);
        hidden.extend(name.map(|name| (stem.to_owned(), name)));
    }

    /// The name of a copy of `origin` beside the campaign. All uses of a picture share one copy.
    fn campaign_picture(&mut self, origin: &Path) -> String {
        let copy = self.origins.iter().filter(|&(_, other)| other == origin);
        let known = copy
            .filter_map(|(path, _)| path.strip_prefix("campaigns/"))
            .next();
        match known {
            Some(name) => name.to_owned(),
            None => self.adopt("campaigns", &self.stem.clone(), origin),
        }
    }
}
