//! Picks the next rated puzzle, and the day's.

use jiff::civil::{Date, date};
use lian_content::Library;
use lian_engine::Puzzle;

use super::Progress;

/// From Monday to Sunday: the lowest rating of the day's puzzle. The highest is `BAND` more.
const WEEK: [u16; 7] = [800, 900, 1000, 1100, 1200, 1300, 1450];
const BAND: u16 = 250;
/// A prime above the number of puzzles, so that stepping by it visits each before any comes again.
const STRIDE: usize = 7919;
/// A rated puzzle is any of this many that are nearest to the player's rating.
const NEAREST: usize = 8;

/// The same for every player, whatever their mods.
pub(super) fn daily(library: &Library, day: Date) -> Option<&Puzzle> {
    let least = WEEK[day.weekday().to_monday_zero_offset() as usize];
    let books = library
        .books
        .all()
        .filter(|(_, source, _)| source.is_built_in());
    let suits = |puzzle: &&Puzzle| {
        puzzle
            .rating
            .is_some_and(|rating| (least..least + BAND).contains(&rating))
    };
    let pool: Vec<_> = books
        .flat_map(|(.., book)| &book.puzzles)
        .filter(suits)
        .collect();
    let weeks = (day - date(2000, 1, 3)).get_days().unsigned_abs() as usize / 7;
    pool.get((weeks * STRIDE).checked_rem(pool.len())?).copied()
}

/// An untried one if there is any, and else one that is not solved.
pub(super) fn rated<'a>(library: &'a Library, progress: &Progress) -> Option<&'a Puzzle> {
    let all = library.books.iter().flat_map(|(_, book)| &book.puzzles);
    let suits = |puzzle: &&Puzzle| {
        !progress.has_solved(puzzle)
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

#[test]
fn each_day_has_its_own_puzzle_and_the_week_grows_harder() {
    let library = Library::default().reloaded(&lian_content::Content::default());
    let mondays = date(2027, 1, 4).series(jiff::Span::new().weeks(1)).take(52);
    let keys = std::collections::BTreeSet::from_iter(
        mondays.map(|day| daily(&library, day).unwrap().key()),
    );
    assert_eq!(keys.len(), 52);
    let [monday, sunday] = [4, 10].map(|day| daily(&library, date(2027, 1, day)).unwrap().rating);
    assert!(monday < sunday);
}
