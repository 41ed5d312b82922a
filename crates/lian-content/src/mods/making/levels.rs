//! Changes the chapters of a design's campaign, and the order of its levels.

use lian_text::Name;
use lian_tiles::Draft;

use super::{Design, design::Stemmed};
use crate::{Campaign, Chapter};

/// The index of a level's chapter, and the level's index within that chapter.
pub type LevelPlace = (usize, usize);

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
}
