//! How each format's encoding is chosen, and which warnings the user gets about the choice.

use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251};
use lian_gomoku::{
    Color::Black,
    record::{self, Collection, Doubt, Encoding, NodeId, Options},
};

use crate::records::{body, library, single_record};

fn open(bytes: &[u8]) -> Collection {
    record::open(bytes, &Options::default().with_language("en")).unwrap()
}

fn parse_encoding(label: &str) -> Encoding {
    label.parse().unwrap()
}

#[test]
fn each_game_of_a_collection_has_its_own_charset() {
    // The last bytes of 表, 功, 誡 and 乗 are `\` or `]` in these encodings.
    let games = [
        (UTF_8, "CA[UTF-8]", "林小川 (;CA[big5\\])"),
        (SHIFT_JIS, "CA[Shift_JIS]", "連珠表"),
        (BIG5, "ca [big5]", "王功"),
        (UTF_8, "", "Phương"),
        (GBK, "CA[gb2312]", "乗誡"),
        (WINDOWS_1251, "", "Чёрные ставят вилку и выигрывают партию"),
    ];
    for gap in ["", "\r\n", "\nThe next [2]:\n"] {
        let bytes = games.map(|(encoding, charset, name)| {
            let text = format!("(;PB[{name}]{charset};B[hh](;W[aa])(;W[bb]C[{name}])){gap}");
            encoding.encode(&text).0.into_owned()
        });
        let collection = open(&bytes.concat());
        assert_eq!(collection.games.len(), games.len());
        for (game, (.., name)) in collection.games.iter().zip(games) {
            assert_eq!(game.player(Black).unwrap(), name.replace('\\', ""));
            assert!(body(game).ends_with(&format!("C[{name}]))")), "{name}");
        }
        let assumed =
            ["sjis", "big5", "gbk", "cp1251"].map(|label| Doubt::Assumed(parse_encoding(label)));
        assert_eq!(collection.doubts, assumed);
    }
}

#[test]
fn the_charset_of_an_unclosed_game_does_not_apply_to_the_next_game() {
    let bytes = [
        b"(;CA[UTF-8];B[hh]\n",
        &*GBK.encode("(;CA[GBK]PB[王小雨];B[hh])").0,
    ]
    .concat();
    assert_eq!(open(&bytes).games[0].player(Black).unwrap(), "王小雨");
}

#[test]
fn an_overridden_charset_and_invalid_bytes_are_reported_until_an_encoding_is_chosen() {
    let sgf = |charset: &str| {
        GBK.encode(&format!(
            "(;CA[{charset}]PB[{}];B[hh])",
            if charset == "GBK" { "庭院" } else { "李四" }
        ))
        .0
        .into_owned()
    };
    let chosen = Options::default().with_encoding(Some(Encoding::GBK));
    for (bytes, doubt, name) in [
        (sgf("GBK"), Doubt::Overridden(Encoding::GBK), "庭院"),
        (sgf("UTF-8"), Doubt::Damaged(Encoding::UTF_8), "李四"),
    ] {
        let first = open(&bytes);
        assert_eq!(
            (first.doubts, first.encoding),
            (vec![doubt], Some(Encoding::UTF_8))
        );
        let again = record::open(&bytes, &chosen).unwrap();
        assert_eq!(
            (again.doubts, again.encoding),
            (vec![], Some(Encoding::GBK))
        );
        assert_eq!(again.games[0].player(Black).unwrap(), name);
    }
    for plain in [
        "(;CA[GBK];B[hh])",
        "(;PB[Phương];B[hh])",
        "{[C5][甲][乙];B(H,8)}",
    ] {
        let collection = open(plain.as_bytes());
        assert_eq!(
            (collection.doubts, collection.encoding),
            (vec![], None),
            "{plain}"
        );
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_explained_and_opens_when_chosen() {
    for text in [
        "(;PB[李白];B[hh])",
        "h8",
        "<database><game><move>h8</move></game></database>",
    ] {
        let bytes = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let error = record::read(&bytes).unwrap_err().to_string();
        assert!(error.contains("UTF-16 with no byte order mark"), "{error}");
        let chosen = Options::default().with_encoding(Some(parse_encoding("utf-16le")));
        assert_eq!(
            record::open(&bytes, &chosen).unwrap().games[0].to_pos(),
            "h8"
        );
    }
}

#[test]
fn a_truncated_text_in_a_library_loses_only_its_last_character() {
    let text = "黑棋在這裡做殺，白棋必須先擋住活三。";
    for encoding in [BIG5, UTF_8] {
        let whole = encoding.encode(text).0;
        let collection = open(&library(
            &[b"\0\x08", &whole[..7], b"\0\x78\x48", &whole, b"\0\0"].concat(),
        ));
        let (game, used) = (&collection.games[0], parse_encoding(encoding.name()));
        assert!(game.comment(NodeId::ROOT).starts_with("黑棋") && body(game).contains(text));
        assert_eq!(collection.doubts.last(), Some(&Doubt::Damaged(used)));
    }
}

#[test]
fn an_old_comment_has_swedish_letters() {
    let old = library(b"\x78\x60[\\] p} h|g v{\xE7");
    assert_eq!(
        body(&single_record(old)),
        "RU[Renju];B[hh]C[ÄÖÅ på hög väg])"
    );
}
