//! Battles: earning, cancelling and landing attacks, teams, handicaps, and whole random battles.

use std::collections::BTreeMap;

use lian_tiles::{
    Draft, Game, Level, Shift, Special, Status,
    battle::{
        Attack, Battle, Bird, COUNTDOWN, Change, Entrant, Event, Handicap, Referee, Rival, RivalId,
        Rules, Seat, Step, StepError, Team,
    },
};
use proptest::prelude::*;

use crate::{at, level, picture, rectangle, seeded};

/// A battle between people, with its referee and every step so far.
struct Table {
    battle: Battle,
    referee: Referee,
    steps: Vec<Step>,
    now: u64,
}

impl Table {
    fn new(level: &Level, rules: Rules, seats: &[Seat]) -> Self {
        let entrants = (0..)
            .zip(seats)
            .map(|(id, &seat)| Entrant::new(id, "", seat));
        Self {
            battle: Battle::dealt(level, rules, &level.deal(1).unwrap(), entrants),
            referee: Referee::new(1),
            steps: Vec::new(),
            now: COUNTDOWN,
        }
    }

    fn of(count: usize) -> Self {
        Self::new(&roomy(), Rules::ATTACKS, &vec![Seat::default(); count])
    }

    fn rival(&self, id: u32) -> &Rival {
        self.battle.rival(RivalId(id)).unwrap()
    }

    fn wait(&mut self, millis: u64) {
        self.now += millis;
        while let Some(step) = self.referee.next(&self.battle, self.now) {
            self.battle.apply(&step).unwrap();
            self.steps.push(step);
        }
    }

    fn act(&mut self, id: u32, event: Event) -> Result<(), StepError> {
        self.battle
            .apply(&Step::new(RivalId(id), self.now, event))?;
        self.wait(0);
        Ok(())
    }

    fn take(&mut self, id: u32, pairs: usize) {
        for _ in 0..pairs {
            let pair = self.rival(id).board.grid.moves()[0];
            self.act(id, Event::Took { pair }).unwrap();
        }
    }

    fn incoming(&self, id: u32) -> Vec<Attack> {
        Vec::from_iter(self.rival(id).incoming.iter().map(|it| it.attack))
    }

    fn count(&self, id: u32, special: Special) -> usize {
        let specials = self.rival(id).board.grid.specials();
        specials.filter(|&(_, it)| it == special).count()
    }

    /// When each attack landed, after the countdown.
    fn landings(&self) -> Vec<u64> {
        let is_attack =
            |step: &&Step| matches!(&step.event, Event::Landed(it) if it.change.attack().is_some());
        Vec::from_iter(
            self.steps
                .iter()
                .filter(is_attack)
                .map(|step| step.millis - COUNTDOWN),
        )
    }
}

fn roomy() -> Level {
    level(&rectangle(10, 8), "kinds: 4, seconds: 60")
}

#[test]
fn every_fourth_match_of_a_combo_sends_an_attack_that_lands_after_three_seconds() {
    let mut table = Table::of(2);
    table.take(0, 3);
    table.wait(3001);
    table.take(0, 3);
    assert_eq!(table.incoming(1), []);
    table.take(0, 1);
    assert_eq!(table.incoming(1), [Attack::Frost]);
    table.wait(2999);
    assert_eq!(table.count(1, Special::Ice), 0);
    table.wait(1);
    assert_eq!(
        (table.count(1, Special::Ice), table.incoming(1)),
        (4, vec![])
    );
}

#[test]
fn an_attack_of_ones_own_cancels_the_oldest_and_is_spent() {
    let mut table = Table::of(2);
    table.take(0, 8);
    table.wait(2900);
    table.take(1, 4);
    assert_eq!(
        (table.incoming(0), table.incoming(1)),
        (vec![], vec![Attack::Tiles])
    );
    table.wait(100);
    assert_eq!(
        (table.rival(1).pairs(), table.count(1, Special::Ice)),
        (38, 0)
    );
}

#[test]
fn two_attacks_land_in_five_seconds_and_a_mist_lifts_after_five() {
    let mut table = Table::of(2);
    table.take(0, 16);
    let before = picture(&table.rival(1).board.grid);
    table.wait(8001);
    assert_eq!(table.landings(), [3000, 3001, 8000, 8001]);
    let flipped = before
        .split(' ')
        .map(|row| String::from_iter(row.chars().rev()));
    assert_eq!(
        picture(&table.rival(1).board.grid),
        Vec::from_iter(flipped).join(" ")
    );
    table.wait(4998);
    assert_eq!(table.count(1, Special::Hidden), 6);
    table.wait(1);
    assert_eq!(
        (
            table.count(1, Special::Hidden),
            table.count(1, Special::Ice)
        ),
        (0, 4)
    );
}

