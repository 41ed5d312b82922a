//! Lists that scroll: by the wheel, by dragging, by their scroll bar, by keys, and to follow the
//! focus.

mod bar;
mod long;

pub(super) use bar::{ScrollBar, scroll_bar};
use bevy::{
    ecs::system::SystemParam,
    input::mouse::MouseScrollUnit,
    input_focus::InputFocus,
    picking::hover::Hovered,
    prelude::*,
    text::EditableText,
    ui::{Pressed, UiSystems as BevyUi},
    ui_widgets::{ScrollbarThumb, Slider},
};
use lian_runtime::Wake;
pub use long::{LongList, RowWindow};

/// How far one notch of the wheel or one arrow key scrolls, in layout units.
const LINE: f32 = 48.0;
/// A pointer that has moved less than this distance is clicking, not dragging.
const DRAG_THRESHOLD: f32 = 8.0;
/// The space left beside an item that is scrolled into view, so that the focus ring is visible.
const MARGIN: f32 = 6.0;
/// Rounding in the layout can make content that fits seem too long by this much.
const ROUNDING: f32 = 1.5;

pub(super) fn plugin(app: &mut App) {
    let after_layout = (stay_in_range, reveal_current, reveal_focus, bar::show_bars);
    app.add_plugins((bar::plugin, long::plugin))
        .add_observer(scroll_with_wheel)
        .add_observer(drag_content)
        .add_systems(PostUpdate, after_layout.chain().after(BevyUi::PostLayout));
}

/// A node whose children scroll up and down.
#[derive(Component, Clone, Default)]
#[require(ScrollPosition, LastRange, Hovered)]
pub struct List {
    /// Whether the list starts at its end and stays there as it grows, until the player scrolls
    /// away.
    pub(super) follows_end: bool,
    /// Set for a [`LongList`], which builds only the rows in and near the visible area.
    pub(super) window: Option<RowWindow>,
}

/// How far a list could scroll in the last frame.
#[derive(Component, Default)]
struct LastRange(f32);

/// Marks a list's current item. The item is scrolled into view when this component is added.
#[derive(Component)]
pub(super) struct Current;

/// How far to scroll. Positive is downwards.
#[derive(Clone, Copy)]
pub(super) enum Distance {
    Units(f32),
    Lines(f32),
    Pages(f32),
}

/// How far a node's content extends past the node's height, in layout units.
pub fn scroll_range(node: &ComputedNode) -> f32 {
    let range = (node.content_size.y - node.size.y) * node.inverse_scale_factor;
    if range > ROUNDING { range } else { 0.0 }
}

#[derive(SystemParam)]
pub(super) struct Lists<'w, 's> {
    positions: Query<'w, 's, &'static mut ScrollPosition, With<List>>,
    nodes: Query<'w, 's, (&'static ComputedNode, &'static UiGlobalTransform)>,
    parents: Query<'w, 's, &'static ChildOf>,
    wake: ResMut<'w, Wake>,
}

impl Lists<'_, '_> {
    /// The overflowing lists among `entity` and its ancestors, innermost first.
    pub(super) fn around(&self, entity: Entity) -> Vec<Entity> {
        let outwards = [entity]
            .into_iter()
            .chain(self.parents.iter_ancestors(entity));
        let overflows = |&list: &Entity| {
            let node = self.nodes.get(list);
            self.positions.contains(list) && node.is_ok_and(|(node, _)| scroll_range(node) > 0.0)
        };
        outwards.filter(overflows).collect()
    }

    /// Scrolls `list`, and returns whether the list moved.
    pub(super) fn scroll(&mut self, list: Entity, distance: Distance) -> bool {
        let (Ok(mut position), Ok((node, _))) =
            (self.positions.get_mut(list), self.nodes.get(list))
        else {
            return false;
        };
        let units = match distance {
            Distance::Units(units) => units,
            Distance::Lines(lines) => lines * LINE,
            Distance::Pages(pages) => pages * 0.9 * node.size.y * node.inverse_scale_factor,
        };
        let wanted = (position.y + units).clamp(0.0, scroll_range(node));
        let has_moved = wanted != position.y;
        if has_moved {
            position.y = wanted;
            self.wake.now();
        }
        has_moved
    }

