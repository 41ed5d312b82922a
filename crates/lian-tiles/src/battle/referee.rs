//! Decides what happens in a battle apart from people's own steps: attacks, reshuffles, the birds'
//! moves and the end.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng, rngs::ChaCha8Rng};

use super::{Battle, Change, Event, Rival, RivalId, Step, WARNING, attack::reshuffle};
use crate::{Grid, Pos};

/// How many milliseconds a board with no move waits for its reshuffle.
const RESHUFFLE_WAIT: u64 = 3000;
/// At most two attacks land on one rival within this many milliseconds.
const RESPITE: u64 = 5000;

/// Decides a battle's steps. It holds nothing that needs saving: a new referee can take over a
/// battle at any point.
#[derive(Debug)]
pub struct Referee {
    rng: ChaCha8Rng,
    patience: u64,
    birds: BTreeMap<RivalId, Plan>,
    /// Each rival's latest grid, and whether it has a move. Looking for one at every step of every
    /// other rival would be most of a server's work.
    moves_seen: BTreeMap<RivalId, (Grid, bool)>,
}

/// What a bird is about to do.
#[derive(Debug, Default)]
struct Plan {
    /// The board that the move was chosen on, and the move with its time.
    chosen: Option<(Grid, Option<(u64, Event)>)>,
    /// The tile that the bird tried last.
    last: Option<Pos>,
}

/// Of tasks with the same time, the first in this list is done first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Task {
    Finish,
    Land,
    SpendAttack,
    LiftMist,
    Strike,
    Reshuffle,
    Move,
}

impl Referee {
    /// A referee who makes each change as soon as it is due. The same seed and the same steps by
    /// people give the same battle.
    pub fn new(seed: u64) -> Self {
        Self {
            rng: ChaCha8Rng::seed_from_u64(seed),
            patience: 0,
            birds: BTreeMap::new(),
            moves_seen: BTreeMap::new(),
        }
    }

    /// Waits this many milliseconds before making a change that is due on a person's board. That
    /// gives a player on another computer the time to say which of their matches came before it.
    #[must_use]
    pub fn with_patience(self, patience: u64) -> Self {
        Self { patience, ..self }
    }

    /// When [`Self::next`] will have a step, unless a person's step comes first.
    pub fn deadline(&mut self, battle: &Battle) -> Option<u64> {
        self.first_task(battle).map(|(millis, ..)| millis)
    }

    /// The next step whose time has come by `now`. Apply it to the battle, and ask again until there
    /// is none.
    pub fn next(&mut self, battle: &Battle, now: u64) -> Option<Step> {
        let (millis, task, rival) = self.first_task(battle).filter(|task| task.0 <= now)?;
        let event = match task {
            Task::Finish => {
                let ranking = Vec::from_iter(battle.standings().iter().map(|rival| rival.id));
                return Some(Step::new(ranking[0], millis, Event::Finished { ranking }));
            }
            Task::Land => {
                Event::Landed(battle.landing(rival.id, &rival.board, rival.due?.change).0)
            }
            Task::SpendAttack => match rival.incoming.front() {
                Some(incoming) => Event::Cancelled {
                    attack: incoming.attack,
                    from: incoming.from,
                },
                None => Event::Attacked {
                    attack: rival.next_attack(),
                    target: battle.target_of(rival)?.id,
                },
            },
            Task::LiftMist => Event::Due {
                change: Change::MistLifts,
            },
            Task::Strike => Event::Due {
                change: rival.incoming.front().map(|incoming| Change::Attack {
                    attack: incoming.attack,
                    from: incoming.from,
                    seed: self.rng.random(),
                })?,
            },
            Task::Reshuffle => Event::Reshuffled {
                grid: reshuffle(&rival.board.grid, battle.level.shift(), self.rng.random()).grid,
                head_start: false,
            },
            Task::Move => {
                let plan = self.birds.get_mut(&rival.id)?;
                let (_, event) = plan.chosen.take()?.1?;
                if let Event::Took { pair } | Event::Missed { pair } = event {
                    plan.last = Some(pair.1);
                }
                event
            }
        };
        Some(Step::new(rival.id, millis, event))
    }

