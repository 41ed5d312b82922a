//! The search's moves, limits and variations.

use std::{num::NonZeroUsize, time::Duration};

use lian_engine::{Engine, Query, Stop};
use lian_gomoku::Color::*;

use super::*;

fn best(position: &Position, rule: Rule) -> Point {
    Engine::default()
        .search(&Query::new(position.clone(), rule), &nodes(20_000))
        .best()
        .unwrap()
}

#[test]
fn a_five_comes_before_a_block() {
    assert_eq!(
        best(
            &position("d4 e4 f4 g4 k11", "c4 k7 k8 k9 k10", Black),
            Rule::Renju
        ),
        point("h4")
    );
}

#[test]
fn an_overline_wins_only_where_the_rule_says_so() {
    let for_black = position("c8 d8 e8 g8 h8", "b8 i8 k4 k5 k6 k7", Black);
    assert_eq!(best(&for_black, Rule::Freestyle), point("f8"));
    assert_ne!(best(&for_black, Rule::Standard), point("f8"));
    assert_ne!(best(&for_black, Rule::Renju), point("f8"));
    let for_white = position("b8 i8 k4 k5 k6 k7", "c8 d8 e8 g8 h8", White);
    assert_eq!(best(&for_white, Rule::Renju), point("f8"));
}

#[test]
fn white_wins_by_making_black_block_on_a_forbidden_point() {
    let start = position("f8 g8 h9 h10 m3", "j6 k5 l4 a1", White);
    let analysis =
        Engine::default().search(&Query::new(start.clone(), Rule::Renju), &nodes(20_000));
    assert_eq!(
        (analysis.best(), analysis.score().wins_in()),
        (Some(point("i7")), Some(2))
    );
    assert_eq!(
        winner_of(&start, Rule::Renju, &analysis.variations[0].moves),
        Some(White)
    );
}

#[test]
fn long_wins_by_fours_are_announced_in_a_few_thousand_nodes() {
    // Without the VCF solver, the search finds neither win in five times as many nodes.
    for (black, white) in [
        (
            "a12 b1 b12 c14 c8 d15 d3 e12 f10 f13 f14 f6 g2 g4 h15 h2 h5 j11 j8 k12 l1 l14 l15 l4 m10 m12 o13 o15 o2 o8",
            "a3 c7 c9 d12 d4 d5 f11 f2 f5 g13 g9 h1 h3 h6 h8 i10 i12 j4 j5 k1 k14 k2 l8 m14 n12 n15 n2 n8 n9 o1",
        ),
        (
            "a11 b9 c4 c9 d8 e12 e3 e5 f11 f13 f5 g15 h13 h4 i13 i7 j9 k1 k15 k7 k9 l14 l2 l6 m4 m8 n13 n14 n15 n2",
            "a12 a15 a6 a9 b12 b15 b7 c1 c8 d13 e13 f1 f4 g12 g13 g5 g9 h2 h6 i9 j10 j8 k5 l11 l7 m13 n11 n8 o1 o15",
        ),
    ] {
        let start = position(black, white, Black);
        let analysis =
            Engine::default().search(&Query::new(start.clone(), Rule::Freestyle), &nodes(8_000));
        assert!(analysis.score().wins_in().is_some(), "{black}");
        assert_eq!(
            winner_of(&start, Rule::Freestyle, &analysis.variations[0].moves),
            Some(Black)
        );
        // Under a time limit an only move is played early, but not before the win is found.
        let forced = Query::new(start, Rule::Freestyle).among(analysis.best());
        let limits = nodes(50_000).with_time(Duration::from_secs(3600));
        let analysis = Engine::default().search(&forced, &limits);
        assert!(analysis.score().wins_in().is_some(), "{black}");
    }
}

#[test]
fn a_search_ends_by_itself_when_the_only_block_is_a_foul() {
    let game = played(Rules::new(Rule::Renju), "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    let analysis = Engine::default().search(
        &Query::new(game.position(), Rule::Renju),
        &Limits::default(),
    );
    assert_eq!(analysis.score().loses_in(), Some(1));
    assert_eq!(
        game.check(game.actor(), Action::Place(analysis.best().unwrap())),
        Ok(())
    );
}

