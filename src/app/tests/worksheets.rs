//! Puzzles that are saved from the study room, and books that are saved as worksheets.

use lian_content::Library;
use lian_ui::callback::Callback;

use super::Lian;
use crate::app::features::puzzles::worksheet;

/// Opens the dialog that saves the position after `moves` as a puzzle.
fn offer(lian: &mut Lian, moves: &str) {
    lian.reopen();
    std::fs::write(lian.folder.path().join("game.txt"), moves).unwrap();
    lian.drop_files(&["game.txt"]);
    if lian.find_button("Study room").is_some() {
        lian.press("Study room");
    }
    lian.key(
        bevy::input::keyboard::KeyCode::End,
        bevy::input::keyboard::Key::End,
    );
    lian.press_all(&["Solve", "Save as a puzzle"]);
}

#[test]
fn proved_positions_go_into_a_book_that_is_played_and_printed() {
    let mut lian = Lian::new();
    offer(&mut lian, "h8a1i8a3j8a5");
    lian.until("Black to play and win");
    lian.type_in_field(1, "Class <4b>");
    lian.type_in("Ann & Bo </figure>");
    lian.press("Save");
    offer(&mut lian, "h8a1i8a3j8");
    lian.until("White to play");
    lian.press("Save");
    offer(&mut lian, "h8a1");
    lian.until("no forced win");
    assert!(lian.find_button("Save").is_none());

    lian.reopen();
    lian.press_all(&["Puzzles", "Class <4b>", "Play the next"]);
    lian.expect("Black to play and win|Ann & Bo </figure>");
    let book = lian
        .world()
        .resource::<Library>()
        .books
        .get("class-4b")
        .unwrap()
        .clone();
    let path = lian.folder.path().join("sheet");
    lian.run(Callback::new(worksheet::save).with((book, path)));
    let html = lian.file("sheet.html");
    let (questions, answers) = html.split_once(r#"<section id="answers">"#).unwrap();
    for part in [
        "<title>Class &lt;4b&gt;",
        "1. Black to play and win",
        "Ann &amp; Bo &lt;/figure&gt;",
        "2. White to play",
    ] {
        assert!(questions.contains(part), "{part}");
    }
    assert_eq!(
        [questions, answers].map(|half| half.matches("<svg").count()),
        [2, 2]
    );
    assert!(answers.contains("2. G8 / K8") || answers.contains("2. K8 / G8"));
    assert!(
        ["1. G8", "1. K8"]
            .iter()
            .any(|first| answers.contains(first))
    );
}

#[test]
fn a_puzzle_is_made_from_the_list_and_its_book_can_be_corrected() {
    let book = include_str!("../../../tests/data/version-3/book.ron");
    let mut lian = Lian::with_files("en", &[("data/mods/my-levels/puzzles/mine.ron", book)]);
    lian.press_all(&["Puzzles", "Make a puzzle", "Set up"]);
    for (x, y) in [(3, 3), (9, 9), (4, 3), (11, 9), (5, 3), (13, 12)] {
        lian.click_cell(bevy::math::IVec2::new(x, y));
    }
    lian.press_all(&["Keep and study", "Save as a puzzle"]);
    lian.until("Black to play and win");
    lian.press_all(&["Save", "Back", "My puzzles", "Change this book"]);
    lian.type_in("Second");
    lian.press_all(&["↑", "Save"]);
    let captions = |lian: &mut Lian| {
        let book = lian
            .world()
            .resource::<Library>()
            .books
            .get("mine")
            .unwrap();
        Vec::from_iter(
            book.puzzles
                .iter()
                .map(|puzzle| puzzle.caption.as_ref().unwrap().get("en").to_owned()),
        )
    };
    assert_eq!(captions(&mut lian), ["Second", "An open three"]);
    lian.press_all(&["Change this book", "Remove", "Save"]);
    assert_eq!(captions(&mut lian), ["An open three"]);
}
