//! Hints, warnings, analysis, reviews and puzzles.

use std::collections::BTreeSet;

use bevy::input::keyboard::{Key, KeyCode};
use lian_gomoku::{Opening, Rule, Rules, Size, Zone};

use super::Lian;
use crate::{
    app::play::{coach::Review, computer::OpponentKind, settings::PlaySettings},
    computer::NodeLimit,
    gomoku::{GomokuMark, GomokuMarks},
};

const BOOK: (&str, &str) = (
    "puzzles/0-mine.ron",
    r#"(name: "Mine", puzzles: [(black: "g8 h8 i8", white: "g3 h3 i3"), (black: "a1 a2 a3 a4", white: "", to_move: Black)])"#,
);

impl Lian {
    /// The points that have a mark of the `wanted` kind.
    pub(super) fn noted(&self, wanted: fn(&GomokuMark) -> bool) -> String {
        let notes = self
            .board::<GomokuMarks>()
            .0
            .iter()
            .filter(|(_, note)| wanted(note));
        notes
            .map(|(point, _)| point.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Asks for a puzzle's hint, and plays the hinted move.
    pub(super) fn follow_hint(&mut self) {
        self.press("Hint");
        let hint = self.noted(|note| matches!(note, GomokuMark::Badge { .. }));
        assert!(!hint.is_empty(), "no hint in: {}", self.words());
        self.click(&hint);
    }
}

#[test]
fn a_hint_shows_until_a_move_and_a_new_game_starts_clean() {
    let mut lian = Lian::against_after("h8 a1 h9 a2 c12 a3 m3 a4", OpponentKind::default());
    lian.press("Hint");
    lian.expect("Hint: A5.");
    assert_eq!(lian.noted(|_| true), "a5");
    lian.click("a5");
    assert_eq!(lian.noted(|_| true), "");
    lian.press("Hint");
    lian.press("New game");
    lian.press("Abandon");
    assert_eq!(lian.noted(|_| true), "");
    assert!(!lian.words().contains("Hint:"));
}

#[test]
fn threats_are_marked_only_when_that_is_wanted() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.click("f8 a1 h8 a3 i8");
    assert_eq!(lian.noted(|_| true), "");
    lian.world().resource_mut::<PlaySettings>().warnings = true;
    lian.settle();
    lian.expect("cannot stop at G8");
    assert_eq!(lian.noted(|note| *note == GomokuMark::Danger), "g8");
}

#[test]
fn analysis_follows_the_game_and_draws_its_line() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.press("Analysis");
    lian.click("h8 h9");
    assert_eq!(
        lian.noted(|note| matches!(note, GomokuMark::Badge { .. }))
            .split(' ')
            .count(),
        3
    );
    lian.click("f8 a1 i8 a3");
    lian.expect("G8|Wins in 2");
    assert_eq!(
        lian.noted(|note| matches!(note, GomokuMark::Numbered(..)))
            .split(' ')
            .count(),
        2
    );
    lian.press("Analysis");
    assert_eq!(lian.noted(|_| true), "");
}

#[test]
fn analysis_keeps_to_where_the_opening_rule_allows_a_stone() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default().with_opening(Opening::Pro));
    lian.click("h8 h9");
    lian.press("Analysis");
    let advised = lian.noted(|note| matches!(note, GomokuMark::Badge { .. }));
    let is_allowed =
        |point: &str| Zone::Outside(5).contains(point.parse().unwrap(), Size::STANDARD);
    assert!(advised.split(' ').all(is_allowed), "{advised}");
}

#[test]
fn a_review_finds_a_missed_win_and_plays_on_from_it() {
    let mut lian = Lian::against_after("h8 a1 h9 a2 h10 a3 h11 a4", OpponentKind::default());
    lian.click("o15");
    lian.press("Review");
    lian.expect("9. O15??");
    lian.press("Previous mistake");
    lian.expect("Black played O15, and missed a win with H");
    assert_eq!(lian.noted(|note| *note == GomokuMark::Flaw), "o15");
    lian.press("Play on");
    lian.press("Freestyle");
    lian.expect("Swallow");
    lian.click("h12");
    lian.expect("You win!");
    lian.expect("0|You|0|Draws|1|Swallow");
}

/// Soosõrv-8: Black is chosen, eight fifth moves are offered, and the game ends with a foul.
const OFFERS_AND_A_FOUL: &str = "(;GM[4]SZ[15]XV[1]RU[Renju]XO[Soosyrv-8]XF[Claim];B[hh];W[hg];B[jf]XA[2:swap];W[ig]\
    XA[1:declare:8][2:swap][1:offer:gg][1:offer:jg][1:offer:kg][1:offer:jh][1:offer:ih][1:offer:ii][1:offer:gh][1:offer:if]\
    ;B[ii];W[gg];B[jg];W[gf];B[ji];W[jh];B[ki];W[li];B[gh];W[fg];B[eg];W[hi];B[ef];W[ge];B[eh]XA[2:claim])";

