//! Makes a design's levels from built-in shapes, to suit its photos.

use std::num::NonZeroU32;

use lian_text::Name;
use lian_tiles::Draft;

use super::Design;
use crate::{built_in, levels};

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
/// Photos take longer to tell apart than drawings, so the clock is generous.
const SECONDS_PER_PAIR: usize = 8;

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

    /// A rectangle that uses the mod's photos, to start drawing a level from.
    pub fn blank_level(&self, name: Name) -> Draft {
        let mut draft = Draft::rectangle(name, 8, 6, 0);
        draft.kinds = kinds(&draft, self.faces().len());
        draft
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
}
