//! Warnings about threats, and reviews of moves.

use lian_engine::{Assessment, Danger, Engine, Flaw, Goal, Puzzle, Ruling, Score, dangers};
use lian_gomoku::Color::*;

use super::*;

#[test]
fn the_worst_danger_is_reported_and_a_foul_is_no_danger() {
    let danger = |black, rule| dangers(&position(black, "a1", White), rule);
    assert_eq!(
        danger("a2 a3 a4 a5 g8 h8 i8", Rule::Renju),
        Some((Danger::Five, vec![point("a6")]))
    );
    assert_eq!(
        danger("f8 h8 i8", Rule::Renju),
        Some((Danger::OpenFour, vec![point("g8")]))
    );
    assert_eq!(
        danger("e8 g8 h9 h11", Rule::Freestyle),
        Some((Danger::Fork, vec![point("h8")]))
    );
    assert_eq!(danger("e8 g8 h9 h11", Rule::Renju), None);
}

#[test]
fn mistakes_and_missed_wins_are_named() {
    let assess = |start: &Position, played| {
        Engine::default().assess(start, Rule::Renju, played, &nodes(20_000))
    };
    let winning = position("g8 h8 i8", "g11 h11 i11", Black);
    assert_eq!(
        assess(&winning, Some(point("a1"))).flaw,
        Some(Flaw::MissedWin)
    );
    for either in ["f8", "j8"] {
        assert_eq!(assess(&winning, Some(point(either))).flaw, None);
    }
    let threatened = position("h8 i9 h10 i7", "b2 c2 d2", Black);
    assert_eq!(
        assess(&position("a15 m8", "b2 c2 d2", White), None)
            .for_black
            .loses_in(),
        Some(2)
    );
    assert!(assess(&threatened, Some(point("o15"))).flaw.is_some());
    assert_eq!(
        assess(&position("a1 b1 c1 d1 e1", "", White), None).for_black,
        Score::WON
    );
}

/// The verdict of a review. Also checks that `assess` agrees.
fn reviewed(start: &Position, rule: Rule, played: &str, level: u8) -> Assessment {
    let (mut engine, limits, played) = (Engine::default(), nodes(20_000), point(played));
    let level = Level::try_from(level).unwrap();
    let result = engine
        .assess(&after(start, &[played]), rule, None, &limits)
        .for_black;
    let found = engine
        .assess_by_result(start, rule, (played, result), &limits)
        .for_level(level);
    let alone = engine
        .assess(start, rule, Some(played), &limits)
        .for_level(level);
    assert_eq!(
        (found.flaw, found.ignored),
        (alone.flaw, alone.ignored),
        "{played}"
    );
    found
}

#[test]
fn a_move_that_later_proves_to_lose_is_blamed_only_if_a_second_search_finds_a_better_one() {
    let (rule, limits) = (Rule::Freestyle, nodes(2000));
    let assess =
        |position: &Position, played| Engine::default().assess(position, rule, played, &limits);
    // Black wins, in a way that these searches do not see.
    let blacks_win = assess(&position("g8 h8 i8 j11 j12 j13", "a1 a15", Black), None).for_black;
    let review = |position: &Position| {
        let first_choice = assess(position, None).best.unwrap().moves[0];
        let result = (first_choice, blacks_win);
        let found = Engine::default().assess_by_result(position, rule, result, &limits);
        let is_kept = found.best.unwrap().moves[0] == first_choice;
        (found.flaw, is_kept, found.for_black.wins_in().is_some())
    };
    let open = position("c3 f3 f5", "e4 d5", White);
    assert_eq!(review(&open), (Some(Flaw::Mistake), false, false));
    let forced = position("a1 b1 c1 d1", "h8 k11 m5", White);
    assert_eq!(review(&forced), (None, true, true));
}

