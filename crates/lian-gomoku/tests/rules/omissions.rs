//! Files that can be read only in part. The readable part opens, everything left out is reported,
//! and other text is never read as moves.

use lian_gomoku::record::{self, Options};

use crate::records::{body, library};

/// The games with their numbers followed by each omission, or else the error.
fn opened(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let collection = match record::open(bytes.as_ref(), &Options::default()) {
        Ok(collection) => collection,
        Err(error) => return vec![error.to_string()],
    };
    let games = collection
        .games
        .iter()
        .zip(&collection.numbers)
        .map(|(game, number)| format!("{number}.{}", game.to_pos()));
    [games.collect::<Vec<_>>().join(" ")]
        .into_iter()
        .chain(collection.omissions.iter().map(ToString::to_string))
        .collect()
}

#[track_caller]
fn expect(bytes: impl AsRef<[u8]>, starts: &[&str]) {
    let opened = opened(bytes);
    let is_game_list = starts[0].chars().nth(1) == Some('.');
    let agrees = opened.len() == starts.len()
        && opened
            .iter()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start));
    assert!(
        agrees && (!is_game_list || opened[0] == starts[0]),
        "{opened:#?}"
    );
}

#[test]
fn a_bad_game_leaves_the_others_with_their_numbers() {
    for bad in [
        "(;B[aa];W[aa](;B[bb])(;B[cc]))",
        "(;SZ[99];B[aa])",
        "(;B[aa];W bb)",
        "(;GM[4];B[aa]",
        "(;GM[4];B[a",
        "(;B[aa]);W[bb])",
    ] {
        let opened = opened(format!("(;B[hh])\n{bad}\n(;GM[4];B[ig])"));
        assert!(
            opened.len() == 2
                && opened[0] == "1.h8 3.i9"
                && opened[1].contains("game 2 is left out"),
            "{bad}: {opened:?}"
        );
    }
    expect(
        "h8i9\nh8h8\nh8z9\ng7g8",
        &[
            "1.h8i9 4.g7g8",
            "2:3: game 2 is left out: h8 is already taken",
            "3:3: game 3",
        ],
    );
    expect(
        "black h8 i9\nwhite h8 i9 x\ndraw a1 a2",
        &["1.h8i9 3.a1a2", "2:13: game 2"],
    );
    expect(
        "{[C5];B(H,8);W(H,8)}\n{[C5];B(A,1)}",
        &["2.a1", "1:14: game 1"],
    );
    expect(
        "[Black \"a\"]\n1. h8 h8\n[Black \"b\"]\n1. a1 a2",
        &["2.a1a2", "2:7: game 1"],
    );
    let games =
        "<database><game><move>h8 z9</move></game><game><move>a1</move></game><game><move>b";
    expect(
        games,
        &[
            "2.a1",
            "1:26: game 1",
            "1:76: the rest of the file is left out",
        ],
    );
}

#[test]
fn a_bad_side_branch_is_cut_off_where_it_fails() {
    let sgf = "(;B[hh](;W[aa])(;W[bb];B[hh](;W[cc])(;W[dd]C[)]))(;W[zz])(;W[ee]))";
    expect(
        sgf,
        &[
            "1.h8a15",
            "1:26: a variation of game 1 is cut off here: h8 is already taken",
            "1:54: a variation",
        ],
    );
    let record = &record::open(sgf.as_bytes(), &Options::default())
        .unwrap()
        .games[0];
    assert_eq!(body(record), ";B[hh](;W[aa])(;W[bb])(;W[ee]))");

    let nodes = library(b"\x78\0\x69\xC0\x78\x80\x01\xC0\x02\x40\x70\xC0\x68\x40");
    expect(
        &nodes,
        &["1.h8i9", "byte 24: a variation", "byte 30: a variation"],
    );
    assert_eq!(
        body(&record::read(&nodes).unwrap()[0]),
        "RU[Renju];B[hh](;W[ig])(;W[hg]))"
    );
    expect(
        library(b"\x78\0\x69\x08cut"),
        &["1.h8", "byte 22: the rest of the file"],
    );
}

#[test]
fn words_beside_the_moves_are_reported_and_never_played() {
    for words in [
        "c4",
        "Black: c4",
        "White c4",
        "c4 vs d5",
        "Players: c4, d5",
        "c4: good game",
        "https://example.org/g/a1b2c3",
        "see example.org/b12c3d4",
        "7,7 8,8",
    ] {
        expect(
            format!("{words}\nh8 i9 j7"),
            &["1.h8i9j7", "1:1: text is left out"],
        );
    }
    expect(
        "c4: h8 i9 j7",
        &[
            "1.h8i9j7",
            "1:1: text is left out: expected a move from a1 to t20, and found \"c4\"",
        ],
    );
    expect("from c4 h8i9j7", &["1.h8i9j7", "1:1: text"]);
    expect("h8i9j7 黑棋怎么走？", &["1.h8i9j7", "1:8: text"]);
    expect(
        "Game 1\nh8i9\n------\nGame 2\n1. g7 g8",
        &["1.h8i9 2.g7g8", "1:1: text", "4:1: text"],
    );
}

#[test]
fn a_game_with_unreadable_moves_is_refused() {
    for (text, error) in [
        (
            "https://example.org/g/a1b2c3",
            "1:1: expected a move from a1 to t20, and found \"https:",
        ),
        ("My friend c4 won", "1:1: expected a move"),
        ("h8 i9 (j10 k11) g7", "1:7: expected a move"),
        ("h8 i9 10 j10", "1:7: expected a move"),
        ("h8 i9 j10 or k11", "1:11: expected a move"),
        ("h8 i9\nthen j10\nk11 l12", "2:1: expected a move"),
        ("h8\nz9\nj10", "2:1: expected a move"),
    ] {
        expect(text, &[error]);
    }
}

