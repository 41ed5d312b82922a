//! Where features register their statistics and achievements, for the Achievements screen.

use bevy::prelude::*;
use lian_content::Icon;
use lian_gomoku::Color;

use super::stats::Stat;
use crate::app::shell::prelude::*;

/// What one feature shows on the Achievements screen.
pub(crate) struct StatGroup {
    pub(crate) game: GameKind,
    /// The group's place among the groups of that game.
    pub(crate) order: u8,
    /// The statistics that are shown as numbers.
    pub(crate) shown: &'static [Stat],
    pub(crate) achievements: &'static [Achievement],
}

impl StatGroup {
    pub(crate) fn register(&'static self, app: &mut App) {
        let groups = &mut app.world_mut().resource_mut::<StatGroups>().into_inner().0;
        groups.push(self);
        groups.sort_by_key(|group| (group.game, group.order));
    }
}

/// The groups of all features, in order.
#[derive(Resource, Default)]
pub(crate) struct StatGroups(Vec<&'static StatGroup>);

impl StatGroups {
    pub(crate) fn achievements(&self) -> impl Iterator<Item = &'static Achievement> {
        self.0.iter().flat_map(|group| group.achievements)
    }

    pub(crate) fn shown(&self, game: GameKind) -> impl Iterator<Item = Stat> {
        let groups = self.0.iter().filter(move |group| group.game == game);
        groups.flat_map(|group| group.shown).copied()
    }
}

/// The player earns an achievement when its statistic reaches its goal.
pub(crate) struct Achievement {
    /// The name is stored in the player's files. The title is the message `achievement-<name>`.
    pub(crate) name: &'static str,
    pub(crate) stat: Stat,
    pub(crate) goal: u32,
    pub(crate) emblem: Emblem,
}

impl Achievement {
    pub(crate) const fn new(name: &'static str, stat: Stat, goal: u32, emblem: Emblem) -> Self {
        Self {
            name,
            stat,
            goal,
            emblem,
        }
    }
}

/// The picture on an achievement's medal.
#[derive(Clone, Copy)]
pub(crate) enum Emblem {
    /// A tile, whose face depends on the goal.
    Tile,
    /// The special tile that has this mark in a level's file.
    Special(char),
    Stone(Color),
    Icon(Icon),
    /// The illustration of this name, filling the medal.
    Scene(&'static str),
    Traveller,
    /// The computer opponent whose level is the goal.
    Opponent,
}
