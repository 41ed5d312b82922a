//! The daily board, which depends on the date alone, so that no mod or release changes it.

use std::num::NonZeroU32;

use jiff::civil::Date;
use lian_text::Name;
use lian_tiles::{Draft, Level, Shift};

use crate::{
    app::play::tiles::{Mode, Run},
    content::Problem,
};

/// From Monday to Sunday.
const SHIFTS: [Shift; 7] = [
    Shift::None,
    Shift::Down,
    Shift::Left,
    Shift::ApartHorizontally,
    Shift::TogetherVertically,
    Shift::ShearHorizontally,
    Shift::Inward,
];

pub(super) fn run(date: Date) -> Result<Run, Problem> {
    let mut draft = Draft::rectangle(Name::from(date.to_string().as_str()), 12, 8, 20);
    (draft.shift, draft.seconds) = (
        SHIFTS[date.weekday().to_monday_zero_offset() as usize],
        NonZeroU32::new(300),
    );
    let seed = u64::from(date.year().unsigned_abs()) * 10_000
        + date.month() as u64 * 100
        + date.day() as u64;
    Run::new(
        Mode::Daily(date),
        None,
        Level::try_from(draft).map_err(|error| Problem::new("daily", error))?,
        Some(seed),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_always_gives_the_same_board() {
        let game = run(jiff::civil::date(2026, 12, 25)).unwrap().game;
        assert_eq!(
            (game.seed(), game.shift(), game.grid().pairs()),
            (20_261_225, Shift::TogetherVertically, 48)
        );
    }
}
