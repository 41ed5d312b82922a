//! Deals a battle at this computer, and runs its referee.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use lian_content::{Library, Problem};
use lian_runtime::Wake;
use lian_tiles::battle::{Battle, Entrant, Event, Referee, RivalId, Rules, Seat, Step};

use super::BATTLE;
use crate::app::{
    platform::players::Animal,
    play::battle::{self, Arena, BattleSystems, OwnEvent, levels::BattleChoice},
    shell::{devices::Device, mods::WantedLook, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        advance.in_set(BattleSystems::Advance),
        answer.in_set(BattleSystems::Answer),
    );
    let leave = |mut commands: Commands| commands.remove_resource::<Series>();
    app.add_systems(Update, systems.run_if(resource_exists::<Series>))
        .add_systems(OnExit(BATTLE), (battle::close, leave));
}

/// Someone who is to play. A person has a picture, and a device if two people play.
#[derive(Clone)]
pub(super) struct Contender {
    pub(super) name: String,
    pub(super) seat: Seat,
    pub(super) picture: Option<Animal>,
    pub(super) device: Option<Device>,
}

/// A battle with its rematches. It exists while one of them is on the screen.
#[derive(Resource)]
pub(super) struct Series {
    pub(super) contenders: Vec<Contender>,
    referee: Referee,
}

/// Starts a series between these contenders, on the level that was chosen.
pub(super) fn start(In(contenders): In<Vec<Contender>>, mut commands: Commands) {
    commands.run_with(deal, (contenders, BTreeMap::new()));
}

/// Deals the next battle of the series.
pub(super) fn rematch(series: If<Res<Series>>, arena: If<Res<Arena>>, mut commands: Commands) {
    commands.run_with(deal, (series.contenders.clone(), arena.wins.clone()));
}

fn deal(
    In((contenders, wins)): In<(Vec<Contender>, BTreeMap<RivalId, u32>)>,
    (choice, library): (Res<BattleChoice>, Res<Library>),
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let Some((key, level)) = choice.level(&library) else {
        return;
    };
    let seed = rand::random();
    let deal = match level.deal(seed) {
        Ok(deal) => deal,
        Err(error) => return dialogs.notify("notice-record", Problem::new(&key, error)),
    };
    let numbered = || (0..).zip(&contenders);
    let entrants = numbered().map(|(id, it)| Entrant::new(id, &it.name, it.seat));
    let rules = Rules {
        attacks: choice.has_attacks,
        teams: false,
    };
    let people = numbered().filter(|(_, it)| it.seat.bird.is_none());
    let own = people.map(|(id, it)| (RivalId(id), it.device)).collect();
    let mut arena = Arena::new(Battle::dealt(level, rules, &deal, entrants), own);
    arena.pictures = numbered()
        .filter_map(|(id, it)| Some((RivalId(id), it.picture?)))
        .collect();
    arena.wins = wins;
    commands.run_with(battle::open, (BATTLE, arena));
    commands.run_with(
        ask_for_look,
        WantedLook(library.look_of(level, Some(&key), None)),
    );
    commands.insert_resource(Series {
        contenders,
        referee: Referee::new(seed),
    });
}

fn ask_for_look(
    In(look): In<WantedLook>,
    boards: Query<(Entity, &ScreenBoard)>,
    mut commands: Commands,
) {
    if let Some((board, _)) = boards.iter().find(|(_, board)| board.0 == BATTLE) {
        commands.entity(board).insert(look);
    }
}

fn advance(mut series: ResMut<Series>, mut arena: ResMut<Arena>, mut wake: ResMut<Wake>) {
    let referee = &mut series.bypass_change_detection().referee;
    while let Some(step) = referee.next(&arena.battle, arena.now) {
        if matches!(step.event, Event::Finished { .. }) {
            *arena.wins.entry(step.rival).or_default() += 1;
        }
        if let Err(error) = arena.apply(step) {
            return error!("the battle has refused its own referee's step: {error}");
        }
    }
    if let Some(deadline) = referee.deadline(&arena.battle).filter(|_| !arena.is_paused) {
        wake.after(Duration::from_millis(deadline.saturating_sub(arena.now)));
    }
}

/// A match that comes after the battle's end is refused, and its board gets the pair back.
fn answer(mut events: MessageReader<OwnEvent>, mut arena: ResMut<Arena>) {
    for OwnEvent(rival, event) in events.read().cloned() {
        let step = Step::new(rival, arena.now, event);
        _ = arena.apply(step);
    }
}