#[test]
fn ignoring_a_blockable_threat_is_a_mistake_even_in_a_lost_position() {
    use Danger::*;
    // Black threatens two forks, on c3 and on m13, so White is lost whatever it plays.
    let forks = "c4 c5 d3 e3 m12 m11 l13 k13";
    for (black, white, played, ignored) in [
        ("g8 h8 i8", "", "a15", Some(OpenFour)),
        ("g8 h8 i8", "", "e8", Some(OpenFour)),
        ("g8 h8 i8", "", "f8", None),
        ("g8 h8 i8", "o1 o2 o3", "a15", Some(OpenFour)),
        ("g8 h8 i8", "o1 o2 o3", "o4", None),
        ("g8 h8 i8 j8", "f8", "a15", Some(Five)),
        ("g8 h8 i8 j8", "f8 o1 o2 o3", "o4", Some(Five)),
        ("g8 h8 i8 j8", "f8", "k8", None),
        // Nothing stops an open four, or two open threes.
        ("g8 h8 i8 j8", "", "a15", None),
        ("g8 h8 i8 b13 c13 d13", "", "a1", None),
    ] {
        let start = position(&format!("{forks} {black}"), white, White);
        for level in [1, 8] {
            let found = reviewed(&start, Rule::Freestyle, played, level);
            assert!(found.for_black.wins_in().is_some(), "{black}");
            assert_eq!(
                (found.ignored, found.flaw),
                (ignored, ignored.map(|_| Flaw::Mistake)),
                "{black}, {played}"
            );
            let better = found.best.unwrap().moves[0];
            assert!(
                ignored.is_none() || ["f8", "j8", "k8"].map(point).contains(&better),
                "{better}"
            );
        }
    }
}

#[test]
fn not_blocking_is_no_mistake_if_the_block_is_a_foul() {
    let start = position("f8 g8 h9 h10 m3", "i7 j6 k5 l4", Black);
    assert_eq!(reviewed(&start, Rule::Renju, "a1", 1).flaw, None);
    assert_eq!(
        reviewed(&start, Rule::Freestyle, "a1", 1).ignored,
        Some(Danger::Five)
    );
}

#[test]
fn an_ignored_fork_is_named_from_level_three() {
    let start = position("e8 f8 g8 h9 h10", "d8 a1", White);
    let ignored = |level| reviewed(&start, Rule::Renju, "o1", level).ignored;
    assert_eq!([2, 3].map(ignored), [None, Some(Danger::Fork)]);
}

#[test]
fn a_beginner_is_expected_to_see_a_five_and_an_open_four_but_not_a_longer_win() {
    let flaw = |black, white, level| {
        reviewed(&position(black, white, Black), Rule::Freestyle, "o1", level).flaw
    };
    // Black still wins after missing this five.
    assert_eq!(flaw("g8 h8 i8 j8", "a1", 1), Some(Flaw::MissedWin));
    assert_eq!(flaw("g8 h8 i8", "a1", 1), Some(Flaw::MissedWin));
    assert_eq!(flaw("b2 c2 d2 e3 e4", "a2 d3 k10 l10", 2), None);
    assert_eq!(
        flaw("b2 c2 d2 e3 e4", "a2 d3 k10 l10", 3),
        Some(Flaw::MissedWin)
    );
}

#[test]
fn a_beginner_who_ignored_a_three_is_shown_the_block_and_may_retry_with_it() {
    // A four-three on e2 would win first.
    let start = position("b2 c2 d2 e3 e4", "a2 d3 k10 l10 m10", Black);
    let found = reviewed(&start, Rule::Freestyle, "o1", 1);
    let block = found.best.unwrap().moves[0];
    assert!(found.flaw == Some(Flaw::Mistake) && ["j10", "n10"].map(point).contains(&block));
    let mut retry = Puzzle::new(
        Rule::Freestyle,
        start.clone(),
        Goal::BetterThan(point("o1")),
    );
    assert_ne!(retry.judge(&start, block, &nodes(20_000)), Ruling::Solved);
    retry.level = Level::MIN;
    assert_eq!(retry.judge(&start, block, &nodes(20_000)), Ruling::Solved);
}

#[test]
fn a_puzzle_needs_only_its_stones_and_an_invalid_puzzle_gives_the_reason() {
    let read = |text: &str| {
        lian_text::from_ron::<Puzzle>(text.as_bytes(), 1).map_err(|error| error.to_string())
    };
    let puzzle = read(r#"(black: "H8, i8 j8", white: "a1 a3 a5")"#).unwrap();
    assert_eq!(puzzle.key(), "Freestyle 15 Black: h8 i8 j8 / a1 a3 a5");
    assert_eq!(puzzle.solve(&nodes(1000)).map(|line| line.len()), Some(3));
    assert_eq!(
        read(r#"(black: "h8", white: "")"#)
            .unwrap()
            .solve(&nodes(1000)),
        None
    );
    for (black, cause) in [
        ("a1", "a1 is taken"),
        ("s19", "off the board"),
        ("8h", "not a point"),
        ("b2 c2 d2 e2 f2", "a five already"),
    ] {
        assert!(
            read(&format!(r#"(black: "{black}", white: "a1")"#))
                .unwrap_err()
                .contains(cause),
            "{cause}"
        );
    }
}
