//! The rules of Lianliankan (连连看): clear pairs of equal tiles that a line of at most two turns can
//! join.
//!
//! ```
//! use lian_tiles::{Game, Level, Status};
//!
//! let level = Level::from_ron(br#"(name: "Tiny", layout: ["****", "****"], kinds: 2)"#)?;
//! let deal = level.deal(7)?;
//! let mut game = Game::new(&level, 7)?;
//! for &(a, b) in deal.solution() {
//!     game.take(a, b)?;
//! }
//! assert_eq!(game.status(), Status::Cleared);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod battle;
mod cell;
mod deal;
mod draft;
mod edit;
mod game;
mod greedy;
mod grid;
mod items;
mod layout;
mod level;
mod level_error;
mod marks;
mod pairing;
mod path;
mod playout;
mod refusal;
mod report;
mod revision;
mod score;
mod shift;
mod slide;
mod solution;
mod solve;
mod special;
mod stored;
mod walls;

pub use cell::{Cell, Face, Pair, Pos};
pub use deal::{Deal, Unclearable};
pub use draft::Draft;
pub use edit::{Change, Edit, EditError, Edited};
pub use game::Game;
pub use grid::{Grid, GridError};
pub use items::{Item, Strike};
pub use level::Level;
pub use level_error::LevelError;
pub use lian_text::Name;
pub use path::Path;
pub use refusal::Refusal;
pub use report::{Match, Outlook, Status};
pub use shift::Shift;
pub use slide::Slide;
pub use solution::Solution;
pub use special::{Effect, Special};
