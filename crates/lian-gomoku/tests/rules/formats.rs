//! Other programs' formats, and the details of a game that are read from each format.

use std::{fs, path::Path};

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS};
use lian_gomoku::{
    Color::{Black, White},
    Opening, Rule,
    record::{self, NodeId, Options, Record, Verdict},
};

use crate::records::{body, library, main_lines, single_record};

fn sample(name: &str) -> Vec<u8> {
    fs::read(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/data/records")
            .join(name),
    )
    .unwrap()
}

fn text(name: &str) -> String {
    String::from_utf8(sample(name)).unwrap()
}

pub fn facts(record: &Record) -> (String, Option<Verdict>, Option<(Rule, Opening)>) {
    let names = [Black, White]
        .map(|color| record.player(color).unwrap_or_default())
        .join(" – ");
    (
        names,
        record.verdict(),
        record.rules().map(|rules| (rules.rule, rules.opening)),
    )
}

#[test]
fn every_sample_gives_its_moves_and_its_text_in_either_language() {
    for (line, language) in text("expected.tsv")
        .lines()
        .flat_map(|line| [(line, "en"), (line, "zh")])
    {
        let [name, lines, words] =
            [0, 1, 2].map(|column| line.split('\t').nth(column).unwrap_or_default());
        let games = record::open(&sample(name), &Options::default().with_language(language))
            .expect(name)
            .games;
        assert_eq!(
            games
                .iter()
                .map(Record::to_pos)
                .collect::<Vec<_>>()
                .join(" "),
            lines,
            "{name}"
        );
        assert!(
            games[0].to_sgf().contains(words),
            "{name}, {language}: {}",
            games[0].to_sgf()
        );
    }
}

#[test]
fn names_results_and_rules_are_kept() {
    let (black_won, standard) = (Some(Verdict::Win(Black)), Rule::Standard);
    for (name, names, verdict, rules) in [
        (
            "renjunet.rif",
            "Ann Aa – Bo Bb",
            black_won,
            Some((Rule::Renju, Opening::Rif)),
        ),
        (
            "playok-swap.txt",
            "ann – bo",
            black_won,
            Some((standard, Opening::Swap2)),
        ),
        (
            "playok-nick-like-a-point.txt",
            "ann – b12",
            black_won,
            Some((standard, Opening::Free)),
        ),
        ("ccgc.txt", "甲队 – 乙队", black_won, None),
        ("gomotur-name-like-a-point.rec", "AlphaBot – H6", None, None),
        ("unescaped-bracket-in-name.sgf", "Ann[2d] – Bo", None, None),
        ("b-plus-draw.sgf", "a – b", Some(Verdict::Draw), None),
    ] {
        let record = single_record(sample(name));
        assert_eq!(facts(&record), (names.into(), verdict, rules), "{name}");
        assert_eq!(
            facts(&single_record(record.to_sgf())),
            facts(&record),
            "{name}"
        );
    }
    let list =
        record::read(b"black h8 i9\nwhite h8 h9\ndraw g7 h8\nunknown a1 b2\nh8 i9 0-1").unwrap();
    let white_won = Some(Verdict::Win(White));
    assert_eq!(
        list.iter().map(Record::verdict).collect::<Vec<_>>(),
        [black_won, white_won, Some(Verdict::Draw), None, white_won]
    );
}

#[test]
fn the_database_keeps_its_notes_and_offers_in_any_order_of_its_lists() {
    let database = r#"<database><games>
        <game tournament="2" round="3" black="1" white="9" bresult="0.5" alt="g7,j9" swap="-+">
        <move>h8 i9 j7 g9 h6</move><info>Tea &amp; cake</info></game>
        <game rule="5" bresult="0"><move/></game></games>
        <players><player id="1" name="Ants" surname="Soos&#245;rv"/></players>
        <rules><rule id="4" name="Sakata"/><rule id="5" name="Gomoku - Swap"/></rules>
        <tournaments><tournament id="2" name="Cup" start="2020-01-01" rule="4"/></tournaments></database>"#;
    let games = record::read(database.as_bytes()).unwrap();
    assert_eq!(
        body(&games[0]),
        "PB[Ants Soosõrv]RE[0]RU[Renju (Sakata)]EV[Cup]DT[2020-01-01]RO[3]GC[Swaps: -+]C[Tea & cake];B[hh];W[ig];B[ji];W[gg]LB[gi:A][jg:B];B[hj])"
    );
    assert_eq!(body(&games[1]), "RE[W+]RU[Standard (Gomoku - Swap)])");
}

