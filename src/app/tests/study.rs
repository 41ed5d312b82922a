//! The study room, and searching the list of games.

use bevy::{input::keyboard::Key, prelude::*};
use lian_gomoku::Symmetry;

use super::Lian;
use crate::{
    board::BoardGeometry,
    gomoku::{GomokuDiagram, GomokuMark, StonePoint},
};

const LIBRARY: &str = "(;RU[Renju];B[hh];W[hg](;B[ig]LB[ig:A]C[Kagetsu];W[gi]C[Best defence];B[jf]LB[jf:win])(;B[hf]LB[hf:B]))";
/// The first two games reach h8 h9 i9 g7 by different move orders, and the second game is rotated.
const GAMES: &str = "(;PB[Ann Lee]PW[Bo]DT[2018-04-15]RE[B+];B[hh];W[hg];B[ig];W[gi];B[jf];W[aa])\
    (;PB[Cy]PW[Ann Lee]DT[2020.01.02]RE[W+];B[hh];W[gg];B[ii];W[ih];B[jj])\
    (;PB[Bo]PW[Cy]DT[2021年3月]RE[0];B[hh];W[ig];B[ii])";

impl Lian {
    fn in_study_room(record: &str) -> Self {
        let mut lian = Self::new();
        lian.drop_file(record);
        lian.press("Study room");
        lian
    }

    /// The column and row from the top left at which a point is shown.
    fn cell_of(&self, point: &str) -> Vec2 {
        let (geometry, point) = (
            self.board::<BoardGeometry>(),
            point.parse::<lian_gomoku::Point>().unwrap(),
        );
        geometry
            .cell_at::<IVec2>(geometry.position(point))
            .unwrap()
            .as_vec2()
    }

    fn note_at(&self, point: &str) -> Option<GomokuMark> {
        let notes = &self.board::<GomokuDiagram>().marks;
        let found = notes.iter().find(|(noted, _)| noted.to_string() == point);
        found.map(|(_, note)| note.clone())
    }

    /// The text of the only record in the history, after its header.
    fn kept_tree(&self) -> String {
        let sgf = self.history().concat().replace('\n', "");
        sgf[sgf.find(";B[").unwrap()..].to_owned()
    }
}

#[test]
fn a_files_labels_are_drawn_and_marks_are_added_removed_and_undone() {
    let mut lian = Lian::in_study_room(LIBRARY);
    lian.click("h8 h9");
    assert_eq!(lian.note_at("h10"), Some(GomokuMark::Variation("B".into())));
    lian.press("Label");
    lian.click("c3 h10");
    assert_eq!(lian.note_at("c3"), Some(GomokuMark::Label("C".into())));
    lian.type_in("好");
    lian.click("d4");
    lian.press("Triangle");
    lian.click("h8 e5");
    lian.press("Undo");
    assert!(
        lian.kept_tree()
            .starts_with(";B[hh];W[hg]LB[cm:C][dl:好]TR[hh](;B[ig]LB[ig:A]")
    );
    assert!(lian.kept_tree().ends_with("(;B[hf]))"));
}

#[test]
fn lines_are_promoted_reordered_and_deleted_and_all_of_it_is_undone() {
    let mut lian = Lian::in_study_room("(;B[hh](;W[aa])(;W[bb];B[cc])(;W[dd]))");
    lian.press("C13");
    assert_eq!(lian.shown(), "h8b14c13");
    let mut trees = Vec::new();
    for (command, tree) in [
        ("Lower", ";B[hh](;W[aa])(;W[dd])(;W[bb];B[cc]))"),
        ("Make main", ";B[hh](;W[bb];B[cc])(;W[aa])(;W[dd]))"),
        ("Delete", ";B[hh](;W[bb])(;W[aa])(;W[dd]))"),
    ] {
        lian.press(command);
        assert_eq!(lian.kept_tree(), tree);
        trees.push(tree);
    }
    ["N", "No", "GomokuMark"]
        .into_iter()
        .for_each(|text| lian.type_in(text));
    lian.press_all(&["Undo", "Undo", "Undo"]);
    assert_eq!((&*lian.kept_tree(), &*lian.shown()), (trees[0], "h8b14c13"));
    lian.press_all(&["Redo", "Redo", "Redo"]);
    assert!(lian.kept_tree().contains(";W[bb]C[GomokuMark])"));
}

#[test]
fn a_turned_board_takes_clicks_where_they_are_seen_and_leaves_the_record_alone() {
    let mut lian = Lian::in_study_room("h8h9");
    lian.press_all(&["End", "Turn"]);
    assert_eq!(lian.cell_of("h9"), Vec2::new(8.0, 7.0));
    lian.click_cell(IVec2::new(9, 7));
    assert_eq!(lian.kept_tree(), ";B[hh];W[hg];B[hf])");
    assert_eq!(
        lian.world()
            .query::<&StonePoint>()
            .iter(lian.app.world())
            .count(),
        3
    );
}

#[test]
fn the_explorer_finds_a_position_by_any_order_and_opens_its_games_as_the_board_has_it() {
    let mut lian = Lian::in_study_room(LIBRARY);
    lian.drop_file(GAMES);
    lian.press("Explore it");
    lian.expect("3 of 3 games");
    lian.click("h8 g7 i9 h9");
    lian.expect("2 lines get here");
    lian.expect("J10 win");
    lian.expect("Best defence");
    lian.expect("2 of 3 games");
    lian.expect("J10|2|50%|50%");
    lian.press_all(&["Games", "Cy – Ann Lee"]);
    assert_eq!(
        (
            &*lian.shown(),
            lian.board::<GomokuDiagram>().orientation == Symmetry::default()
        ),
        ("h8g9i7i8", false)
    );
    assert_eq!(lian.cell_of("i8"), Vec2::new(7.0, 6.0));
    lian.expect("J6 win");
    lian.press("Back");
    assert_eq!(lian.shown(), "h8g7i9h9");
}

