//! Swiss tournaments, by example and with random results, late entries and withdrawals.

use std::collections::{BTreeMap, BTreeSet};

use lian_club::{Outcome, PlayerId, Refusal, System, Tournament, Verdict};
use proptest::{prelude::*, test_runner::RngSeed};
use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use crate::{favourite, play_round, report, tournament};

#[test]
fn the_top_half_meets_the_bottom_half_and_then_winners_meet_winners() {
    let mut cup = tournament(System::Swiss, 9, 3);
    assert_eq!(play_round(&mut cup, favourite), "1-5 6-2 3-7 8-4");
    assert_eq!(cup.rounds()[0].bye, Some(PlayerId(9)));
    let mut cup = tournament(System::Swiss, 8, 3);
    play_round(&mut cup, favourite);
    assert_eq!(play_round(&mut cup, favourite), "4-1 2-3 5-8 7-6");
}

#[test]
fn a_round_waits_for_its_players_and_results_and_entries_close_at_half_time() {
    assert_eq!(
        Tournament::new(String::new(), System::Swiss, Some(0)),
        Err(Refusal::Rounds)
    );
    assert_eq!(
        tournament(System::Swiss, 1, 4).start_round(),
        Err(Refusal::TooFewPlayers)
    );
    let mut cup = tournament(System::Swiss, 6, 4);
    play_round(&mut cup, favourite);
    cup.start_round().unwrap();
    assert_eq!(cup.start_round(), Err(Refusal::RoundUnfinished));
    cup.enter(PlayerId(7), 0).unwrap();
    let draw = Outcome::played(Verdict::Draw);
    (1..=3).for_each(|board| _ = cup.set_outcome(2, board, draw).unwrap());
    for (round, board) in [(0, 1), (3, 1), (2, 0), (2, 4)] {
        assert_eq!(cup.set_outcome(round, board, draw), Err(Refusal::NotFound));
    }
    assert_eq!(cup.enter(PlayerId(8), 0), Err(Refusal::TooLate));
    cup.end_early();
    assert!(cup.is_finished());
    assert_eq!(cup.start_round(), Err(Refusal::NoRoundLeft));
}

#[test]
fn two_players_cannot_meet_again() {
    let mut cup = tournament(System::Swiss, 2, 2);
    play_round(&mut cup, favourite);
    assert_eq!(cup.start_round(), Err(Refusal::NoPairing));
}

fn random_verdict(rng: &mut ChaCha8Rng) -> Verdict {
    [Verdict::First, Verdict::Second, Verdict::Draw][rng.random_range(0..5) / 2]
}

/// Checks the latest round against the three rules that are never broken.
fn assert_keeps_the_rules(cup: &Tournament) {
    let (round, earlier) = cup.rounds().split_last().unwrap();
    let mut seated = Vec::from_iter(
        round
            .boards
            .iter()
            .flat_map(|it| it.players)
            .chain(round.bye),
    );
    seated.sort();
    assert_eq!(seated, Vec::from_iter(cup.players()));
    let (mut met, mut balances) = (BTreeSet::new(), BTreeMap::<_, i32>::new());
    for board in cup.rounds().iter().flat_map(|round| &round.boards) {
        assert!(met.insert(BTreeSet::from(board.players)), "{cup:?}");
        *balances.entry(board.players[0]).or_default() += 1;
        *balances.entry(board.players[1]).or_default() -= 1;
    }
    assert!(
        balances.values().all(|balance| balance.abs() <= 2),
        "{cup:?}"
    );
    let byes = |player| {
        earlier
            .iter()
            .filter(|round| round.bye == Some(player))
            .count()
    };
    assert!(
        round
            .bye
            .is_none_or(|odd| cup.players().all(|it| byes(it) >= byes(odd)))
    );
}

/// The least sum of squared differences in score with which these players could be paired, whoever starts.
fn least_gaps(
    players: &[PlayerId],
    gap: &impl Fn(PlayerId, PlayerId) -> Option<i32>,
) -> Option<i32> {
    let Some((&one, rest)) = players.split_first() else {
        return Some(0);
    };
    let with = |&other: &PlayerId| {
        let left = Vec::from_iter(rest.iter().copied().filter(|&it| it != other));
        Some(gap(one, other)? + least_gaps(&left, gap)?)
    };
    rest.iter().filter_map(with).min()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_field_is_paired_by_the_rules_through_late_entries_and_withdrawals(players in 4..=60u32, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let rounds = rng.random_range(2..=(players as usize / 2).min(9));
        let (mut cup, mut entered) = (tournament(System::Swiss, players, rounds), players);
        for _ in 0..rounds {
            while cup.takes_entries() && rng.random_bool(0.3) {
                entered += 1;
                cup.enter(PlayerId(entered), 0).unwrap();
            }
            while cup.players().count() > 2 * rounds && !cup.rounds().is_empty() && rng.random_bool(0.3) {
                cup.withdraw(PlayerId(rng.random_range(1..=entered))).unwrap();
            }
            play_round(&mut cup, |_| random_verdict(&mut rng));
            assert_keeps_the_rules(&cup);
        }
        let given: usize = cup.rounds().iter().map(|it| it.boards.len() + it.bye.iter().len()).sum();
        prop_assert!(cup.is_finished());
        prop_assert_eq!(report(&cup).standings.iter().map(|it| it.points).sum::<f32>(), given as f32);
    }

    #[test]
    fn a_small_field_is_paired_until_everyone_has_met(players in 4..=10u32, seed: u64) {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut cup = tournament(System::Swiss, players, 11);
        for _ in 1..players.next_multiple_of(2) {
            play_round(&mut cup, |_| random_verdict(&mut rng));
            assert_keeps_the_rules(&cup);
        }
    }

    #[test]
    fn no_other_pairing_has_closer_scores(seed: u64) {
        let (mut rng, mut cup) = (ChaCha8Rng::seed_from_u64(seed), tournament(System::Swiss, 10, 2));
        play_round(&mut cup, |_| random_verdict(&mut rng));
        let scores = BTreeMap::from_iter(report(&cup).standings.iter().map(|it| (it.member, (2.0 * it.points) as i32)));
        let met = Vec::from_iter(cup.rounds()[0].boards.iter().map(|it| BTreeSet::from(it.players)));
        let gap = |one, other| (!met.contains(&[one, other].into())).then(|| (scores[&one] - scores[&other]).pow(2));
        let least = least_gaps(&Vec::from_iter(cup.players()), &gap);
        let boards = &cup.start_round().unwrap().boards;
        prop_assert_eq!(boards.iter().map(|it| gap(it.players[0], it.players[1])).sum::<Option<i32>>(), least);
    }
}
