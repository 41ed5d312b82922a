//! The level format.

use lian_tiles::{Game, Level};

use crate::picture;

#[test]
fn only_the_name_the_layout_and_the_kinds_are_required() {
    let level =
        Level::from_ron(br#"Level(name: "Short", layout: ["* #", "*"], kinds: 1)"#).unwrap();
    let game = Game::new(&level, 0).unwrap();
    assert_eq!(picture(game.grid()), "a.# a..");
    assert_eq!(
        (
            game.hints(),
            game.shuffles(),
            game.lives(),
            game.time_limit()
        ),
        (3, 2, 3, None)
    );
    assert_eq!(level.name().get("zh"), "Short");
}

#[test]
fn a_level_survives_being_saved() {
    let text = r#"(name: {"en": "Courtyard", "zh": "庭院"}, layout: ["**"], kinds: 1, seconds: 9, shift: Up)"#;
    let level = Level::from_ron(text.as_bytes()).unwrap();
    assert_eq!(
        [level.name().get("zh"), level.name().get("fr")],
        ["庭院", "Courtyard"]
    );
    assert_eq!(
        Level::from_ron(ron::to_string(&level).unwrap().as_bytes()),
        Ok(level)
    );
}

#[test]
fn the_error_names_each_kind_of_mistake_in_a_level() {
    let too_wide = format!(r#"layout: ["{}"], kinds: 1"#, "*".repeat(66));
    let too_long = format!("/*{}*/", " ".repeat(Level::MAX_BYTES));
    for (fields, complaint) in [
        (r#"layout: ["***"], kinds: 1"#, "3 tiles"),
        (r#"layout: ["**"]"#, "`kinds` is missing"),
        (r#"layout: ["**"], kinds: 0"#, "`kinds` is 0"),
        (r#"layout: ["**"], kinds: 2"#, "`kinds` is 2"),
        (r#"layout: [], kinds: 1"#, "no tiles"),
        (
            r#"layout: ["**", "*?"], kinds: 1"#,
            "row 2 of the layout has '?' in column 2",
        ),
        (r#"layout: ["aab"]"#, "odd number of 'b'"),
        (r#"layout: ["aa**"], kinds: 1"#, "mixes"),
        (r#"layout: ["aa"], seconds: 0"#, "nonzero"),
        (r#"layout: ["aa"], secnds: 1"#, "secnds"),
        (r#"layout: ["aa"], shift: Sideways"#, "Sideways"),
        (r#"layout: ["aa"], sparkle: true, version: 3"#, "newer Lian"),
        (&too_wide, "66 wide"),
        (&too_long, "1 MiB"),
    ] {
        let error = Level::from_ron(format!("(name: \"x\", {fields})").as_bytes())
            .unwrap_err()
            .to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn shifts_are_read_in_any_case() {
    for name in ["apartvertically", "APARTVERTICALLY"] {
        assert_eq!(
            crate::level("aa", &format!("shift: {name}")).shift(),
            lian_tiles::Shift::ApartVertically
        );
    }
}

#[test]
fn a_check_reports_every_problem_with_its_place() {
    let problems = super::check(
        "// the layout\n(name: \"x\"，\n shift: Dwon,\n layout: [\"***\"], knds: 1)".as_bytes(),
    );
    let expected = [
        "2:11: this is a full-width comma",
        "3:9: unknown name `Dwon`; the nearest is `Down`",
        "4:19: unknown field `knds`",
        "4:2: the layout has 3 tiles",
    ];
    assert!(
        problems.len() == 4
            && problems
                .iter()
                .zip(expected)
                .all(|(problem, start)| problem.starts_with(start)),
        "{problems:?}"
    );
    assert_eq!(
        super::check(br#"(name: "x", layout: ["ab", "ba"])"#),
        ["1:13: no way to clear this layout was found"]
    );
}

#[test]
fn a_level_is_written_with_its_version_and_only_the_optional_fields_that_are_set() {
    let text = br#"(name: "x", layout: ["aa"], theme: "dark", tileset: "mahjong", music: "rain")"#;
    let level = Level::from_ron(text).unwrap();
    for (level, has_look) in [(level.clone(), true), (level.for_a_race(), false)] {
        let written = lian_text::to_ron(&level, 1).unwrap();
        assert!(written.contains("version: 2"), "{written}");
        assert_eq!(written.contains("tileset"), has_look);
        assert_eq!(Level::from_ron(written.as_bytes()).unwrap(), level);
    }
}