#[test]
fn merging_a_collection_is_a_single_step() {
    let mut lian = Lian::in_study_room(LIBRARY);
    lian.drop_file(format!("{GAMES}(;SZ[19];B[aa])"));
    lian.press("Merge it");
    lian.expect("6 moves were added. Games left out: 1.");
    lian.press("OK");
    assert!(lian.kept_tree().contains("C[Ann Lee - Bo, 2018-04-15, B+]"));
    lian.press("Undo");
    assert!(!lian.kept_tree().contains("Ann"));
}

#[test]
fn the_analysis_takes_its_lines_leaves_points_out_and_adds_a_line() {
    let mut lian = Lian::in_study_room("h8h9");
    lian.press_all(&["End", "Analysis", "3 lines +"]);
    let rated = |lian: &Lian| lian.noted(|note| matches!(note, GomokuMark::Badge { .. }));
    let before = rated(&lian);
    assert_eq!(before.split(' ').count(), 4);
    lian.expect("Done: depth");
    lian.press("Leave out");
    lian.click(&before);
    assert!(
        rated(&lian)
            .split(' ')
            .all(|point| !before.split(' ').any(|old| old == point))
    );
    let best = rated(&lian);
    lian.press_all(&["Add this line", "→"]);
    assert_eq!(
        lian.shown(),
        format!("h8h9{}", best.split(' ').next().unwrap())
    );
    lian.reopen();
    assert!(lian.file("data/settings.ron").contains("lines: 4"));
}

#[test]
fn the_solver_adds_its_proof_and_distinguishes_no_win_from_unknown() {
    let mut lian = Lian::in_study_room("(;RU[Freestyle]AB[fh][gh][hg][hf]AW[aa][ac][oa][oc])");
    lian.press_all(&["Solve", "Find a win by fours"]);
    lian.expect("Black has no VCF. That is proved.");
    lian.press("Find a win by threats");
    lian.expect("Black wins from H8, within 3 moves");
    assert!(lian.kept_tree().starts_with(";B[hh]"));
    lian.key(KeyCode::End, Key::End);
    assert!(lian.board::<GomokuDiagram>().five.is_some());

    let mut lian = Lian::in_study_room("h8a1i8a15j8");
    lian.press_all(&["End", "Solve", "Find the defences"]);
    lian.until("The threat: ");
    lian.app
        .insert_resource(crate::computer::NodeLimit(Some(1_000_000)));
    lian.press("Find the defences");
    lian.expect("2 moves stop every win by fours and threes: G8 K8.");
    assert!(matches!(
        lian.note_at("k8"),
        Some(GomokuMark::Badge {
            is_chosen: true,
            ..
        })
    ));
    lian.click("k8 h9 a2");
    lian.app
        .insert_resource(crate::computer::NodeLimit(Some(3)));
    lian.press("Find a win by threats");
    lian.expect("No VCT was found in time");
}

#[test]
fn a_collection_is_searched_by_player_opening_result_and_date() {
    let mut lian = Lian::new();
    lian.drop_file(GAMES);
    lian.press("Search");
    let found = |lian: &mut Lian| {
        let words = lian.words();
        String::from_iter(
            ["1|Ann", "2|Cy", "3|Bo"]
                .iter()
                .filter(|row| words.contains(*row))
                .map(|row| &row[..1]),
        )
    };
    for (field, text, expected) in [
        (2, "lee ANN", "12"),
        (1, "花月", "1"),
        (1, "i7", "3"),
        (1, "hoge", "3"),
        (0, "2020..", "23"),
        (0, "2018-04", "1"),
    ] {
        lian.type_in_field(field, text);
        assert_eq!(found(&mut lian), expected, "{text}");
        lian.type_in_field(field, "");
    }
    lian.press_all(&["Any result", "Black wins"]);
    assert_eq!(found(&mut lian), "3");
    lian.type_in("last year");
    lian.expect("Write a date as");
}

#[test]
fn a_game_is_deleted_from_the_history_only_after_a_question() {
    let files = [
        ("data/history/1.sgf", "(;PB[Ann];B[hh])"),
        ("data/history/2.sgf", "(;PB[Bo];B[hh])"),
    ];
    let mut lian = Lian::with_files("en", &files);
    lian.press_all(&["Game records", "Search"]);
    lian.type_in_field(2, "ann");
    lian.press_all(&["Delete game", "Cancel"]);
    assert_eq!(lian.history().len(), 2);
    lian.press_all(&["Delete game", "Delete|"]);
    assert_eq!(lian.history(), [files[1].1]);
    lian.expect("No game matches");
}

#[test]
fn save_writes_to_the_opened_file_and_asks_once_another_program_has_changed_it() {
    let files = [("one.sgf", "(;B[hh])"), ("two.sgf", "(;B[hh])(;B[aa])")];
    let mut lian = Lian::with_files("en", &files);
    lian.drop_files(&["one.sgf"]);
    for (point, written) in [("a15", "B[aa]"), ("b15", "W[ba]")] {
        lian.click(point);
        lian.press("Save|");
        assert!(lian.file("one.sgf").contains(written));
    }
    std::fs::write(lian.folder.path().join("one.sgf"), "(;B[cc])").unwrap();
    lian.press("Save|");
    lian.expect("Another program has changed this file");
    lian.press("Cancel");
    assert_eq!(lian.file("one.sgf"), "(;B[cc])");

    // Saving one game of several would drop the others.
    lian.drop_files(&["two.sgf"]);
    lian.press("1|");
    assert!(lian.find_button("Save|").is_none() && lian.find_button("Save as").is_some());
}
