//! The commands that check and export mods.

use std::{fs, process::Command};

use crate::commands::lian;

#[test]
fn the_built_in_content_and_the_example_mod_pass_the_check() {
    for folder in ["assets", "examples/lantern-festival"] {
        let output = Command::new(env!("CARGO_BIN_EXE_lian"))
            .args(["check", folder])
            .output()
            .unwrap();
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
    }
}

#[test]
#[cfg(unix)]
fn check_reports_every_problem_of_a_mod_and_reads_nothing_outside_it() {
    let folder = tempfile::tempdir().unwrap();
    let svg = |inside: &str| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{inside}</svg>"#)
            .into_bytes()
    };
    let faces = r#"(name: "x", faces: ["gone.png", "../../out.svg", "link.svg", "refers.svg", "deep.svg", "huge.png", "fine.svg"])"#;
    for (name, bytes) in [
        ("out.svg", svg("")),
        ("m/mod.ron", "(name: \"x\"，descripton: \"y\")".into()),
        (
            "m/levels/a.ron",
            br#"(name: "x", layout: ["ab", "ba"])"#.into(),
        ),
        (
            "m/campaigns/c.ron",
            br#"(name: "x", chapters: [(name: "y", levels: ["b"])])"#.into(),
        ),
        (
            "m/themes/t.ron",
            br##"(name: "x", colors: {card: "#12"})"##.into(),
        ),
        ("m/locales/zh.ftl", b"\npairs-were-left = Pairs".into()),
        ("m/sounds/win.wav", b"RIFF".into()),
        ("m/tilesets/t.ron", faces.into()),
        ("m/tilesets/fine.svg", svg("<rect width='9' height='9'/>")),
        (
            "m/tilesets/refers.svg",
            svg("<image href='../../out.svg'/>"),
        ),
        (
            "m/tilesets/deep.svg",
            svg(&["<g>", "</g>"].map(|tag| tag.repeat(100_000)).concat()),
        ),
        (
            "m/tilesets/huge.png",
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\x01\0\0\0\x01\0\0".into(),
        ),
    ] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    std::os::unix::fs::symlink("../../out.svg", folder.path().join("m/tilesets/link.svg")).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_lian"))
        .args(["check", "m"])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    for complaint in [
        "m/mod.ron:1:11: this is a full-width comma",
        "m/mod.ron:1:12: unknown field `descripton`; the nearest is `description`",
        "m/levels/a.ron:1:13: no way to clear",
        "m/campaigns/c.ron:1:45: there is no file levels/b.ron",
        "m/themes/t.ron:1:28: \"#12\" is not a colour",
        "lian: warning: m/locales/zh.ftl:2:1: `pairs-were-left` lacks the argument { $count }",
        "m/sounds/win.wav:1:1: ",
        "m/tilesets/t.ron:1:21: the picture \"gone.png\" cannot be read",
        "must be in this file's folder",
        "this link leads outside",
        "refers to something outside itself",
        "nested more than 96 deep",
        "\"huge.png\" is damaged",
        "lian: 12 problems",
    ] {
        assert!(
            errors.contains(complaint) && output.status.code() == Some(1),
            "{complaint} is not in:\n{errors}"
        );
    }
}

#[test]
fn check_reads_a_zip_as_it_would_be_installed_and_exits_with_0_after_a_warning() {
    let zipped = |name: &str, text: &str| {
        let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for (name, text) in [("top/themes/t.ron", "(name: \"x\")"), (name, text)] {
            writer
                .start_file(name, zip::write::SimpleFileOptions::default())
                .unwrap();
            std::io::Write::write_all(&mut writer, text.as_bytes()).unwrap();
        }
        lian(
            "check m.zip",
            &[("m.zip", writer.finish().unwrap().get_ref())],
        )
    };
    let (status, _, errors) = zipped("top/level/a.ron", "");
    assert!(
        status == 0 && errors.ends_with("level: nothing uses this; rename it to levels/\n"),
        "{errors}"
    );
    let (status, _, errors) = zipped("top/levels/a.ron", "(name: \"x\", layout: [\"a\"])");
    assert!(
        status == 1 && errors.starts_with("m.zip") && errors.contains("a.ron:1:13: "),
        "{errors}"
    );
}

#[test]
fn check_finds_a_puzzle_with_no_win() {
    let folder = tempfile::tempdir().unwrap();
    let book = "(name: \"x\", puzzles: [\n(black: \"g8 h8 i8\", white: \"a1 a3 a5\"),\n(black: \"a1\", white: \"e5 f5 g5 h5\")])";
    fs::create_dir(folder.path().join("puzzles")).unwrap();
    fs::write(folder.path().join("puzzles/x.ron"), book).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_lian"))
        .arg("check")
        .arg(folder.path())
        .output()
        .unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.ends_with("x.ron:3:2: no forced win was found in puzzle 2\nlian: 1 problem\n"),
        "{errors}"
    );
}

#[test]
fn check_names_the_encoding_of_a_level_that_is_not_in_unicode() {
    let (status, _, errors) = lian(
        "check a.ron",
        &[("a.ron", b"(name: \"\xC0\xEE\xCB\xC4\", layout: [\"aa\"])")],
    );
    assert!(
        status == 0 && errors.contains("a.ron: the text was read as GBK"),
        "{errors}"
    );
}

#[test]
fn every_export_of_one_folder_has_one_id_and_another_players_export_has_a_different_id() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("trip/levels")).unwrap();
    fs::write(
        folder.path().join("trip/levels/1.ron"),
        r#"(name: "x", layout: ["aa"])"#,
    )
    .unwrap();
    let manifest = |data: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lian"));
        command.args(["--data-dir", data, "export", "trip", "--out", "trip.zip"]);
        assert!(
            command
                .current_dir(folder.path())
                .status()
                .unwrap()
                .success()
        );
        let mut zip =
            zip::ZipArchive::new(fs::File::open(folder.path().join("trip.zip")).unwrap()).unwrap();
        assert!(zip.by_name("levels/1.ron").is_ok());
        std::io::read_to_string(zip.by_name("mod.ron").unwrap()).unwrap()
    };
    let [first, again, other] = ["mine", "mine", "theirs"].map(manifest);
    assert!(
        first.contains("id: ") && first == again && first != other,
        "{first}{other}"
    );
    assert_eq!(lian("export . --out a.zip", &[]).0, 1);
}
