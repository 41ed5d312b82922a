//! What boards of both games share: their place in the world, their input, and the order of their systems.
//!
//! A board is drawn with sprites around its `Transform`, on its `RenderLayers` if it has any. Give it a `TextFont` to
//! choose the typeface of its numbers.

mod countdown;
mod cursor;
mod decor;
mod lattice;
mod modifiers;
mod motion;
mod picture;
mod placement;
mod wood;

use bevy::prelude::*;
pub(crate) use countdown::{clock_face, whole_seconds};
pub(crate) use cursor::{CellPressed, CellQueried, Cursor, cursor_brackets};
pub(crate) use decor::{Decor, Mark};
pub(crate) use lattice::{Lattice, Shape};
pub(crate) use modifiers::Modifiers;
pub use motion::ReducedMotion;
pub(crate) use motion::{Gesture, Motion};
pub(crate) use picture::{CELL, Picture};
pub(crate) use placement::{Layer, Placement};
pub(crate) use wood::wooden_slab;

pub use crate::content::{LookError, Theme};

/// The order of every board's systems, in `Update`.
///
/// Send requests before [`Referee`](Self::Referee) and read reports after it, to handle them in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardSystems {
    /// Clocks run, in real time.
    Clock,
    /// The pointer and the keyboard become requests.
    Input,
    /// Requests are accepted or refused, and reported.
    Referee,
    /// Tiles, stones and marks follow the game.
    Mirror,
    /// They get their images and transforms.
    Draw,
}

/// The width and height, in world units, that a board fits itself into. The default is 640 by 640.
#[derive(Component, Clone, Copy, Debug, PartialEq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardArea(pub Vec2);

impl Default for BoardArea {
    fn default() -> Self {
        Self(Vec2::splat(640.0))
    }
}

/// Which devices play on a board. By default both do, unless it is hidden. Requests always work.
///
/// A board does not know what is drawn over it, so switch this off while a menu covers it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct BoardInput {
    pointer: bool,
    keyboard: bool,
}

impl BoardInput {
    /// Neither.
    pub const NONE: Self = Self {
        pointer: false,
        keyboard: false,
    };

    /// Whether the mouse and touches play.
    #[must_use]
    pub const fn with_pointer(self, pointer: bool) -> Self {
        Self { pointer, ..self }
    }

    /// Whether the arrow keys, Space and Enter play. They do not while Ctrl, Alt, Shift or Command is held.
    #[must_use]
    pub const fn with_keyboard(self, keyboard: bool) -> Self {
        Self { keyboard, ..self }
    }
}

impl Default for BoardInput {
    fn default() -> Self {
        Self {
            pointer: true,
            keyboard: true,
        }
    }
}

/// Adds the shared systems, unless the other game's plugin already has.
pub(crate) fn add_once(app: &mut App) {
    struct BoardPlugin;

    impl Plugin for BoardPlugin {
        fn build(&self, app: &mut App) {
            use BoardSystems::*;
            app.configure_sets(Update, (Clock, Input, Referee, Mirror, Draw).chain());
            app.register_type::<BoardArea>()
                .register_type::<BoardInput>()
                .register_type::<ReducedMotion>()
                .register_type::<Theme>();
            app.init_resource::<Theme>()
                .init_resource::<ReducedMotion>();
            app.add_plugins((
                crate::wake::plugin,
                lattice::plugin,
                cursor::plugin,
                picture::plugin,
            ));
        }
    }

    if !app.is_plugin_added::<BoardPlugin>() {
        app.add_plugins(BoardPlugin);
    }
}

/// Between the referee and the mirror, each board says what [`Shape`] it has, and its [`Lattice`] is fitted to that.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Measure;

/// The systems that turn a pressed cell into a request run after this.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ReadDevices;
