//! Time controls.

use std::{num::NonZeroU32, time::Duration};

use lian_gomoku::{
    Action, Clock, Color, Game, Opening, Outcome,
    Player::{First, Second},
    Refusal, Rules, Victory,
};

use crate::play;

const MINUTE: NonZeroU32 = NonZeroU32::new(60).unwrap();

fn think_and_play(game: &mut Game, seconds: u64, words: &str) -> [u64; 2] {
    game.tick(Duration::from_secs(seconds));
    play(game, words).unwrap();
    [First, Second].map(|player| game.time_left(player).unwrap().as_secs())
}

#[test]
fn the_clock_follows_the_player_through_swaps_and_offers() {
    let clock = Clock::Game {
        seconds: MINUTE,
        increment: 5,
    };
    let mut game = Game::new(
        Rules::default()
            .with_opening(Opening::Rif)
            .with_clock(clock),
    );
    assert_eq!(think_and_play(&mut game, 10, "h8 h9"), [50, 60]);
    assert_eq!(think_and_play(&mut game, 10, "h10"), [45, 60]);
    assert_eq!(think_and_play(&mut game, 20, "swap"), [45, 45]);
    assert_eq!(think_and_play(&mut game, 1, "i9"), [49, 45]);
    assert_eq!(think_and_play(&mut game, 2, "a1"), [49, 43]);
    assert_eq!(think_and_play(&mut game, 2, "a2"), [49, 46]);
    assert_eq!(think_and_play(&mut game, 3, "a1"), [46, 46]);
    assert_eq!(think_and_play(&mut game, 3, "g9"), [48, 46]);
}

#[test]
fn time_for_a_move_is_renewed_by_a_move_but_not_by_a_draw_offer() {
    let mut game = Game::new(Rules::default().with_clock(Clock::Move { seconds: MINUTE }));
    assert_eq!(think_and_play(&mut game, 59, "h8"), [60, 60]);
    game.tick(Duration::from_secs(30));
    game.act(Second, Action::OfferDraw).unwrap();
    assert_eq!(think_and_play(&mut game, 10, ""), [60, 20]);
}

#[test]
fn running_out_of_time_loses_and_undo_gives_the_time_back() {
    let mut game = Game::new(Rules::default().with_clock(Clock::Game {
        seconds: MINUTE,
        increment: 0,
    }));
    assert_eq!(game.act(First, Action::TimeOut), Err(Refusal::NotNow));
    assert!(!game.tick(Duration::from_millis(59_999)));
    assert!(game.tick(Duration::from_millis(1)));
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Color::White, Victory::Time))
    );
    game.undo();
    assert_eq!(think_and_play(&mut game, 0, ""), [60, 60]);
}
