//! Forbidden points, and the three ways to treat a foul.

use std::collections::BTreeSet;

use lian_gomoku::{
    Action, Board,
    Color::{Black, White},
    Foul::{self, DoubleFour, DoubleThree, Overline},
    FoulMode, Game, Line, Outcome, Player, Refusal, Rule, Rules, Size, Victory,
};

use crate::{board, play, played, point, set_up};

fn double_three(fouls: FoulMode) -> Game {
    set_up(
        Rules::new(Rule::Renju).with_fouls(fouls),
        "f8 g8 h9 h10",
        "",
        Black,
    )
}

#[test]
fn small_shapes_at_h8_have_the_expected_fouls() {
    for (black, white, foul) in [
        ("e8 g8 i8 k8", "", Some(DoubleFour)),
        ("e8 f8 i8 k8 l8", "", Some(DoubleFour)),
        ("d8 e8 f8 j8 k8 l8", "", Some(DoubleFour)),
        ("e8 f8 g8 i8 j8", "", Some(Overline)),
        ("f8 g8 i8 j8 h5 h6 h7 h9 h10", "", None),
        ("f8 g8 h9 h10", "", Some(DoubleThree)),
        ("f8 i8 h9 h10", "", Some(DoubleThree)),
        ("f8 g8 h9 h10", "d8 j8", None),
        ("f8 g8 h9 h10 c8 k8", "", None),
        ("f8 i8 h9 h10 g5 g6 g7", "g4", None),
        ("f8 i8 h9 h10 g6 g7 f9 e10", "", None),
        ("e8 f8 g8 h9 h10", "d8", None),
        ("e8 f8 g8 h9 h10 g7 f6", "d8", Some(DoubleThree)),
        // The row's only straight four also makes five, so by the RIF's wording the row is not a
        // three.
        ("f8 i8 h9 h10 g4 g5 g6 g7", "", None),
    ] {
        assert_eq!(
            board(black, white).foul(point("h8")),
            foul,
            "{black} against {white}"
        );
    }
}

/// Each line is a pos string with Black to move, a tab, and the position's forbidden points. The
/// expected fouls were computed by a program.
#[test]
fn a_thousand_positions_have_exactly_the_listed_fouls() {
    let table = include_str!("../data/fouls.tsv");
    assert_eq!(table.lines().count(), 1000);
    for line in table.lines() {
        let (moves, expected) = line.split_once('\t').unwrap();
        let mut board = Board::new(Size::STANDARD);
        let spaced = moves
            .chars()
            .flat_map(|c| c.is_alphabetic().then_some(' ').into_iter().chain([c]));
        for (stone, color) in spaced
            .collect::<String>()
            .split_whitespace()
            .zip([Black, White].into_iter().cycle())
        {
            board.place(point(stone), color).unwrap();
        }
        let label = |foul: Foul| ["three", "four", "overline"][foul as usize];
        let found = Size::STANDARD
            .points()
            .filter_map(|at| Some(format!("{at}:{}", label(board.foul(at)?))));
        assert_eq!(
            found.collect::<BTreeSet<_>>(),
            expected.split_whitespace().map(str::to_owned).collect(),
            "{moves}"
        );
    }
}

#[test]
fn a_foul_is_explained_by_its_lines() {
    let line = |from, to| Line {
        from: point(from),
        to: point(to),
    };
    let explained = board("f8 i8 h9 h11", "").explain_foul(point("h8"));
    assert_eq!(
        explained,
        Some((DoubleThree, vec![line("f8", "i8"), line("h8", "h11")]))
    );
}

#[test]
fn a_prevented_foul_is_marked_and_refused() {
    let mut game = double_three(FoulMode::Prevent);
    assert_eq!(game.forbidden(), [(point("h8"), DoubleThree)]);
    assert_eq!(
        play(&mut game, "h8"),
        Err(Refusal::Forbidden(point("h8"), DoubleThree))
    );
    assert_eq!(game, double_three(FoulMode::Prevent));
    play(&mut game, "a1").unwrap();
    assert_eq!(game.forbidden(), []);
}

#[test]
fn a_forced_block_is_still_a_foul() {
    let game = played(Rules::new(Rule::Renju), "h8 g6 f6 g5 f7 g4 h7 g3 g2 a1");
    assert_eq!(
        game.check(Player::First, Action::Place(point("g7"))),
        Err(Refusal::Forbidden(point("g7"), DoubleThree))
    );
}

#[test]
fn a_foul_can_lose_at_once() {
    let mut game = double_three(FoulMode::Lose);
    play(&mut game, "h8").unwrap();
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(White, Victory::Foul(point("h8"), DoubleThree)))
    );
}

#[test]
fn a_foul_can_be_claimed_until_white_plays_on() {
    let mut game = double_three(FoulMode::Claim);
    assert_eq!(game.forbidden(), []);
    play(&mut game, "h8").unwrap();
    assert_eq!(
        (game.outcome(), game.check(Player::First, Action::Claim)),
        (None, Err(Refusal::NotYourTurn))
    );

    let mut overlooked = game.clone();
    assert_eq!(play(&mut overlooked, "a1 claim"), Err(Refusal::NotNow));
    assert_eq!(play(&mut overlooked, "o15 claim"), Err(Refusal::NoFoul));

    play(&mut game, "claim").unwrap();
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(White, Victory::Foul(point("h8"), DoubleThree)))
    );
}

#[test]
fn a_five_beats_a_foul_in_every_mode() {
    for fouls in [FoulMode::Prevent, FoulMode::Lose, FoulMode::Claim] {
        let mut game = set_up(
            Rules::new(Rule::Renju).with_fouls(fouls),
            "f8 g8 i8 j8 h5 h6 h7 h9 h10",
            "",
            Black,
        );
        play(&mut game, "h8").unwrap();
        assert_eq!(
            game.outcome(),
            Some(Outcome::Win(
                Black,
                Victory::Five(Line {
                    from: point("f8"),
                    to: point("j8")
                })
            ))
        );
    }
}

#[test]
fn an_unclaimed_overline_does_not_win() {
    let mut game = set_up(
        Rules::new(Rule::Renju).with_fouls(FoulMode::Claim),
        "e8 f8 g8 i8 j8",
        "",
        Black,
    );
    play(&mut game, "h8 a1").unwrap();
    assert_eq!(game.outcome(), None);
}
