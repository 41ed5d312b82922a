//! The history, opening records, and the replay view.

use std::fs;

use bevy::{
    input::{
        keyboard::Key,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    window::FileDragAndDrop,
};
use lian_gomoku::{Color, Opening, Player, Rule, Rules};

use super::{Lian, gomoku::BLACK_WINS};
use crate::gomoku::GomokuDiagram;

impl Lian {
    pub(super) fn drop_file(&mut self, text: impl AsRef<[u8]>) {
        let path_buf = self.folder.path().join("dropped.bin");
        fs::write(&path_buf, text).unwrap();
        self.world().write_message(FileDragAndDrop::DroppedFile {
            window: Entity::PLACEHOLDER,
            path_buf,
        });
        self.settle();
    }

    pub(super) fn shown(&self) -> String {
        self.board::<GomokuDiagram>()
            .moves
            .iter()
            .filter_map(|made| made.point)
            .map(|point| point.to_string())
            .collect()
    }

    pub(super) fn history(&self) -> Vec<String> {
        let files = fs::read_dir(self.folder.path().join("data/history")).unwrap();
        files
            .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
            .collect()
    }
}

#[test]
fn a_finished_game_is_in_the_history_once_with_its_comments() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju));
    lian.click(BLACK_WINS);
    lian.press("Review");
    lian.press("Comment");
    lian.type_in("Easy] 轻松");
    lian.press("Back");
    lian.press("Undo");
    lian.press("Redo");
    assert_eq!(lian.history().len(), 1);

    lian.reopen();
    lian.press("Game records");
    lian.expect("Renju · 15×15 · 9 moves · Black wins");
    lian.press("1|Black – White");
    lian.press("End");
    assert_eq!(
        (lian.shown(), lian.board::<GomokuDiagram>().five.is_some()),
        (BLACK_WINS.replace(' ', ""), true)
    );
    lian.expect("9* H12");
    assert!(lian.history()[0].contains("C[Easy\\] 轻松]"));
}

#[test]
fn a_record_is_stepped_by_key_wheel_and_list_and_its_file_is_left_alone() {
    let sgf = "(;PB[Ann];B[hh];W[ig](;B[jf];W[aa])(;B[gg];W[bb]))";
    let mut lian = Lian::new();
    lian.drop_file(sgf);
    lian.expect("Ann – White");
    lian.key(KeyCode::ArrowLeft, Key::ArrowLeft);
    lian.key(KeyCode::ArrowRight, Key::ArrowRight);
    let (window, phase) = (Entity::PLACEHOLDER, TouchPhase::Moved);
    lian.world().write_message(MouseWheel {
        unit: MouseScrollUnit::Line,
        x: 0.0,
        y: -1.0,
        window,
        phase,
    });
    lian.settle();
    assert_eq!(
        (
            lian.shown().as_str(),
            lian.board::<GomokuDiagram>().marks.len()
        ),
        ("h8i9", 2)
    );

    lian.key(KeyCode::ArrowDown, Key::ArrowDown);
    lian.press("4. B14");
    assert_eq!(lian.shown(), "h8i9g9b14");
    lian.press("←");
    lian.click("o1 o2");
    lian.press("Delete");
    lian.press("Delete");
    assert!(
        lian.history()[0]
            .replace('\n', "")
            .contains("(;B[gg](;W[bb])(;W[oo]))")
    );
    assert_eq!(lian.file("dropped.bin"), sgf);
}

#[test]
fn a_broken_file_leaves_the_open_game_and_a_good_one_suspends_it() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.click("h8 h9");
    let before = lian.gomoku();
    lian.drop_file("(;B[hh]\n;W[hh])");
    lian.expect("dropped.bin:2:4: h8 is already taken");
    lian.press("OK");
    assert_eq!(lian.gomoku(), before);

    lian.drop_file("a1a2a3");
    lian.press("Back");
    assert_eq!(lian.gomoku(), before);
}

#[test]
fn a_file_with_several_games_lets_the_player_choose() {
    let mut lian = Lian::new();
    lian.drop_file((1..=9).map(|row| format!("h8a{row}\n")).collect::<String>());
    lian.expect("Choose a game");
    lian.press("9|");
    lian.press("End");
    assert_eq!(lian.shown(), "h8a9");
    lian.press("Back");
    lian.expect("Choose a game");
}

#[test]
fn a_position_is_set_up_and_played_on_with_white_to_move() {
    let mut lian = Lian::new();
    lian.press("Game records");
    lian.press("Set up");
    lian.press("White");
    lian.click("a1 a2 a3 a4 b9 b9");
    lian.press("In turn");
    lian.click("h8");
    lian.press("Play on");
    lian.press("Renju");
    lian.expect("White to move");
    lian.click("a5");
    lian.expect("White wins");
    assert!(lian.history()[0].contains("AB[hh]AW[ao][an][am][al]PL[W]RE[W+]"));
}

