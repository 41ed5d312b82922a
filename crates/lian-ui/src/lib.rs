//! The interface kit. A view is a system that returns a [`View`], and runs again when something that it reads changes.

mod accessibility;
pub mod callback;
mod controls;
mod ellipsis;
mod focus;
mod fonts;
mod gamepad;
mod input_queue;
mod motion;
mod pictures;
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
pub use controls::{Activated, Controls};
#[doc(hidden)]
pub use fluent_bundle::FluentArgs;
pub use fonts::{Fonts, Type};
pub use motion::{Motion, SkipMotions};
pub use reconcile::{BoardSlot, show};
pub use scale::{CANVAS, LargestScale};
pub use scroll::{List, LongList, scroll_range};
pub use skin::{Skin, Tone};
pub use text_field::clear_fields;
pub use view::{Role, View};
pub use view_system::{AllViews, IntoViewSystem, ViewSystem};
pub use wheel::Wheel;

use crate::schedule::Interface;

/// What every screen uses.
pub mod prelude {
    pub use super::{LongList, Motion, Skin, Type, View, space::*, t, widgets::*};
    pub use crate::callback::{
        Callback, IntoCallback, RunCommands, edit, insert, remove, send, set,
    };
    pub use lian_content::Locale;
}

/// The spacing scale.
pub mod space {
    pub const XS: f32 = 4.0;
    pub const S: f32 = 8.0;
    pub const M: f32 = 12.0;
    pub const L: f32 = 16.0;
    pub const XL: f32 = 24.0;
}

/// The order of the work in [`Interface`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    /// Whatever views are made from is brought up to date.
    Prepare,
    /// The app calls [`show`].
    Show,
    /// The focus goes to a control that is there.
    Focus,
    /// Colours, fonts and images follow.
    Style,
}

pub fn plugin(app: &mut App) {
    lian_runtime::install(app);
    app.add_plugins(schedule::plugin)
        .init_resource::<AllViews>()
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
