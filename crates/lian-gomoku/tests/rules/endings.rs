//! Fives, draws and resignation.

use lian_gomoku::{
    Action, Board,
    Color::{Black, White},
    Draw, FoulMode, Game, Outcome,
    Player::{First, Second},
    Point, Position, Refusal, Rule, Rules, Size, Victory,
};

use crate::{play, played, point, set_up};

#[test]
fn whether_six_in_a_row_wins_depends_on_the_rule_and_the_colour() {
    let six = "e8 f8 g8 i8 j8";
    for (rule, color, winner) in [
        (Rule::Freestyle, Black, Some(Black)),
        (Rule::Freestyle, White, Some(White)),
        (Rule::Standard, Black, None),
        (Rule::Standard, White, None),
        (Rule::Renju, White, Some(White)),
        (Rule::Renju, Black, Some(White)),
    ] {
        let (black, white) = if color == Black { (six, "") } else { ("", six) };
        let mut game = set_up(
            Rules::new(rule).with_fouls(FoulMode::Lose),
            black,
            white,
            color,
        );
        play(&mut game, "h8").unwrap();
        assert_eq!(
            game.outcome().map(Outcome::winner),
            winner.map(Some),
            "{rule:?}, {color:?}"
        );
    }
}

#[test]
fn five_wins_in_every_direction_up_to_the_edge() {
    for row in [
        "p20 q20 r20 s20 t20",
        "t16 t17 t18 t19 t20",
        "p16 q17 r18 s19 t20",
        "p5 q4 r3 s2 t1",
    ] {
        let moves = row
            .split(' ')
            .zip(["a1", "a3", "a5", "a7", ""])
            .flat_map(<[&str; 2]>::from);
        let mut game = played(
            Rules::new(Rule::Standard).with_size(Size::MAX),
            &moves.collect::<Vec<_>>().join(" "),
        );
        assert_eq!(
            game.outcome().and_then(Outcome::winner),
            Some(Black),
            "{row}"
        );
        assert_eq!(play(&mut game, "h8"), Err(Refusal::Over));
    }
}

#[test]
fn a_stone_is_refused_on_a_taken_point_off_the_board_or_out_of_turn() {
    let mut game = played(Rules::default(), "h8");
    assert_eq!(play(&mut game, "h8"), Err(Refusal::Occupied(point("h8"))));
    assert_eq!(play(&mut game, "p1"), Err(Refusal::OffBoard(point("p1"))));
    assert_eq!(
        game.act(First, Action::Place(point("a1"))),
        Err(Refusal::NotYourTurn)
    );
}

#[test]
fn undone_stones_do_not_count_toward_a_five() {
    let mut game = played(Rules::default(), "a1 o1 a2 o3 a3 o5 a4 o7");
    game.undo();
    game.undo();
    play(&mut game, "h8 o7 a5").unwrap();
    assert_eq!((game.outcome(), game.can_redo()), (None, false));
}

#[test]
fn a_full_board_is_a_draw() {
    let mut board = Board::new(Size::MIN);
    let color = |at: Point| {
        if (at.col() / 2 + at.row()) % 2 == 0 {
            Black
        } else {
            White
        }
    };
    Size::MIN
        .points()
        .skip(1)
        .for_each(|at| board.place(at, color(at)).unwrap());
    let mut game = Game::from_position(
        Rules::default(),
        Position {
            board,
            to_move: Black,
        },
    );
    play(&mut game, "a1").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(Draw::FullBoard)));
}

#[test]
fn two_passes_in_a_row_are_a_draw() {
    let mut game = played(Rules::default(), "h8 h9");
    assert_eq!(play(&mut game, "pass"), Err(Refusal::EarlyPass));
    play(&mut game, "h10 pass a1 pass").unwrap();
    assert_eq!((game.outcome(), game.to_move()), (None, Black));
    play(&mut game, "pass").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Draw(Draw::Passes)));
}

#[test]
fn a_draw_offer_stays_open_until_the_opponent_answers_or_moves() {
    let mut game = Game::new(Rules::default());
    game.act(First, Action::OfferDraw).unwrap();
    assert_eq!(
        game.act(First, Action::AcceptDraw),
        Err(Refusal::NoDrawOffer)
    );
    game.act(Second, Action::DeclineDraw).unwrap();
    assert_eq!(
        game.act(First, Action::OfferDraw),
        Err(Refusal::DrawAlreadyOffered)
    );

    play(&mut game, "h8").unwrap();
    game.act(Second, Action::OfferDraw).unwrap();
    play(&mut game, "h9").unwrap();
    assert_eq!(game.draw_offer(), Some(Second));
    let mut accepted = game.clone();
    accepted.act(First, Action::AcceptDraw).unwrap();
    assert_eq!(accepted.outcome(), Some(Outcome::Draw(Draw::Agreement)));
    play(&mut game, "h10").unwrap();
    assert_eq!(
        game.act(First, Action::AcceptDraw),
        Err(Refusal::NoDrawOffer)
    );
}

#[test]
fn either_player_may_resign_and_it_can_be_undone() {
    let mut game = Game::new(Rules::default());
    game.act(Second, Action::Resign).unwrap();
    assert_eq!(
        game.outcome(),
        Some(Outcome::Win(Black, Victory::Resignation))
    );
    assert!(game.undo() && game.outcome().is_none() && !game.undo());
}

#[test]
fn a_saved_game_with_an_illegal_move_is_refused() {
    let saved = ron::to_string(&played(Rules::default(), "h8 h9")).unwrap();
    assert!(
        ron::from_str::<Game>(&saved.replace("h9", "h8"))
            .unwrap_err()
            .to_string()
            .contains("h8 is taken")
    );
}
