//! Battles: two to six rivals clear the same deal, and attack each other's boards. A race is a
//! battle with no attacks.
//!
//! A [`Battle`] changes only by [`Step`]s. People's matches are steps, and a [`Referee`] decides
//! all the others, so every copy of a battle that is given the same steps is the same.
//!
//! ```
//! use lian_tiles::{
//!     Level,
//!     battle::{Battle, Bird, Entrant, Referee, Rules, Seat},
//! };
//!
//! let level = Level::from_ron(br#"(name: "", layout: ["******", "******"], kinds: 3)"#)?;
//! let birds = Bird::all().take(2).zip(0..).map(|(bird, id)| Entrant::new(id, "", Seat::of(bird)));
//! let mut battle = Battle::dealt(&level, Rules::ATTACKS, &level.deal(7)?, birds);
//! let mut referee = Referee::new(7);
//! while let Some(step) = referee.next(&battle, u64::MAX) {
//!     battle.apply(&step)?;
//! }
//! assert!(battle.winner().is_some_and(|winner| winner.board.grid.is_cleared()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attack;
mod bird;
mod board;
mod referee;
mod rival;
mod seat;
mod simulation;
mod step;
mod summary;

use serde::{Deserialize, Serialize};

pub use self::{
    attack::{Attack, Change, Landing},
    bird::{Bird, NoSuchBird},
    board::Board,
    referee::Referee,
    rival::{Due, Incoming, Rival},
    seat::{Entrant, Handicap, RivalId, Seat, Team},
    simulation::{Landed, Simulation},
    step::{Event, Step, StepError},
    summary::Summary,
};
use crate::{Deal, Grid, Level, draft::is_default};

/// The most rivals in a battle.
pub const MOST_RIVALS: usize = 6;
/// The most cells of a level on which a deal and an attack are quick enough for people to battle.
pub const MOST_CELLS: usize = 30 * 16;
/// A combo earns an attack each time that its length reaches a multiple of this number.
pub const COMBO_FOR_AN_ATTACK: u32 = 4;
/// How many milliseconds an attack is shown before it lands.
pub const WARNING: u64 = 3000;
/// The milliseconds between the deal and the first match, in a battle that has a countdown.
pub const COUNTDOWN: u64 = 3000;

/// The choices that are made for a whole battle. The default is a plain race.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// Whether combos earn attacks.
    #[serde(skip_serializing_if = "is_default")]
    pub attacks: bool,
    /// Whether the rivals play in two teams.
    #[serde(skip_serializing_if = "is_default")]
    pub teams: bool,
}

impl Rules {
    /// Everyone for themselves, with attacks.
    pub const ATTACKS: Self = Self {
        attacks: true,
        teams: false,
    };
}

/// A battle that is about to begin, is in progress or is over. Times are in milliseconds since the
/// deal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Battle {
    /// The level.
    pub level: Level,
    /// Whether there are attacks and teams.
    #[serde(flatten)]
    pub rules: Rules,
    /// Everyone who started the battle. Once it is over, they are in the order of the ranking.
    #[serde(rename = "racers")]
    pub rivals: Vec<Rival>,
    /// Whether the battle has been dealt and is not over.
    pub running: bool,
    /// The number of pairs in the deal.
    pub pairs: usize,
    /// The time of the latest step.
    pub millis: u64,
    /// The time from which pairs may be taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub countdown: u64,
    /// The deal, which decides where an attack may put tiles, and with which faces.
    #[serde(default, skip_serializing_if = "is_default")]
    start: Option<Grid>,
}

impl Battle {
    /// A battle on `level` that has not been dealt yet.
    pub fn new(level: &Level, rules: Rules) -> Self {
        Self {
            level: level.clone().for_a_race(),
            rules,
            rivals: Vec::new(),
            running: false,
            pairs: 0,
            millis: 0,
            countdown: 0,
            start: None,
        }
    }

    /// A battle on a deal of `level`, at the start of its [`COUNTDOWN`] and with its head starts
    /// given.
    pub fn dealt(
        level: &Level,
        rules: Rules,
        deal: &Deal,
        entrants: impl IntoIterator<Item = Entrant>,
    ) -> Self {
        let mut battle = Self::new(level, rules);
        battle.begin(deal.grid(), COUNTDOWN, entrants);
        for step in battle.head_starts(deal) {
            _ = battle.apply(&step);
        }
        battle
    }

