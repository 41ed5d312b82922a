//! Tells of attacks in words, pictures and sounds, and ends the battle with its scene.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use lian_runtime::Wake;
use lian_tiles::battle::{Attack, Change, Event, RivalId, Step};
use lian_ui::Postponement;

use super::{
    Arena, BattleSystems,
    boards::RivalBoard,
    stats::{self, BATTLES},
};
use crate::{
    app::{
        play::{finale::Finale, stats::Stats},
        shell::{prelude::*, toast},
    },
    audio::{PlaySound, Sound},
    tiles::{TileMark, TileMarks, TileReport},
};

/// How many milliseconds a piece of news is shown.
const NEWS_TIME: u64 = 4000;
/// In how many of a player's first battles the tiles that an attack has hit are pointed out.
const TEACHING_BATTLES: u32 = 2;

pub(super) fn plugin(app: &mut App) {
    let systems = (unmark_cells, tell, expire).chain();
    app.add_systems(Update, systems.in_set(BattleSystems::Tell));
}

/// The latest thing that has happened to each rival, for a few seconds.
#[derive(Resource, Default)]
pub(super) struct News(pub(super) BTreeMap<RivalId, Item>);

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Item {
    pub(super) kind: Kind,
    pub(super) attack: Attack,
    /// The attack's target if it was sent, and otherwise its sender.
    pub(super) other: RivalId,
    pub(super) millis: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Sent,
    Cancelled,
    Hit { is_reshuffled: bool },
}

impl Item {
    fn of(step: &Step, millis: u64) -> Option<Self> {
        let (kind, attack, other) = match step.event {
            Event::Attacked { attack, target } => (Kind::Sent, attack, target),
            Event::Cancelled { attack, from } => (Kind::Cancelled, attack, from),
            Event::Landed(ref landing) => match landing.change {
                Change::Attack { attack, from, .. } => (
                    Kind::Hit {
                        is_reshuffled: landing.reshuffled,
                    },
                    attack,
                    from,
                ),
                Change::MistLifts => return None,
            },
            _ => return None,
        };
        Some(Self {
            kind,
            attack,
            other,
            millis,
        })
    }

    /// Only what happens to the people at this computer is heard.
    fn sound(self, rival: RivalId, arena: &Arena) -> Option<Sound> {
        let is_heard = |id| arena.is_own(id) || id == arena.featured;
        Some(match (self.kind, self.attack) {
            (Kind::Sent, _) if is_heard(self.other) => Sound::BattleWarning,
            _ if !is_heard(rival) => return None,
            (Kind::Sent, _) => Sound::BattleAttack,
            (Kind::Cancelled, _) => Sound::BattleCancel,
            (_, Attack::Frost) => Sound::BattleFrost,
            (_, Attack::Tiles) => Sound::BattleTiles,
            (_, Attack::Mist) => Sound::BattleMist,
            (_, Attack::Mirror) => Sound::BattleMirror,
        })
    }
}

fn tell(
    (mut arena, mut news): (ResMut<Arena>, ResMut<News>),
    mut boards: Query<(&RivalBoard, &mut TileMarks)>,
    (stats, mut postponement): (Res<Stats>, ResMut<Postponement>),
    mut sounds: MessageWriter<PlaySound>,
    mut commands: Commands,
) {
    for step in std::mem::take(&mut arena.bypass_change_detection().untold) {
        postponement.ask();
        if let Some(item) = Item::of(&step, arena.now) {
            news.0.insert(step.rival, item);
            sounds.write_batch(item.sound(step.rival, &arena).map(PlaySound::new));
        }
        match &step.event {
            Event::Landed(landing)
                if stats.get(BATTLES) < TEACHING_BATTLES && arena.is_own(step.rival) =>
            {
                let cells = landing
                    .cells
                    .iter()
                    .filter(|_| landing.change.attack().is_some());
                for (_, mut marks) in boards
                    .iter_mut()
                    .filter(|(board, _)| board.id == step.rival)
                {
                    marks.0 = cells.clone().map(|&pos| (pos, TileMark::Frame)).collect();
                }
            }
            Event::Cancelled { .. } if arena.player().is_some_and(|it| it.id == step.rival) => {
                commands.run(stats::count_cancel)
            }
            Event::Finished { .. } => {
                let has_won = arena.own.iter().any(|&(id, _)| arena.battle.has_won(id));
                let has_lost = !has_won && !arena.own.is_empty();
                sounds.write(PlaySound::new(if has_lost {
                    Sound::Lose
                } else {
                    Sound::Win
                }));
                commands.insert_resource(Finale::new([(1.7, None)]));
                commands.run(toast::dismiss);
                commands.run(stats::count_battle);
                news.0.clear();
            }
            _ => {}
        }
    }
}

/// The tiles that were pointed out may slide with the next match.
fn unmark_cells(
    mut reports: MessageReader<TileReport>,
    mut boards: Query<&mut TileMarks, With<RivalBoard>>,
) {
    for report in reports.read().filter(|report| !report.removed.is_empty()) {
        if let Ok(mut marks) = boards.get_mut(report.board) {
            marks.set_if_neq(TileMarks::default());
        }
    }
}

fn expire(arena: Res<Arena>, mut news: ResMut<News>, mut wake: ResMut<Wake>) {
    let left = |item: &Item| (item.millis + NEWS_TIME).saturating_sub(arena.now);
    match news.0.values().map(left).min() {
        Some(0) => news.0.retain(|_, item| left(item) > 0),
        Some(soonest) if !arena.is_paused => wake.after(Duration::from_millis(soonest)),
        _ => {}
    }
}
