//! `pbrain-lian` as a manager sees it.

use std::{
    io::Write,
    process::{Child, Command, Stdio},
};

use lian_gomoku::Color;

/// The replies to commands that are all sent at once, without the `MESSAGE` lines.
fn replies(input: impl AsRef<[u8]>) -> Vec<String> {
    let mut replies = all_replies(input);
    replies.retain(|line| !line.starts_with("MESSAGE"));
    replies
}

/// Every line that the engine writes. The input stays open and there is no time limit, so that no
/// search is cut short, however busy the machine is.
fn all_replies(input: impl AsRef<[u8]>) -> Vec<String> {
    let limits = b"INFO max_node 3000\r\nINFO timeout_turn 0\n";
    let mut brain = launch([limits, input.as_ref(), b"\nEND\n"].concat());
    let _open = brain.stdin.take();
    output_of(brain)
}

fn launch(input: impl AsRef<[u8]>) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-lian"));
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut brain = command.spawn().unwrap();
    brain
        .stdin
        .as_mut()
        .unwrap()
        .write_all(input.as_ref())
        .unwrap();
    brain
}

/// Closes the engine's input, and waits for the program to end.
fn output_of(brain: Child) -> Vec<String> {
    let output = brain.wait_with_output().unwrap();
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    text.lines().map(str::to_owned).collect()
}

/// A list for `BOARD`, from stones written as `x,y`.
fn board(own: &str, theirs: &str) -> String {
    let lines = |stones: &str, owner| {
        stones
            .split_whitespace()
            .map(|stone| format!("{stone},{owner}\n"))
            .collect::<String>()
    };
    format!("BOARD\n{}{}DONE\n", lines(own, 1), lines(theirs, 2))
}

