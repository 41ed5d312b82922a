//! Lianliankan and Gomoku/Renju boards as Bevy plugins. Programs use them through the crate `lian`.
//!
//! In these docs, the *host* is the Bevy app that adds the plugins. A *device* is a mouse, a touch
//! screen, a keyboard or a gamepad.

#![cfg_attr(docsrs, feature(doc_cfg))]

#[cfg(feature = "audio")]
pub mod audio;
pub mod board;
#[cfg(feature = "engine")]
pub mod computer;
#[cfg(feature = "gomoku")]
pub mod gomoku;
mod loader;
#[cfg(feature = "music")]
pub mod music;
#[cfg(feature = "tiles")]
pub mod tiles;

/// The computer player, which needs no Bevy: the crate `lian-engine`.
#[cfg(feature = "engine")]
pub use lian_engine as engine;

/// The items that most apps need.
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