    /// Gives each entrant `grid`, in place of any earlier battle. Apply [`Self::head_starts`] next.
    pub fn begin(
        &mut self,
        grid: &Grid,
        countdown: u64,
        entrants: impl IntoIterator<Item = Entrant>,
    ) {
        let rivals = entrants.into_iter().map(|it| Rival::new(it, grid.clone()));
        self.rivals = rivals.collect();
        self.start = self.rules.attacks.then(|| grid.clone());
        (self.running, self.pairs) = (true, grid.pairs());
        (self.millis, self.countdown) = (0, countdown);
    }

    /// The steps that take the first pairs of the deal's solution off each board with a handicap.
    pub fn head_starts(&self, deal: &Deal) -> Vec<Step> {
        let head_start = |rival: &Rival| {
            let count = rival.seat.handicap.head_start(self.pairs);
            let mut grid = deal.grid().clone();
            for &pair in deal.solution().iter().take(count) {
                grid.remove_safely(pair, self.level.shift());
            }
            let head_start = true;
            (count > 0).then(|| Step::new(rival.id, 0, Event::Reshuffled { grid, head_start }))
        };
        self.rivals.iter().filter_map(head_start).collect()
    }

    /// The rival with this ID.
    pub fn rival(&self, id: RivalId) -> Option<&Rival> {
        self.rivals.iter().find(|rival| rival.id == id)
    }

    /// The present ranking: by fewest pairs left, and then by who matched last the earliest. Rivals
    /// who gave up come last.
    pub fn standings(&self) -> Vec<&Rival> {
        let mut standings: Vec<_> = self.rivals.iter().collect();
        standings.sort_by_cached_key(|rival| (rival.gave_up, rival.pairs(), rival.millis));
        standings
    }

    /// The first of the ranking, once the battle is over.
    pub fn winner(&self) -> Option<&Rival> {
        self.rivals.first().filter(|_| !self.running)
    }

    /// Whether this rival is the winner, or stayed to the end in the winner's team.
    pub fn has_won(&self, id: RivalId) -> bool {
        let both = self.winner().zip(self.rival(id));
        both.is_some_and(|(winner, rival)| !rival.opposes(winner) && !rival.gave_up)
    }

    /// The time at which the level's clock runs out, if it has one.
    pub fn ends_at(&self) -> Option<u64> {
        let limit = self.level.time_limit()?.as_secs() * 1000;
        Some(limit.saturating_add(self.countdown))
    }

    /// The share of their own starting pairs that a rival has cleared, from 0 to 1.
    pub fn progress(&self, rival: &Rival) -> f32 {
        let own = self.pairs - rival.seat.handicap.head_start(self.pairs);
        (1.0 - rival.pairs() as f32 / own.max(1) as f32).max(0.0)
    }

    /// Those whom `rival` can attack: everyone who is still playing and not in the same team.
    pub fn opponents<'a>(&'a self, rival: &'a Rival) -> impl Iterator<Item = &'a Rival> {
        let is_opponent = move |other: &&Rival| other.opposes(rival) && !other.gave_up;
        self.rivals.iter().filter(is_opponent)
    }

    /// Who gets the next attack of `rival`: the opponent that they aim at, or else the opponent with
    /// the most [`progress`](Self::progress). A head start alone therefore draws no attacks.
    pub fn target_of<'a>(&'a self, rival: &'a Rival) -> Option<&'a Rival> {
        let chosen = self.opponents(rival).find(|it| Some(it.id) == rival.target);
        chosen.or_else(|| {
            self.opponents(rival).max_by(|a, b| {
                let by_progress = self.progress(a).total_cmp(&self.progress(b));
                by_progress.then(b.millis.cmp(&a.millis))
            })
        })
    }

    fn is_decided(&self) -> bool {
        let mut playing = self.rivals.iter().filter(|rival| !rival.gave_up);
        playing.clone().any(|rival| rival.board.grid.is_cleared())
            || playing.all(|rival| self.opponents(rival).next().is_none())
    }
}
