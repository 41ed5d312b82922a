//! Plays a whole battle between birds, to tune the rules and the birds.

use serde::Serialize;

use super::{Attack, Battle, Bird, Entrant, Event, Referee, Rival, RivalId, Rules, Seat};
use crate::{Deal, Level, Unclearable};

/// How a battle between birds went. The birds count from 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Simulation {
    /// The bird who won.
    pub winner: u32,
    /// The length of the battle, without its countdown.
    pub seconds: f64,
    /// Whether the winner cleared its board. Otherwise time ran out.
    pub cleared: bool,
    /// The bird with the fewest pairs left at half of `seconds`, unless that was a tie.
    pub leader_at_half_time: Option<u32>,
    /// Every attack that landed, in order.
    pub landings: Vec<Landed>,
}

/// An attack that landed in a [`Simulation`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Landed {
    /// The bird whom it hit.
    pub on: u32,
    /// The kind of attack.
    pub attack: Attack,
    /// Whether the board had to be reshuffled too.
    pub reshuffled: bool,
    /// The board afterwards, with a way to clear it.
    pub board: Deal,
}

impl Simulation {
    /// Plays a battle with attacks, on the level's deal for `seed`.
    ///
    /// # Errors
    /// If the level cannot be dealt.
    pub fn run(level: &Level, birds: &[Bird], seed: u64) -> Result<Self, Unclearable> {
        let entrants = (0..).zip(birds);
        let entrants = entrants.map(|(id, &bird)| Entrant::new(id, "", Seat::of(bird)));
        let mut battle = Battle::dealt(level, Rules::ATTACKS, &level.deal(seed)?, entrants);
        let (mut referee, mut landings, mut leaders) = (Referee::new(seed), Vec::new(), Vec::new());
        while let Some(step) = referee.next(&battle, u64::MAX) {
            if let Event::Landed(landing) = &step.event
                && let Some((rival, attack)) = battle.rival(step.rival).zip(landing.change.attack())
                && let (_, Some(board)) = battle.landing(rival.id, &rival.board, landing.change)
            {
                landings.push(Landed {
                    on: rival.id.0,
                    attack,
                    reshuffled: landing.reshuffled,
                    board,
                });
            }
            battle.apply(&step).expect("the referee keeps the rules");
            leaders.push((step.millis, sole_leader(&battle)));
        }
        let half_time = battle.countdown.midpoint(battle.millis);
        let at_half_time = leaders.iter().rfind(|&&(millis, _)| millis <= half_time);
        let winner = battle.winner();
        Ok(Self {
            winner: winner.map_or(0, |winner| winner.id.0),
            seconds: battle.millis.saturating_sub(battle.countdown) as f64 / 1000.0,
            cleared: winner.is_some_and(|winner| winner.pairs() == 0),
            leader_at_half_time: at_half_time.and_then(|&(_, leader)| Some(leader?.0)),
            landings,
        })
    }
}

fn sole_leader(battle: &Battle) -> Option<RivalId> {
    let fewest = battle.rivals.iter().map(Rival::pairs).min()?;
    let mut leaders = battle.rivals.iter().filter(|it| it.pairs() == fewest);
    let leader = leaders.next()?;
    leaders.next().is_none().then_some(leader.id)
}
