//! How a puzzle judges a move.

use lian_engine::{Goal, Puzzle, Ruling};
use lian_gomoku::Color::*;

use super::*;

fn judge(rule: Rule, goal: Goal, start: &Position, played: &str) -> Ruling {
    Puzzle::new(rule, start.clone(), goal).judge(start, point(played), &nodes(20_000))
}

#[test]
fn a_shape_puzzle_is_solved_only_by_the_points_that_make_the_shape() {
    for (rule, goal, black, white, expected) in [
        (Rule::Freestyle, Goal::Four, "f8 g8 h8", "e8", "i8 j8"),
        (
            Rule::Freestyle,
            Goal::OpenThree,
            "g8 h8",
            "a1",
            "e8 f8 i8 j8",
        ),
        (Rule::Freestyle, Goal::OpenThree, "g8 h8", "f8", ""),
        (Rule::Renju, Goal::FourThree, "e8 f8 g8 h9 h10", "d8", "h8"),
        (Rule::Renju, Goal::Foul, "f8 g8 h9 h10", "a1", "h8"),
        // The row has no room to become an open four, so it is a false three.
        (Rule::Renju, Goal::Foul, "f8 g8 h9 h10", "d8 j8", ""),
        (Rule::Freestyle, Goal::Foul, "f8 g8 h9 h10", "a1", ""),
        (
            Rule::Freestyle,
            Goal::Fukumi,
            "b8 c8 e10 e11",
            "a8",
            "d8 f8",
        ),
    ] {
        let start = position(black, white, Black);
        let solves =
            |point: &Point| judge(rule, goal, &start, &point.to_string()) == Ruling::Solved;
        let found = Vec::from_iter(Size::STANDARD.points().filter(solves));
        let expected = Vec::from_iter(expected.split_whitespace().map(point));
        assert_eq!(found, expected, "{goal:?}");
    }
}

#[test]
fn a_wrong_defence_comes_with_a_line_that_wins_for_the_opponent() {
    let start = position("g8 h8 i8", "a1 a2 a3", White);
    assert_eq!(
        judge(Rule::Renju, Goal::Defend, &start, "f8"),
        Ruling::Solved
    );
    let block = Some(point("a5"));
    assert_eq!(
        judge(Rule::Renju, Goal::Defend, &start, "a4"),
        Ruling::Right {
            reply: block,
            wins_in: None
        }
    );
    let Ruling::Wrong(line) = judge(Rule::Renju, Goal::Defend, &start, "e8") else {
        panic!("e8 holds")
    };
    assert_eq!(
        winner_of(&start, Rule::Renju, &[&[point("e8")], &line[..]].concat()),
        Some(Black)
    );
}
