//! The many ways in which sites and people write moves, results, rules, dates and names.

use lian_gomoku::{
    Color::{Black, White},
    Opening, Rule,
    record::{self, Options, Record, Verdict},
};

use crate::{
    formats::facts,
    records::{body, main_lines, single_record},
};

fn database(rule: &str, tournament: &str) -> String {
    format!(
        r#"<database><rule id="1" {rule}/><tournament id="1" {tournament}/>
        <player id="1" name="Xiaoyu" surname="Zhou" native_name="周小雨"/><player id="2" name="Kai" surname="Lepp" native_name=""/>
        <game tournament="1" rule="1" black="1" white="2"><move>h8</move></game></database>"#
    )
}

fn error(text: &str) -> String {
    record::read(text.as_bytes()).unwrap_err().to_string()
}

fn omissions(text: &str) -> usize {
    record::open(text.as_bytes(), &Options::default())
        .unwrap()
        .omissions
        .len()
}

#[test]
fn a_player_has_both_names_until_renamed() {
    let names = |record: &Record, color| Vec::from_iter(record.player_names(color));
    let options = Options::default().with_native_names(true);
    let native = &record::open(database("", "").as_bytes(), &options)
        .unwrap()
        .games[0];
    let mut saved = single_record(native.to_sgf());
    assert_eq!(facts(&saved).0, "周小雨 – Kai Lepp");
    assert_eq!(names(&saved, Black), ["周小雨", "Xiaoyu Zhou"]);
    assert_eq!(names(&saved, White), ["Kai Lepp"]);
    assert_eq!(
        names(&single_record(database("", "")), Black),
        ["Xiaoyu Zhou", "周小雨"]
    );
    saved.set_player(Black, "Ann");
    assert_eq!(names(&saved, Black), ["Ann"]);
}

