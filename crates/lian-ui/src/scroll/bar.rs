//! A list's scroll bar, which is visible only while there is something to scroll.

use bevy::{
    picking::hover::Hovered,
    prelude::*,
    ui::IgnoreScroll,
    ui_widgets::{ControlOrientation, Scrollbar, ScrollbarThumb},
};
use lian_content::{Hue, Theme};
use lian_runtime::Wake;

use super::{List, scroll_range};
use crate::{Controls, Role, Skin, UiSystems, View, schedule::Interface, view::Control};

const WIDTH: f32 = 10.0;
/// The space that a list leaves at its right edge for the scroll bar.
const GUTTER: f32 = 16.0;
const SHORTEST_THUMB: f32 = 28.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Interface,
        (attach_bars, paint_thumbs).chain().in_set(UiSystems::Style),
    );
}

#[derive(Component)]
#[require(Visibility::Hidden, IgnoreScroll(BVec2::TRUE))]
pub(crate) struct ScrollBar;

/// The scroll bar of the list called `name`, to be added as the list's last child.
pub(crate) fn scroll_bar(name: &str) -> View {
    let bar = View {
        control: Some(Control::new(Role::ScrollBar).into()),
        name: name.to_owned(),
        ..default()
    };
    bar.keyed("scroll bar")
        .skin(Skin::Fill(Hue::PaperDeep))
        .with(|node| {
            node.position_type = PositionType::Absolute;
            (node.left, node.top, node.bottom) = (percent(100), px(4), px(4));
            (node.width, node.margin.left) = (px(WIDTH), px((GUTTER - WIDTH) / 2.0));
            node.border_radius = BorderRadius::MAX;
        })
}

fn attach_bars(bars: Query<(Entity, &ChildOf), Added<ScrollBar>>, mut commands: Commands) {
    for (bar, list) in &bars {
        let thumb = ScrollbarThumb {
            border_radius: BorderRadius::MAX,
            ..default()
        };
        let widget = Scrollbar::new(list.parent(), ControlOrientation::Vertical, SHORTEST_THUMB);
        commands.entity(bar).insert(widget).with_child(thumb);
    }
}

fn paint_thumbs(
    mut thumbs: Query<(&ChildOf, &mut BackgroundColor), With<ScrollbarThumb>>,
    bars: Query<&Hovered>,
    theme: Res<Theme>,
) {
    for (bar, mut color) in &mut thumbs {
        let is_hovered = bars.get(bar.parent()).is_ok_and(Hovered::get);
        let hue = if is_hovered { Hue::InkSoft } else { Hue::Faint };
        color.set_if_neq(BackgroundColor(theme.get(hue).into()));
    }
}

/// Shows the bar of each list that overflows. A bar cannot flicker: its gutter makes the content
/// narrower, and narrower content is never shorter.
pub(super) fn show_bars(
    mut bars: Query<(&ChildOf, &mut Visibility), With<ScrollBar>>,
    mut lists: Query<(&ComputedNode, &mut Node), With<List>>,
    mut controls: ResMut<Controls>,
    mut wake: ResMut<Wake>,
) {
    for (list, mut visibility) in &mut bars {
        let Ok((computed, mut node)) = lists.get_mut(list.parent()) else {
            continue;
        };
        let (gutter, wanted) = match scroll_range(computed) > 0.0 {
            true => (GUTTER, Visibility::Inherited),
            false => (0.0, Visibility::Hidden),
        };
        if visibility.set_if_neq(wanted) || node.scrollbar_width != gutter {
            node.scrollbar_width = gutter;
            // The bar is a tab stop only while it shows.
            controls.set_changed();
            wake.now();
        }
    }
}