#[test]
fn playok_names_and_results_follow_the_colours_through_a_swap() {
    let swapped =
        text("playok-swap.txt").replace("white 3. -- g9 4. h6 k11 5. f10", "black 3. g9 h6");
    let games = record::read([swapped, text("playok-swap.txt")].join("\n").as_bytes()).unwrap();
    assert_eq!(
        (games[0].to_pos().as_str(), facts(&games[0]).0.as_str()),
        ("h8i9j7g9h6", "bo – ann")
    );
    assert_eq!(
        (games[0].verdict(), games[1].verdict()),
        (Some(Verdict::Win(White)), Some(Verdict::Win(Black)))
    );
    assert_eq!(main_lines("1. h8 i9 2. j7 white 3. -- g9 1-0"), "h8i9j7g9");
    assert_eq!(
        single_record(text("playok-swap.txt").replace("61,15", "61,19"))
            .size()
            .lines(),
        19
    );
}

#[test]
fn a_tournament_psq_has_a_result_only_for_a_five_or_a_draw() {
    let five = "Piskvorky 15x15, 11:11, 0\n1,1\n1,2\n2,1\n2,2\n3,1\n3,2\n4,1\n4,2\n5,1\na\nb\n-1\n2,Renju\n";
    let files = [
        five.to_owned(),
        five.replace("5,1", "9,9"),
        five.replace("5,1", "9,9").replace("2,R", "0,R"),
    ];
    let verdicts: Vec<_> = record::read(files.concat().as_bytes())
        .unwrap()
        .iter()
        .map(Record::verdict)
        .collect();
    assert_eq!(
        verdicts,
        [Some(Verdict::Win(Black)), None, Some(Verdict::Draw)]
    );
}

#[test]
fn a_binary_position_is_written_as_it_is_read() {
    assert_eq!(
        single_record(sample("binary.pos")).to_binary_pos(),
        Ok(sample("binary.pos"))
    );
    assert_eq!(
        main_lines(single_record("h8--i9").to_binary_pos().unwrap()),
        "h8--i9"
    );
    assert!(single_record("t20").to_binary_pos().is_err());
    // This text's first byte happens to equal the number of bytes after it, as in a binary `.pos`.
    assert_eq!(main_lines("\nh8i9j7g6\r\n"), "h8i9j7g6");
}

#[test]
fn a_label_or_an_old_comment_is_never_a_move() {
    assert_eq!(
        body(&single_record(sample("renlib-label.lib"))),
        "RU[Renju];B[hh];W[hg]LB[gi:A];B[jf];W[ig])"
    );
    assert_eq!(
        body(&single_record(library(b"\x78\x20ab\xE3\0\x69\x60\xF8\0"))),
        "RU[Renju];B[hh]C[abc];W[ig]C[x])"
    );
}

#[test]
fn a_bracket_that_was_not_escaped_stays_text() {
    for name in [
        "Ann[2d]",
        "[BOT]Ann",
        "Ann [1d] (CN)",
        "Ann :] b",
        "see [1] and [2]",
    ] {
        let record = single_record(format!("(;PB[{name}]PW[Bo];B[hh](W[ig])(;W[aa]))"));
        assert_eq!(
            (facts(&record).0, record.to_pos()),
            (format!("{name} – Bo"), "h8i9".into())
        );
        assert_eq!(facts(&single_record(record.to_sgf())), facts(&record));
    }
}