#[test]
fn a_tournament_has_as_much_of_a_date_as_is_known() {
    for (attributes, date) in [
        (
            r#"year="2022" month="4" start="2022-04-09""#,
            Some("2022-04-09"),
        ),
        (
            r#"year="1991" month="7" start="0000-00-00""#,
            Some("1991-07"),
        ),
        (
            r#"year="1991" month="11" start="1991-00-00""#,
            Some("1991-11"),
        ),
        (r#"year="1991" month="0""#, Some("1991")),
        (r#"year="1991""#, Some("1991")),
        (r#"year="0" month="7""#, None),
    ] {
        assert_eq!(
            single_record(database("", attributes)).date().as_deref(),
            date
        );
    }
}

#[test]
fn a_rule_is_never_confused_with_a_similarly_named_rule() {
    use {Opening::*, Rule::*};

    for (name, category, expected) in [
        ("Classic", 1, (Renju, Rif)),
        ("Soosyrv-8", 1, (Renju, Soosyrv8)),
        ("Soosõrv 8", 1, (Renju, Soosyrv8)),
        ("Taraguchi-10", 1, (Renju, Taraguchi10)),
        ("Yamaguchi", 1, (Renju, Yamaguchi)),
        ("Taraguchi", 1, (Renju, Free)),
        ("Super Taraguchi-10", 1, (Renju, Free)),
        ("Soosyrv", 1, (Renju, Free)),
        ("Soosyrv-5", 1, (Renju, Free)),
        ("Soosyrv-10", 1, (Renju, Free)),
        ("Swap2", 1, (Renju, Swap2)),
        ("Gomoku - Swap 2", 2, (Standard, Swap2)),
        ("Gomoku - Pro", 2, (Standard, Pro)),
        ("Gomoku - Long Pro", 2, (Standard, Free)),
        ("Swap", 2, (Standard, Free)),
        ("Classic", 2, (Standard, Free)),
    ] {
        let record = single_record(database(
            &format!(r#"name="{name}" category="{category}""#),
            "",
        ));
        assert_eq!(
            facts(&single_record(record.to_sgf())).2,
            Some(expected),
            "{name}"
        );
    }
}

#[test]
fn a_result_is_understood_in_words() {
    for (verdict, results) in [
        (
            Some(Verdict::Win(Black)),
            "B|b+r|B+3.5|Black|Black wins|Black+Resign|Win for Black|White resigned|1:0|黑中盘胜|黑|白方超时负|白认输|白超时，黑胜|黒勝ち",
        ),
        (
            Some(Verdict::Win(White)),
            "W|W+T|White won by resignation|Black lost on time|0 - 1|白中盘胜|黑禁手负|黑方禁手白胜|백 승",
        ),
        (
            Some(Verdict::Draw),
            "0|Draw|Drawn game|W+Draw|1/2|和|双方和棋",
        ),
        (None, "?|Void|Bob|Will wins|Black to move|王平胜|未完"),
    ] {
        for result in results.split('|') {
            assert_eq!(
                single_record(format!("(;RE[{result}];B[hh])")).verdict(),
                verdict,
                "{result}"
            );
        }
    }
}

#[test]
fn a_swap_or_a_resignation_is_not_read_as_a_move() {
    for (moves, names, winner) in [
        (";B[hh];W[ig];B[gg];W[ff];B[resign]", "fox – owl", White),
        (
            ";B[hh];W[ig];B[gg];W[swap];W[ff];B[Resign]",
            "fox – owl",
            White,
        ),
        // `B` and `W` still name the original players, so fox plays the fourth stone, which is
        // white.
        (
            ";B[hh];W[ig];B[gg];W[swap];B[ff];W[resign]",
            "owl – fox",
            White,
        ),
    ] {
        let record = single_record(format!("(;PB[fox]PW[owl]{moves})"));
        assert_eq!(record.to_pos(), "h8i9g9f10");
        assert_eq!(
            facts(&record),
            (names.into(), Some(Verdict::Win(winner)), None)
        );
    }
}

#[test]
fn a_property_is_written_once_in_a_node() {
    let record = single_record("(;AB[aa]AW[bb]AB[bb][cc];B[hh]LB[aa:1]C[a]LB[bb:2]C[b])");
    assert_eq!(body(&record), "AB[aa][bb][cc];B[hh]LB[aa:1][bb:2]C[ab])");
    assert!(record.to_sgf().contains("C[a\nb]"));
}

#[test]
fn a_board_code_sets_up_the_stones_in_its_braces() {
    for (code, sgf) in [
        ("H8G9\n{}{K5L5}", "AW[kk][lk]PL[B];B[hh];W[gg])"),
        ("h8g9{a1}{}", "AB[ao]PL[B];B[hh];W[gg])"),
        ("H8\r\n{A1} {B1}\r\n", "AB[ao]AW[bo]PL[B];B[hh])"),
        ("H8G9\n{}{}", ";B[hh];W[gg])"),
        ("\n{G8H8}{G7}", "AB[gh][hh]AW[gi]PL[W])"),
        (
            "https://a.example/b.html#H8&A1&B1&15&0",
            "AB[ao]AW[bo]PL[B];B[hh])",
        ),
    ] {
        assert_eq!(
            (&*body(&single_record(code)), omissions(code)),
            (sgf, 0),
            "{code}"
        );
    }
    assert_eq!(
        main_lines("H8G9\n{}{}\n\n{A1}{A2}\nH8I9\n{}{}"),
        "h8g9 a1a2 h8i9"
    );
    assert_eq!(error("H8\n{H8}{}"), "1:1: h8 is already taken");
    assert!(error("H8\n{A1Z9}{}").starts_with("2:4: expected a move"));
}

#[test]
fn a_share_link_gives_its_moves_and_nothing_else() {
    for end in [
        "#g:H8G9I9,c:5",
        "#c:2,g:H8,G9,I9",
        "#g:H8G9I9/c:2",
        "#H8G9I9",
        "#H8G9I9&15",
        "#H8G9I9&&&15&0",
        "?p=h8g9i9",
        "?lang=en&moves=h8%20g9%2Ci9#top",
        "?anything=h8-g9-i9",
        "#/board?pos=h8+g9+i9",
    ] {
        let link = format!("<https://a1.example/b2/{end}>");
        assert_eq!(
            (&*main_lines(&link), omissions(&link)),
            ("h8g9i9", 0),
            "{link}"
        );
    }
    assert_eq!(
        single_record("https://a.example/?p=a1b2&size=19")
            .size()
            .lines(),
        19
    );
    for with_extra_text in [
        "See https://a.example/?p=h8g9",
        "https://a.example/#g:H8G9,b:A1A2",
    ] {
        assert_eq!(
            (&*main_lines(with_extra_text), omissions(with_extra_text)),
            ("h8g9", 1)
        );
    }
    assert_eq!(main_lines("h8/i9?j10k11l12m13"), "h8i9j10k11l12m13");
    for refused in ["?id=a1b2c3", "#a1b2c3", "?p=h8g9z9", "#g:H8H8"] {
        assert!(error(&format!("https://a.example/{refused}")).starts_with("1:"));
    }
}

#[test]
fn a_size_is_taken_from_a_tag_or_a_line() {
    for (header, lines) in [
        ("[Size \"19x19\"]\n[Black \"a\"]", 19),
        ("[BoardSize \"13\"]", 13),
        ("[GameType \"61\"]\n[size \"20\"]", 20),
        ("[Black \"a\"]\n[Board \"19x19\"]", 19),
        ("[Black \"a\"]\n[Board \"12\"]", 15),
        ("Size: 19", 19),
        ("Board size 13 x 13", 13),
        ("20×20", 20),
        ("棋盘：19路", 19),
    ] {
        let record = single_record(format!("{header}\n1. J10 K11 2. H9"));
        assert_eq!(
            (record.size().lines(), &*record.to_pos()),
            (lines, "j10k11h9"),
            "{header}"
        );
    }
    for header in ["[Size \"15x20\"]", "Size: 30"] {
        assert!(error(&format!("{header}\n1. h8 i9")).contains("a board has 9 to 20 lines"));
    }
    assert_eq!(omissions("1920x1080\nh8 i9"), 1);
    let variant = single_record("[Variant \"Freestyle\"]\nh8i9");
    assert_eq!(facts(&variant).2, Some((Rule::Freestyle, Opening::Free)));
}

#[test]
fn moves_may_name_their_colours() {
    for text in [
        "黑1 H8 白2 G9 黑3 I9",
        "黑H8，白G9，黑I9。",
        "1.黑 H8\n2.白 G9\n3.黑 I9",
        "第1手 黑棋：Ｈ８\n第2手 白棋：Ｇ９\n第3手 黑棋：Ｉ９",
        "黑1 H8 白1 G9\n黑2 I9",
        "1. Black H8, White G9\n2. Black I9",
        "Black: h8\nWhite: g9\nBlack: i9",
        "black h8 white g9 black i9",
        "B1 H8 W2 G9 B3 I9",
        "●H8 ○G9 ●I9",
    ] {
        assert_eq!(
            (&*main_lines(text), omissions(text)),
            ("h8g9i9", 0),
            "{text}"
        );
    }
    let two = "Black: c4\nWhite: d5\n黑1 H8 白2 G9 黑胜\n黑1 A1 白2 A2";
    assert_eq!((&*main_lines(two), omissions(two)), ("h8g9 a1a2", 2));
    assert_eq!(
        record::read(two.as_bytes()).unwrap()[0].verdict(),
        Some(Verdict::Win(Black))
    );
    assert_eq!(main_lines("Black: c4\nWhite: d5\nh8 i9 j7"), "h8i9j7");
    for (text, message) in [
        (
            "黑1 H8 白2 G9 白4 F8",
            "1:13: expected a move of the other colour",
        ),
        ("黑1 H8 白2 G9 黑5 F8", "1:13: expected the number"),
        ("黑1 H8 白2 G9 黑3 Z9 白4 F8", "1:13: expected a move from"),
    ] {
        assert!(error(text).starts_with(message), "{}", error(text));
    }
}
