//! The order of the levels, in pages, and which of them are open.

use bevy::{platform::collections::HashSet, prelude::*};

use super::{Difficulty, Mode, Run, progress::Progress, start};
use crate::{
    app::shell::prelude::*,
    content::{Chapter, Library, Look},
};

pub(crate) const PAGE_LENGTH: usize = 8;

pub(crate) struct Page<'a> {
    pub(crate) title: String,
    pub(crate) chapter: Option<&'a Chapter>,
    /// The key of the level that has yet to open its campaign.
    pub(crate) waits_for: Option<String>,
    pub(crate) look: Look,
    pub(crate) stops: Vec<Stop>,
}

#[derive(Clone)]
pub(crate) struct Stop {
    /// Its level's key.
    pub(crate) name: String,
    /// Its campaign's stem.
    pub(crate) campaign: Option<String>,
    pub(crate) number: usize,
    pub(crate) stars: Option<u8>,
    pub(crate) is_open: bool,
}

/// A campaign's level is open if at most one before it is not cleared, so one hard level blocks nobody.
pub(crate) fn pages<'a>(
    library: &'a Library,
    progress: &Progress,
    locale: &Locale,
) -> Vec<Page<'a>> {
    let stars = |name: &str| progress.levels.get(name).map(|best| best.stars);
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
                stops.push(Stop {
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
    let stop = |(name, number): (String, usize)| Stop {
        stars: stars(&name),
        name,
        campaign: None,
        number,
        is_open: true,
    };
    let keys = library.levels.keyed().map(|(key, _)| key);
    let loose: Vec<_> = keys.filter(is_loose).zip(1..).map(stop).collect();
    pages.extend(loose.chunks(PAGE_LENGTH).map(|stops| Page {
        title: t!(locale, "mods"),
        chapter: None,
        waits_for: None,
        look: Look::default(),
        stops: stops.to_vec(),
    }));
    pages
}

/// The open level that comes after this run's.
pub(crate) fn stop_after(pages: &[Page], run: &Run) -> Option<Stop> {
    let stops = pages.iter().flat_map(|page| &page.stops);
    let next = stops.skip_while(|stop| !stop.is_played_in(run)).nth(1);
    next.filter(|next| next.is_open && next.number > 1).cloned()
}

impl Page<'_> {
    pub(crate) fn is_unfinished(&self) -> bool {
        self.stops.iter().any(|stop| stop.stars.is_none())
    }
}

impl Stop {
    /// A level may be in several campaigns. A run from the command line is in any.
    pub(crate) fn is_played_in(&self, run: &Run) -> bool {
        run.name.as_ref() == Some(&self.name)
            && (run.campaign.is_none() || run.campaign == self.campaign)
    }

    /// Starts its level, for stars.
    pub(crate) fn play(&self) -> Callback {
        let deal = |In(Self { name, campaign, .. }): In<Self>,
                    library: Res<Library>,
                    mut commands: Commands| {
            if let Some(level) = library.levels.get(&name) {
                let run = Run::new(Mode::Level, Some(&name), level.clone(), None);
                commands.run_with(start, run.map(|run| Run { campaign, ..run }));
            }
        };
        Callback::new(deal).with(self.clone())
    }
}
