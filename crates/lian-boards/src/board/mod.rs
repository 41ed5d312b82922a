//! What the boards of both games share: position, input, time, and the order of their systems.
//!
//! A board is drawn with sprites centred on its `Transform`, on its `RenderLayers` if it has any.
//! Give a board a `TextFont` to choose the font of its numbers.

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
    BoardBindings, BoardButton, BoardControl, BoardCursor, BoardInput, CellPressed, Gamepads, Hand,
    Partner, PartnerCursor,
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
/// To handle a request and its reports in the same frame, send the request before
/// [`Referee`](Self::Referee) and read the reports after that set.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoardSystems {
    /// Applies assets that have loaded, and runs the clocks.
    Clock,
    /// Turns the pointer, the keyboard, gamepads and the computer's decisions into requests.
    Input,
    /// Accepts or refuses requests, and sends reports.
    Referee,
    /// Updates tiles, stones and marks to match the game. From here on, [`BoardGeometry`] is up to
    /// date.
    Mirror,
    /// Gives tiles, stones and marks their images and transforms.
    Draw,
    /// Runs between `Referee` and `Mirror`, and measures each board to fit its area. Change a
    /// diagram before this set to show the change in the same frame.
    Measure,
}

/// Insert this resource to take the [`Theme`] from an asset, once the asset has loaded and whenever
/// it is reloaded.
#[derive(Resource, Clone, Debug, Reflect)]
#[reflect(Resource, Clone, Debug)]
pub struct ThemeHandle(pub Handle<Theme>);

/// The systems that both games need. Each game's plugin adds this plugin, so add it yourself only
/// to load themes without either game.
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
            .register_type::<Partner>()
            .register_type::<PartnerCursor>()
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
