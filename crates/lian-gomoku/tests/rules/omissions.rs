//! Files that can be read only in part: the rest opens, and nothing is left out or picked up in silence.

use lian_gomoku::record::{self, Options};

use crate::records::{body, library};

/// The games with their numbers, or the error, and then each omission.
fn opened(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let collection = match record::open(bytes.as_ref(), &Options::default()) {
        Ok(collection) => collection,
        Err(error) => return vec![error.to_string()],
    };
    let games =
        collection.games.iter().zip(&collection.numbers).map(|(game, number)| format!("{number}.{}", game.to_pos()));
    [games.collect::<Vec<_>>().join(" ")]
        .into_iter()
        .chain(collection.omissions.iter().map(ToString::to_string))
        .collect()
}

#[track_caller]
fn expect(bytes: impl AsRef<[u8]>, starts: &[&str]) {
    let opened = opened(bytes);
    let is_game_list = starts[0].chars().nth(1) == Some('.');
    let agrees = opened.len() == starts.len() && opened.iter().zip(starts).all(|(line, start)| line.starts_with(start));
    assert!(agrees && (!is_game_list || opened[0] == starts[0]), "{opened:#?}");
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
            opened.len() == 2 && opened[0] == "1.h8 3.i9" && opened[1].contains("game 2 is left out"),
            "{bad}: {opened:?}"
        );
    }
    expect("h8i9\nh8h8\nh8z9\ng7g8", &["1.h8i9 4.g7g8", "2:3: game 2 is left out: h8 is already taken", "3:3: game 3"]);
    expect("black h8 i9\nwhite h8 i9 x\ndraw a1 a2", &["1.h8i9 3.a1a2", "2:13: game 2"]);
    expect("{[C5];B(H,8);W(H,8)}\n{[C5];B(A,1)}", &["2.a1", "1:14: game 1"]);
    expect("[Black \"a\"]\n1. h8 h8\n[Black \"b\"]\n1. a1 a2", &["2.a1a2", "2:7: game 1"]);
    let games = "<database><game><move>h8 z9</move></game><game><move>a1</move></game><game><move>b";
    expect(games, &["2.a1", "1:26: game 1", "1:76: the rest of the file is left out"]);
}

#[test]
fn a_bad_side_branch_is_cut_off_where_it_fails() {
    let sgf = "(;B[hh](;W[aa])(;W[bb];B[hh](;W[cc])(;W[dd]C[)]))(;W[zz])(;W[ee]))";
    expect(sgf, &["1.h8a15", "1:26: a variation of game 1 is cut off here: h8 is already taken", "1:54: a variation"]);
    let record = &record::open(sgf.as_bytes(), &Options::default()).unwrap().games[0];
    assert_eq!(body(record), ";B[hh](;W[aa])(;W[bb])(;W[ee]))");

    let nodes = library(b"\x78\0\x69\xC0\x78\x80\x01\xC0\x02\x40\x70\xC0\x68\x40");
    expect(&nodes, &["1.h8i9", "byte 24: a variation", "byte 30: a variation"]);
    assert_eq!(body(&record::read(&nodes).unwrap()[0]), "RU[Renju];B[hh](;W[ig])(;W[hg]))");
    expect(library(b"\x78\0\x69\x08cut"), &["1.h8", "byte 22: the rest of the file"]);
}

#[test]
fn words_beside_the_moves_are_named_and_never_played() {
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
        expect(format!("{words}\nh8 i9 j7"), &["1.h8i9j7", "1:1: text is left out"]);
    }
    expect("c4: h8 i9 j7", &["1.h8i9j7", "1:1: text is left out: expected a move from a1 to t20, and found \"c4\""]);
    expect("from c4 h8i9j7", &["1.h8i9j7", "1:1: text"]);
    expect("h8i9j7 黑棋怎么走？", &["1.h8i9j7", "1:8: text"]);
    expect("Game 1\nh8i9\n------\nGame 2\n1. g7 g8", &["1.h8i9 2.g7g8", "1:1: text", "4:1: text"]);
}

#[test]
fn moves_that_are_not_understood_refuse_their_game() {
    for (text, error) in [
        ("https://example.org/g/a1b2c3", "1:1: expected a move from a1 to t20, and found \"https:"),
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
fn endless_faults_are_counted_but_not_kept() {
    let collection =
        record::open(("h8i9\n".to_owned() + &"h8h8\n".repeat(5000)).as_bytes(), &Options::default()).unwrap();
    assert_eq!((collection.omissions.len(), collection.further_omissions), (1000, 4000));
    assert!(collection.omissions[999].to_string().starts_with("1001:3: game 1001"));
}
