//! The computer opponents, at every level and under every opening rule.

use std::collections::BTreeSet;

use lian_engine::{Computer, Level, Stop};
use lian_gomoku::{Color::*, FoulMode, Opening, Player};

use super::*;

fn level(number: u8) -> Level {
    number.try_into().unwrap()
}

fn decision(number: u8, seed: u64, game: &Game) -> Action {
    Computer::new(level(number), seed)
        .decide(game, game.actor(), &nodes(60_000))
        .unwrap()
}

#[test]
fn every_level_finishes_every_opening_legally_even_when_stopped() {
    let stop = Stop::default();
    stop.raise();
    for (&opening, size) in Opening::ALL
        .iter()
        .zip([Size::STANDARD, Size::MIN, Size::MAX].into_iter().cycle())
    {
        for (level, limits) in Level::all().zip(
            [nodes(2000), Limits::default().with_stop(stop.clone())]
                .iter()
                .cycle(),
        ) {
            let rule = if matches!(opening, Opening::Swap2 | Opening::Pro) {
                Rule::Standard
            } else {
                Rule::Renju
            };
            let mut game = Game::new(Rules::new(rule).with_opening(opening).with_size(size));
            let mut computer = Computer::new(level, u8::from(level).into());
            while game.is_in_opening() || game.moves().len() < 7 {
                assert_eq!(computer.decide(&game, !game.actor(), limits), None);
                let action = computer.decide(&game, game.actor(), limits).unwrap();
                assert_eq!(
                    game.act(game.actor(), action),
                    Ok(()),
                    "{opening:?} at level {level}: {action:?}"
                );
            }
        }
    }
}

#[test]
fn the_computer_takes_the_better_colour() {
    let swap2 = Rules::new(Rule::Standard).with_opening(Opening::Swap2);
    assert_eq!(decision(7, 0, &played(swap2, "h8 a1 i9")), Action::Swap);
    assert_eq!(decision(7, 0, &played(swap2, "a1 h8 o15")), Action::Keep);
}

#[test]
fn the_computer_picks_the_offer_that_is_worse_for_black() {
    let mut game = played(
        Rules::new(Rule::Renju).with_opening(Opening::Rif),
        "h8 h9 i9",
    );
    for action in [
        Action::Keep,
        Action::Place(point("g7")),
        Action::Offer(point("i8")),
        Action::Offer(point("a15")),
    ] {
        game.act(game.actor(), action).unwrap();
    }
    assert_eq!(decision(7, 0, &game), Action::Pick(point("a15")));
}

#[test]
fn the_computer_claims_fouls_and_never_plays_a_foul() {
    let rules = Rules::new(Rule::Renju).with_fouls(FoulMode::Claim);
    let before = "f8 a1 g8 a3 h9 o1 h10 o3";
    for number in 1..=8 {
        assert_ne!(
            decision(number, 0, &played(rules, before)),
            Action::Place(point("h8"))
        );
        assert_eq!(
            decision(number, 0, &played(rules, &format!("{before} h8"))),
            Action::Claim
        );
    }
}

#[test]
fn the_computer_passes_when_the_last_point_is_a_foul() {
    let game = Game::from_position(Rules::new(Rule::Renju), last_point_is_a_foul());
    (1..=8).for_each(|number| assert_eq!(decision(number, 0, &game), Action::Pass));
}

#[test]
fn the_computer_accepts_a_draw_only_when_it_is_behind() {
    let start = position("h8 i8 h9 i10 j10 g6", "a1 a3 a15 o1 o3 o15", White);
    for (offerer, answer) in [
        (Player::First, Action::AcceptDraw),
        (Player::Second, Action::DeclineDraw),
    ] {
        let mut game = Game::from_position(Rules::default(), start.clone());
        game.act(offerer, Action::OfferDraw).unwrap();
        assert_eq!(
            Computer::new(level(6), 0).decide(&game, !offerer, &Limits::default()),
            Some(answer)
        );
    }
}

#[test]
fn a_beginner_misses_a_split_three_more_often_than_a_solid_one_and_stays_near_the_stones() {
    let misses = |number, black: &str| {
        let game = Game::from_position(Rules::default(), position(black, "g4 h4", White));
        let rows = (0..200).map(|seed| match decision(number, seed, &game) {
            Action::Place(point) if (1..=12).contains(&point.row()) => point.row() + 1,
            other => panic!("{other:?} is a random move"),
        });
        rows.filter(|&row| row != 10).count()
    };
    let (split, solid) = (misses(1, "f10 g10 i10"), misses(1, "f10 g10 h10"));
    assert!(solid > 20 && split > solid + 30, "{split} and {solid}");
    assert!(misses(3, "f10 g10 i10") < 30);
    assert_eq!(misses(4, "f10 g10 i10"), 0);
}

#[test]
fn games_vary_at_every_level() {
    for level in Level::all() {
        let games = (0..24).map(|seed| {
            let (mut game, mut computer) = (
                Game::new(Rules::new(Rule::Renju)),
                Computer::new(level, seed),
            );
            for _ in 0..6 {
                game.act(
                    game.actor(),
                    computer.decide(&game, game.actor(), &nodes(3000)).unwrap(),
                )
                .unwrap();
            }
            game.moves()
                .iter()
                .map(|made| made.point)
                .collect::<Vec<_>>()
        });
        // One game has eight mirror images.
        let count = games.collect::<BTreeSet<_>>().len();
        assert!(count > 12, "level {level}: {count}");
    }
}
