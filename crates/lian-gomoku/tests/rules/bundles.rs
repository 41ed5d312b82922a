//! Several files that are read as one collection.

use lian_gomoku::record::{
    Bundle, Collection, Doubt, Encoding, Fault, MAX_BYTES, MAX_GAMES, Options, ReadError, Record,
};

fn bundle(files: &[(&str, &[u8])]) -> Result<Collection, ReadError> {
    let mut bundle = Bundle::new(Options::default());
    for (name, bytes) in files {
        bundle.add(name, bytes)?;
    }
    bundle.finish()
}

#[test]
fn games_are_numbered_across_files_and_each_omission_names_its_file() {
    let collection = bundle(&[
        ("a.txt", b"h8i9\nh8h8"),
        ("logo.png", b"\x89PNG\r\n\x1A\n\0\0"),
        ("b/c.sgf", b"(;B[zz])(;CA[gbk]PB[\xC0\xEE];B[aa])"),
    ])
    .unwrap();
    assert_eq!(
        Vec::from_iter(collection.games.iter().map(Record::to_pos)),
        ["h8i9", "a15"]
    );
    assert_eq!(
        (collection.numbers, collection.doubts),
        (vec![1, 4], vec![Doubt::Assumed(Encoding::GBK)])
    );
    let starts = [
        "a.txt: 2:3: game 2 is left out: h8 is already taken",
        "logo.png: this file is left out: this is not a game record",
        "b/c.sgf: 1:5: game 3 is left out",
    ];
    assert_eq!(collection.omissions.len(), starts.len());
    for (omission, start) in collection.omissions.iter().zip(starts) {
        assert!(omission.to_string().starts_with(start), "{omission}");
    }
}

#[test]
fn files_with_no_game_are_refused_with_the_most_useful_reason() {
    let refusal = |files| bundle(files).unwrap_err().to_string();
    assert_eq!(refusal(&[]), "there is no file in it");
    let damaged = refusal(&[("README", b"Games"), ("a.sgf", b"(;B[zz])")]);
    assert!(
        damaged.contains("a.sgf: 1:5: this file is left out: this point"),
        "{damaged}"
    );

    let mut locked = Bundle::new(Options::default());
    locked.leave_out("a.sgf", "it needs a password");
    let refusal = locked.finish().unwrap_err().to_string();
    assert!(refusal.ends_with("a.sgf: this file is left out: it needs a password"));
}

#[test]
fn the_limits_hold_for_all_files_together() {
    let long = bundle(&[("a", b"h8"), ("b", &vec![0; MAX_BYTES - 1])]);
    assert_eq!(long.unwrap_err().fault, Fault::TooLong);
    let half = "(;B[])".repeat(MAX_GAMES / 2 + 1);
    let many = bundle(&[("a", half.as_bytes()), ("b", half.as_bytes())]);
    assert_eq!(many.unwrap_err().fault, Fault::TooManyGames);
}
