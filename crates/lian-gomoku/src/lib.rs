//! The rules of Gomoku and Renju (五子棋, 连珠).
//!
//! ```
//! use lian_gomoku::{Action, Foul, Game, Refusal, Rule, Rules};
//!
//! let mut game = Game::new(Rules::new(Rule::Renju));
//! for point in ["f8", "a1", "g8", "a2", "h9", "o1", "h10", "o2"] {
//!     game.act(game.actor(), Action::Place(point.parse()?))?;
//! }
//! let h8 = "h8".parse()?;
//! let refusal = Refusal::Forbidden(h8, Foul::DoubleThree);
//! assert_eq!(game.act(game.actor(), Action::Place(h8)), Err(refusal));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod board;
mod clock;
mod foul;
mod game;
mod opening;
mod outcome;
mod pattern;
mod point;
pub mod record;
mod rules;
mod side;
mod state;
mod symmetry;
mod zone;

pub use action::{Action, Refusal, Step};
pub use board::{Board, Move, Position};
pub use clock::Clock;
pub use game::Game;
pub use opening::Opening;
pub use outcome::{Draw, Foul, Outcome, Victory};
pub use pattern::Pattern;
pub use point::{Line, Point, PointError, Size, SizeError};
pub use rules::{FoulMode, Rule, Rules};
pub use side::{ByPlayer, Color, Player};
pub use symmetry::Symmetry;
pub use zone::Zone;
