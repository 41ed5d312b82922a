//! The solvers for wins by fours and by threats, and the search for defences.

use lian_engine::{Attack, Computer, Engine, Level, Proof, Query, win_by_fours, win_by_threats};
use lian_gomoku::Color::*;

use super::*;

#[test]
fn a_double_three_wins_by_threats_but_not_by_fours_nor_in_renju() {
    let start = position("f8 g8 h9 h10", "a1 a3 o1 o3", Black);
    assert_eq!(
        win_by_fours(&start, Rule::Freestyle, &Limits::default()),
        Proof::NoWin
    );
    let Proof::Win(line) = win_by_threats(&start, Rule::Freestyle, &Limits::default()) else {
        panic!("no win")
    };
    assert_eq!(
        (line.len(), winner_of(&start, Rule::Freestyle, &line)),
        (5, Some(Black))
    );
    assert_eq!(
        win_by_threats(&start, Rule::Renju, &Limits::default().with_depth(1)),
        Proof::Unknown
    );
}

#[test]
fn a_four_three_fails_if_the_block_makes_a_four() {
    let plain = position("e8 f8 g8 h9 h10", "d8 a1", Black);
    assert!(
        matches!(win_by_fours(&plain, Rule::Renju, &Limits::default()), Proof::Win(line) if line[0] == point("h8"))
    );
    let countered = position("e8 f8 g8 h9 h10 i4", "d8 i5 i6 i7", Black);
    assert_eq!(
        win_by_fours(&countered, Rule::Renju, &Limits::default()),
        Proof::NoWin
    );
}

/// Whatever a solver proves in the positions of weak games must also win against the search's best
/// defence.
#[test]
fn proofs_hold_against_the_referee_and_the_search() {
    let mut proved = 0;
    for (seed, rule) in (0..45).zip(
        [Rule::Freestyle, Rule::Standard, Rule::Renju]
            .into_iter()
            .cycle(),
    ) {
        let (mut game, mut player) = (
            Game::new(Rules::new(rule)),
            Computer::new(Level::default(), seed),
        );
        while let Some(action) = player.decide(&game, game.actor(), &Limits::default()) {
            let start = game.position();
            for solver in [win_by_fours, win_by_threats] {
                let Proof::Win(line) = solver(&start, rule, &nodes(3000)) else {
                    continue;
                };
                assert_eq!(
                    winner_of(&start, rule, &line),
                    Some(start.to_move),
                    "{line:?} in {start:?}"
                );
                let first = Query::new(start.clone(), rule).among([line[0]]);
                assert_eq!(
                    Engine::new(1 << 16)
                        .search(&first, &nodes(2000))
                        .score()
                        .loses_in(),
                    None
                );
                proved += 1;
            }
            game.act(game.actor(), action).unwrap();
        }
    }
    assert!(proved > 150, "only {proved} proofs");
}

#[test]
fn every_line_of_a_proof_wins_and_every_unlisted_first_reply_loses_to_fours() {
    let (mut branching, mut quiet) = (0, 0);
    for rule in [Rule::Freestyle, Rule::Renju] {
        let needs_a_quiet_move = position("i3 h4 i4 g5 h5 i5 h6", "i2 g4 j5 l5 f6 i6 h7", Black);
        for start in middle_games(rule).chain([needs_a_quiet_move]) {
            let narrow = Attack::Threes.solve(&start, rule, &nodes(20_000));
            let is_quiet = narrow.proof == Proof::NoWin;
            let solution = if is_quiet {
                Attack::Threats.solve(&start, rule, &nodes(60_000))
            } else {
                narrow
            };
            let Proof::Win(main) = solution.proof else {
                continue;
            };
            assert_eq!(main, solution.lines[0]);
            for line in &solution.lines {
                assert_eq!(
                    winner_of(&start, rule, line),
                    Some(start.to_move),
                    "{line:?}"
                );
            }
            if solution.lines.len() > 1 && solution.is_whole {
                (branching, quiet) = (branching + 1, quiet + usize::from(is_quiet));
                let threatened = after(&start, &main[..1]);
                for reply in legal_points(&threatened, rule) {
                    let is_listed = solution.lines.iter().any(|line| line[1] == reply);
                    let loses = || {
                        win_by_fours(&after(&threatened, &[reply]), rule, &Limits::default())
                            .line()
                            .is_some()
                    };
                    assert!(is_listed || loses(), "{main:?}: {reply}");
                }
            }
        }
    }
    assert!(branching > 20 && quiet > 0, "{branching} and {quiet}");
}

#[test]
fn a_solver_distinguishes_no_win_from_running_out_of_nodes() {
    let start = position("h8 i8", "a1", Black);
    assert_eq!(
        Attack::Fours.prove(&start, Rule::Renju, &nodes(1000)),
        Proof::NoWin
    );
    assert_eq!(
        Attack::Threats.prove(&start, Rule::Renju, &nodes(10)),
        Proof::Unknown
    );
    let lone = position("h8", "h9", Black);
    assert_eq!(
        Attack::Threats.prove(&lone, Rule::Renju, &Limits::default()),
        Proof::NoWin
    );
}

#[test]
fn blocks_are_defences_but_a_four_that_only_delays_is_not() {
    let holding = |black, white| {
        let found = Attack::Threes.defences(
            &position(black, white, White),
            Rule::Freestyle,
            &Limits::default(),
        );
        assert!(found.undecided.is_empty());
        let mut holding = found.holding;
        holding.sort();
        holding
    };
    assert_eq!(holding("g8 h8 i8", "a1"), ["f8", "j8"].map(point));
    assert_eq!(holding("f8 h8 i8", "a1"), ["e8", "g8", "j8"].map(point));
    // Two open threes far apart cannot both be stopped, with or without a four first.
    assert_eq!(holding("g8 h8 i8 g12 h12 i12", "a1 a2 a3"), []);
    // The four on f8 blocks one of the open threes, and White keeps the move.
    let start = position("g8 h8 i8 k14 l14 m14 f4", "f5 f6 f7", White);
    assert_eq!(
        Attack::Fours
            .defences(&start, Rule::Freestyle, &Limits::default())
            .holding,
        [point("f8")]
    );
    assert_eq!(holding("h8", "a1"), []);
}

#[test]
fn the_search_for_defences_keeps_to_its_limit_however_many_spare_fours_there_are() {
    let spare =
        "a1 a2 a3 c1 d1 e1 o1 o2 o3 k1 l1 m1 a15 a14 a13 o15 o14 o13 c15 d15 e15 k15 l15 m15";
    let start = position("f6 g6 h6 f10 g10 h10 b1 n1 b15 n15 h1 h15", spare, White);
    let found = Attack::Fours.defences(&start, Rule::Freestyle, &nodes(20_000));
    assert!(
        found.holding.is_empty() && !found.undecided.is_empty(),
        "{found:?}"
    );
}
