//! The command line.

use std::{collections::BTreeSet, fs, process::Command};

use lian::tiles::{
    built_in_level,
    rules::{Grid, Pair, Shift},
};
use serde_json::{Value, json};

/// Runs `lian` with no display in a folder that holds `files`. Returns the exit status, standard
/// output and standard error.
pub fn lian(arguments: &str, files: &[(&str, &[u8])]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    files
        .iter()
        .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_lian"));
    command
        .args(["--data-dir", "data"])
        .args(arguments.split_whitespace())
        .current_dir(folder.path());
    let output = command
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn deal_prints_a_line_for_each_seed() {
    let (status, output, _) = lian(&format!("deal advanced --seed {} --count 2", u64::MAX), &[]);
    let deals: Vec<Value> = output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let expected =
        [u64::MAX, 0].map(|seed| json!(built_in_level("advanced").unwrap().deal(seed).unwrap()));
    assert_eq!((status, deals), (0, expected.to_vec()));
}

#[test]
fn a_deal_has_the_documented_shape() {
    let level = br#"(name: "Wall", layout: ["a#a."], shift: Down)"#;
    let line = r#"{"seed":1,"shift":"Down","grid":[[1,-1,1,0]],"solution":[[[0,0],[0,2]]]}"#;
    assert_eq!(
        lian("deal wall.ron --seed 1", &[("wall.ron", level)])
            .1
            .trim_end(),
        line
    );
}

#[test]
fn battle_prints_each_landing_with_a_board_that_its_solution_clears() {
    let arguments = "battle beginner --rivals 3,5,8 --seed 4 --count 3";
    let (status, output, _) = lian(arguments, &[]);
    assert_eq!((status, output.lines().count()), (0, 3));
    let battles = output
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let (mut attacks, mut wins) = (BTreeSet::new(), [0.0; 3]);
    for battle in battles {
        wins[battle["winner"].as_u64().unwrap() as usize] += 1.0;
        assert!(battle["seconds"].as_f64().unwrap() > 30.0);
        for landing in battle["landings"].as_array().unwrap() {
            let board = &landing["board"];
            let specials = board.get("specials").cloned().unwrap_or(json!([]));
            let grid = json!({"rows": board["grid"], "specials": specials});
            let mut grid: Grid = serde_json::from_value(grid).unwrap();
            for pair in serde_json::from_value::<Vec<Pair>>(board["solution"].clone()).unwrap() {
                grid.take(pair, Shift::None).unwrap();
            }
            assert!(grid.is_cleared() && landing["on"].as_u64().unwrap() < 3);
            attacks.insert(landing["attack"].as_str().unwrap().to_owned());
        }
    }
    assert_eq!(
        Vec::from_iter(attacks),
        ["Frost", "Mirror", "Mist", "Tiles"]
    );
    assert_eq!(lian(arguments, &[]).1, output);
    let summary: Value =
        serde_json::from_str(&lian(&format!("{arguments} --summary"), &[]).1).unwrap();
    assert_eq!(
        summary["wins"],
        json!(wins.map(|won: f64| (won * 1000.0 / 3.0).floor() / 1000.0))
    );
}

#[test]
fn errors_go_to_standard_error_with_their_status() {
    let files: &[(&str, &[u8])] = &[
        ("typo.ron", b"(name: \"x\",\n  layuot: [])"),
        ("crossed.ron", br#"(name: "x", layout: ["ab", "ba"])"#),
    ];
    for (arguments, expected, complaint) in [
        ("deal expert", 1, "advanced, alleys, beginner"),
        ("tiles --level expert", 1, "no such level"),
        ("deal typo.ron", 1, "typo.ron:2:3: "),
        ("tiles --level crossed.ron", 1, "no way to clear"),
        ("deal .", 1, "lian: .: "),
        ("--mod nowhere deal beginner", 1, "no such mod folder"),
        ("battle beginner --rivals 3", 2, "2 to 6 rivals"),
        ("battle beginner --rivals 3,9", 2, "from 1 to 8"),
        ("battle crossed.ron --rivals 1,2", 1, "no way to clear"),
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
    assert!(
        status == 1 && errors.contains("cannot open a window") && !errors.contains("panicked"),
        "{errors}"
    );
}

#[test]
fn every_command_has_help_and_a_version() {
    for command in [
        "", "tiles", "gomoku", "deal", "battle", "check", "record", "find", "diagram",
    ] {
        assert!(
            lian(&format!("{command} --help"), &[])
                .1
                .contains("Usage: lian")
        );
        assert!(
            lian(&format!("{command} --version"), &[])
                .1
                .contains(env!("CARGO_PKG_VERSION"))
        );
    }
}

#[test]
fn record_converts_by_content_whatever_the_name() {
    let files: &[(&str, &[u8])] = &[
        ("two.psq", b"(;B[hh];W[ig];B[])(;SZ[19];B[aa])"),
        ("cut.sgf", b"(;B[hh]\n;W[i"),
    ];
    assert_eq!(
        lian("record two.psq --to pos", files),
        (0, "h8i9--\na19\n".into(), String::new())
    );
    assert_eq!(
        lian("record two.psq --to psq --game 2", files).1,
        "Piskvorky 19x19, 0:0, 0\n1,1,0\nhomo-1\nhomo-2\n0\n"
    );
    assert_eq!(
        lian(
            "record again --to pos",
            &[("again", lian("record two.psq --to sgf", files).1.as_bytes())]
        )
        .1,
        "h8i9--\na19\n"
    );
    for (arguments, complaint) in [
        ("record two.psq --to psq", "choose with --game N"),
        ("record two.psq --to pos --game 3", "no game 3"),
        (
            "record cut.sgf --to pos",
            "cut.sgf:2:3: the file ends inside",
        ),
        ("gomoku --open cut.sgf", "cut.sgf:2:3: "),
        ("record missing --to pos", "missing: "),
    ] {
        let (status, output, errors) = lian(arguments, files);
        assert!(
            status == 1 && output.is_empty() && errors.contains(complaint),
            "{arguments}: {status}, {errors}"
        );
    }
}

#[test]
fn record_says_what_it_assumed_and_what_it_left_out() {
    let games: &[(&str, &[u8])] = &[(
        "a.sgf",
        b"(;PB[\xC0\xEE\xCB\xC4];B[hh])\n(;B[hh];W[hh])\n(;B[ig])",
    )];
    let (status, output, errors) = lian("--lang zh record a.sgf --to sgf", games);
    assert!(status == 0 && output.contains("PB[李四]"), "{output}");
    assert!(
        errors.contains("a.sgf: the text was read as GBK")
            && errors.contains("a.sgf:2:11: game 2 is left out"),
        "{errors}"
    );

    let (_, output, errors) = lian("record a.sgf --to sgf --encoding cp1251", games);
    assert!(
        output.contains("PB[АоЛД]") && !errors.contains("read as"),
        "{output} {errors}"
    );
    assert_eq!(lian("record a.sgf --to pos --game 3", games).1, "i9\n");
    assert_eq!(lian("record a.sgf --to pos --game 2", games).0, 1);
    assert_eq!(lian("record a.sgf --to pos --encoding klingon", games).0, 2);
}

const GAMES: (&str, &[u8]) = (
    "games.txt",
    b"black h8 h9 i9 g7 j10\nwhite h8 g9 i7 i8 j6\ndraw h8 h9 i9 g7 a1\nblack h8 a1\n",
);

#[test]
fn find_counts_games_in_any_orientation_and_order() {
    let (status, output, _) = lian("find games.txt h8g7i9h9 --json", &[GAMES]);
    let moves = [
        json!({"move": "j10", "games": 2, "black": 1, "draws": 0, "white": 1}),
        json!({"move": "a1", "games": 1, "black": 0, "draws": 1, "white": 0}),
    ];
    assert_eq!(
        (status, output.parse().ok()),
        (0, Some(json!({"games": 3, "moves": moves})))
    );
    assert!(
        lian("find games.txt h8a15", &[GAMES])
            .1
            .ends_with("game 4: ? - ? 1-0\n")
    );
    assert_eq!(
        lian("find games.txt a1 --json", &[GAMES]).1,
        "{\"games\":0,\"moves\":[]}\n"
    );
    for bad in ["h8h8", "h8t20", "hello"] {
        let (status, _, errors) = lian(&format!("find games.txt {bad}"), &[GAMES]);
        assert!(status == 1 && errors.contains("the position"), "{errors}");
    }
}

#[test]
fn games_become_one_library_which_find_reads_and_a_diagram_shows() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lian"));
        command
            .args(["--data-dir", "data"])
            .args(arguments.split(' '))
            .current_dir(&folder)
            .output()
            .unwrap()
    };
    fs::write(folder.path().join(GAMES.0), GAMES.1).unwrap();
    fs::write(
        folder.path().join("all.lib"),
        run("record games.txt --to lib").stdout,
    )
    .unwrap();
    let found: Value = serde_json::from_slice(&run("find all.lib h8h9i9g7 --json").stdout).unwrap();
    assert_eq!(
        (&found["moves"][0]["move"], &found["moves"][1]["comment"]),
        (&json!("j10"), &json!("0"))
    );

    fs::write(
        folder.path().join("label.sgf"),
        "(;B[hh];W[ig]LB[aa:<b>&];B[jf])",
    )
    .unwrap();
    assert!(
        run("diagram label.sgf --out a.svg --move 2")
            .status
            .success()
    );
    let svg = fs::read_to_string(folder.path().join("a.svg")).unwrap();
    assert!(
        svg.matches(r#"r="46""#).count() == 2 && svg.contains(">&lt;b&gt;&amp;</text>"),
        "{svg}"
    );
    assert!(
        run("diagram games.txt --out a.PNG --game 2")
            .status
            .success()
    );
    assert!(
        fs::read(folder.path().join("a.PNG"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    for (arguments, cause) in [
        ("games.txt --out b.png", "choose with --game"),
        ("label.sgf --out b.png --move 4", "the game has 3"),
        ("label.sgf --out b.jpg", ".png or .svg"),
    ] {
        assert!(
            String::from_utf8_lossy(&run(&format!("diagram {arguments}")).stderr).contains(cause)
        );
    }
}

#[test]
fn a_word_that_is_neither_a_file_nor_a_command_is_wrong_usage() {
    let (code, _, error) = lian("tilse", &[]);
    assert!(
        code == 2 && error.contains("no such file, folder or command"),
        "{error}"
    );
    let (code, _, error) = lian("game.sgf tiles", &[("game.sgf", b"(;B[hh])")]);
    assert!(code == 2 && error.contains("not both"), "{error}");
}

#[test]
fn openings_prints_all_26_with_blacks_expected_score() {
    let (status, output, _) = lian("openings --json", &[]);
    let lines = output
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    let openings = Vec::from_iter(lines);
    assert_eq!((status, openings.len()), (0, 26));
    let kagetsu = &openings[3];
    assert_eq!(
        [&kagetsu["code"], &kagetsu["name"], &kagetsu["moves"]],
        ["D4", "Kagetsu", "h8h9i9"]
    );
    assert!(kagetsu["black"].as_f64().unwrap() > 0.85);
    let (_, output, _) = lian("openings", &[]);
    assert!(
        output
            .lines()
            .nth(3)
            .unwrap()
            .starts_with("D4   Kagetsu    h8h9i9   Black ")
    );
}