    fn first_task<'a>(&mut self, battle: &'a Battle) -> Option<(u64, Task, &'a Rival)> {
        let anyone = battle.rivals.first().filter(|_| battle.running)?;
        if battle.is_decided() {
            return Some((battle.millis, Task::Finish, anyone));
        }
        let playing = battle.rivals.iter().filter(|rival| !rival.gave_up);
        let tasks = playing.flat_map(|rival| {
            let tasks = self.tasks(battle, rival).into_iter();
            tasks.filter_map(move |(millis, task)| Some((millis?, task, rival)))
        });
        let end = battle.ends_at().map(|end| (end, Task::Finish, anyone));
        let tasks = tasks.chain(end);
        let tasks = tasks.map(|(millis, task, rival)| (millis.max(battle.millis), task, rival));
        tasks.min_by_key(|&(millis, task, _)| (millis, task))
    }

    /// When each task is due for `rival`. One change is made to a board before the next is due.
    fn tasks(&mut self, battle: &Battle, rival: &Rival) -> [(Option<u64>, Task); 6] {
        let patience = rival.seat.bird.map_or(self.patience, |_| 0);
        let when_free = |millis: u64| {
            let free = rival.changed_at.map_or(0, |changed| changed + 1);
            rival.due.is_none().then_some(millis.max(free))
        };
        let rested = rival.hit_at[0].map_or(0, |hit| hit + RESPITE);
        let strike = rival.incoming.front();
        let strike = strike.map(|incoming| rested.max(incoming.millis + WARNING));
        let lift = rival.board.mists.first().map(|mist| mist.until);
        let reshuffle = (!self.has_move(rival)).then_some(rival.millis + RESHUFFLE_WAIT);
        [
            (rival.due.map(|due| due.millis + patience), Task::Land),
            ((rival.earned > rival.spent).then_some(0), Task::SpendAttack),
            (lift.and_then(when_free), Task::LiftMist),
            (strike.and_then(when_free), Task::Strike),
            (reshuffle.and_then(when_free), Task::Reshuffle),
            (self.plan(battle, rival), Task::Move),
        ]
    }

    fn has_move(&mut self, rival: &Rival) -> bool {
        let grid = &rival.board.grid;
        if self
            .moves_seen
            .get(&rival.id)
            .is_none_or(|(seen, _)| seen != grid)
        {
            self.moves_seen
                .insert(rival.id, (grid.clone(), grid.has_move()));
        }
        self.moves_seen[&rival.id].1
    }

    /// When the bird in this seat moves next. If an attack has spoilt its move, it looks afresh.
    fn plan(&mut self, battle: &Battle, rival: &Rival) -> Option<u64> {
        let (bird, grid) = (rival.seat.bird?, &rival.board.grid);
        let plan = self.birds.entry(rival.id).or_default();
        // A mist that lifts leaves fewer specials, and spoils nothing. A bird that saw no move looks
        // again after any change.
        let is_spoilt = |(seen, next): &mut (Grid, Option<_>)| {
            next.is_none() && seen != grid
                || !seen.cells().eq(grid.cells())
                || grid.specials().any(|(at, it)| seen.special(at) != Some(it))
        };
        if plan.chosen.take_if(is_spoilt).is_some() {
            plan.last = None;
        }
        let (_, next) = plan.chosen.get_or_insert_with(|| {
            let now = battle.millis.max(battle.countdown);
            let next = bird.think((battle, rival), plan.last, &mut self.rng);
            (grid.clone(), next.map(|(wait, event)| (now + wait, event)))
        });
        next.as_ref().map(|&(millis, _)| millis)
    }
}
