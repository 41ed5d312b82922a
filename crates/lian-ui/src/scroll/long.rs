//! Lists that may be too long to build in full. All rows have the same height, and only the visible
//! rows and a few around them are built.

use std::ops::Range;

use bevy::prelude::*;

use super::List;
use crate::{CANVAS, View, callback::Callback, widgets::column};

/// How many rows are built above and below the visible rows, so that the focus can move there.
const SPARE_ROWS: usize = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, report_first_rows);
}

/// The size and scroll position of a long list. The list's owner stores `first`, and can change
/// that value to make the list jump.
#[derive(Clone, Copy)]
pub struct LongList {
    /// The number of rows.
    pub count: usize,
    /// The index of the row at the top edge.
    pub first: usize,
    /// The height of a row, including the gap below the row.
    pub pitch: f32,
}

/// A long list's position, and the callback that tells the list's owner about scrolling.
#[derive(Clone)]
pub struct RowWindow {
    list: LongList,
    set_first: Callback<usize>,
}

impl LongList {
    /// The rows that [`Self::view`] builds: enough to fill the tallest possible list.
    pub fn built_rows(self) -> Range<usize> {
        let in_sight = (CANVAS.y / self.pitch).ceil() as usize;
        let end = self.count.min(self.first + in_sight + SPARE_ROWS);
        end.saturating_sub(in_sight + 2 * SPARE_ROWS)..end
    }

    /// Builds the list, calling `row` for each index in [`Self::built_rows`]. When the list
    /// scrolls, `set_first` receives the index of the new top row.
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

    /// The position to jump to, if the owner has chosen a different first row since the previous
    /// view, `before`.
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