#[test]
fn an_attack_goes_to_the_leader_unless_another_is_chosen() {
    let mut table = Table::of(3);
    table.take(2, 2);
    table.take(0, 4);
    let aim = |id| Event::Aimed {
        target: Some(RivalId(id)),
    };
    assert_eq!(table.act(0, aim(0)), Err(StepError::NoSuchTarget));
    table.act(0, aim(1)).unwrap();
    table.take(0, 4);
    table.act(1, Event::GaveUp).unwrap();
    table.take(0, 4);
    assert_eq!(table.incoming(2), [Attack::Frost, Attack::Mist]);
}

#[test]
fn a_team_is_spared_by_its_own_and_wins_together() {
    let seats = [Team::Red, Team::Red, Team::Green].map(|team| Seat {
        team: Some(team),
        ..Seat::default()
    });
    let rules = Rules {
        attacks: true,
        teams: true,
    };
    let mut table = Table::new(&roomy(), rules, &seats);
    table.take(1, 3);
    table.take(0, 4);
    assert_eq!(
        (table.incoming(1), table.incoming(2)),
        (vec![], vec![Attack::Frost])
    );
    table.wait(60_000);
    assert_eq!(
        [0, 1, 2].map(|id| table.battle.has_won(RivalId(id))),
        [true, true, false]
    );
}

#[test]
fn a_handicap_takes_pairs_away_halves_attacks_and_draws_none() {
    let child = Seat {
        handicap: Handicap::Medium,
        ..Seat::default()
    };
    let mut table = Table::new(
        &roomy(),
        Rules::ATTACKS,
        &[Seat::default(), child, Seat::default()],
    );
    assert_eq!([0, 1].map(|id| table.rival(id).pairs()), [40, 24]);
    table.take(2, 1);
    table.take(0, 4);
    assert_eq!(table.incoming(1), []);
    table.take(1, 2);
    table.take(2, 7);
    table
        .act(
            0,
            Event::Aimed {
                target: Some(RivalId(1)),
            },
        )
        .unwrap();
    table.wait(3000);
    table.take(0, 8);
    table.wait(3001);
    assert_eq!(table.count(1, Special::Hidden), 3);
}

#[test]
fn a_race_has_no_attacks_and_no_pair_is_taken_in_the_countdown() {
    let mut table = Table::new(&roomy(), Rules::default(), &[Seat::default(); 2]);
    let pair = table.rival(0).board.grid.moves()[0];
    let (before, early) = (
        table.battle.clone(),
        Step::new(RivalId(0), COUNTDOWN - 1, Event::Took { pair }),
    );
    assert_eq!(table.battle.apply(&early), Err(StepError::Early));
    assert_eq!(table.battle, before);
    table.take(0, 12);
    table.wait(10_000);
    assert_eq!(table.steps, []);
}

