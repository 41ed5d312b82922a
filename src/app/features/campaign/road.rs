//! Where the levels of a page stand in the window.

use bevy::prelude::*;
use lian_content::Hue;

use crate::app::{
    play::tiles::campaign::{MapLevel, Page},
    shell::prelude::*,
};

/// The space that a level needs to the window's edges: for the map's bars, its stars and the
/// traveller.
const TOP_LEFT: Vec2 = Vec2::new(80.0, 160.0);
const BOTTOM_RIGHT: Vec2 = Vec2::new(80.0, 128.0);
/// The distance between the stones of a road that the game lays itself.
const STONE_GAP: f32 = 19.0;

pub(super) struct Road {
    /// The middle of each level, in layout units from the window's top left corner.
    pub(super) places: Vec<Vec2>,
    /// Whether the road is part of the landscape.
    is_painted: bool,
}

impl Road {
    /// `aspect` is that of the landscape, which covers the window.
    pub(super) fn of(page: &Page, aspect: f32, canvas: Vec2) -> Self {
        let count = page.stops.len();
        let painted = page
            .landscape()
            .and(page.chapter)
            .and_then(|chapter| chapter.road.get(..count));
        let picture = Vec2::new(aspect, 1.0) * (canvas / Vec2::new(aspect, 1.0)).max_element();
        let place = |index: usize| match painted {
            Some(road) => canvas / 2.0 + (Vec2::from(road[index]) / 100.0 - 0.5) * picture,
            None => winding(index, count) * canvas,
        };
        let inside = |place: Vec2| place.min(canvas - BOTTOM_RIGHT).max(TOP_LEFT);
        Self {
            places: (0..count).map(place).map(inside).collect(),
            is_painted: painted.is_some(),
        }
    }

    /// Stepping stones from each level to the next, for a landscape with no road of its own.
    pub(super) fn stones(&self, page: &Page) -> Vec<View> {
        let stretch = |(&[from, to], stop): (&[Vec2; 2], &MapLevel)| {
            let hue = if stop.stars.is_some() {
                Hue::Gold
            } else {
                Hue::Card
            };
            let count = (from.distance(to) / STONE_GAP) as u16;
            (1..count).map(move |step| {
                let along = f32::from(step) / f32::from(count);
                let bend = (to - from).perp() * 0.4 * along * (1.0 - along);
                let stone = card(0.0)
                    .padding(0.0)
                    .width(13.0)
                    .height(10.0)
                    .skin(Skin::Fill(hue));
                stone.at(from.lerp(to, along) + bend - Vec2::new(6.5, 5.0))
            })
        };
        let stretches = self.places.array_windows().zip(&page.stops);
        stretches
            .filter(|_| !self.is_painted)
            .flat_map(stretch)
            .collect()
    }
}

/// A place as a share of the window, on a road that runs along the bottom and turns back further
/// up. It keeps to the lower half, where most pictures have their ground.
fn winding(index: usize, count: usize) -> Vec2 {
    let per_row = if count > 4 { count.div_ceil(2) } else { count };
    let (row, column) = (index / per_row, index % per_row);
    let along = (column as f32 + 0.5) / per_row as f32;
    match row {
        0 => Vec2::new(0.1 + 0.8 * along, 0.78 - 0.08 * along),
        _ => Vec2::new(0.86 - 0.72 * along, 0.53 - 0.05 * along),
    }
}
