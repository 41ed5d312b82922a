//! Lists that may be too long to build whole. They have rows of one height, and only those near the ones in sight.

use std::ops::Range;

use bevy::prelude::*;

use super::List;
use crate::{CANVAS, View, callback::Callback, widgets::column};

/// Built above and below the rows in sight, so that the focus has somewhere to go.
const SPARE_ROWS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_first_rows);
}

/// Its owner keeps `first`, and changes it to make the list jump.
#[derive(Clone, Copy)]
pub struct LongList {
    pub count: usize,
    /// The index of the row at the top edge.
    pub first: usize,
    /// The height of a row with the gap below it.
    pub pitch: f32,
}

/// What a long list has to tell its owner as it scrolls.
#[derive(Clone)]
pub struct RowWindow {
    list: LongList,
    set_first: Callback<usize>,
}

impl LongList {
    /// The rows that [`Self::view`] asks for. They fill the tallest list that there can be.
    pub fn built_rows(self) -> Range<usize> {
        let in_sight = (CANVAS.y / self.pitch).ceil() as usize;
        let end = self.count.min(self.first + in_sight + SPARE_ROWS);
        end.saturating_sub(in_sight + 2 * SPARE_ROWS)..end
    }

    pub fn view(self, row: impl Fn(usize) -> View, set_first: Callback<usize>) -> View {
        let built = self.built_rows();
        let [above, below] =
            [built.start, self.count - built.end].map(|rows| rows as f32 * self.pitch);
        let place = |index: usize| {
            let place = column(0.0).keyed(index.to_string()).height(self.pitch);
            place.child(row(index))
        };
        let rows = column(0.0)
            .with(|node| (node.padding.top, node.padding.bottom) = (px(above), px(below)))
            .children(built.map(place));
        let list = List {
            window: Some(RowWindow {
                list: self,
                set_first,
            }),
            ..default()
        };
        column(0.0).child(rows).scrolling_as(list)
    }
}

impl RowWindow {
    /// The row at the top edge of a list that is scrolled to `position`.
    fn first_at(&self, position: f32) -> usize {
        (position / self.list.pitch).round() as usize
    }

    /// Where to jump to from `position`, if the owner has chosen another first row since the view `before`.
    pub(crate) fn jump(&self, before: Option<&Self>, position: f32) -> Option<f32> {
        let LongList { first, pitch, .. } = self.list;
        let is_new = before.is_none_or(|before| before.list.first != first);
        (is_new && self.first_at(position) != first).then_some(first as f32 * pitch)
    }
}

fn report_first_rows(
    lists: Query<(&List, &ScrollPosition), Changed<ScrollPosition>>,
    mut commands: Commands,
) {
    for (list, position) in &lists {
        if let Some(window) = &list.window
            && window.first_at(position.y) != window.list.first
        {
            commands.queue(window.set_first.clone().call(window.first_at(position.y)));
        }
    }
}
