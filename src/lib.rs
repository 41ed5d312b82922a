//! Lianliankan (连连看) and Gomoku/Renju (五子棋) as Bevy plugins, and the desktop game that is built on them.
//!
//! A board is an entity. Add its plugin, spawn it in front of a 2D camera, and it is playable:
//!
//! ```no_run
//! # #[cfg(feature = "gomoku")] {
//! use bevy::prelude::*;
//! use lian::prelude::*;
//!
//! App::new()
//!     .add_plugins((DefaultPlugins, GomokuPlugin::default()))
//!     .add_systems(Startup, |mut commands: Commands| {
//!         commands.spawn(Camera2d);
//!         commands.spawn(GomokuBoard::default());
//!     })
//!     .run();
//! # }
//! ```
//!
//! The plugins spawn no window and no camera for it, own no state, write no file, and also run without rendering.
//!
//! | Lian | Bevy |
//! |---|---|
//! | 0.1, 0.2 | 0.19 |

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "app")]
mod app;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod art;
#[cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        unused_imports,
        reason = "each plugin takes only some of it"
    )
)]
mod artwork;
#[cfg(feature = "audio")]
pub mod audio;
pub mod board;
#[cfg(feature = "app")]
mod callback;
#[cfg(feature = "engine")]
pub mod computer;
#[cfg_attr(
    not(feature = "app"),
    allow(
        dead_code,
        unused_imports,
        reason = "each plugin takes only some of it"
    )
)]
mod content;
mod devices;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod gallery;
#[cfg(feature = "gomoku")]
pub mod gomoku;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
#[cfg_attr(
    not(feature = "app"),
    allow(dead_code, reason = "each plugin takes only some of it")
)]
mod graphic;
#[cfg(any(feature = "tiles", feature = "gomoku"))]
mod palette;
#[cfg(feature = "app")]
mod schedule;
#[cfg(feature = "tiles")]
pub mod tiles;
#[cfg(feature = "app")]
mod ui;
mod wake;

#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::main;

/// The computer player, which needs no Bevy: the crate `lian-engine`.
#[cfg(feature = "engine")]
pub use lian_engine as engine;
/// The room server and its client, which need no Bevy: the crate `lian-net`.
#[cfg(feature = "net")]
pub use lian_net as net;

#[cfg(doctest)]
#[cfg(feature = "app")]
#[doc = include_str!("../docs/plugins.md")]
struct PluginsPage;

#[cfg(doctest)]
#[cfg(feature = "app")]
#[doc = include_str!("../docs/directing.md")]
struct DirectingPage;

/// What most hosts need.
pub mod prelude {
    #[cfg(feature = "audio")]
    pub use crate::audio::SoundPlugin;
    #[cfg(feature = "ui")]
    pub use crate::board::BoardNode;
    #[cfg(any(feature = "tiles", feature = "gomoku"))]
    pub use crate::board::HostReferee;
    pub use crate::board::{
        BoardArea, BoardCamera, BoardCursor, BoardDrawing, BoardGeometry, BoardInput, BoardPart,
        BoardPieces, BoardSystems, BoardTime, BoardZoom,
    };
    #[cfg(feature = "engine")]
    pub use crate::computer::{ComputerPlayer, ComputerPlugin};
    #[cfg(feature = "gomoku")]
    pub use crate::gomoku::{
        GomokuAction, GomokuArt, GomokuBoard, GomokuEvent, GomokuPlugin, GomokuReport,
        GomokuRequest,
    };
    #[cfg(feature = "tiles")]
    pub use crate::tiles::{
        TileAction, TileArt, TileBoard, TileEvent, TileLevel, TileReport, TileRequest, TilesPlugin,
    };
}
