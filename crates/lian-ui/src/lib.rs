//! Lian's user interface toolkit, built on Bevy UI.
//!
//! A screen is described by a system that returns a [`View`]. The system runs again when something
//! that it reads changes.

mod accessibility;
pub mod callback;
mod claims;
mod controls;
mod ellipsis;
mod focus;
mod fonts;
mod gamepad;
mod input_queue;
mod key_hints;
mod memo;
mod motion;
mod pictures;
mod postponement;
mod reconcile;
mod scale;
pub mod schedule;
mod scroll;
mod shortcut;
mod skin;
mod style;
mod text_field;
mod view;
mod view_system;
mod wheel;
pub mod widgets;

use bevy::prelude::*;
pub use claims::ClaimedDevices;
pub use controls::{Activated, Controls};
#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
pub use fonts::{Fonts, Type};
pub use memo::Memo;
pub use motion::{Motion, SkipMotions};
pub use postponement::Postponement;
pub use reconcile::{BoardSlot, Spot, show};
pub use scale::{CANVAS, Canvas, LargestScale};
pub use scroll::{List, LongList, scroll_range};
pub use skin::{Skin, Tone};
pub use text_field::clear_fields;
pub use view::{Control, Role, View};
pub use view_system::{AllViews, IntoViewSystem, ViewSystem};
pub use wheel::Wheel;

use crate::schedule::Interface;

/// The items that every screen uses.
pub mod prelude {
    pub use super::{Canvas, LongList, Motion, Skin, Type, View, space::*, t, widgets::*};
    pub use crate::callback::{
        Callback, IntoCallback, RunCommands, edit, insert, remove, send, set,
    };
    pub use lian_content::Locale;
}

/// The standard sizes of gaps and padding, in layout units.
pub mod space {
    /// Extra small.
    pub const XS: f32 = 4.0;
    /// Small.
    pub const S: f32 = 8.0;
    /// Medium.
    pub const M: f32 = 12.0;
    /// Large.
    pub const L: f32 = 16.0;
    /// Extra large.
    pub const XL: f32 = 24.0;
}

/// The steps of the [`Interface`] schedule, in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    /// Updates the data that views are built from.
    Prepare,
    /// The app calls [`show`].
    Show,
    /// Moves the focus to a control that is on the screen.
    Focus,
    /// Applies colours, fonts and images.
    Style,
}

/// Adds the toolkit's schedules, resources and systems to the app.
pub fn plugin(app: &mut App) {
    lian_runtime::install(app);
    app.add_plugins(schedule::plugin)
        .init_resource::<AllViews>()
        .init_resource::<Postponement>()
        .init_resource::<ClaimedDevices>()
        .configure_sets(
            Interface,
            (
                UiSystems::Prepare,
                UiSystems::Show,
                UiSystems::Focus,
                UiSystems::Style,
            )
                .chain(),
        )
        .add_plugins((
            input_queue::plugin,
            gamepad::plugin,
            controls::plugin,
            focus::plugin,
            shortcut::plugin,
        ))
        .add_plugins((scale::plugin, fonts::plugin, pictures::plugin, skin::plugin))
        .add_plugins((
            text_field::plugin,
            accessibility::plugin,
            scroll::plugin,
            ellipsis::plugin,
            motion::plugin,
            key_hints::plugin,
        ));
}

/// Translates a message, with named arguments: `t!(locale, "game-number", number = 3)`.
#[macro_export]
macro_rules! t {
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut args = $crate::FluentArgs::new();
        $(args.set(stringify!($name), $value);)*
        $locale.format($key, &args)
    }};
}
