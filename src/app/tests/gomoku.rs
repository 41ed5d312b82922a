//! Games of Gomoku and Renju.

use lian_content::art::gomoku::cell;
use lian_gomoku::{Game, Opening, Rule, Rules};

use super::Lian;
use crate::{
    app::play::{computer::messages::StartGame, messages::SavedGame},
    gomoku::GomokuBoard,
};

pub(super) const BLACK_WINS: &str = "h8 a1 h9 a3 h10 a5 h11 a7 h12";

impl Lian {
    pub(super) fn start_gomoku(&mut self, rules: Rules) {
        self.send(StartGame {
            game: Game::new(rules),
            opponent: None,
            saved: SavedGame::Protect,
        });
    }

    pub(super) fn click(&mut self, points: &str) {
        for point in points.split_whitespace() {
            let size = self.board::<crate::gomoku::GomokuDiagram>().board.size();
            self.click_cell(cell(point.parse().unwrap(), size).as_ivec2());
        }
    }

    pub(super) fn gomoku(&self) -> Game {
        self.board::<GomokuBoard>().game().clone()
    }

    #[track_caller]
    fn expect_score(&mut self, black: u32, draws: u32, white: u32) {
        self.expect(&format!("{black}|Black|{draws}|Draws|{white}|White"));
    }
}

#[test]
fn the_scoreboard_stays_right_through_undo_restart_and_reset() {
    let mut lian = Lian::new();
    lian.press("Two players, 19");
    lian.click(BLACK_WINS);
    lian.expect("Black wins");
    lian.expect_score(1, 0, 0);
    lian.press("Undo");
    assert!(!lian.words().contains("Draws"));
    lian.press("Redo");
    lian.press("Play again");
    lian.expect("Game 2");
    lian.expect_score(1, 0, 0);

    lian.press("Offer a draw");
    lian.press("Accept");
    lian.expect_score(1, 1, 0);
    lian.press("Reset");
    lian.press("Reset");
    lian.press("Undo");
    assert!(!lian.words().contains("Draws"));
    lian.press("Decline");
    lian.press("Resign");
    lian.press("Resign");
    lian.reopen();
    lian.press("Two players");
    lian.expect("Game 2");
    lian.expect_score(0, 0, 1);
}

#[test]
fn quitting_suspends_a_game_and_abandoning_it_is_a_loss() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.click("h8 h9 h10 h11");
    lian.press("Undo");
    let before = lian.gomoku();
    lian.reopen();
    lian.start_gomoku(Rules::new(Rule::Renju));
    lian.reopen();
    lian.press("Continue: Freestyle, move 4");
    assert_eq!(lian.gomoku(), before);

    lian.press("New game");
    lian.expect("a loss for White");
    lian.press("Abandon");
    lian.expect_score(1, 0, 0);
    assert!(lian.gomoku().moves().is_empty());
}

#[test]
fn clicking_a_forbidden_point_explains_it() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju));
    lian.click("f8 a1 g8 a3 h9 a5 h10 a7 h8");
    lian.expect("H8 is forbidden. It makes a double-three");
    assert_eq!(lian.gomoku().moves().len(), 8);
}

#[test]
fn white_claims_a_foul_by_clicking_the_stone() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju).with_fouls(lian_gomoku::FoulMode::Claim));
    lian.click("f8 f8");
    lian.expect("not a foul");
    lian.click("a1 g8 a3 h9 a5 h10 a7 h8 h8");
    lian.expect("White wins|Black's stone on H8 made a double-three.");
}

#[test]
fn a_clock_warns_and_then_ends_the_game() {
    let mut lian = Lian::new();
    lian.press("Choose rules");
    lian.press("For each move");
    lian.press("Start the game");
    lian.wait(21);
    lian.expect("Black|! 0:09");
    lian.wait(9);
    lian.expect("White wins|Black ran out of time.");
    lian.expect_score(0, 0, 1);
}