#[test]
fn piped_commands_are_answered_in_order_up_to_end() {
    let four = board("2,3 3,3 4,3 5,3", "1,3 9,9 9,11 11,9");
    let replies = replies(format!(
        "ABOUT\nSTART 20\nBEGIN\nRESTART\n{four}TAKEBACK 6,3\nBEGIN\nEND\nABOUT\n"
    ));
    assert!(replies[0].starts_with(r#"name="Lian", version=""#));
    assert_eq!(replies[1..], ["OK", "10,9", "OK", "6,3", "OK", "6,3"]);
}

#[test]
fn commands_may_have_any_case_and_line_ending() {
    assert_eq!(
        replies("\u{FEFF}start 15 15\r\rbegin\r\nrectstart 9,9\n\n Begin "),
        ["OK", "7,7", "OK", "4,4"]
    );
}

#[test]
fn bad_input_gets_an_error_and_changes_nothing() {
    let long = "x".repeat(20_000);
    let errors = [
        "TURN 7,7",
        "TURN 15,0",
        "TURN 3",
        "TURN",
        "TAKEBACK 0,0",
        "START 8",
        "START",
        "START 99999999999",
        "RECTSTART 15,16",
        "BOARD\n1,1,1\n1,1,2\nDONE",
        "BOARD\n1,1,3\nDONE",
        "BOARD\nwhat\nDONE",
        "SWAP2BOARD\n1,1\nDONE",
        "INFO rule 8\nTURN 0,0\nINFO rule 0",
    ];
    let input = format!(
        "BEGIN\nSTART 15\nBEGIN\n{}\nINFO\nINFO timeout_turn soon\nFOO\n{long}\n",
        errors.join("\n")
    );
    let replies = replies(
        [
            input.as_bytes(),
            b"\xFF\xFE\nTAKEBACK 7,7\nBEGIN\nBOARD\n1,1,1\nEND\n",
        ]
        .concat(),
    );
    let words: Vec<_> = replies
        .iter()
        .filter_map(|reply| reply.split(' ').next())
        .collect();
    assert_eq!(
        words,
        [
            &["ERROR", "OK", "7,7"][..],
            &errors.map(|_| "ERROR"),
            &["UNKNOWN"; 3],
            &["OK", "7,7"]
        ]
        .concat()
    );
}

#[test]
fn fouls_are_listed_from_the_top_and_avoided() {
    let stones = board("6,6 7,6 8,5 8,4", "0,0 0,2 14,0 14,2");
    let replies = replies(format!(
        "START 15\nYX{stones}YXSHOWFORBID\nINFO rule 4\nYXSHOWFORBID\n{stones}"
    ));
    assert_eq!(replies[..3], ["OK", "FORBID .", "FORBID 0806."]);
    assert_ne!(replies[3], "8,6");
}

#[test]
fn colours_are_inferred_from_the_numbers_of_stones() {
    let six = |theirs| {
        replies(format!(
            "START 15\nINFO rule 4\n{}",
            board("2,7 3,7 4,7 6,7 7,7", theirs)
        ))
        .remove(1)
    };
    assert_ne!(six("1,7 8,7 0,0 0,2 14,0"), "5,7");
    assert_eq!(six("1,7 8,7 0,0 0,2 14,0 14,2"), "5,7");
}

#[test]
fn in_renju_whoever_began_is_black_even_after_a_pass() {
    let stones = "6,7,1 0,0,2 5,7,1 0,14,2 7,6,1 14,0,2 7,5,1 14,14,2 0,7,2".replace(' ', "\n");
    assert_eq!(
        replies(format!(
            "START 15\nINFO rule 4\nYXBOARD\n{stones}\nDONE\nYXSHOWFORBID"
        )),
        ["OK", "FORBID 0707."]
    );
}

#[test]
fn yxstop_ends_the_running_search_but_not_later_searches() {
    let endless =
        "INFO max_node 0\nINFO timeout_turn 2000000000\nINFO thread_num 2\nTURN 2,2\nYXSTOP\n";
    let fork = board("4,7 5,7 6,7 7,6 7,5", "3,7 0,0 0,2 14,0 14,2");
    let replies = replies(format!("START 15\n{endless}INFO max_depth 4\n{fork}"));
    assert_eq!((replies.len(), &*replies[2]), (3, "7,7"));
}

#[test]
fn endless_searches_end_with_a_move_once_the_input_has_closed() {
    let input = "INFO timeout_turn 2000000000\nSTART 15\nBEGIN\nRESTART\nTURN 2,2\nSWAP2BOARD\n2,2\n3,3\n4,2\nDONE\nRESTART\nTURN 3,3";
    let mut replies = output_of(launch(input));
    replies.retain(|line| !line.starts_with("MESSAGE"));
    assert_eq!(replies[..3], ["OK", "7,7", "OK"]);
    assert!(
        replies.len() == 7 && replies[3].contains(',') && replies[6].contains(','),
        "{replies:?}"
    );
}

#[test]
fn an_input_reader_that_cannot_start_is_an_error() {
    // No system has the memory for such a stack. Only the input reader is affected, since the
    // search's thread sets its own stack size.
    let mut brain = Command::new(env!("CARGO_BIN_EXE_pbrain-lian"));
    let output = brain
        .env("RUST_MIN_STACK", (usize::MAX / 4).to_string())
        .output()
        .unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(
        error.starts_with("error: the system refuses another thread"),
        "{error}"
    );
}

#[test]
fn a_message_has_rapfis_layout() {
    let message = |own, theirs| {
        let lines = all_replies(format!("START 15\n{}", board(own, theirs)));
        Vec::from_iter(lines[1].split(' ').map(str::to_owned))
    };
    let quiet = message("7,7", "8,6");
    let keys = Vec::from_iter(quiet.iter().skip(1).step_by(2).take(7));
    assert_eq!(keys, ["depth", "multipv", "ev", "n", "n/ms", "tm", "pv"]);
    let mut numbers = quiet[2]
        .split('-')
        .chain(quiet[4..13].iter().step_by(2).map(|word| &**word));
    assert!(
        numbers.clone().count() == 7 && numbers.all(|word| word.parse::<i32>().is_ok()),
        "{quiet:?}"
    );
    assert_eq!(message("2,3 3,3 4,3", "9,9 9,12 12,9")[6], "+M3");
    assert_eq!(message("9,9 9,12 12,9", "2,3 3,3 4,3 5,3")[6], "-M2");
}

#[test]
fn points_have_the_names_that_the_manager_gives_them() {
    let four = board("2,3 3,3 4,3 5,3", "1,3 9,9 9,11 11,9");
    for (start, name) in [
        ("START 15", "G4"),
        ("RECTSTART 20,20", "G4"),
        ("start 15 15", "D9"),
        ("yxshowinfo\nstart 20", "D14"),
    ] {
        let lines = all_replies(format!("{start}\n{four}SWAP2BOARD\n6,3\n6,3\n0,0\nDONE"));
        let [.., message, played, error] = &lines[..] else {
            panic!("{lines:?}")
        };
        assert!(
            message.ends_with(&format!(" pv {name}")) && played == "6,3",
            "{lines:?}"
        );
        assert_eq!(*error, format!("ERROR {} is taken", name.to_lowercase()));
    }
}

#[test]
fn no_time_and_no_memory_still_give_a_move() {
    let settings = "INFO max_node 0\nINFO timeout_turn 0\nINFO timeout_match 1000\nINFO time_left -5\nINFO max_memory 1\nINFO thread_num 999\n";
    assert_eq!(
        replies(format!(
            "START 15\n{settings}{}",
            board("1,3", "2,3 3,3 4,3 5,3")
        )),
        ["OK", "6,3"]
    );
}

#[test]
fn in_swap2_the_engine_opens_chooses_a_colour_and_keeps_playing() {
    let swap2 = |stones: &str| {
        replies(format!(
            "START 15\nINFO rule 1\nSWAP2BOARD\n{stones}\nDONE\nTURN 14,7\n"
        ))
    };
    let points = |stones| {
        let replies = swap2(stones);
        assert!(
            replies[2].contains(',') && !replies[2].contains(' '),
            "{replies:?}"
        );
        replies[1].matches(',').count()
    };
    assert_eq!(points(""), 3);
    assert_eq!(swap2("7,7\n0,0\n8,8")[1], "SWAP");
    assert_eq!(points("0,0\n7,7\n14,14"), 1);
    assert_eq!(swap2("7,7\n0,0\n8,8\n0,14\n8,6")[1], "SWAP");
    assert_eq!(points("0,0\n7,7\n14,14\n8,8\n0,14"), 1);
}

#[test]
fn a_foul_is_played_if_nothing_else_is_left_and_a_full_board_is_an_error() {
    let stones = |color| {
        let position = super::last_point_is_a_foul();
        let stones = position.board.stones().filter(|&(_, stone)| stone == color);
        stones
            .map(|(point, _)| format!("{},{} ", point.col(), 8 - point.row()))
            .collect::<String>()
    };
    let list = board(&stones(Color::Black), &stones(Color::White));
    assert_eq!(
        replies(format!("START 9\nINFO rule 4\n{list}BEGIN")),
        ["OK", "0,8", "ERROR the board is full"]
    );
}

/// The replies after `START`, including the `MESSAGE` lines.
fn transcript(input: &str) -> Vec<String> {
    all_replies(format!("START 15 15\n{input}"))[1..].to_vec()
}

#[test]
fn yixin_board_gets_several_moves_and_none_that_it_has_blocked() {
    let four = "start 15 15\nyxboard\n2,3,1\n9,9,2\n3,3,1\n9,11,2\n4,3,1\n11,9,2\n5,3,1\n0,0,2\ndone\nyxnbest 1\n";
    let block = |word, point| format!("{word}\n{point}\ndone\n");
    let input = [
        &block("yxblock", "1,3"),
        four,
        &block("yxblock", "6,3"),
        four,
        &block("yxblockundo", "1,3"),
        four,
        "yxhashclear\nyxblockpathreset\nyxquerydatabaseall\n7,7\ndone\n",
    ];
    let mut moves = replies(format!("START 15 15\n{}", input.concat()));
    moves.retain(|reply| reply != "OK");
    assert_eq!((moves.len(), &*moves[0], &*moves[2]), (3, "6,3", "1,3"));
    assert!(moves[1].contains(',') && !["1,3", "6,3"].contains(&&*moves[1]));

    let lines = transcript("yxboard\n7,7,1\n8,6,2\ndone\nyxnbest 3\nyxnbest x\n");
    assert!((1..=3).all(|rank| lines[rank - 1].contains(&format!(" multipv {rank} "))));
    assert!(lines[4].starts_with("ERROR"));
}

#[test]
fn yixin_boards_swap2_steps_take_the_better_colour() {
    let ask = |stones: &str, step| {
        let listed = stones
            .split(' ')
            .zip([2, 1].into_iter().cycle())
            .map(|(stone, owner)| format!("{stone},{owner}\n"));
        transcript(&format!(
            "yxboard\n{}done\nyxswap2step{step}\n",
            listed.collect::<String>()
        ))
    };
    assert_eq!(ask("7,7 0,0 7,8", 2), ["MESSAGE SWAP2 SWAP1 YES"]);
    assert_eq!(ask("0,0 7,7 0,14", 2), ["MESSAGE SWAP2 SWAP1 NO"]);
    assert_eq!(ask("7,7 0,0 7,8 0,14 8,7", 3), ["MESSAGE SWAP2 SWAP2 YES"]);
    assert_eq!(ask("0,0 7,7 0,14 7,8 14,0", 3), ["MESSAGE SWAP2 SWAP2 NO"]);
    assert!(ask("7,7", 2)[0].starts_with("ERROR"));
    let opening = transcript("yxswap2step1\n");
    assert!(opening.len() == 3 && opening[2].starts_with("MESSAGE SWAP2 MOVE3 "));
}

#[test]
fn soosyrv_steps_are_answered_in_yixin_boards_format() {
    let ask = |step: &str, stones: &str| {
        let lines = transcript(&format!(
            "INFO rule 2\nyxsoosorvstep{step}\n{}\ndone\n",
            stones.replace(' ', "\n")
        ));
        Vec::from_iter(
            lines
                .iter()
                .map(|line| line.replace("MESSAGE SOOSORV ", "")),
        )
    };
    assert_eq!(
        transcript("yxsoosorvstep1\n")[0],
        "MESSAGE SOOSORV MOVE1 7 7"
    );
    assert!(ask("2", "7,7 6,7 6,8")[0].starts_with("SWAP1 "));
    let fourth = ask("3", "7,7 6,7 6,8");
    assert!(fourth[0].starts_with("MOVE4 ") && fourth[0].split(' ').count() == 4);
    assert_eq!(ask("4 1", "7,7 6,7 6,8 0,0"), ["SWAP2 NO"]);
    for count in [1, 4] {
        let offers = ask(&format!("5 {count}"), "7,7 6,7 6,8 8,6");
        assert_eq!(
            (&*offers[0], &*offers[count + 1]),
            ("MOVE5 REFRESH", "MOVE5 DONE")
        );
    }
    assert_eq!(ask("6", "7,7 6,7 6,8 8,6 7,8 0,0 5,8"), ["MOVE5C 0 0"]);
    assert!(ask("5 9", "7,7 6,7 6,8 8,6")[0].starts_with("ERROR"));
    assert!(ask("6", "7,7")[0].starts_with("ERROR"));
}

#[test]
fn a_balancing_move_leaves_a_won_opening_about_even() {
    use lian_engine::{Engine, Query};
    use lian_gomoku::{Rule, Size};

    // Kagetsu, which is a win for Black, and the fourth move.
    let start =
        "START 15\nINFO rule 4\nINFO max_node 1200000\nYXBOARD\n7,7,1\n7,6,2\n8,6,1\n6,8,2\nDONE\n";
    let replies = replies(format!(
        "{start}YXBALANCEONE 0\n{start}YXBALANCETWO 0\nYXBALANCEONE x\n"
    ));
    for (reply, count) in [(&replies[1], 1), (&replies[3], 2)] {
        let point = |text: &str| {
            let (x, y) = text.split_once(',').unwrap();
            Size::STANDARD
                .point_from_top(x.parse().unwrap(), y.parse().unwrap())
                .unwrap()
        };
        let moves = Vec::from_iter(reply.split(' ').map(point));
        let position = super::after(&super::position("h8 i9", "h9 g7", Color::Black), &moves);
        let analysis =
            Engine::new(1 << 20).search(&Query::new(position, Rule::Renju), &super::nodes(50_000));
        assert_eq!(moves.len(), count);
        assert!(
            (analysis.score().chance() - 0.5).abs() < 0.12,
            "{reply}: {}",
            analysis.score()
        );
    }
    assert_eq!(replies[4], r#"ERROR "x" is not a score"#);
}
