//! Tournaments and ratings for a club, with no network, storage or window.
//!
//! A [`Tournament`] takes entries, pairs rounds and holds their results. Its [`Report`] gives the
//! players their names, ranks them, and can be written as a page or as CSV.
//!
//! ```
//! use lian_club::{Outcome, PlayerId, System, Tournament, Verdict};
//!
//! let mut cup = Tournament::new("Autumn cup".into(), System::Swiss, Some(3))?;
//! for player in 1..=4 {
//!     cup.enter(PlayerId(player), 1500)?;
//! }
//! cup.start_round()?;
//! cup.set_outcome(1, 2, Outcome::played(Verdict::First))?;
//! let report = cup.report(|player| format!("Player {}", player.0));
//! assert_eq!(report.standings[0].points, 1.0);
//! # Ok::<(), lian_club::Refusal>(())
//! ```

mod page;
mod rating;
mod report;
mod round_robin;
mod standings;
mod swiss;
mod tables;
mod tournament;

pub use page::Language;
pub use rating::Rating;
pub use report::{Pairing, Report, Standing};
pub use standings::TieBreak;
pub use tables::Table;
pub use tournament::{
    Board, MOST_PLAYERS, MOST_ROUNDS, Outcome, PlayerId, Refusal, Round, System, Tournament,
    Verdict,
};
