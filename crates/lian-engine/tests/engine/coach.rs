use lian_engine::{Danger, Engine, Flaw, Puzzle, Score, dangers};
use lian_gomoku::Color::*;

use super::*;

#[test]
fn the_worst_danger_is_told_and_a_foul_is_none() {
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

#[test]
fn a_puzzle_needs_only_its_stones_and_a_wrong_one_says_why() {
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
