//! Hints, warnings, analysis, reviews and puzzles.

use lian_engine::{Limits, Proof, win_by_fours, win_by_threats};
use lian_gomoku::{Action, Game, Opening, Rules, Size, Zone};

use super::Lian;
use crate::{
    app::platform::settings::{Mind, Settings},
    content::{Content, Library},
    gomoku::{Advice, Note},
};

const BOOK: (&str, &str) = (
    "puzzles/0-mine.ron",
    r#"(name: "Mine", puzzles: [(black: "g8 h8 i8", white: "g3 h3 i3"), (black: "a1 a2 a3 a4", white: "", to_move: Black)])"#,
);

impl Lian {
    /// The points that carry a note of the `wanted` kind.
    fn noted(&self, wanted: fn(&Note) -> bool) -> String {
        let notes = self
            .board::<Advice>()
            .0
            .iter()
            .filter(|(_, note)| wanted(note));
        notes
            .map(|(point, _)| point.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }
}

#[test]
fn a_hint_shows_until_a_move_and_a_new_game_starts_clean() {
    let mut lian = Lian::against_after("h8 a1 h9 a2 c12 a3 m3 a4", Mind::default());
    lian.press("Hint");
    lian.expect("Hint: A5.");
    assert_eq!(lian.noted(|_| true), "a5");
    lian.click("a5");
    assert_eq!(lian.noted(|_| true), "");
    lian.press("Hint");
    lian.press("Restart");
    lian.press("Abandon");
    assert_eq!(lian.noted(|_| true), "");
    assert!(!lian.words().contains("Hint:"));
}

#[test]
fn threats_are_marked_only_when_that_is_wanted() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.click("f8 a1 h8 a3 i8");
    assert_eq!(lian.noted(|_| true), "");
    lian.world().resource_mut::<Settings>().warnings = true;
    lian.settle();
    lian.expect("threatens at G8");
    assert_eq!(lian.noted(|note| *note == Note::Danger), "g8");
}

#[test]
fn analysis_follows_the_game_and_draws_its_line() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.press("Analysis");
    lian.click("h8 h9");
    assert_eq!(
        lian.noted(|note| matches!(note, Note::Rated { .. }))
            .split(' ')
            .count(),
        3
    );
    lian.click("f8 a1 i8 a3");
    lian.expect("G8|Wins in 2");
    assert_eq!(
        lian.noted(|note| matches!(note, Note::Expected(..)))
            .split(' ')
            .count(),
        2
    );
    lian.press("Analysis");
    assert_eq!(lian.noted(|_| true), "");
}

#[test]
fn analysis_keeps_to_where_the_opening_rule_allows_a_stone() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default().with_opening(Opening::Pro));
    lian.click("h8 h9");
    lian.press("Analysis");
    let advised = lian.noted(|note| matches!(note, Note::Rated { .. }));
    let is_allowed =
        |point: &str| Zone::Outside(5).contains(point.parse().unwrap(), Size::STANDARD);
    assert!(advised.split(' ').all(is_allowed), "{advised}");
}

#[test]
fn a_review_finds_a_missed_win_and_plays_on_from_it() {
    let mut lian = Lian::against_after("h8 a1 h9 a2 h10 a3 h11 a4", Mind::default());
    lian.click("o15");
    lian.press("Review");
    lian.expect("9. O15??");
    lian.press("Previous slip");
    lian.expect("Black played O15, and missed a win with H");
    assert_eq!(lian.noted(|note| *note == Note::Flaw), "o15");
    lian.press("Play on");
    lian.press("Freestyle");
    lian.expect("Swallow");
    lian.click("h12");
    lian.expect("Player wins");
    lian.expect("0|Player|0|Draws|1|Swallow");
}

#[test]
fn a_mods_puzzle_takes_either_winning_move_and_stays_solved() {
    for win in ["f8", "j8"] {
        let mut lian = Lian::with_files("en", &[BOOK]);
        lian.press("Puzzles");
        lian.expect("Mine|0 / 2");
        lian.press("Play the next");
        lian.click("a15");
        lian.expect("The win has slipped away");
        lian.press("Undo");
        lian.click(win);
        lian.expect("Good. Go on");
        lian.press("Hint");
        lian.click(&lian.noted(|_| true));
        lian.expect("Solved!");
        lian.reopen();
        lian.press("Puzzles");
        lian.expect("Mine|1 / 2");
        lian.press("Play the next");
        lian.expect("Puzzle 2");
    }
}

#[test]
fn every_built_in_puzzle_is_proved_within_its_stones_and_replayed_by_the_referee() {
    let library = Library::default().reloaded(&Content::default());
    let puzzles: Vec<_> = library
        .books
        .iter()
        .flat_map(|(_, book)| &book.puzzles)
        .collect();
    assert_eq!(
        puzzles
            .iter()
            .map(|puzzle| puzzle.key())
            .collect::<std::collections::BTreeSet<_>>()
            .len(),
        240
    );
    for puzzle in puzzles {
        let proofs = [win_by_fours, win_by_threats].into_iter().map(|solver| {
            solver(
                &puzzle.position,
                puzzle.rule,
                &Limits::default().with_nodes(200_000),
            )
        });
        let line = proofs
            .into_iter()
            .find_map(|proof| {
                if let Proof::Win(line) = proof {
                    Some(line)
                } else {
                    None
                }
            })
            .unwrap();
        assert_eq!(
            Some(line.len().div_ceil(2) as u32),
            puzzle.wins_in,
            "{}",
            puzzle.key()
        );
        let mut game = Game::from_position(Rules::new(puzzle.rule), puzzle.position.clone());
        line.into_iter()
            .for_each(|point| game.act(game.actor(), Action::Place(point)).unwrap());
        assert_eq!(
            game.outcome().unwrap().winner(),
            Some(puzzle.position.to_move)
        );
    }
}