#[test]
fn faults_after_the_first_thousand_are_only_counted() {
    let collection = record::open(
        ("h8i9\n".to_owned() + &"h8h8\n".repeat(5000)).as_bytes(),
        &Options::default(),
    )
    .unwrap();
    assert_eq!(
        (collection.omissions.len(), collection.further_omissions),
        (1000, 4000)
    );
    assert!(
        collection.omissions[999]
            .to_string()
            .starts_with("1001:3: game 1001")
    );
}

#[test]
fn a_name_or_an_opening_code_is_not_a_move() {
    for words in [
        "Opening: D4",
        "开局：I7",
        "Game: c4",
        "c4 (1500)",
        "c4 12:30",
    ] {
        expect(format!("{words}\nh8 i9 j7"), &["1.h8i9j7", "1:1: text"]);
    }
    for line in ["c4 h8i9j7", "D4 - h8i9j7", "[c4] h8i9j7"] {
        expect(line, &["1.h8i9j7", "1:1: text"]);
    }
    expect(
        "c4 - b12\nh8 i9 j7",
        &["1.h8i9j7", "1:1: text", "1:6: text"],
    );
    expect("[c4] h8 i9 j7", &["1:4: expected a move"]);
    expect("g7 g8\nh8 i9", &["1.g7g8h8i9"]);
    expect("Opening: D4\nh8\ni9", &["1.h8i9", "1:1: text"]);
    for word in ["c4ever", "a1.com"] {
        expect(format!("h8 i9 j7 {word}"), &["1.h8i9j7", "1:10: text"]);
    }
}

#[test]
fn move_numbers_must_count_the_moves_or_the_pairs() {
    for (text, error) in [
        ("1. h8 2. i9 4. j7", "1:13: expected the number"),
        ("1. h8  3. j7\n2. i9  4. g9", "1:8: expected the number"),
        ("1. h8 i9\n2. j7\n3. g9 h6", "3:1: expected the number"),
        ("1. h8i9j7\n2. g7g8g9", "2:1: expected the number"),
    ] {
        expect(text, &[error]);
    }
    for text in [
        "1. h8 i9\n3. j7 g9",
        "1. h8 1... i9 2. j7 2... g9",
        "7) 1. h8 i9 2. j7 g9 3.",
        "Move 1: h8\nMove 2: i9\nMove 3: j7 g9",
    ] {
        expect(text, &["1.h8i9j7g9"]);
    }
}

#[test]
fn a_divider_line_separates_games_and_is_not_a_pass() {
    expect("h8 i9 j7\n---", &["1.h8i9j7"]);
    expect(
        "h8 i9 j7\n---\ng7 g8\n=====\na1 a2",
        &["1.h8i9j7 2.g7g8 3.a1a2"],
    );
    expect("1. h8 i9\n-----\n2. j7", &["1.h8i9j7"]);
}

#[test]
fn text_after_a_complete_game_is_reported() {
    let link = "https://renjuportal.com/board?mvs=7786";
    expect(format!("{link} {link}98"), &["1.h8i9", "1:40: text"]);
    expect(format!("{link},98"), &["1.h8i9", "1:39: text"]);
    expect(format!("<{link}&lang=en>"), &["1.h8i9"]);
    expect("{[C5];B(H,8)};W(I,9)}", &["1.h8", "1:14: text"]);
    expect("white h8 i9\nblack", &["1.h8i9", "2:1: text"]);
}

#[test]
fn bad_markup_affects_only_its_own_game() {
    let database = |game: &str| {
        format!(
            "<database><games><game><move>h8</move></game>\n{game}\n<game><move>a1</move></game></games></database>"
        )
    };
    for bad in [
        "<game><move>b2</move><info>1 < 2</info></game>",
        "<game><move>b2</move>",
        "<game><move>b2</game>",
        "<game alt=\"g7><move>b2</move></game>",
    ] {
        let opened = opened(database(bad));
        assert!(
            opened.len() == 2 && opened[0] == "1.h8 3.a1" && opened[1].contains("game 2 is"),
            "{bad}: {opened:?}"
        );
    }
    expect(
        database("<game><move>b2</move><info>a<br>b</info></game>"),
        &["1.h8 2.b2 3.a1"],
    );
    expect(
        database("<!-- <game><move>b2</move></game> -->"),
        &["1.h8 2.a1"],
    );
    expect(
        "(;CA[UTF-8];B[aa]\n(;CA[UTF-8];B[bb])\n(;AP[x];B[hh])",
        &["2.b14 3.h8", "2:1: game 1"],
    );
}

#[test]
fn a_long_line_or_entry_is_scanned_only_once() {
    let many = |piece: &str| piece.repeat(50_000);
    expect(format!("h8 {}{}", many("1. "), many(".")), &["1.h8"]);
    let player = format!("<player id='1' {} name='{}'/>", many("x='y' "), many("a"));
    let games = record::read(
        format!(
            "<database>{player}{}</database>",
            "<game black='1'/>".repeat(5000)
        )
        .as_bytes(),
    );
    assert_eq!(
        games.unwrap()[4999].player(lian_gomoku::Color::Black),
        Some("a".repeat(200))
    );
}
