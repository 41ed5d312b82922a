//! What boards of both games share: their place in the world, their input, their time, and the order of their systems.
//!
//! A board is drawn with sprites around its `Transform`, on its `RenderLayers` if it has any. Give it a `TextFont` to
//! choose the typeface of its numbers.

mod camera;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) mod draw;
mod drawing;
mod geometry;
pub(crate) mod input;
#[cfg(feature = "ui")]
mod node;
mod pieces;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) mod referee;
pub(crate) mod reports;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) mod requirement;
pub(crate) mod time;
mod zoom;

use bevy::prelude::*;
pub use camera::BoardCamera;
pub use drawing::{BoardDrawing, BoardPart};
#[cfg(feature = "gomoku")]
pub(crate) use geometry::Orientation;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub(crate) use geometry::Shape;
pub use geometry::{BoardArea, BoardCell, BoardGeometry};
pub use input::{
    BoardBindings, BoardButton, BoardControl, BoardCursor, BoardInput, CellPressed, Gamepads,
};
pub use lian_runtime::ReducedMotion;
#[cfg(feature = "ui")]
pub use node::BoardNode;
pub use pieces::BoardPieces;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub use referee::{HostReferee, Origin, Proposal};
pub use reports::IgnoreReason;
pub use time::{BoardTime, clock_face, whole_seconds};
pub use zoom::BoardZoom;

use crate::loader;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
pub use lian_content::art::marks::MarkShape;
pub use lian_content::{LookError, Theme};
pub use lian_runtime::{Wake, Waker};

/// The order of every board's systems, in `Update`.
///
/// Send requests before [`Referee`](Self::Referee) and read reports after it, to handle them in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardSystems {
    /// Assets that have loaded are taken up, and clocks run.
    Clock,
    /// The pointer, the keyboard, gamepads and the computer's decisions become requests.
    Input,
    /// Requests are accepted or refused, and reported.
    Referee,
    /// Tiles, stones and marks follow the game. From here on, [`BoardGeometry`] is up to date.
    Mirror,
    /// They get their images and transforms.
    Draw,
    /// Between `Referee` and `Mirror`, each board is fitted into its area. Change a diagram before this, to show it in the
    /// same frame.
    Measure,
}

/// Insert this resource to take the [`Theme`] from an asset, once that has loaded and whenever it is reloaded.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource, Clone, Debug)]
pub struct ThemeHandle(pub Handle<Theme>);

/// What both games need. Their plugins add it, so a host adds it only to load themes with neither.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct BoardPlugin;

impl Plugin for BoardPlugin {
    fn build(&self, app: &mut App) {
        use BoardSystems::*;
        lian_runtime::install(app);
        app.configure_sets(
            Update,
            (Clock, Input, Referee, Measure, Mirror, Draw).chain(),
        )
        .configure_sets(
            Update,
            (reports::Judge, reports::Announce).chain().in_set(Referee),
        );
        app.register_type::<BoardArea>()
            .register_type::<BoardBindings>()
            .register_type::<BoardCamera>()
            .register_type::<BoardCursor>()
            .register_type::<BoardDrawing>()
            .register_type::<BoardGeometry>()
            .register_type::<BoardInput>()
            .register_type::<BoardPieces>()
            .register_type::<CellPressed>()
            .register_type::<BoardTime>()
            .register_type::<BoardZoom>()
            .register_type::<Name>()
            .register_type::<Theme>()
            .register_type::<ThemeHandle>();
        app.init_resource::<Theme>()
            .add_plugins((geometry::plugin, input::plugin))
            .add_systems(Update, follow_theme.in_set(Clock));
        #[cfg(any(feature = "tiles", feature = "gomoku"))]
        app.register_type::<HostReferee>().add_plugins(draw::plugin);
        #[cfg(feature = "ui")]
        app.add_plugins(node::plugin);
        loader::register::<Theme>(app);
    }

    fn finish(&self, app: &mut App) {
        loader::register::<Theme>(app);
    }
}

fn follow_theme(
    handle: If<Res<ThemeHandle>>,
    themes: If<Res<Assets<Theme>>>,
    mut theme: ResMut<Theme>,
) {
    let ThemeHandle(handle) = &**handle;
    if let Some(loaded) = themes.get(handle).filter(|&loaded| *loaded != *theme) {
        *theme = loaded.clone();
    }
}
