//! A Gomoku and Renju engine: a search, solvers, an opening book, opponents of eight strengths, a coach, and the
//! Gomocup protocol.
//!
//! ```
//! use lian_engine::{Engine, Limits, Query};
//! use lian_gomoku::{Action, Game, Rule, Rules};
//!
//! let mut game = Game::new(Rules::new(Rule::Renju));
//! for point in ["h8", "a1", "i8", "a3", "j8", "a5"] {
//!     game.act(game.actor(), Action::Place(point.parse()?))?;
//! }
//! let query = Query::new(game.position(), Rule::Renju);
//! let analysis = Engine::default().search(&query, &Limits::default().with_nodes(10_000));
//! assert_eq!(analysis.score().wins_in(), Some(2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A search recurses once for each stone that it tries, so give its thread a stack of
//! [`STACK_BYTES`].

mod board;
mod book;
mod coach;
mod computer;
mod eval;
mod gomocup;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub mod lab;
mod limits;
mod puzzle;
mod score;
mod search;
mod solve;
mod threads;

pub use book::{Book, BookMove};
pub use coach::{Assessment, Danger, Flaw, dangers};
pub use computer::{Computer, Level, LevelError};
#[cfg(fuzzing)]
pub use gomocup::answer_at_once;
#[doc(hidden)]
pub use gomocup::main as pbrain_main;
pub use gomocup::{External, ExternalError, Opinion, Suggestion};
pub use limits::{Limits, Stop};
pub use puzzle::{Goal, Motif, Puzzle, Ruling};
pub use score::Score;
pub use search::{Analysis, Engine, Query, STACK_BYTES, Variation};
pub use solve::{Attack, Defences, Proof, Solution, win_by_fours, win_by_threats};
