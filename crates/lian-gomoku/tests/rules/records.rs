//! Reading and writing records.

use encoding_rs::GBK;
use lian_gomoku::{
    Action,
    Color::{Black, White},
    Move, Opening, Player, Position, Rule, Rules,
    record::{self, NodeId, Record, Verdict},
};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use crate::{board, played, point, random_games::finished_games};

const SGF: &str = "(;GM[4]SZ[15]PB[李白]C[开局]\n;B[hh];W[ig]C[好棋\n再想想](;B[jf])(;B[gg]))";
const PSQ: &str = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,1500\n10,6\n李白\n杜甫\n-1\n2,Renju\n";

pub fn library(nodes: &[u8]) -> Vec<u8> {
    [b"\xFFRenLib\xFF\x03\x04", &[0xFF; 10][..], nodes].concat()
}

pub fn single_record(bytes: impl AsRef<[u8]>) -> Record {
    let [record] = record::read(bytes.as_ref()).unwrap().try_into().unwrap();
    record
}

pub fn main_lines(bytes: impl AsRef<[u8]>) -> String {
    let games = record::read(bytes.as_ref())
        .unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(bytes.as_ref())));
    games
        .iter()
        .map(Record::to_pos)
        .collect::<Vec<_>>()
        .join(" ")
}

pub fn main_line(record: &Record) -> Vec<NodeId> {
    record.continuation(NodeId::ROOT).collect()
}

/// The SGF without the part of its header that is always the same.
pub fn body(record: &Record) -> String {
    record
        .to_sgf()
        .split_once("SZ[15]")
        .unwrap()
        .1
        .replace('\n', "")
}

#[test]
fn line_endings_encodings_and_leading_text_do_not_change_a_record() {
    for clean in [SGF, PSQ, "对局：h8i9j10\n"] {
        let expected = single_record(clean).to_sgf();
        assert_eq!(main_lines(clean), "h8i9j10");
        for text in [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            format!("From a friend (;-) 请看 my h8 opening\n\n{clean}"),
        ] {
            let marked = format!("\u{FEFF}{text}");
            let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| {
                text.encode_utf16().flat_map(unit).collect::<Vec<_>>()
            };
            let gbk = GBK.encode(&text).0.into_owned();
            for bytes in [
                utf16(&marked, u16::to_le_bytes),
                utf16(&marked, u16::to_be_bytes),
                marked.into_bytes(),
                gbk,
            ] {
                assert_eq!(single_record(&bytes).to_sgf(), expected, "{text}");
            }
        }
    }
}

#[test]
fn pos_strings_are_read_however_they_are_typed() {
    for (text, lines) in [
        ("H8I9J10", "h8i9j10"),
        ("  h8 i9\tj10\n", "h8i9j10"),
        ("h8, i9; j10.", "h8i9j10"),
        ("1. h8 2. i9 3. j10", "h8i9j10"),
        ("1.h8 i9\n2.j10 1-0", "h8i9j10"),
        ("1) H8\n2) I9\n3) J10", "h8i9j10"),
        ("h8\ni9\nj10", "h8i9j10"),
        ("h8-i9-j10", "h8i9j10"),
        ("h8_i9_j10", "h8i9j10"),
        ("`h8i9j10`", "h8i9j10"),
        ("“h8 i9 j10…”", "h8i9j10"),
        ("【h8 i9 j10】", "h8i9j10"),
        ("(1) h8 (2) i9 (3) j10", "h8i9j10"),
        ("Moves h8 i9 j10", "h8i9j10"),
        ("pos=h8i9j10", "h8i9j10"),
        ("Ｈ８，Ｉ９、Ｊ１０", "h8i9j10"),
        ("Game 12 of the club night\nMoves: h8i9j10", "h8i9j10"),
        ("h8i9--k8 pass", "h8i9--k8--"),
        ("--h8", "--h8"),
        ("h8i9\na1b2c3\nd4\n", "h8i9 a1b2c3 d4"),
        ("h8 i9\nh8 h9", "h8i9 h8h9"),
    ] {
        assert_eq!(main_lines(text), lines, "{text}");
    }
    assert_eq!(
        ["o15", "p1", "a20"].map(|text| single_record(text).size().lines()),
        [15, 19, 20]
    );
}

