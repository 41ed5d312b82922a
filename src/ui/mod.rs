//! The interface kit. A view is a system that returns a [`View`], and runs again when something that it reads changes.

mod accessibility;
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
mod scroll;
mod shortcut;
mod skin;
mod style;
mod text_field;
mod view;
mod view_system;
mod wheel;
pub(crate) mod widgets;

use bevy::prelude::*;
pub(crate) use controls::{Activated, Controls};
pub(crate) use fonts::{Fonts, Type};
pub(crate) use motion::{Motion, SkipMotions};
pub(crate) use reconcile::{BoardSlot, show};
pub(crate) use scale::{CANVAS, LargestScale};
pub(crate) use scroll::{List, LongList, scroll_range};
pub(crate) use skin::{Skin, Tone};
pub(crate) use text_field::clear_fields;
pub(crate) use view::{Role, View};
pub(crate) use view_system::{AllViews, IntoViewSystem, ViewSystem};
pub(crate) use wheel::Wheel;

use crate::schedule::Interface;

/// What every screen uses.
pub(crate) mod prelude {
    pub(crate) use super::{LongList, Motion, Skin, Type, View, space::*, t, widgets::*};
    pub(crate) use crate::{
        callback::{Callback, IntoCallback, RunCommands, edit, insert, remove, send, set},
        content::Locale,
    };
}

/// The spacing scale.
pub(crate) mod space {
    pub(crate) const XS: f32 = 4.0;
    pub(crate) const S: f32 = 8.0;
    pub(crate) const M: f32 = 12.0;
    pub(crate) const L: f32 = 16.0;
    pub(crate) const XL: f32 = 24.0;
}

/// The order of the work in [`Interface`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UiSystems {
    /// Whatever views are made from is brought up to date.
    Prepare,
    /// The app calls [`show`].
    Show,
    /// The focus goes to a control that is there.
    Focus,
    /// Colours, fonts and images follow.
    Style,
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<AllViews>()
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
macro_rules! t {
    ($locale:expr, $key:expr $(, $name:ident = $value:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut args = fluent_bundle::FluentArgs::new();
        $(args.set(stringify!($name), $value);)*
        $locale.format($key, &args)
    }};
}
pub(crate) use t;