#[test]
fn the_encoding_is_reported_and_can_be_chosen() {
    let open = |bytes: &[u8], options: Options| {
        let collection = record::open(bytes, &options).unwrap();
        (
            collection.games[0].comment(NodeId::ROOT),
            collection.encoding.map(|encoding| encoding.to_string()),
        )
    };
    let reported = |comment: &str, encoding: &str| (comment.to_owned(), Some(encoding.to_owned()));
    let short = GBK.encode("(;C[李四];B[hh])").0;
    assert_eq!(
        open(&short, Options::default().with_language("zh")),
        reported("李四", "GBK")
    );
    assert_eq!(
        open(
            &short,
            Options::default()
                .with_language("ja")
                .with_encoding("gbk".parse().ok())
        ),
        reported("李四", "GBK")
    );
    assert_eq!(
        open(
            &EUC_KR.encode("(;CA[cp949]C[흑];B[hh])").0,
            Options::default()
        ),
        reported("흑", "EUC-KR")
    );
    assert_eq!(
        open("(;C[李四];B[hh])".as_bytes(), Options::default()),
        ("李四".into(), None)
    );

    // A single word fits many encodings, but the library's other texts identify the right encoding.
    let [word, sentence] =
        ["四三", "黒はここで四三を作って勝ちになります。"].map(|text| SHIFT_JIS.encode(text).0);
    let nodes = [b"\0\x08", &*word, b"\0\0\x78\x48", &*sentence, b"\0\0"].concat();
    assert_eq!(
        open(&library(&nodes), Options::default()),
        reported("四三", "Shift_JIS")
    );
}

#[test]
fn playok_is_read_however_it_is_wrapped() {
    let whole = text("playok-swap.txt");
    assert_eq!(
        single_record(whole.replace('\n', " ")).to_sgf(),
        single_record(&whole).to_sgf()
    );
    assert_eq!(
        single_record(whole.replace(" white", " White")).to_sgf(),
        single_record(&whole).to_sgf()
    );
    assert_eq!(
        main_lines("ann - bo\n1. h8 i9\n2. j7 white\n3. -- g9"),
        "h8i9j7g9"
    );
    assert_eq!(
        main_lines("1. h8 i9 2. j7 black\n1. h8 h9 white"),
        "h8i9j7 h8h9"
    );
}

#[test]
fn odd_names_and_other_words_for_a_result_are_kept() {
    let contest = single_record("{[C5][Ann[2d]][Bo][後手勝]；b(h,8)；w(i,9)}");
    assert_eq!(
        facts(&contest),
        ("Ann[2d] – Bo".into(), Some(Verdict::Win(White)), None)
    );
    assert_eq!(
        facts(&single_record("\r\nBo\r\n7,7,0\r\n8,6,0\r\n")).0,
        " – Bo"
    );
    assert_eq!(main_lines("\n\n7,7,0\n8,6,0\n"), "h13i14");
    assert_eq!(
        facts(&single_record("(;PB[Ann (CN [2d])]PW[Bo];B[hh])")).0,
        "Ann (CN [2d]) – Bo"
    );
    assert_eq!(
        facts(&single_record("\"white\",\"h8 i9\"")).1,
        Some(Verdict::Win(White))
    );
    let fast = single_record("Piskvorky 20x20, 11:11, 0\n1,1\na\nb\n-1\n0,Fastgame");
    assert_eq!(facts(&fast).2, Some((Rule::Freestyle, Opening::Free)));
}

#[test]
fn joined_files_may_keep_their_byte_order_marks_and_end_of_file_marks() {
    assert_eq!(
        main_lines("\u{FEFF}Piskvorky 15x15, 0:0, 0\n8,8,0\n".repeat(2)),
        "h8 h8"
    );
    assert_eq!(main_lines(text("yixin.sav") + "\u{1A}"), "h8i9j7g9h6k11f10");
}
