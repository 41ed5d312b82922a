//! The daily board. It depends only on the date, so that no mod or release changes it.

use std::num::NonZeroU32;

use jiff::civil::Date;
use lian_content::Problem;
use lian_text::Name;
use lian_tiles::{Draft, Level, Shift};

use super::run::{Mode, Run};
use crate::app::{
    play::tiles::progress::Progress,
    shell::{clipboard::copy, prelude::*},
};

/// The first date with a twist, which is the set of specials for its weekday. Earlier boards were
/// played without specials, and must not change.
const FIRST_TWIST: Date = jiff::civil::date(2027, 1, 1);

/// For each day from Monday to Sunday: the shift, the twist's name, the marks of the twist's
/// specials, and the seconds that the twist adds to the clock.
const WEEK: [(Shift, &str, &str, u32); 7] = [
    (Shift::None, "gifts", "gggggg", 0),
    (Shift::Down, "crates", "++++++++++++", 0),
    (Shift::Left, "ice", "iiiiiiiiiiiiiiii", 60),
    (Shift::ApartHorizontally, "locks", "kkllllllllllllllll", 60),
    (Shift::TogetherVertically, "hidden", "hhhhhhhhhhhhhh", 90),
    (Shift::ShearHorizontally, "fuses", "ffffff", 90),
    (Shift::Inward, "all", "++++kllliiiiffhhhhgg", 120),
];

fn seed(date: Date) -> u64 {
    u64::from(date.year().unsigned_abs()) * 10_000 + date.month() as u64 * 100 + date.day() as u64
}

/// The board of a date, and the name of its twist.
pub(super) fn draft(date: Date) -> (Draft, Option<&'static str>) {
    let (shift, twist, marks, extra) = WEEK[date.weekday().to_monday_zero_offset() as usize];
    let twist = Some(twist).filter(|_| date >= FIRST_TWIST);
    let mut draft = Draft::rectangle(Name::from(date.to_string().as_str()), 12, 8, 20);
    draft.shift = shift;
    draft.seconds = NonZeroU32::new(300 + twist.map_or(0, |_| extra));
    if twist.is_some() {
        draft.scatter(marks, seed(date));
    }
    (draft, twist)
}

pub(super) fn run(date: Date) -> Result<Run, Problem> {
    let level = Level::try_from(draft(date).0).map_err(|error| Problem::new("daily", error))?;
    Run::new(Mode::Daily(date), None, level, Some(seed(date)))
}

/// A line of text with the best result for a date, if that date's board has been cleared.
pub(super) fn result_line(locale: &Locale, progress: &Progress, date: Date) -> Option<String> {
    let best = progress.days.get(&date)?;
    let stars = String::from_iter((0..3).map(|star| if star < best.stars { '★' } else { '☆' }));
    Some(t!(
        locale,
        "daily-result",
        date = day_words(locale, date),
        stars = stars,
        score = best.score,
        streak = progress.streak(date)
    ))
}

pub(super) fn copy_button(locale: &Locale, progress: &Progress, date: Date) -> View {
    let copy = Callback::new(copy).map(|line| (line, "result-copied"));
    command(locale, "copy-result", &["C", "Ctrl+C"])
        .on_some(result_line(locale, progress, date), &copy)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected checksum comes from release 0.1.0.
    #[test]
    fn the_boards_of_2026_are_unchanged_since_the_first_release() {
        let mut sum = 0_u64;
        for date in days().take(365) {
            for (_, cell) in run(date).unwrap().game.grid().cells() {
                sum = sum
                    .wrapping_mul(31)
                    .wrapping_add_signed(i32::from(cell).into());
            }
        }
        assert_eq!(sum, 11_165_649_211_371_320_170);
    }

    fn days() -> impl Iterator<Item = Date> {
        jiff::civil::date(2026, 1, 1).series(jiff::Span::new().days(1))
    }

    #[test]
    fn ten_years_of_boards_can_be_dealt_and_only_those_from_2027_have_specials() {
        for date in days().take(3653) {
            let level = run(date).unwrap().level;
            assert_eq!(level.draft().has_specials(), date.year() >= 2027, "{date}");
        }
    }
}