    /// Scrolls the innermost list around `entity` that can move in that direction. Returns whether
    /// a list moved.
    pub(super) fn scroll_around(&mut self, entity: Entity, distance: Distance) -> bool {
        let mut lists = self.around(entity).into_iter();
        lists.any(|list| self.scroll(list, distance))
    }

    /// The top and the bottom of a node on the screen, in layout units.
    fn edges(&self, entity: Entity) -> (f32, f32) {
        self.nodes.get(entity).map_or((0.0, 0.0), |(node, place)| {
            let [middle, half] = [place.translation.y, node.size.y / 2.0]
                .map(|pixels| pixels * node.inverse_scale_factor);
            (middle - half, middle + half)
        })
    }

    /// Whether the middle of `item` is scrolled out of `list`.
    pub(super) fn hides(&self, list: Entity, item: Entity) -> bool {
        let ((top, bottom), (item_top, item_bottom)) = (self.edges(list), self.edges(item));
        !(top..=bottom).contains(&item_top.midpoint(item_bottom))
    }

    /// Scrolls just far enough to show all of `item`, or the top of an item taller than its list.
    fn reveal(&mut self, item: Entity) {
        let (mut top, mut bottom) = self.edges(item);
        for list in self.around(item).into_iter().filter(|&list| list != item) {
            let (list_top, list_bottom) = self.edges(list);
            let down = (bottom + MARGIN - list_bottom).max(0.0);
            let units = down.min(top - MARGIN - list_top);
            if self.scroll(list, Distance::Units(units)) {
                (top, bottom) = (top - units, bottom - units);
            }
        }
    }
}

/// Scrolls the list under the pointer, except over a multi-line text field, which does its own
/// scrolling.
fn scroll_with_wheel(
    mut turn: On<Pointer<Scroll>>,
    fields: Query<&EditableText>,
    scale: Res<UiScale>,
    mut lists: Lists,
) {
    turn.propagate(false);
    let distance = match turn.unit {
        MouseScrollUnit::Line => Distance::Lines(-turn.y),
        MouseScrollUnit::Pixel => Distance::Units(-turn.y / scale.0),
    };
    if !fields
        .get(turn.entity)
        .is_ok_and(|text| text.allow_newlines)
    {
        lists.scroll_around(turn.entity, distance);
    }
}

/// Scrolls a list when its content is dragged, and cancels the press of a button where the drag
/// began. Sliders, pads, text fields and scroll bars handle their own drags.
fn drag_content(
    mut drag: On<Pointer<Drag>>,
    draggable: Query<
        (),
        Or<(
            With<Slider>,
            With<crate::controls::Pad>,
            With<EditableText>,
            With<ScrollBar>,
            With<ScrollbarThumb>,
        )>,
    >,
    scale: Res<UiScale>,
    mut lists: Lists,
    mut commands: Commands,
) {
    let target = drag.entity;
    if draggable.contains(target) || lists.around(target).is_empty() {
        return;
    }
    drag.propagate(false);
    if drag.distance.y.abs() > DRAG_THRESHOLD {
        commands.entity(target).try_remove::<Pressed>();
        lists.scroll_around(target, Distance::Units(-drag.delta.y / scale.0));
    }
}

/// Adjusts the scroll position when a list's content has grown or shrunk.
fn stay_in_range(
    mut lists: Query<(&List, &ComputedNode, &mut ScrollPosition, &mut LastRange)>,
    mut wake: ResMut<Wake>,
) {
    for (list, node, mut position, mut last) in &mut lists {
        let range = scroll_range(node);
        let was_at_end = position.y >= std::mem::replace(&mut last.0, range) - ROUNDING;
        let wanted = match list.follows_end && was_at_end {
            true => range,
            false => position.y.min(range),
        };
        if wanted != position.y {
            position.y = wanted;
            wake.now();
        }
    }
}

fn reveal_current(items: Query<Entity, Added<Current>>, mut lists: Lists) {
    items.iter().for_each(|item| lists.reveal(item));
}

/// Scrolls a newly focused control into view. Skips scroll bars, which are visible at any scroll
/// position.
fn reveal_focus(
    focus: Res<InputFocus>,
    bars: Query<(), With<ScrollBar>>,
    mut last: Local<Option<Entity>>,
    mut lists: Lists,
) {
    let is_new = std::mem::replace(&mut *last, focus.get()) != focus.get();
    if let Some(item) = focus.get().filter(|&item| is_new && !bars.contains(item)) {
        lists.reveal(item);
    }
}
