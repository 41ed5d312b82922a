//! The birds' pace, and the balance of battles between them, as docs/contributors/figures.md states it.

use lian_tiles::battle::{Bird, Simulation, Summary};

use crate::{level, rectangle};

fn summary(birds: [Bird; 2]) -> Summary {
    let beginner = level(&rectangle(9, 8), "kinds: 12, seconds: 180");
    let battles = (1..=200).map(|seed| Simulation::run(&beginner, &birds, seed).unwrap());
    Summary::of(&Vec::from_iter(battles), 2)
}

fn assert_is_brisk(summary: &Summary) {
    assert!(summary.cleared >= 0.8, "{summary:?}");
    assert!(summary.one_to_three_minutes > 0.5, "{summary:?}");
    assert!(summary.reshuffled < 0.05, "{summary:?}");
    assert!(summary.landings > 1.5, "{summary:?}");
}

#[test]
fn each_bird_beats_the_one_below_it_most_of_the_time() {
    let ladder = Bird::all().zip(Bird::all().skip(1));
    for summary in ladder.map(|birds| summary(birds.into())) {
        assert!((0.6..=0.85).contains(&summary.wins[1]), "{summary:?}");
        assert_is_brisk(&summary);
    }
}

#[test]
fn between_equal_birds_the_one_behind_at_half_time_often_wins() {
    for summary in Bird::all().map(|bird| summary([bird; 2])) {
        assert!(summary.comebacks >= 0.25, "{summary:?}");
        assert_is_brisk(&summary);
    }
}