#[test]
fn a_review_marks_where_the_graph_falls_and_judges_the_opening() {
    use lian_engine::Flaw;

    let mut lian = Lian::new();
    lian.drop_file(OFFERS_AND_A_FOUL);
    // The same node limit as in a player's review.
    lian.app.insert_resource(NodeLimit(Some(200_000)));
    lian.press("Review");
    let flaws = [5, 7, 19].map(|number| lian.board::<Review>().flaw(number - 1));
    // The fifth move loses by force, so the seventh move cannot be a further mistake.
    assert_eq!(flaws, [Some(Flaw::Mistake), None, Some(Flaw::Mistake)]);

    lian.press("Next mistake");
    lian.expect("White's best pick is");
    lian.expect("Choosing White was sound");
    let is_rated = |note: &GomokuMark| matches!(note, GomokuMark::Badge { .. });
    let sorted = |points: String| BTreeSet::from_iter(points.split(' ').map(String::from));
    let offers = sorted("g9 j9 k9 j8 i8 i7 g8 i10".into());
    assert_eq!(sorted(lian.noted(is_rated)), offers);
    lian.press("Analysis");
    assert_eq!(sorted(lian.noted(is_rated)), offers);

    lian.press("Review");
    while lian.find_button("Next mistake").is_some() {
        lian.press("Next mistake");
    }
    lian.expect("It is a foul");
}

#[test]
fn a_record_with_no_rule_is_judged_by_the_one_last_chosen() {
    // Only h8 wins in two, and it makes two fours.
    let record = "e8d8f8h4g8a1h5a15h6o1h7o15";
    let mut lian = Lian::new();
    let advice = |lian: &mut Lian| {
        lian.key(KeyCode::End, Key::End);
        lian.press("Analysis");
        lian.noted(|note| matches!(note, GomokuMark::Badge { .. }))
    };
    lian.drop_file(record);
    lian.expect("Judged as Freestyle");
    assert!(advice(&mut lian).contains("h8"));
    lian.press_all(&["15×15", "Renju", "OK"]);
    assert!(!advice(&mut lian).contains("h8"));
    lian.reopen();
    lian.drop_file(record);
    lian.expect("Judged as Renju");
}

#[test]
fn a_player_who_can_win_first_gets_no_threat_warning() {
    for (moves, warning) in [
        ("h8 c3 i8 d3 j8 e3", None),
        ("h8 c3 i8 d3 o15 e3", Some("a four that you cannot stop")),
        ("h8 a1 i8 a2 j8 a3 k8 a4", None),
        ("h8 a1 i8 a2 j8 a3 o15 a4", Some("can make five at A5")),
    ] {
        let mut lian = Lian::with_files("en", &[("data/settings.ron", "(warnings: true)")]);
        lian.start_gomoku(Rules::default());
        lian.click(moves);
        assert_eq!(
            lian.words().contains("Look out"),
            warning.is_some(),
            "{moves}"
        );
        lian.expect(warning.unwrap_or("Black to move"));
    }
}

#[test]
fn a_hint_in_a_lost_position_says_so() {
    let mut lian = Lian::against_after("a1 h8 a15 i8 o1 j8 o15 k8", OpponentKind::default());
    lian.press("Hint");
    lian.expect("The game is lost against best play.");
}

#[test]
fn analysis_completes_the_offers_and_advises_on_a_swap() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju).with_opening(Opening::Soosyrv8));
    lian.click("h8 h9 i9");
    lian.press("Analysis");
    lian.expect("Hint: take the other colour");
    lian.press("Stay");
    lian.click("i8");
    lian.press_all(&["5", "Stay"]);
    lian.click("a1");
    let rated = lian.noted(|note| matches!(note, GomokuMark::Badge { .. }));
    assert!(
        rated.split(' ').count() == 5 && rated.split(' ').any(|point| point == "a1"),
        "{rated}"
    );
}

#[test]
fn a_mods_puzzle_takes_either_winning_move_and_stays_solved() {
    for win in ["f8", "j8"] {
        let mut lian = Lian::with_files("en", &[BOOK]);
        lian.press("Puzzles");
        lian.expect("Mine|0 / 2");
        lian.press("Play the next");
        lian.click("a15");
        lian.expect("That loses");
        lian.press("Undo");
        lian.click("e8");
        lian.expect("The win has slipped away");
        lian.press("Undo");
        lian.click(win);
        lian.expect("Good. Go on");
        lian.follow_hint();
        lian.expect("Solved!");
        lian.reopen();
        lian.press("Puzzles");
        lian.expect("Mine|1 / 2");
        lian.press("Play the next");
        lian.expect("Puzzle 2");
    }
}
