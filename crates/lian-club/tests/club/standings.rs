//! Places and tie-breaks, worked out by hand.

use lian_club::{System, TieBreak, Tournament, Verdict};

use crate::{favourite, play_round, report, tournament};

/// Four players, of whom 1 beats 2 and 4, 2 beats 3 and 4, 3 beats 1, and 3 draws with 4.
fn close_finish() -> Tournament {
    let mut cup = tournament(System::RoundRobin, 4, 0);
    while !cup.is_finished() {
        play_round(&mut cup, |pair| match pair {
            [3, 1] => Verdict::First,
            [4, 3] => Verdict::Draw,
            _ => favourite(pair),
        });
    }
    cup
}

fn places(cup: &Tournament) -> Vec<(usize, u32)> {
    report(cup)
        .standings
        .iter()
        .map(|it| (it.place, it.member.0))
        .collect()
}

#[test]
fn each_tie_break_has_its_figure() {
    let lines = report(&close_finish()).standings;
    let figures = Vec::from_iter(
        lines
            .iter()
            .map(|it| (it.points, TieBreak::ALL.map(|by| it.get(by)))),
    );
    let expected = [
        (2.0, [4.0, 1.5, 2.5, 0.0, 2.0]),
        (2.0, [4.0, 1.5, 2.0, 0.0, 2.0]),
        (1.5, [4.5, 2.0, 2.25, 0.0, 1.0]),
        (0.5, [5.5, 2.0, 0.75, 0.0, 0.0]),
    ];
    assert_eq!(figures, expected);
}

#[test]
fn the_order_of_the_tie_breaks_decides_and_equal_players_share_a_place() {
    let mut cup = close_finish();
    cup.set_tie_breaks(&[TieBreak::Wins, TieBreak::Wins]);
    assert_eq!(places(&cup), [(1, 1), (1, 2), (3, 3), (4, 4)]);
    assert_eq!(report(&cup).tie_breaks, [TieBreak::Wins]);
    cup.set_tie_breaks(&[TieBreak::Wins, TieBreak::Direct]);
    assert_eq!(places(&cup), [(1, 1), (2, 2), (3, 3), (4, 4)]);
    assert_eq!(report(&cup).standings[0].direct, 1.0);
}

#[test]
fn a_bye_is_a_point_and_adds_to_no_tie_break() {
    let mut cup = tournament(System::Swiss, 3, 1);
    play_round(&mut cup, favourite);
    assert_eq!(places(&cup), [(1, 1), (2, 3), (3, 2)]);
    let bye = &report(&cup).standings[1];
    assert_eq!(
        (bye.points, TieBreak::ALL.map(|it| bye.get(it))),
        (1.0, [0.0; 5])
    );
}
