//! The rules of Gomoku and Renju, tested through the public API.

mod broken_records;
mod bundles;
mod clocks;
mod encodings;
mod endings;
mod formats;
mod fouls;
mod losses;
mod notations;
mod omissions;
mod openings;
mod random_games;
mod records;
mod study;

use lian_gomoku::{Action, Board, Color, Game, Point, Position, Refusal, Rules, Size};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn board(black: &str, white: &str) -> Board {
    let mut board = Board::new(Size::STANDARD);
    for (stones, color) in [(black, Color::Black), (white, Color::White)] {
        stones
            .split_whitespace()
            .for_each(|stone| board.place(point(stone), color).unwrap());
    }
    board
}

fn set_up(rules: Rules, black: &str, white: &str, to_move: Color) -> Game {
    Game::from_position(
        rules,
        Position {
            board: board(black, white),
            to_move,
        },
    )
}

/// The action that a word stands for: a point, a number of offers, or a keyword.
fn action(game: &Game, word: &str) -> Action {
    match word {
        "pass" => Action::Pass,
        "keep" => Action::Keep,
        "swap" => Action::Swap,
        "two" => Action::PlaceTwo,
        "ten" => Action::OfferTen,
        "claim" => Action::Claim,
        _ => word
            .parse()
            .map_or_else(|_| game.action_at(point(word)), Action::Declare),
    }
}

/// Performs the action for each word in order, as the player who has to act.
fn play(game: &mut Game, words: &str) -> Result<(), Refusal> {
    words
        .split_whitespace()
        .try_for_each(|word| game.act(game.actor(), action(game, word)))
}

fn played(rules: Rules, words: &str) -> Game {
    let mut game = Game::new(rules);
    play(&mut game, words).unwrap();
    game
}
