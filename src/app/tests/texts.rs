//! Text from files is shown as written, and problems with a file are shown in the player's
//! language.

use super::Lian;

#[test]
fn the_encoding_that_was_chosen_for_a_file_is_remembered_until_the_file_is_converted() {
    let mut lian = Lian::new();
    let in_gbk = b"(;CA[cp1251]PB[\xC0\xEE\xCB\xC4];B[hh])";
    lian.drop_file(in_gbk);
    lian.press_all(&["Text: windows-1251", "Simplified Chinese"]);
    lian.reopen();
    lian.drop_file(in_gbk);
    lian.expect("李四");
    lian.drop_file("(;PB[Phương];B[hh])");
    lian.expect("Phương");
}

#[test]
fn valid_utf8_that_overrides_a_declared_charset_is_reported_and_can_be_changed() {
    let mut lian = Lian::new();
    lian.drop_file("(;CA[GBK]PB[Phương];B[hh])");
    lian.expect("although the file declares GBK");
    lian.press("OK");
    lian.expect("Phương");
    lian.press_all(&["Text: UTF-8", "Simplified Chinese"]);
    lian.expect("Ph瓢啤ng");
}

#[test]
fn a_direction_override_in_a_name_reverses_nothing_beside_it() {
    let mut lian = Lian::new();
    lian.drop_file("(;PB[Ann \u{202E}cba]PW[Bob];B[hh])");
    lian.expect("Ann cba – Bob");
}

#[test]
fn a_dropped_folder_of_records_opens_as_a_collection_and_not_as_a_mod() {
    let mut lian = Lian::with_files(
        "en",
        &[
            ("league/1.sgf", "(;B[hh])"),
            ("league/round 2/1.sgf", "(;PB[Cy];B[aa])"),
        ],
    );
    lian.drop_files(&["league"]);
    lian.expect("Choose a game");
    lian.expect("2|Cy");
}

#[test]
fn a_problem_with_a_file_is_shown_in_the_players_language() {
    let mut lian = Lian::with_files(
        "zh",
        &[(
            "levels/odd.ron",
            r#"(name: "x", layout: ["***"], kinds: 1)"#,
        )],
    );
    lian.expect("布局有 3 张牌");
    lian.drop_file("(;B[hh]\n;W[hh])");
    let words = lian.words();
    assert!(
        words.contains("dropped.bin") && !words.contains("taken"),
        "{words}"
    );
}

#[test]
fn a_mistake_that_only_a_files_own_type_finds_is_in_chinese_too() {
    let book = |black| format!(r#"(name: "B", puzzles: [(black: "{black}", white: "")])"#);
    let files = [
        ("data/mods/m/mod.ron", r#"(id: "x", name: "M")"#),
        ("data/mods/m/lessons/l.ron", r#"(name: "L", steps: [])"#),
        ("data/mods/m/puzzles/five.ron", &book("a1 a2 a3 a4 a5")),
        ("data/mods/m/puzzles/point.ron", &book("h88")),
        ("data/mods/m/puzzles/twice.ron", &book("h8 h8")),
        (
            "data/mods/m/presets/p.ron",
            r#"(name: "P", rules: (size: 99))"#,
        ),
    ];
    let lian = Lian::with_files("zh", &files);
    let world = lian.app.world();
    let (problems, locale) = (
        &world.resource::<lian_content::Library>().problems,
        world.resource::<crate::app::shell::prelude::Locale>(),
    );
    assert_eq!(problems.len(), files.len());
    for problem in problems {
        assert!(!locale.say(problem.cause()).is_ascii(), "{problem}");
    }
}
