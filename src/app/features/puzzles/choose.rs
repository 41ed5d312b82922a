//! Picks the next rated puzzle and the daily puzzle.

use jiff::civil::{Date, date};
use lian_content::Library;
use lian_engine::Puzzle;

use super::Progress;

/// The lowest rating of the daily puzzle, from Monday to Sunday. The highest is just under
/// `RATING_RANGE` more.
const LOWEST_RATING_BY_WEEKDAY: [u16; 7] = [800, 900, 1000, 1100, 1200, 1300, 1450];
const RATING_RANGE: u16 = 250;
/// A prime larger than the number of puzzles, so that steps of this size reach every puzzle before
/// any puzzle repeats.
const STRIDE: usize = 7919;
/// A rated puzzle is picked at random from this many puzzles nearest to the player's rating.
const NEAREST: usize = 8;

/// The daily puzzle. Only built-in books are used, so every player gets the same puzzle whatever
/// their mods.
pub(super) fn daily(library: &Library, day: Date) -> Option<&Puzzle> {
    let least = LOWEST_RATING_BY_WEEKDAY[day.weekday().to_monday_zero_offset() as usize];
    let books = library
        .books
        .all()
        .filter(|(_, source, _)| source.is_built_in());
    let suits = |puzzle: &&Puzzle| {
        puzzle
            .rating
            .is_some_and(|rating| (least..least + RATING_RANGE).contains(&rating))
    };
    let pool: Vec<_> = books
        .flat_map(|(.., book)| &book.puzzles)
        .filter(suits)
        .collect();
    let weeks = (day - date(2000, 1, 3)).get_days().unsigned_abs() as usize / 7;
    pool.get((weeks * STRIDE).checked_rem(pool.len())?).copied()
}

/// An unsolved puzzle near the player's rating. Puzzles not yet tried are preferred.
pub(super) fn rated<'a>(library: &'a Library, progress: &Progress) -> Option<&'a Puzzle> {
    let all = library.books.iter().flat_map(|(_, book)| &book.puzzles);
    let suits = |puzzle: &&Puzzle| {
        !progress.has_solved(puzzle)
            && progress.has_wanted_rule(puzzle)
            && progress
                .motif
                .is_none_or(|motif| puzzle.motifs.contains(&motif))
    };
    let distance = |puzzle: &'a Puzzle| {
        Some((
            (
                progress.has_tried(puzzle),
                puzzle.rating?.abs_diff(progress.rating.points),
            ),
            puzzle,
        ))
    };
    let mut ranked: Vec<_> = all.filter(suits).filter_map(distance).collect();
    ranked.sort_by_key(|&(distance, _)| distance);
    let &((is_tried, _), _) = ranked.first()?;
    let alike = ranked
        .iter()
        .take(NEAREST)
        .filter(|((tried, _), _)| *tried == is_tried)
        .count();
    Some(ranked[rand::random_range(0..alike)].1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_has_its_own_puzzle_and_the_week_grows_harder() {
        let library = Library::default().reloaded(&lian_content::Content::default());
        let mondays = date(2027, 1, 4).series(jiff::Span::new().weeks(1)).take(52);
        let keys = std::collections::BTreeSet::from_iter(
            mondays.map(|day| daily(&library, day).unwrap().key()),
        );
        assert_eq!(keys.len(), 52);
        let [monday, sunday] =
            [4, 10].map(|day| daily(&library, date(2027, 1, day)).unwrap().rating);
        assert!(monday < sunday);
    }
}
