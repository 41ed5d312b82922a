//! The opening book, and how the strongest opponents use it.

use std::collections::BTreeSet;

use lian_engine::Book;
use lian_gomoku::{Opening, Pattern, Player};

use super::*;

/// Black's expected score in plain Renju.
fn black_in(code: &str) -> f32 {
    let pattern = Pattern::all().find(|it| it.code() == code).unwrap();
    let for_white = Book::built_in().score(&pattern.position(), Rule::Renju);
    (-for_white.unwrap()).chance()
}

#[test]
fn the_book_agrees_with_the_known_results() {
    for won in ["D4", "I7"] {
        assert!(black_in(won) > 0.85, "{won}: {}", black_in(won));
    }
    for poor in ["D13", "I13"] {
        assert!(black_in(poor) < 0.5, "{poor}: {}", black_in(poor));
    }
}

#[test]
fn every_opening_has_its_fourth_moves_and_each_of_those_eight_searched_fifth_moves() {
    let book = Book::built_in();
    for pattern in Pattern::all() {
        let fourths = book.moves(&pattern.position(), Rule::Renju);
        assert!(fourths.len() >= 20, "{}", pattern.code());
        for fourth in fourths {
            let position = after(&pattern.position(), &[fourth.point]);
            let fifths = book.moves(&position, Rule::Renju);
            assert!(fifths.len() >= 8, "{} {}", pattern.code(), fourth.point);
            for fifth in &fifths[..8] {
                let is_proved = fifth.score.wins_in().or(fifth.score.loses_in()).is_some();
                let is_searched = book.has_searched(&after(&position, &[fifth.point]), Rule::Renju);
                assert!(is_proved || is_searched, "{} {fourth:?}", pattern.code());
            }
        }
    }
}

#[test]
fn the_strongest_level_opens_in_many_ways_that_are_all_sound() {
    let mut openings = BTreeSet::new();
    for seed in 0..80 {
        let mut game = Game::new(Rules::new(Rule::Renju).with_opening(Opening::Soosyrv8));
        let mut computer = Computer::new(Level::MAX, seed);
        while game.moves().len() < 3 {
            let action = computer.decide(&game, game.actor(), &nodes(100)).unwrap();
            game.act(game.actor(), action).unwrap();
        }
        let chance = Book::built_in().chance(&game, Player::First).unwrap();
        assert!(chance > 0.44, "{:?}: {chance}", game.moves());
        openings.insert(Pattern::of(game.moves(), Size::STANDARD).unwrap().code());
    }
    assert!(openings.len() >= 14, "{openings:?}");
}

#[test]
fn the_strongest_level_has_several_even_starts_for_swap2() {
    for rule in [Rule::Freestyle, Rule::Standard] {
        let start = |seed| {
            let mut game = Game::new(Rules::new(rule).with_opening(Opening::Swap2));
            let mut computer = Computer::new(Level::MAX, seed);
            while game.moves().len() < 3 {
                let action = computer.decide(&game, game.actor(), &nodes(100)).unwrap();
                game.act(game.actor(), action).unwrap();
            }
            let score = Book::built_in().score(&game.position(), rule).unwrap();
            assert!((score.chance() - 0.5).abs() < 0.1, "{:?}", game.moves());
            score
        };
        assert!(BTreeSet::from_iter((0..30).map(start)).len() >= 5);
    }
}