#[test]
fn sgf_is_read_with_the_quirks_of_real_programs() {
    for (text, lines) in [
        ("(;GM[1];B[hh];W[ig];)", "h8i9"),
        ("(;B[hh]W[ig]B[jf]SZ[19])", "h12i13j14"),
        ("(;SiZe[15] ; B [hh] ; w[IG])", "h8i9"),
        ("(;;B[hh];W[tt];B[ig];W[])", "h8--i9--"),
        ("(;SZ[20:20];B[tt])", "t1"),
        ("(;C[a \\] (;B[aa\\]) \\\\];B[hh]LB[aa:1]LB[bb:2])", "h8"),
        ("(;AB[aa:ab]AW[oo]PL[W];W[hh])", "a14o1a15h8"),
        ("(;W[hh];W[ig])", "--h8--i9"),
        ("(;B[hh]) and then (;B[aa];W[bb])", "h8 a15b14"),
        ("(;B[hh]((;W[aa]))(;W[bb]))", "h8a15"),
    ] {
        assert_eq!(main_lines(text), lines, "{text}");
    }
}

#[test]
fn bytes_of_gbk_characters_are_not_confused_with_sgf_brackets() {
    // The second bytes of 誡 and 乗 are `]` and `\`. After the last comment's 好 comes half a
    // character.
    let bytes = [
        &GBK.encode("(;CA[gb2312]C[誡乗];B[hh]C[好").0[..],
        b"\xBA];W[ig])",
    ]
    .concat();
    let record = single_record(bytes);
    assert_eq!(
        (
            record.comment(NodeId::ROOT).as_str(),
            record.to_pos().as_str()
        ),
        ("誡乗", "h8i9")
    );
}

#[test]
fn psq_names_follow_the_starting_seat_and_the_league_gives_the_rule() {
    let record = single_record(PSQ);
    assert_eq!(
        (record.player(Black).unwrap().as_str(), record.rules()),
        ("李白", Some(Rules::new(Rule::Renju)))
    );
    assert_eq!(
        single_record(PSQ.replace("11:11, 0", "0:2, 1"))
            .player(Black)
            .unwrap(),
        "杜甫"
    );
    assert_eq!(
        record.to_psq().unwrap(),
        "Piskvorky 15x15, 0:0, 0\n8,8,0\n9,7,0\n10,6,0\nhomo-1\nhomo-2\n0\n"
    );
    assert_eq!(single_record(record.to_psq().unwrap()).player(Black), None);
    assert!(
        single_record("h8--i9").to_psq().is_err() && single_record("h8i9----").to_psq().is_ok()
    );
}

#[test]
fn a_library_keeps_its_branches_comments_and_labels() {
    let nodes = b"\0\0\x78\x08\x08\xBA\xC3\xC6\xE5\0\x69\x81\0\x01A\0\0\0\x7B\x40\x68\x50";
    assert_eq!(
        body(&single_record(library(nodes))),
        "RU[Renju];B[hh]C[好棋](;W[ig]LB[ig:A];B[];W[kh])(;W[hg]MA[hg]))"
    );
    assert_eq!(main_lines(library(b"\x78\0\x69\0\n")), "h8i9");
    assert_eq!(main_lines(b"\x78\0\x69\x40"), "h8i9");
    let unpadded_comment = b"\x78\0\x69\x48ab\0";
    assert_eq!(main_lines(unpadded_comment), "h8i9");
    let branch_on_a_stone = b"\x78\0\x69\xC0\x78\x80\x01\x40\x68\x40";
    assert_eq!(
        body(&single_record(library(branch_on_a_stone))),
        "RU[Renju];B[hh](;W[ig])(;W[hg]))"
    );
}

#[test]
fn a_record_may_play_past_a_foul_and_a_five() {
    let text = "f8a1g8a2h9a3h10a4h8a5o15";
    assert_eq!(
        main_lines(
            single_record(text)
                .to_sgf()
                .replace("SZ[15]", "SZ[15]RU[renju]")
        ),
        text
    );
}

#[test]
fn our_sgf_keeps_rules_players_swaps_offers_comments_and_variations() {
    let rules = Rules::new(Rule::Renju).with_opening(Opening::Yamaguchi);
    let mut game = played(rules, "h8 h9 h10 2 swap i9 g9 g8 g8");
    game.act(Player::First, Action::Resign).unwrap();
    let mut record = Record::of_game(&game);
    let line = main_line(&record);
    record.set_player(Black, "Ann [1d] \\ 安");
    record.set_comment(line[2], "Kansei]\nis sharp");
    record.add_move(
        line[3],
        Move {
            color: Black,
            point: Some(point("g9")),
        },
    );

    // Version 1 of Lian's own properties. Files in this version must always remain readable.
    let stored = r"XV[1]RU[Renju]XO[Yamaguchi]XF[Prevent]RE[B+R]PB[Ann [1d\] \\ 安];B[hh];W[hg];B[hf]XA[1:declare:2][2:swap]C[Kansei\]is sharp];W[ig]LB[gg:A][gh:B]XA[2:offer:gg][2:offer:gh](;B[gh]XA[1:resign])(;B[gg]))";
    assert_eq!(body(&record), stored);
    let again = single_record(record.to_sgf());
    assert_eq!(
        (again.player(Black), again.comment(main_line(&again)[2])),
        (record.player(Black), record.comment(line[2]))
    );
    assert_eq!(
        (
            again.game(&main_line(&again)),
            again.verdict(),
            body(&again)
        ),
        (Some(game), Some(Verdict::Win(Black)), body(&record))
    );
}

