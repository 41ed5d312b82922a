use lian_engine::{Computer, Engine, Level, Proof, Query, win_by_fours, win_by_threats};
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

/// Whatever a solver proves in the positions of weak games must also win against the search's best defence.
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
