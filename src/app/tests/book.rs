//! The opening book in the window: the page of openings, practice, the explorer and the course.

use lian_engine::{Book, BookMove};
use lian_gomoku::{Action, Game, Opening, Player, Rule, Rules};

use super::Lian;
use crate::app::play::gomoku::book::Judgement;

impl Lian {
    fn book_moves(&mut self) -> Vec<BookMove> {
        Book::built_in().moves(&self.gomoku().position(), Rule::Renju)
    }

    fn open_opening(&mut self, name: &str) {
        self.press("Openings");
        self.press(name);
    }
}

#[test]
fn an_opening_leads_to_its_fourth_and_fifth_moves() {
    let mut lian = Lian::new();
    lian.open_opening("D11 Zuisei");
    lian.expect("Move 4, for White");
    lian.expect(" hold");
    let fourth = lian.book_moves()[0].point.to_string().to_uppercase();
    lian.press(&format!("{fourth}|"));
    lian.expect("Move 5, for Black");
    assert!(lian.book_moves().len() >= 8);
    lian.click("a1");
    lian.expect("Not in the book");
}

#[test]
fn a_missed_position_comes_back_after_a_restart_until_its_move_is_found_unaided() {
    let mut lian = Lian::new();
    lian.open_opening("D13 Yusei");
    lian.press("Practise as Black");
    let (position, best) = (
        lian.gomoku().position(),
        lian.book_moves()[0].point.to_string(),
    );
    assert_eq!(position.board.stones().count(), 4);
    lian.click("a1");
    lian.expect("A1 is not among the engine's best moves");
    lian.expect(&format!("The book plays {}", best.to_uppercase()));
    lian.press("Try again");
    lian.click(&best);

    lian.reopen();
    lian.open_opening("Missed positions: 1");
    assert_eq!(lian.gomoku().position(), position);
    while let Some(next) = lian.book_moves().first() {
        lian.click(&next.point.to_string());
    }
    lian.expect("The book ends here");
    lian.press("Next line");
    lian.expect("Missed positions: 0");
}

#[test]
fn the_explorer_shows_the_book_while_no_file_is_open() {
    let mut lian = Lian::new();
    lian.open_opening("D11 Zuisei");
    let fourth = lian.book_moves()[0].point.to_string().to_uppercase();
    lian.press("Study room");
    lian.press("Explore");
    lian.expect(&format!(
        "The opening book|Estimates of the engine|{fourth}|"
    ));
}

#[test]
fn keeping_the_lost_side_of_an_opening_is_judged_poor() {
    let judged = |choice| {
        let mut game = Game::new(Rules::new(Rule::Renju).with_opening(Opening::Rif));
        let stones = ["h8", "h9", "i9"].map(|point| Action::Place(point.parse().unwrap()));
        stones
            .into_iter()
            .chain([choice])
            .for_each(|action| game.act(game.actor(), action).unwrap());
        Judgement::of(&game, Player::Second).words(Lian::new().world().resource())
    };
    assert!(
        judged(Action::Keep).contains("and swapping leaves"),
        "{}",
        judged(Action::Keep)
    );
    assert!(
        judged(Action::Swap).contains("was sound"),
        "{}",
        judged(Action::Swap)
    );
}

#[test]
fn a_stored_line_that_cannot_be_played_does_not_hold_up_the_others() {
    let stored = r#"(version: 1, positions: [["h8", "h8"], [], ["h8", "h9", "j6", "g8"], ["h8", "h9", "i9"]])"#;
    let mut lian = Lian::with_files("en", &[("data/openings.ron", stored)]);
    lian.open_opening("Missed positions: 4");
    lian.expect("Yusei");
    lian.press("Next line");
    lian.expect("Kagetsu");
}

#[test]
fn with_no_swap_any_of_the_26_openings_may_be_played() {
    let mut game = Game::new(Rules::new(Rule::Renju).with_opening(Opening::Classic));
    for point in ["h8", "h9", "j6"] {
        game.act(game.actor(), Action::Place(point.parse().unwrap()))
            .unwrap();
    }
    let words = Judgement::of(&game, Player::First).words(Lian::new().world().resource());
    assert!(!words.contains("leaves you"), "{words}");
}
