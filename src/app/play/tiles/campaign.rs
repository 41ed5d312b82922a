//! The order of the levels, in pages, and which of them are open.

use bevy::prelude::*;

use super::{Difficulty, Mode, Run, progress::Progress, start};
use crate::{
    app::shell::prelude::*,
    content::{Chapter, Library},
};

pub(crate) const PAGE_LENGTH: usize = 6;

pub(crate) struct Page<'a> {
    pub(crate) campaign: String,
    pub(crate) chapter: Option<&'a Chapter>,
    pub(crate) stops: Vec<Stop<'a>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Stop<'a> {
    pub(crate) name: &'a str,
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
    for (_, campaign) in library.campaigns.iter() {
        let (mut number, mut skipped) = (0, 0);
        for chapter in &campaign.chapters {
            let mut stops = Vec::new();
            for name in chapter
                .levels
                .iter()
                .filter(|name| library.levels.get(name).is_some())
            {
                number += 1;
                stops.push(Stop {
                    name,
                    number,
                    stars: stars(name),
                    is_open: skipped <= 1 || stars(name).is_some(),
                });
                skipped += usize::from(stars(name).is_none());
            }
            pages.extend(stops.chunks(PAGE_LENGTH).map(|stops| Page {
                campaign: local(locale, &campaign.name),
                chapter: Some(chapter),
                stops: stops.to_vec(),
            }));
        }
    }
    let is_placed = |name: &str| {
        Difficulty::named(name).is_some()
            || pages
                .iter()
                .flat_map(|page| &page.stops)
                .any(|stop| stop.name == name)
    };
    let loose = library
        .levels
        .iter()
        .filter(|(name, _)| !is_placed(name))
        .zip(1..);
    let loose: Vec<_> = loose
        .map(|((name, _), number)| Stop {
            name,
            number,
            stars: stars(name),
            is_open: true,
        })
        .collect();
    pages.extend(loose.chunks(PAGE_LENGTH).map(|stops| Page {
        campaign: t!(locale, "mods"),
        chapter: None,
        stops: stops.to_vec(),
    }));
    pages
}

/// The open level that comes after the one with this name.
pub(crate) fn level_after(pages: &[Page], name: &str) -> Option<String> {
    let mut stops = pages
        .iter()
        .flat_map(|page| &page.stops)
        .skip_while(|stop| stop.name != name);
    stops
        .nth(1)
        .filter(|next| next.is_open && next.number > 1)
        .map(|next| next.name.to_owned())
}

/// Starts the level with this name, for stars.
pub(crate) fn play(name: &str) -> Callback {
    let deal = |In(name): In<String>, library: Res<Library>, mut commands: Commands| {
        if let Some(level) = library.levels.get(&name) {
            commands.run_with(
                start,
                Run::new(Mode::Level, Some(&name), level.clone(), None),
            );
        }
    };
    Callback::new(deal).with(name.to_owned())
}