#[test]
fn a_gift_earns_an_attack_and_a_firecracker_attacks_its_own_board() {
    let level = level("aabbccddeeffgghh", r#"specials: ["g..f"]"#);
    let mut table = Table::new(&level, Rules::ATTACKS, &[Seat::default(); 2]);
    table
        .act(
            0,
            Event::Took {
                pair: (at("00"), at("01")),
            },
        )
        .unwrap();
    assert_eq!(table.incoming(1), [Attack::Frost]);
    let fuse = (at("02"), at("03"));
    let mut grid = table.rival(0).board.grid.clone();
    grid = grid.with_specials([(fuse.1, Special::Fuse(1))]).unwrap();
    table
        .act(
            0,
            Event::Reshuffled {
                grid,
                head_start: false,
            },
        )
        .unwrap();
    table
        .act(
            0,
            Event::Took {
                pair: (at("04"), at("05")),
            },
        )
        .unwrap();
    assert_eq!(table.incoming(0), [Attack::Tiles]);
}

#[test]
fn walls_that_keep_the_last_tiles_apart_are_taken_away() {
    let level = level("##### #aaa# ###a#", "");
    let mut table = Table::new(&level, Rules::default(), &[Seat::default(); 2]);
    table
        .act(
            0,
            Event::Took {
                pair: (at("13"), at("23")),
            },
        )
        .unwrap();
    let grid = crate::grid("##### #a#a# #####", ".");
    table
        .act(
            0,
            Event::Reshuffled {
                grid,
                head_start: false,
            },
        )
        .unwrap();
    table.wait(3000);
    assert_eq!(picture(&table.rival(0).board.grid), "..... .a.a. .....");
}

#[test]
fn a_bird_plays_on_after_a_reshuffle_that_only_melts_ice() {
    let bird = Seat {
        bird: Some(Bird::FIRST),
        ..Seat::default()
    };
    let mut table = Table::new(&level("aa", ""), Rules::default(), &[bird, Seat::default()]);
    let grid = table
        .rival(0)
        .board
        .grid
        .clone()
        .with_specials([(at("00"), Special::Ice)])
        .unwrap();
    table
        .act(
            0,
            Event::Reshuffled {
                grid,
                head_start: false,
            },
        )
        .unwrap();
    table.wait(60_000);
    table.wait(60_000);
    assert!(table.rival(0).board.grid.is_cleared());
}

#[test]
fn a_patient_referee_lets_a_match_come_before_the_attack_that_is_due() {
    let mut table = Table::of(2);
    table.referee = Referee::new(1).with_patience(2000);
    table.take(0, 4);
    table.wait(4999);
    table.take(1, 1);
    assert_eq!(table.landings(), []);
    table.wait(1);
    assert_eq!((table.landings(), table.rival(1).pairs()), (vec![5000], 39));
}

fn random_level() -> impl Strategy<Value = Option<Level>> {
    let size = (3..=12_usize, 2..=10_usize, 1..=20_u16);
    let walls = prop::collection::btree_set((0..10_usize, 0..12_usize), 0..12);
    (
        size,
        walls,
        0..Shift::ALL.len(),
        "(\\+\\+|kl|i|f|h|g){0,6}",
        any::<u64>(),
    )
        .prop_map(|((width, height, kinds), walls, shift, marks, seed)| {
            let kinds = kinds.min((width * height / 4).max(1) as u16);
            let mut draft = Draft::rectangle("".into(), width, height, kinds);
            (draft.shift, draft.seconds) = (Shift::ALL[shift], 300.try_into().ok());
            let walls = walls
                .into_iter()
                .filter(|&(row, col)| row < height && col < width);
            for &(row, col) in Vec::from_iter(walls).chunks_exact(2).flatten() {
                draft.layout[row].replace_range(col..=col, "#");
            }
            draft.scatter(&marks, seed);
            Level::try_from(draft).ok()
        })
}

/// Plays `game`'s own board to the end with the moves of a solution, as an ordinary game.
fn is_cleared_by(game: &Game, moves: &[lian_tiles::Pair]) -> bool {
    let mut game = Game::from_grid(game.grid().clone(), game.shift(), None);
    moves.iter().all(|&(a, b)| game.take(a, b).is_ok()) && game.status() == Status::Cleared
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A host's boards follow by `take` and `edit` alone, and a copy of the battle by the steps.
    #[test]
    fn whole_battles_replay_on_ordinary_games_and_every_attack_leaves_a_clearable_board(
        level in random_level(),
        seats in prop::collection::vec((4..=8_u8, 0..8_usize), 2..=6),
        seed: u64,
    ) {
        let dealt = level.and_then(|level| Some((level.deal(seed).ok()?, level)));
        prop_assume!(dealt.is_some());
        let (deal, level) = dealt.unwrap();
        let entrants = (0..).zip(seats).map(|(id, (bird, handicap))| {
            let handicap = Handicap::ALL.get(handicap).copied().unwrap_or_default();
            Entrant::new(id, "", Seat { handicap, ..Seat::of(Bird::try_from(bird).unwrap()) })
        });
        let mut battle = Battle::dealt(&level, Rules::ATTACKS, &deal, entrants);
        let (mut copy, mut referee) = (battle.clone(), Referee::new(seed));
        let games = battle.rivals.iter().map(|it| (it.id, (it.board.game(level.shift()), false)));
        let mut games = BTreeMap::from_iter(games);
        while let Some(step) = referee.next(&battle, u64::MAX) {
            let before = battle.rival(step.rival).unwrap().board.clone();
            battle.apply(&step).unwrap();
            let board = &battle.rival(step.rival).unwrap().board;
            let (game, is_mirrored) = games.get_mut(&step.rival).unwrap();
            match &step.event {
                &Event::Took { pair: (a, b) } => _ = game.take(a, b).unwrap(),
                &Event::Missed { pair: (a, b) } => prop_assert!(game.take(a, b).is_err()),
                Event::Landed(_) | Event::Reshuffled { .. } => {
                    if let Some(edit) = board.edit_from(game.grid(), *is_mirrored) {
                        prop_assert!(!game.edit(&edit).unwrap().is_reshuffled);
                    }
                    *is_mirrored = board.mirrored;
                }
                _ => {}
            }
            prop_assert_eq!(game.grid(), &board.grid);
            if let Event::Landed(landing) = &step.event && landing.change != Change::MistLifts {
                let (again, deal) = copy.landing(step.rival, &before, landing.change);
                prop_assert_eq!(&again, landing);
                prop_assert!(is_cleared_by(game, deal.unwrap().solution()));
            }
            copy.apply(&step).unwrap();
        }
        prop_assert_eq!(&copy, &battle);
        let winner = battle.winner().unwrap();
        prop_assert!(winner.pairs() == 0 || Some(battle.millis) == battle.ends_at());
    }
}
