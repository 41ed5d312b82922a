//! Round robins, against the Berger tables as FIDE's handbook prints them.

use std::collections::BTreeSet;

use lian_club::{PlayerId, Refusal, System};

use crate::{favourite, play_round, report, tournament};

fn schedule(players: u32) -> Vec<String> {
    let mut cup = tournament(System::RoundRobin, players, 0);
    Vec::from_iter((0..cup.length()).map(|_| play_round(&mut cup, favourite)))
}

#[test]
fn the_rounds_are_those_of_the_berger_tables() {
    assert_eq!(schedule(4), ["1-4 2-3", "4-3 1-2", "2-4 3-1"]);
    assert_eq!(
        schedule(6),
        [
            "1-6 2-5 3-4",
            "6-4 5-3 1-2",
            "2-6 3-1 4-5",
            "6-5 1-4 2-3",
            "3-6 4-2 5-1"
        ]
    );
    assert_eq!(
        schedule(5),
        ["2-5 3-4", "5-3 1-2", "3-1 4-5", "1-4 2-3", "4-2 5-1"]
    );
    assert_eq!(
        schedule(8),
        [
            "1-8 2-7 3-6 4-5",
            "8-5 6-4 7-3 1-2",
            "2-8 3-1 4-7 5-6",
            "8-6 7-5 1-4 2-3",
            "3-8 4-2 5-1 6-7",
            "8-7 1-6 2-5 3-4",
            "4-8 5-3 6-2 7-1"
        ]
    );
}

#[test]
fn in_a_field_of_any_size_everyone_meets_everyone_once() {
    for players in 2..=32 {
        let schedule = schedule(players).join(" ");
        let pairs = Vec::from_iter(
            schedule
                .split(' ')
                .map(|it| BTreeSet::from_iter(it.split('-'))),
        );
        let all = (players * (players - 1) / 2) as usize;
        assert_eq!((pairs.len(), BTreeSet::from_iter(&pairs).len()), (all, all));
    }
    assert_eq!(
        tournament(System::RoundRobin, 32, 0).enter(PlayerId(33), 0),
        Err(Refusal::Full)
    );
}

#[test]
fn a_player_who_withdraws_forfeits_the_rest_and_nobody_enters_late() {
    let mut cup = tournament(System::RoundRobin, 4, 0);
    play_round(&mut cup, favourite);
    assert_eq!(cup.enter(PlayerId(5), 0), Err(Refusal::TooLate));
    cup.withdraw(PlayerId(1)).unwrap();
    play_round(&mut cup, favourite);
    play_round(&mut cup, favourite);
    assert!(cup.is_finished() && cup.board(2, 2).unwrap().outcome.unwrap().forfeit);
    let points = Vec::from_iter(
        report(&cup)
            .standings
            .iter()
            .map(|it| (it.member.0, it.points)),
    );
    assert_eq!(points, [(2, 3.0), (3, 2.0), (1, 1.0), (4, 0.0)]);
}
