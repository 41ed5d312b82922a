//! The battle on the screen: its state, its clock, and who plays at this computer.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_tiles::{
    Pair,
    battle::{Battle, Board, Event, Rival, RivalId, Step, StepError},
};

use super::BattleSystems;
use crate::{
    app::{platform::players::Animal, shell::devices::Device},
    audio::{PlaySound, Sound},
};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<OwnEvent>()
        .add_systems(Update, run_clock.in_set(BattleSystems::Clock))
        .add_systems(Update, wake_for_clock.in_set(BattleSystems::Tell));
}

/// Something that a person at this computer has done in the battle.
#[derive(Message, Clone)]
pub(crate) struct OwnEvent(pub(crate) RivalId, pub(crate) Event);

/// Exists while a battle is on the screen.
#[derive(Resource)]
pub(crate) struct Arena {
    pub(crate) battle: Battle,
    /// The people who play at this computer, each with their device if there are two. The first is the
    /// player whose statistics are kept.
    pub(crate) own: Vec<(RivalId, Option<Device>)>,
    /// The rival with the large board: the first of `own`, or a spectator's choice.
    pub(super) featured: RivalId,
    /// The featured board as this computer shows it, if that runs ahead of a server's.
    pub(crate) ahead: Option<Board>,
    pub(crate) pictures: BTreeMap<RivalId, Animal>,
    /// How many battles each rival has won in this series of rematches.
    pub(crate) wins: BTreeMap<RivalId, u32>,
    /// The rivals whose connection is lost.
    pub(crate) away: Vec<RivalId>,
    /// Whether the clock is stopped and the faces are hidden.
    pub(crate) is_paused: bool,
    /// The milliseconds since the deal. It changes without marking the arena as changed.
    pub(crate) now: u64,
    /// While the clock runs: the app's time, and `now` at that time.
    anchor: Option<(Duration, u64)>,
    /// The pairs that rivals have tried and the boards have yet to show.
    pub(super) tries: Vec<(RivalId, Pair)>,
    /// The steps that have yet to be told of.
    pub(super) untold: Vec<Step>,
}

impl Arena {
    pub(crate) fn new(battle: Battle, own: Vec<(RivalId, Option<Device>)>) -> Self {
        let anyone = battle.rivals.first().map_or(RivalId(0), |rival| rival.id);
        Self {
            featured: own.first().map_or(anyone, |&(id, _)| id),
            now: battle.millis,
            battle,
            own,
            ahead: None,
            pictures: default(),
            wins: default(),
            away: Vec::new(),
            is_paused: false,
            anchor: None,
            tries: Vec::new(),
            untold: Vec::new(),
        }
    }

    /// Applies a step to the battle, and shows it.
    pub(crate) fn apply(&mut self, step: Step) -> Result<(), StepError> {
        self.battle.apply(&step)?;
        self.show(step);
        Ok(())
    }

    /// Shows a step that the battle already has. A person's own match is on their board by then.
    pub(crate) fn show(&mut self, step: Step) {
        if step.millis > self.now {
            (self.now, self.anchor) = (step.millis, None);
        }
        if let Event::Took { pair } | Event::Missed { pair } = step.event
            && !self.is_own(step.rival)
        {
            self.tries.push((step.rival, pair));
        }
        self.untold.push(step);
    }

    pub(crate) fn is_own(&self, id: RivalId) -> bool {
        self.own.iter().any(|&(own, _)| own == id)
    }

    /// The player whose statistics are kept, unless they only watch.
    pub(crate) fn player(&self) -> Option<&Rival> {
        self.battle.rival(self.own.first()?.0)
    }

    /// A rival's board as it is shown.
    pub(super) fn board<'a>(&'a self, rival: &'a Rival) -> &'a Board {
        let ahead = self.ahead.as_ref().filter(|_| rival.id == self.featured);
        ahead.unwrap_or(&rival.board)
    }

    /// The rivals in an order that never changes, with the featured one first.
    pub(super) fn rivals(&self) -> Vec<&Rival> {
        let mut rivals = Vec::from_iter(&self.battle.rivals);
        rivals.sort_by_key(|rival| (rival.id != self.featured, rival.id));
        rivals
    }

    /// In a battle of two, the rival who is not featured. Nobody else can have a second large board.
    pub(super) fn counterpart(&self) -> Option<&Rival> {
        let pair: &[Rival; 2] = self.battle.rivals.as_array()?;
        pair.iter().find(|rival| rival.id != self.featured)
    }

    /// The whole seconds until the battle begins, during the countdown.
    pub(super) fn countdown(&self) -> Option<u64> {
        let left = self.battle.countdown.saturating_sub(self.now);
        (left > 0 && self.battle.running).then(|| left.div_ceil(1000))
    }

    pub(super) fn time_left(&self) -> Option<Duration> {
        let left = self
            .battle
            .ends_at()?
            .saturating_sub(self.now.max(self.battle.countdown));
        Some(Duration::from_millis(left))
    }

    fn is_running(&self) -> bool {
        self.battle.running && !self.is_paused
    }

    /// All that the views show of the time: the whole second, and the combos on the large plates.
    fn shown_time(&self) -> (u64, [Option<u32>; 2]) {
        let large = [self.battle.rival(self.featured), self.counterpart()];
        (
            self.now / 1000,
            large.map(|rival| Some(rival?.charge(self.now))),
        )
    }
}

fn run_clock(
    mut arena: ResMut<Arena>,
    time: Res<Time<Real>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (shown, countdown) = (arena.shown_time(), arena.countdown());
    let quiet = arena.bypass_change_detection();
    if let Some((then, millis)) = quiet.anchor.filter(|_| quiet.battle.running) {
        quiet.now = millis + (time.elapsed() - then).as_millis() as u64;
    }
    quiet.anchor = quiet
        .is_running()
        .then(|| quiet.anchor.unwrap_or((time.elapsed(), quiet.now)));
    if arena.shown_time() != shown {
        arena.set_changed();
    }
    if arena.countdown() != countdown {
        sounds.write(PlaySound::new(
            arena.countdown().map_or(Sound::Hint, |_| Sound::Tick),
        ));
    }
}

fn wake_for_clock(arena: Res<Arena>, mut wake: ResMut<Wake>) {
    if arena.is_running() {
        let combos = arena
            .own
            .iter()
            .filter_map(|&(id, _)| arena.battle.rival(id));
        let lapses = combos.filter_map(|rival| (rival.combo_ends_at() + 1).checked_sub(arena.now));
        let next = lapses.fold(1000 - arena.now % 1000, u64::min);
        wake.after(Duration::from_millis(next));
    }
    if !arena.tries.is_empty() {
        wake.now();
    }
}