#[test]
fn a_five_that_was_passed_up_earlier_is_taken_or_blocked() {
    for to_move in [Black, White] {
        assert_eq!(
            best(
                &position("d4 e4 f4 g4 m12 m2", "c4 k7 k9 b12 b2", to_move),
                Rule::Freestyle
            ),
            point("h4")
        );
    }
}

#[test]
fn a_search_that_is_cut_short_reports_no_false_loss() {
    let start = position(
        "f9 g6 g7 i8 h9 h5 i7 i5 h4",
        "f6 h8 g8 h7 g10 g9 i4 g5 f8",
        Black,
    );
    let score = |count| {
        Engine::new(1 << 16)
            .search(&Query::new(start.clone(), Rule::Freestyle), &nodes(count))
            .score()
    };
    assert_eq!(score(20_000).loses_in(), None);
    (0..600)
        .step_by(5)
        .for_each(|count| assert_eq!(score(count).loses_in(), None, "after {count} nodes"));
}

#[test]
fn a_stopped_search_has_a_legal_move_on_every_board() {
    let stop = Stop::default();
    stop.raise();
    for (size, rule) in Size::all().zip(
        [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .cycle(),
    ) {
        let mut game = Game::new(Rules::new(rule).with_size(size));
        let mut engine = Engine::new(0);
        while game.outcome().is_none() {
            let analysis = engine.search(
                &Query::new(game.position(), rule),
                &Limits::default().with_stop(stop.clone()),
            );
            assert!(analysis.nodes <= 1);
            game.act(
                game.actor(),
                analysis.best().map_or(Action::Pass, Action::Place),
            )
            .unwrap();
        }
    }
}

#[test]
fn an_endless_search_on_two_threads_ends_when_it_is_stopped() {
    let (mut engine, stop) = (Engine::default(), Stop::default());
    engine.set_threads(NonZeroUsize::new(2).unwrap());
    let query = Query::new(position("c3 f3", "e4 d5", Black), Rule::Renju);
    let raise = |analysis: &lian_engine::Analysis| {
        if analysis.depth == 5 {
            stop.raise()
        }
    };
    // The other thread's table entries may complete a few more iterations before the stop signal is
    // next checked.
    let depth = engine
        .search_reporting(&query, &Limits::default().with_stop(stop.clone()), raise)
        .depth;
    assert!((5..30).contains(&depth), "{depth}");
}

#[test]
fn the_last_point_is_played_and_a_full_board_has_no_move() {
    let mut position = nearly_full();
    assert_eq!(best(&position, Rule::Freestyle), point("a1"));
    position.play(point("a1")).unwrap();
    let limits = Limits::default().with_time(Duration::from_secs(60));
    assert_eq!(
        Engine::default()
            .search(&Query::new(position, Rule::Freestyle), &limits)
            .best(),
        None
    );
}

#[test]
fn variations_are_different_moves_with_the_best_first() {
    let query = Query::new(position("h8 j10", "h9 g9", Black), Rule::Renju).with_variations(4);
    let analysis = Engine::default().search(&query, &Limits::default().with_depth(4));
    let firsts: std::collections::BTreeSet<_> = analysis
        .variations
        .iter()
        .map(|line| line.moves[0])
        .collect();
    assert_eq!(firsts.len(), 4);
    assert!(analysis.variations.is_sorted_by(|a, b| a.score >= b.score));
}

#[test]
fn a_node_limit_is_kept_and_gives_the_same_answer_each_time() {
    let query = Query::new(position("c3 f3", "e4 d5", Black), Rule::Standard);
    let [first, second] = [(); 2].map(|()| Engine::default().search(&query, &nodes(30_000)));
    assert_eq!(first.variations, second.variations);
    assert!((30_000..30_100).contains(&first.nodes));
}