/// Each step is a point to click or a button to press, and the prompt that must be up before it.
#[test]
fn every_opening_is_prompted_and_resumes_at_every_step() {
    let classic = [
        ("h8", "black stone, on the centre"),
        ("h9", "white stone, within the central 3×3"),
        ("i9", "central 5×5"),
    ];
    let offers = [
        ("a1 a2", "0 of 2 are marked"),
        ("a2", "keeps one move"),
        ("b2", "to move"),
    ];
    let swap = ("Take Black", "Player 2 picks a colour");
    let fourth = ("j10", "Player 1 to move|Place move 4");
    let taraguchi = [
        ("h8", "centre"),
        swap,
        ("h9", "3×3"),
        ("Stay Black", "Player 2"),
        ("i9", "5×5"),
        ("Stay White", "Player 1"),
        ("k11", "7×7"),
        ("Offer ten", "offer ten"),
        ("a1 a2 a3 a4 a5 a6 a7 a8 a9 a10", "0 of 10"),
    ];
    let swap2 = [
        ("a1", "anywhere"),
        ("a2", "Player 1"),
        ("a3", "Player 1"),
        ("Add two", "add two"),
        ("b1", "Player 2"),
        ("b2", "move 5"),
        ("Take White", "Player 1"),
    ];
    for (opening, steps) in [
        (
            Opening::Rif,
            [
                &classic[..],
                &[("Take Black", "Kagetsu (D4)"), fourth],
                &offers,
            ]
            .concat(),
        ),
        (
            Opening::Yamaguchi,
            [
                &classic[..],
                &[("2", "Player 1 says how many"), swap, fourth],
                &offers,
            ]
            .concat(),
        ),
        (
            Opening::Soosyrv8,
            [
                &classic[..],
                &[
                    swap,
                    fourth,
                    ("2", "says how many"),
                    ("Stay Black", "Player 2"),
                ],
                &offers,
            ]
            .concat(),
        ),
        (Opening::Taraguchi10, taraguchi.to_vec()),
        (Opening::Swap2, swap2.to_vec()),
        (
            Opening::Pro,
            vec![
                ("h8", "centre"),
                ("h9", "anywhere"),
                ("a1", "outside the central 5×5"),
            ],
        ),
    ] {
        let mut lian = Lian::new();
        lian.start_gomoku(Rules::new(Rule::Renju).with_opening(opening));
        let mut done = 0;
        for (step, prompt) in steps {
            lian.expect(prompt);
            if step.starts_with(char::is_lowercase) {
                lian.click(step)
            } else {
                lian.press(step)
            }
            let offers = step.matches(" a").count();
            if offers > 0 {
                lian.press("Offer these");
            }
            done += 1 + offers;
            lian.press("Undo");
            lian.reopen();
            lian.press("Continue");
            lian.expect(if offers > 0 { "are marked" } else { prompt });
            lian.press("Redo");
            assert_eq!(lian.gomoku().actions().len(), done, "{opening:?} at {step}");
        }
    }
}

#[test]
fn an_equivalent_offer_is_refused_with_the_reason() {
    let mut lian = Lian::with_files("zh", &[]);
    lian.start_gomoku(Rules::new(Rule::Renju).with_opening(Opening::Rif));
    lian.click("h8 h9 h6");
    lian.expect("瑞星（D11）");
    lian.press("仍为白方");
    lian.click("h10 g7 i7");
    lian.expect("与 G7 对称");
}

#[test]
fn ctrl_shift_z_redoes() {
    use bevy::{input::keyboard::Key, prelude::KeyCode};

    let mut lian = Lian::new();
    lian.press("Two players, 15");
    lian.click("h8 i9");
    lian.key(KeyCode::ControlLeft, Key::Control);
    lian.key(KeyCode::KeyZ, Key::Character("z".into()));
    assert_eq!(lian.gomoku().moves().len(), 1);
    lian.key(KeyCode::ShiftLeft, Key::Shift);
    lian.key(KeyCode::KeyZ, Key::Character("Z".into()));
    assert_eq!(lian.gomoku().moves().len(), 2);
}