#[test]
fn playing_on_from_a_resigned_game_keeps_its_swap() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju).with_opening(Opening::Rif));
    lian.click("h8 h9 h10");
    lian.press("Take Black");
    lian.press("Resign");
    lian.press("Resign");
    lian.press("Review");
    lian.press("Comment");
    lian.expect("Player 2 – Player 1");
    lian.expect("Player 2 swapped. Player 1 resigned.");
    lian.press("Play on");
    lian.press("Renju");
    assert_eq!(
        (lian.gomoku().holder(Color::Black), lian.gomoku().outcome()),
        (Player::Second, None)
    );
}

#[test]
fn an_unfinished_game_that_the_command_line_replaces_goes_into_the_history() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::default());
    lian.click("h8 i9");
    lian.reopen();
    lian.start_gomoku(Rules::default());
    lian.click("a1");
    assert!(lian.history()[0].contains(";B[hh];W[ig])"));
}

#[test]
fn a_large_library_is_kept_whole_on_leaving_it_or_quitting_and_opens_again() {
    let mut lian = Lian::new();
    lian.drop_file(format!(
        "(;GM[4](;B[hh];W[ig]){})",
        "(;B[aa]C[a comment that makes it long];W[bb])".repeat(30_000)
    ));
    lian.click("h8 a1");
    lian.press("Back");
    let kept = |lian: &Lian| {
        let [file] = &lian.history()[..] else {
            panic!("not one file")
        };
        [";B[aa]", ";W[ao]", ";W[an]"].map(|node| file.matches(node).count())
    };
    assert_eq!(kept(&lian), [30_000, 1, 0]);
    lian.press("Game records");
    lian.expect("dropped|15×15 · 2 moves");
    lian.press("1|");
    lian.click("h8 a2");
    lian.reopen();
    assert_eq!(kept(&lian), [30_000, 1, 1]);
}

#[test]
fn back_from_setting_up_returns_to_the_replay() {
    let mut lian = Lian::new();
    lian.drop_file("h8i9j10");
    lian.press("End");
    lian.press("Set up");
    lian.click("a1");
    lian.press("Back");
    lian.press("Discard");
    assert_eq!(
        (
            lian.shown().as_str(),
            lian.board::<GomokuDiagram>().board.stones().count()
        ),
        ("h8i9j10", 3)
    );
}

#[test]
fn a_file_of_another_format_in_the_history_is_not_overwritten_by_a_change() {
    let mut lian = Lian::with_files("en", &[("data/history/mine.txt", "h8i9")]);
    let path_buf = lian.folder.path().join("data/history/mine.txt");
    lian.world().write_message(FileDragAndDrop::DroppedFile {
        window: Entity::PLACEHOLDER,
        path_buf,
    });
    lian.settle();
    lian.click("a1");
    assert_eq!(
        (
            lian.file("data/history/mine.txt").as_str(),
            lian.history().len()
        ),
        ("h8i9", 2)
    );
}

#[test]
fn a_guessed_encoding_is_shown_and_choosing_another_keeps_the_place_in_the_record() {
    let mut lian = Lian::new();
    lian.drop_file(b"(;B[aa])(;B[hh];W[hh])(;CA[cp1251]PB[\xC0\xEE\xCB\xC4];B[hh];W[ig])");
    lian.expect("1:19: game 2 is left out: h8 is already taken");
    lian.press("OK");
    lian.expect("Text: windows-1251");
    ["3|АоЛД", "End", "Text: windows-1251", "Simplified Chinese"]
        .into_iter()
        .for_each(|label| lian.press(label));
    lian.expect("李四");
    lian.expect("Text: GBK");
    assert_eq!(lian.shown(), "h8i9");
}

#[test]
fn a_file_in_the_history_that_opens_only_in_part_is_never_written_over() {
    let (name, sgf) = ("data/history/old.sgf", "(;B[hh](;W[ig])(;W[hh]C[mine]))");
    let mut lian = Lian::with_files("en", &[(name, sgf)]);
    ["Game records", "1|", "OK"]
        .into_iter()
        .for_each(|label| lian.press(label));
    lian.type_in("A note");
    assert_eq!((lian.file(name).as_str(), lian.history().len()), (sgf, 2));
}

#[test]
fn a_game_gets_the_file_name_that_the_first_release_gave_it() {
    let mut lian = Lian::new();
    lian.start_gomoku(Rules::new(Rule::Renju));
    lian.click(BLACK_WINS);
    let file = fs::read_dir(lian.folder.path().join("data/history"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    assert_eq!(
        file.file_name().to_string_lossy().rsplit('-').next(),
        Some("b5789bc4.sgf")
    );
}

#[test]
fn a_record_dropped_on_a_position_being_set_up_leads_back_to_the_records() {
    let mut lian = Lian::new();
    lian.press("Game records");
    lian.press("Set up");
    lian.drop_file("h8i9");
    lian.press("Back");
    assert_eq!(lian.screen(), "Records");
}
