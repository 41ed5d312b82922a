//! The interface kit. A screen is a function from the world to a [`View`], which is applied to Bevy's UI each frame.

mod controls;
mod fonts;
mod pictures;
mod reconcile;
mod shortcut;
mod skin;
mod style;
mod text_field;
mod view;
mod wheel;
pub(crate) mod widgets;

use bevy::{
    app::MainScheduleOrder,
    ecs::schedule::ScheduleLabel,
    input_focus::{InputFocus, InputFocusSystems},
    picking::PickingSystems,
    prelude::*,
    window::PrimaryWindow,
};
pub(crate) use controls::{Activated, Controls};
pub(crate) use fonts::{Fonts, Type};
pub(crate) use reconcile::{BoardSlot, show};
pub(crate) use skin::{Skin, Tone};
pub(crate) use text_field::clear_fields;
pub(crate) use view::{Role, View};
pub(crate) use wheel::Wheel;

/// The smallest canvas that screens are designed for. A larger window scales them up.
pub(crate) const CANVAS: Vec2 = Vec2::new(900.0, 680.0);

/// The spacing scale.
pub(crate) mod space {
    pub(crate) const XS: f32 = 4.0;
    pub(crate) const S: f32 = 8.0;
    pub(crate) const M: f32 = 12.0;
    pub(crate) const L: f32 = 16.0;
    pub(crate) const XL: f32 = 24.0;
}

/// Where input and the news from other threads are taken in, in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Intake;

/// Follows `Update`, and builds the interface for Bevy to lay out.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Interface;

/// Follows `Last`, when the frame's typing has arrived and it is known whether the program ends.
#[derive(ScheduleLabel, Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Upkeep;

/// The order of the work in [`Interface`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiStep {
    /// The app calls [`show`].
    Show,
    /// Focus, colours, fonts and images follow.
    Dress,
}

pub(crate) fn plugin(app: &mut App) {
    let mut order = app.world_mut().resource_mut::<MainScheduleOrder>();
    order.insert_after(Update, Interface);
    order.insert_after(Last, Upkeep);
    app.init_resource::<UiScale>()
        .init_resource::<LargestScale>()
        .init_resource::<InputFocus>()
        .configure_sets(PreUpdate, Intake.after(PickingSystems::Last).after(InputFocusSystems::Dispatch))
        .configure_sets(Interface, (UiStep::Show, UiStep::Dress).chain())
        .add_plugins((controls::plugin, fonts::plugin, pictures::plugin, skin::plugin, text_field::plugin))
        .add_systems(Update, scale_to_window);
}

/// The interface grows with the window up to this scale, if there is one.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct LargestScale(pub(crate) Option<f32>);

fn scale_to_window(
    window: Single<&Window, With<PrimaryWindow>>,
    largest: Res<LargestScale>,
    mut scale: ResMut<UiScale>,
) {
    let fitting = fitting_scale(window.physical_size(), window.scale_factor()).min(largest.0.unwrap_or(f32::MAX));
    if scale.0 != fitting {
        scale.0 = fitting;
    }
}

/// Goes in eighths of a pixel, because every font size costs a glyph atlas.
fn fitting_scale(pixels: UVec2, scale_factor: f32) -> f32 {
    let density = ((pixels.as_vec2() / CANVAS).min_element() * 8.0).floor() / 8.0;
    (density.max(0.625) / scale_factor).min(2.5)
}

#[test]
fn the_canvas_fits_a_small_window_at_any_scale_factor() {
    for scale_factor in [1.0, 1.25, 2.0] {
        assert_eq!(fitting_scale(UVec2::new(800, 600), scale_factor) * scale_factor, 0.875);
    }
}

/// Translates a message, with named arguments: `t!(world, "game-number", number = 3)`.
macro_rules! t {
    ($world:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut args = fluent_bundle::FluentArgs::new();
        $(args.set(stringify!($name), $value);)*
        $world.resource::<$crate::content::Locale>().format($key, &args)
    }};
}
pub(crate) use t;
