//! The command line.

use std::{fs, process::Command};

use lian::tiles::built_in_level;
use serde_json::{Value, json};

/// Runs `lian` with no display in a folder that holds `files`, and gives its status, output and errors.
pub fn lian(arguments: &str, files: &[(&str, &[u8])]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_lian"));
    command.args(["--data-dir", "data"]).args(arguments.split_whitespace()).current_dir(folder.path());
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn deal_prints_a_line_for_each_seed() {
    let (status, output, _) = lian(&format!("deal advanced --seed {} --count 2", u64::MAX), &[]);
    let deals: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let expected = [u64::MAX, 0].map(|seed| json!(built_in_level("advanced").unwrap().deal(seed).unwrap()));
    assert_eq!((status, deals), (0, expected.to_vec()));
}

#[test]
fn a_deal_has_the_documented_shape() {
    let level = br#"(name: "Wall", layout: ["a#a."], shift: Down)"#;
    let line = r#"{"seed":1,"shift":"Down","grid":[[1,-1,1,0]],"solution":[[[0,0],[0,2]]]}"#;
    assert_eq!(lian("deal wall.ron --seed 1", &[("wall.ron", level)]).1.trim_end(), line);
}

#[test]
fn errors_go_to_standard_error_with_their_status() {
    let files: &[(&str, &[u8])] =
        &[("typo.ron", b"(name: \"x\",\n  layuot: [])"), ("crossed.ron", br#"(name: "x", layout: ["ab", "ba"])"#)];
    for (arguments, expected, complaint) in [
        ("deal expert", 1, "the levels are advanced, beginner, intermediate"),
        ("tiles --level expert", 1, "no such level"),
        ("deal typo.ron", 1, "typo.ron:2:3: "),
        ("tiles --level crossed.ron", 1, "no way to clear"),
        ("deal .", 1, "lian: .: "),
        ("--mod nowhere deal beginner", 1, "no such mod folder"),
        ("gomoku --size 21", 2, "9 to 20"),
        ("gomoku --rule caro", 2, "freestyle"),
        ("--lang fr", 2, "en, zh"),
    ] {
        let (status, output, errors) = lian(arguments, files);
        assert!(
            status == expected && output.is_empty() && errors.contains(complaint),
            "{arguments}: {status}, {errors}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_missing_display_is_explained() {
    let (status, _, errors) = lian("", &[]);
    assert!(status == 1 && errors.contains("cannot open a window") && !errors.contains("panicked"), "{errors}");
}

#[test]
fn every_command_has_help_and_a_version() {
    for command in ["", "tiles", "gomoku", "deal", "record"] {
        assert!(lian(&format!("{command} --help"), &[]).1.contains("Usage: lian"));
        assert!(lian(&format!("{command} --version"), &[]).1.contains(env!("CARGO_PKG_VERSION")));
    }
}

#[test]
fn record_converts_by_content_whatever_the_name() {
    let files: &[(&str, &[u8])] = &[("two.psq", b"(;B[hh];W[ig];B[])(;SZ[19];B[aa])"), ("cut.sgf", b"(;B[hh]\n;W[i")];
    assert_eq!(lian("record two.psq --to pos", files), (0, "h8i9--\na19\n".into(), String::new()));
    assert_eq!(lian("record two.psq --to psq --game 2", files).1, "Piskvorky 19x19, 11:11, 0\n1,1,0\n-1\n");
    assert_eq!(
        lian("record again --to pos", &[("again", lian("record two.psq --to sgf", files).1.as_bytes())]).1,
        "h8i9--\na19\n"
    );
    for (arguments, complaint) in [
        ("record two.psq --to psq", "choose with --game N"),
        ("record two.psq --to pos --game 3", "no game 3"),
        ("record cut.sgf --to pos", "cut.sgf:2:3: the file ends inside"),
        ("gomoku --open cut.sgf", "cut.sgf:2:3: "),
        ("record missing --to pos", "missing: "),
    ] {
        let (status, output, errors) = lian(arguments, files);
        assert!(status == 1 && output.is_empty() && errors.contains(complaint), "{arguments}: {status}, {errors}");
    }
}
