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

#[cfg(feature = "app")]
#[doc(hidden)]
pub use app::main;
#[cfg(feature = "audio")]
#[doc(inline)]
pub use lian_boards::audio;
#[cfg(feature = "gomoku")]
#[doc(inline)]
pub use lian_boards::gomoku;
#[cfg(feature = "tiles")]
#[doc(inline)]
pub use lian_boards::tiles;
#[doc(inline)]
pub use lian_boards::{board, prelude};
#[cfg(feature = "engine")]
#[doc(inline)]
pub use lian_boards::{computer, engine};
/// The room server and its client, which need no Bevy: the crate `lian-net`.
#[cfg(feature = "net")]
pub use lian_net as net;

#[cfg(all(doctest, feature = "app"))]
#[doc = include_str!("../docs/programmers/plugins.md")]
#[doc = include_str!("../docs/programmers/directing.md")]
struct Manual;
