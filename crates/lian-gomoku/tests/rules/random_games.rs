//! Properties of random legal games under random rules.

use std::{num::NonZeroU32, time::Duration};

use lian_gomoku::{Action, Clock, FoulMode, Game, Opening, Player, Rule, Rules, Size};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn any_rules() -> impl Strategy<Value = Rules> {
    let seconds = NonZeroU32::new(90).unwrap();
    let rule = select(vec![Rule::Freestyle, Rule::Standard, Rule::Renju]);
    let fouls = select(vec![FoulMode::Prevent, FoulMode::Lose, FoulMode::Claim]);
    let clock = select(vec![
        Clock::None,
        Clock::Game {
            seconds,
            increment: 1,
        },
        Clock::Move { seconds },
    ]);
    (rule, 9..=20u8, select(Opening::ALL), fouls, clock).prop_map(
        |(rule, size, opening, fouls, clock)| {
            Rules::new(rule)
                .with_size(Size::try_from(size).unwrap())
                .with_opening(opening)
                .with_fouls(fouls)
                .with_clock(clock)
        },
    )
}

/// Plays to the end. Every stone uses up a point, which bounds the number of actions.
fn play_out(rules: Rules, rng: &mut impl Rng) -> Game {
    use Action::*;
    let mut game = Game::new(rules);
    let mut roll = |sides: usize| rng.next_u32() as usize % sides;
    for _ in 0..5000 {
        game.tick(Duration::from_millis(roll(4000) as u64));
        if game.outcome().is_some() {
            return game;
        }
        if roll(10) == 0 {
            let other_actions = if roll(20) == 0 {
                [Resign, Abandon, AcceptDraw]
            } else {
                [OfferDraw, DeclineDraw, Claim]
            };
            _ = game.act(
                [Player::First, Player::Second][roll(2)],
                other_actions[roll(3)],
            );
            continue;
        }
        let mut choices = vec![Pass, Keep, Swap, PlaceTwo, OfferTen];
        choices.extend(
            (1..=12)
                .map(Declare)
                .chain(rules.size.points().map(|point| game.action_at(point))),
        );
        while game
            .act(game.actor(), choices.swap_remove(roll(choices.len())))
            .is_err()
        {
            assert!(!choices.is_empty(), "no legal action at {:?}", game.step());
        }
    }
    panic!("the game does not end");
}

pub fn finished_games() -> impl Strategy<Value = Game> {
    any_rules().prop_perturb(|rules, mut rng| play_out(rules, &mut rng))
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn undo_gives_what_a_replay_gives(finished in finished_games()) {
        let summary = |game: &Game| {
            let stones = (game.board().clone(), game.moves().to_vec(), game.offers().to_vec(), game.forbidden());
            (stones, game.step(), game.actor(), game.color_of(Player::First), game.draw_offer())
        };
        let mut replay = Game::new(finished.rules());
        let mut expected = Vec::new();
        for (player, action) in finished.actions() {
            expected.push(summary(&replay));
            if action != Action::TimeOut {
                replay.act(player, action).unwrap();
            }
        }
        let mut game = finished.clone();
        while game.undo() {
            prop_assert_eq!(Some(summary(&game)), expected.pop());
        }
        prop_assert!(expected.is_empty());
        while game.redo() {}
        prop_assert_eq!(game, finished);
    }

    #[test]
    fn a_game_saved_at_any_step_resumes_exactly(mut game in finished_games(), keep in 0..30usize) {
        while game.actions().len() > keep {
            game.undo();
        }
        game.tick(Duration::from_millis(7));
        prop_assert_eq!(ron::from_str::<Game>(&ron::to_string(&game).unwrap()).unwrap(), game);
    }
}