#[test]
fn a_position_keeps_its_side_to_move() {
    for (to_move, pos) in [(White, "h8a1h9"), (Black, "h8a1h9--")] {
        let position = Position {
            board: board("h8 h9", "a1"),
            to_move,
        };
        let record = single_record(Record::new(Rules::default(), &position).to_sgf());
        assert_eq!(
            (record.position(&[]), record.to_pos().as_str()),
            (position.clone(), pos)
        );
        let from_pos = single_record(pos);
        assert_eq!(from_pos.position(&main_line(&from_pos)), position);
    }
}

#[test]
fn variations_are_added_removed_and_excerpted() {
    let mut record = single_record(SGF);
    let line = main_line(&record);
    let added = record.add_move(
        line[2],
        Move {
            color: White,
            point: None,
        },
    );
    assert_eq!(
        record.add_move(
            line[2],
            Move {
                color: White,
                point: None
            }
        ),
        added
    );
    assert_eq!(
        body(&record.excerpt([&line[..1], &[line[0], line[1], line[2], added]])),
        "PB[李白]C[开局];B[hh];W[ig]C[好棋再想想];B[jf];W[])"
    );
    record.remove(line[1], line[2]);
    record.set_comment(line[1], "");
    assert_eq!(body(&record), "PB[李白]C[开局];B[hh];W[ig];B[gg])");

    let mut won = single_record("(;RE[B+];B[hh](;W[aa])(;W[bb]))");
    let first = main_line(&won)[0];
    for verdict in [Some(Verdict::Win(Black)), None] {
        won.remove(first, won.children(first).last().unwrap());
        assert_eq!(won.verdict(), verdict);
    }
}

fn samples() -> impl Strategy<Value = Vec<u8>> {
    let library = library(b"\0\0\x78\x08ab\0\0\x69\x81\0\x01A\0\x7B\x40\x68\x50");
    prop::sample::select(vec![
        SGF.into(),
        PSQ.into(),
        b"1. h8 i9\n--j10".to_vec(),
        b"(;XV[1]RU[4]XC[1+1]AB[aa:bb]XA[1:time-out];AE[aa])".to_vec(),
        b"(;CA[gbk]PB[\x81\\];B[hh];W[swap];B[ig];W[resign])(;AB[aa]AW[aa]AB[aa])".to_vec(),
        "Size: 19\n黑1 H8 白2 G9\n黑3 I9".into(),
        b"h8\n{a1}{b2}\nhttp://a.bc/#g:h8,i9,c:1\na.bc#h8&a1&b2&15".to_vec(),
        library,
        Vec::new(),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_random_game_survives_every_format(game in finished_games()) {
        let record = single_record(Record::of_game(&game).to_sgf());
        let again = record.game(&main_line(&record)).unwrap();
        prop_assert_eq!((again.rules(), again.outcome()), (game.rules(), game.outcome()));
        prop_assert!(again.actions().eq(game.actions()));

        let pos = record.to_pos();
        prop_assert!(game.moves().is_empty() || single_record(&pos).to_pos() == pos);
        prop_assert_eq!(record.to_psq().map(main_lines).ok(), Some(pos.trim_end_matches('-').to_owned()).filter(|pos| !pos.contains('-')));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 50_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_bytes_give_an_error_or_a_record_that_can_be_written(mut bytes in samples(), damage in prop::collection::vec(any::<(Index, u8, u8)>(), 1..6)) {
        for (index, kind, byte) in damage {
            let at = index.index(bytes.len() + 1);
            match kind % 4 {
                0 => bytes.insert(at, byte),
                1 => bytes.insert(at, b"()[];\\:,\n-0h\0\x80"[usize::from(byte) % 14]),
                2 if at < bytes.len() => _ = bytes.remove(at),
                _ if byte < 32 => bytes.truncate(at),
                _ => {}
            }
        }
        for record in record::read(&bytes).unwrap_or_default() {
            _ = (record.game(&main_line(&record)), record.to_psq());
            prop_assert_eq!(single_record(record.to_sgf()).to_pos(), record.to_pos());
        }
    }
}
