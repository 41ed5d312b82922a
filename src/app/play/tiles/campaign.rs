//! The order of the levels, split into pages, and which levels are unlocked.

use bevy::{platform::collections::HashSet, prelude::*};
use lian_content::{Campaign, Chapter, Library, Look, artwork::Artwork};

use super::{
    Difficulty,
    messages::PlayLevel,
    progress::{Progress, star_key},
};
use crate::app::shell::prelude::*;

pub(crate) const PAGE_LENGTH: usize = 8;

/// A page of the campaign map, with up to [`PAGE_LENGTH`] levels.
pub(crate) struct Page<'a> {
    pub(crate) title: String,
    pub(crate) campaign: Option<&'a Campaign>,
    pub(crate) chapter: Option<&'a Chapter>,
    /// The key of the level that must still be cleared to unlock this page's campaign.
    pub(crate) waits_for: Option<String>,
    pub(crate) look: Look,
    pub(crate) stops: Vec<MapLevel>,
}

/// A level that is played for stars.
#[derive(Clone)]
pub(crate) struct CampaignLevel {
    /// The level's key.
    pub(crate) name: String,
    /// The file stem of the campaign. A level may be in several campaigns, and `None`, as for a
    /// level from the command line, stands for all of them.
    pub(crate) campaign: Option<String>,
}

/// A level's place on the campaign map.
#[derive(Clone)]
pub(crate) struct MapLevel {
    /// The level's key.
    pub(crate) name: String,
    /// The campaign's file name, without the extension.
    pub(crate) campaign: Option<String>,
    pub(crate) number: usize,
    pub(crate) stars: Option<u8>,
    pub(crate) is_open: bool,
}

/// All pages of the campaign map. A campaign's level is unlocked if at most one earlier level is
/// not cleared, so that a single hard level blocks nobody.
pub(crate) fn pages<'a>(
    library: &'a Library,
    progress: &Progress,
    locale: &Locale,
) -> Vec<Page<'a>> {
    let stars = |name: &str| {
        Some(
            progress
                .levels
                .get(&star_key(library.mod_id_of(name), name))?
                .stars,
        )
    };
    let mut pages = Vec::new();
    for (stem, campaign) in library.campaigns.iter() {
        let (mut number, mut skipped) = (0, 0);
        let key = |level: &String| library.levels.key(&campaign.level_name(level));
        let waits_for = campaign
            .opens_after
            .as_ref()
            .and_then(key)
            .filter(|key| stars(key).is_none());
        for chapter in &campaign.chapters {
            let mut stops = Vec::new();
            for name in chapter.levels.iter().filter_map(key) {
                let stars = stars(&name);
                number += 1;
                stops.push(MapLevel {
                    name,
                    campaign: Some(stem.to_owned()),
                    number,
                    stars,
                    is_open: skipped <= 1 && waits_for.is_none() || stars.is_some(),
                });
                skipped += usize::from(stars.is_none());
            }
            pages.extend(stops.chunks(PAGE_LENGTH).map(|stops| Page {
                title: local(locale, &campaign.name),
                campaign: Some(campaign),
                chapter: Some(chapter),
                waits_for: waits_for.clone(),
                look: campaign.look_of(chapter),
                stops: stops.to_vec(),
            }));
        }
    }
    let placed: HashSet<_> = pages
        .iter()
        .flat_map(|page| &page.stops)
        .map(|stop| stop.name.clone())
        .collect();
    let is_loose = |name: &String| Difficulty::named(name).is_none() && !placed.contains(name);
    let stop = |(name, number): (String, usize)| MapLevel {
        stars: stars(&name),
        name,
        campaign: None,
        number,
        is_open: true,
    };
    let keys = library.levels.keyed().map(|(key, _)| key);
    let loose: Vec<_> = keys.filter(is_loose).zip(1..).map(stop).collect();
    pages.extend(loose.chunks(PAGE_LENGTH).map(|stops| Page {
        title: t!(locale, "loose-levels"),
        campaign: None,
        chapter: None,
        waits_for: None,
        look: Look::default(),
        stops: stops.to_vec(),
    }));
    pages
}

/// The level after `level`, if that next level is unlocked.
pub(crate) fn level_after(pages: &[Page], level: &CampaignLevel) -> Option<MapLevel> {
    let stops = pages.iter().flat_map(|page| &page.stops);
    let next = stops.skip_while(|stop| !stop.is(level)).nth(1);
    next.filter(|next| next.is_open && next.number > 1).cloned()
}

/// The index of the page whose chapter ends with `level`.
pub(crate) fn page_ended_by(pages: &[Page], level: &CampaignLevel) -> Option<usize> {
    let is_ended = |page: &Page| {
        page.chapter.is_some() && page.stops.last().is_some_and(|stop| stop.is(level))
    };
    let index = pages.iter().position(is_ended)?;
    let goes_on = pages
        .get(index + 1)
        .is_some_and(|next| next.shares_chapter(&pages[index]));
    (!goes_on).then_some(index)
}

/// The first unlocked level that has not been cleared. A skipped level is chosen only when no other
/// level is left.
pub(crate) fn next_level<'a>(pages: &'a [Page]) -> Option<&'a MapLevel> {
    let stops: Vec<_> = pages.iter().flat_map(|page| &page.stops).collect();
    let is_skipped = |index: usize| {
        stops
            .get(index + 1)
            .is_some_and(|next| next.stars.is_some())
    };
    let waiting = stops
        .iter()
        .enumerate()
        .filter(|(_, stop)| stop.is_open && stop.stars.is_none());
    waiting
        .min_by_key(|&(index, _)| is_skipped(index))
        .map(|(_, &stop)| stop)
}

/// The number of stars earned on these pages, and the number available.
pub(crate) fn star_count<'a>(pages: impl IntoIterator<Item = &'a Page<'a>>) -> (usize, usize) {
    let stops = pages.into_iter().flat_map(|page| &page.stops);
    stops.fold((0, 0), |(earned, all), stop| {
        (earned + usize::from(stop.stars.unwrap_or(0)), all + 3)
    })
}

impl Page<'_> {
    pub(crate) fn landscape(&self) -> Option<&Artwork> {
        self.chapter?.landscape.as_ref()
    }

    pub(crate) fn shares_campaign(&self, other: &Self) -> bool {
        self.campaign.map(std::ptr::from_ref) == other.campaign.map(std::ptr::from_ref)
    }

    pub(crate) fn shares_chapter(&self, other: &Self) -> bool {
        self.chapter.map(std::ptr::from_ref) == other.chapter.map(std::ptr::from_ref)
    }

    pub(crate) fn is_unfinished(&self) -> bool {
        self.stops.iter().any(|stop| stop.stars.is_none())
    }
}

impl MapLevel {
    /// Whether this is `level`'s place on the map.
    pub(crate) fn is(&self, level: &CampaignLevel) -> bool {
        level.name == self.name && (level.campaign.is_none() || level.campaign == self.campaign)
    }

    /// A callback that starts this level, played for stars.
    pub(crate) fn play(&self) -> Callback {
        send(PlayLevel::ForStars(CampaignLevel {
            name: self.name.clone(),
            campaign: self.campaign.clone(),
        }))
    }
}
