//! The lines that are shown for a win reach the five, and their loser defends as a person would.

use lian_engine::{
    Attack, Danger, Engine, Goal, Puzzle, Query, Ruling, dangers, win_by_fours, win_by_threats,
};
use lian_gomoku::Color::*;

use super::*;

fn passed(position: &Position) -> Position {
    Position {
        to_move: !position.to_move,
        ..position.clone()
    }
}

/// Whether `played` makes a four, or hinders the worst threat.
fn is_natural_defence(before: &Position, rule: Rule, played: Point) -> bool {
    let next = after(before, &[played]);
    let makes_four = matches!(dangers(&next, rule), Some((Danger::Five, _)));
    match (dangers(before, rule), dangers(&passed(&next), rule)) {
        (Some((Danger::Five, points)), _) => {
            points.contains(&played)
                || points
                    .iter()
                    .all(|&point| before.foul(point, rule).is_some())
        }
        (Some((Danger::OpenFour, points)), left) => {
            makes_four
                || left.is_none_or(|(_, left)| points.iter().any(|point| !left.contains(point)))
        }
        // The move has to spoil a win by fours, so it cannot lie far from all the stones.
        _ if win_by_fours(&passed(before), rule, &nodes(500))
            .line()
            .is_some() =>
        {
            let is_near = |(point, _): (Point, Color)| {
                point
                    .col()
                    .abs_diff(played.col())
                    .max(point.row().abs_diff(played.row()))
                    <= 4
            };
            makes_four || before.board.stones().any(is_near)
        }
        _ => true,
    }
}

fn check(start: &Position, rule: Rule, line: &[Point], winner: Color) {
    assert_eq!(
        winner_of(start, rule, line),
        Some(winner),
        "{line:?} in {start:?}"
    );
    for (index, &played) in line.iter().enumerate() {
        let before = after(start, &line[..index]);
        assert!(
            before.to_move == winner || is_natural_defence(&before, rule, played),
            "{played} of {line:?} in {start:?}"
        );
    }
}

#[test]
fn one_of_two_open_threes_is_blocked_in_a_refutation_and_in_a_reply() {
    let blocks = ["e8", "i8", "h7", "h11"].map(point);
    let start = position("f8 g8 h9 h10", "a1 a3 o1", White);
    let defend = Puzzle::new(Rule::Freestyle, start.clone(), Goal::Defend);
    let Ruling::Wrong(line) = defend.judge(&start, point("o3"), &nodes(20_000)) else {
        panic!("o3 holds")
    };
    check(
        &after(&start, &[point("o3")]),
        Rule::Freestyle,
        &line,
        Black,
    );
    assert!(
        line[0] == point("h8") && blocks.contains(&line[1]),
        "{line:?}"
    );

    let start = passed(&start);
    let win = Puzzle::new(Rule::Freestyle, start.clone(), Goal::Win);
    let ruling = win.judge(&start, point("h8"), &nodes(20_000));
    assert!(
        matches!(ruling, Ruling::Right { reply: Some(reply), .. } if blocks.contains(&reply)),
        "{ruling:?}"
    );
}

#[test]
fn a_loser_who_cannot_stop_both_of_two_forks_stops_one() {
    let start = position("b3 c3 d3 e4 e5 n13 m13 l13 k12 k11", "a3 o13 a15 o1", White);
    let analysis =
        Engine::default().search(&Query::new(start.clone(), Rule::Renju), &nodes(50_000));
    let line = &analysis.variations[0].moves;
    check(&start, Rule::Renju, line, Black);
    let threat = |position: &Position| dangers(position, Rule::Renju).unwrap().1.len();
    assert!(
        threat(&passed(&after(&start, &line[..1]))) < threat(&start),
        "{line:?}"
    );
}

#[test]
fn where_the_only_block_is_a_foul_black_does_not_play_in_a_corner() {
    let start = position("f8 g8 h9 h10 m3", "j6 k5 l4 a1", White);
    let line = win_by_fours(&start, Rule::Renju, &nodes(1000))
        .line()
        .unwrap();
    check(&start, Rule::Renju, &line, White);
    assert!(line[1].col().min(line[1].row()) > 3, "{line:?}");
}

#[test]
fn the_solvers_and_the_search_show_natural_defences_in_real_games() {
    let (mut solved, mut won, mut lost) = (0, 0, 0);
    for rule in [Rule::Freestyle, Rule::Standard, Rule::Renju] {
        for start in middle_games(rule) {
            let limits = nodes(5000);
            let mut lines = Attack::Threes.solve(&start, rule, &limits).lines;
            lines.extend(win_by_threats(&start, rule, &limits).line());
            lines
                .iter()
                .for_each(|line| check(&start, rule, line, start.to_move));
            solved += lines.len();

            let query = Query::new(start.clone(), rule).with_variations(2);
            let variations = Engine::new(1 << 20).search(&query, &limits).variations;
            assert!(variations.len() < 2 || variations[0].moves[0] != variations[1].moves[0]);
            for (rank, variation) in variations.iter().enumerate() {
                let (line, score) = (&variation.moves, variation.score);
                if score.wins_in().is_some() {
                    check(&start, rule, line, start.to_move);
                    won += 1;
                } else if score.loses_in().is_some() {
                    // The first move of a later variation is there to show that it loses.
                    let (first, rest) = line.split_at(rank);
                    check(&after(&start, first), rule, rest, !start.to_move);
                    lost += 1;
                }
            }
        }
    }
    assert!(
        solved > 200 && won > 50 && lost > 50,
        "{solved}, {won} and {lost}"
    );
}
