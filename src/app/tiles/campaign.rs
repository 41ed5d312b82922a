//! The order of the levels, in pages, and which of them are open.

use bevy::prelude::*;

use super::{progress::Progress, run::Difficulty};
use crate::{
    app::language::local,
    content::{Chapter, Library},
    ui::t,
};

pub(super) const PAGE_LENGTH: usize = 6;

pub(super) struct Page<'a> {
    pub(super) campaign: String,
    pub(super) chapter: Option<&'a Chapter>,
    pub(super) stops: Vec<Stop<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct Stop<'a> {
    pub(super) name: &'a str,
    pub(super) number: usize,
    pub(super) stars: Option<u8>,
    pub(super) is_open: bool,
}

/// A campaign's level is open if at most one before it is not cleared, so one hard level blocks nobody.
pub(super) fn pages(world: &World) -> Vec<Page<'_>> {
    let (library, progress) = (world.resource::<Library>(), world.resource::<Progress>());
    let stars = |name: &str| progress.levels.get(name).map(|best| best.stars);
    let mut pages = Vec::new();
    for (_, campaign) in library.campaigns.iter() {
        let (mut number, mut skipped) = (0, 0);
        for chapter in &campaign.chapters {
            let mut stops = Vec::new();
            for name in chapter.levels.iter().filter(|name| library.levels.get(name).is_some()) {
                number += 1;
                stops.push(Stop { name, number, stars: stars(name), is_open: skipped <= 1 || stars(name).is_some() });
                skipped += usize::from(stars(name).is_none());
            }
            pages.extend(stops.chunks(PAGE_LENGTH).map(|stops| Page {
                campaign: local(world, &campaign.name),
                chapter: Some(chapter),
                stops: stops.to_vec(),
            }));
        }
    }
    let is_placed = |name: &str| {
        Difficulty::named(name).is_some() || pages.iter().flat_map(|page| &page.stops).any(|stop| stop.name == name)
    };
    let loose = library.levels.iter().filter(|(name, _)| !is_placed(name)).zip(1..);
    let loose: Vec<_> =
        loose.map(|((name, _), number)| Stop { name, number, stars: stars(name), is_open: true }).collect();
    pages.extend(loose.chunks(PAGE_LENGTH).map(|stops| Page {
        campaign: t!(world, "mods"),
        chapter: None,
        stops: stops.to_vec(),
    }));
    pages
}

/// The open level that comes after the one with this name.
pub(super) fn level_after(world: &World, name: &str) -> Option<String> {
    let mut stops = pages(world).into_iter().flat_map(|page| page.stops).skip_while(|stop| stop.name != name);
    stops.nth(1).filter(|next| next.is_open && next.number > 1).map(|next| next.name.to_owned())
}
