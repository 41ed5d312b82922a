//! Stars and best scores for levels and daily boards, and the best times of relaxed games. A
//! level's results are stored under the level's key, so they survive the removal of its mod.

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

use bevy::prelude::*;
use jiff::civil::Date;
use lian_content::{Library, Manifest, ModId, split};
use lian_text::Version;
use lian_tiles::{Draft, Game, Level};
use lian_ui::schedule::HandOver;
use serde::{Deserialize, Serialize};

use crate::app::{
    platform::store::{self, Corrections, Document, Merge, Store},
    play::{
        layout,
        tiles::{bag::Bag, messages::ModGotId},
    },
    shell::mods,
};

const VERSION: u32 = 3;

pub(crate) fn plugin(app: &mut App) {
    let is_outdated = resource_changed::<Library>.or_else(resource_changed::<Progress>);
    app.add_plugins(store::load_and_save::<Progress>)
        .add_systems(
            PreUpdate,
            migrate_star_keys.run_if(is_outdated).in_set(HandOver),
        );
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Progress {
    version: Version<VERSION>,
    pub(crate) levels: BTreeMap<String, Best>,
    pub(crate) days: BTreeMap<Date, Best>,
    /// The best relaxed times, keyed by board size, such as `14x8`, or `14x8+` with special tiles.
    times: BTreeMap<String, Duration>,
    /// The bag of each campaign, by the campaign's file stem.
    pub(crate) bags: BTreeMap<String, Bag>,
    /// The walls, shifts and specials that have been shown to the player, by their message keys.
    pub(crate) met: BTreeSet<String>,
    /// Whether the player takes the campaigns with no clock.
    pub(crate) no_clock: bool,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Best {
    pub(crate) stars: u8,
    pub(crate) score: u32,
}

impl Document for Progress {
    const FILE: &str = "progress.ron";
    const VERSION: u32 = VERSION;
    const IS_PERSONAL: bool = true;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, mut theirs| {
        for (size, time) in theirs.times {
            ours.lower_time(size, time);
        }
        let was_migrated =
            |key: &String| before.levels.contains_key(key) && !ours.levels.contains_key(key);
        theirs.levels.retain(|key, _| !was_migrated(key));
        let is_changed = |(campaign, bag): &(String, Bag)| before.bags.get(campaign) != Some(bag);
        theirs.bags.extend(ours.bags.into_iter().filter(is_changed));
        Self {
            levels: best_of(ours.levels, theirs.levels),
            days: best_of(ours.days, theirs.days),
            met: &ours.met | &theirs.met,
            bags: theirs.bags,
            ..ours
        }
    });

    fn correct(&mut self, corrections: &mut Corrections) {
        for best in self.levels.values_mut().chain(self.days.values_mut()) {
            corrections.clamp("stars", &mut best.stars, 1..=3);
        }
    }
}

impl Best {
    pub(crate) fn raise(&mut self, other: Self) {
        *self = Self {
            stars: self.stars.max(other.stars),
            score: self.score.max(other.score),
        };
    }
}

fn best_of<K: Ord>(mut ours: BTreeMap<K, Best>, theirs: BTreeMap<K, Best>) -> BTreeMap<K, Best> {
    theirs
        .into_iter()
        .for_each(|(key, best)| ours.entry(key).or_default().raise(best));
    ours
}

/// Moves stars to their level's current key. Version 1 stored a mod's level under its file stem
/// alone, and such stars go to the topmost level with that stem. Stars stored under a folder's name
/// go to the ID that the mod in that folder has been given.
fn migrate_star_keys(
    mut progress: ResMut<Progress>,
    library: Res<Library>,
    store: Res<Store>,
    mut news: MessageWriter<ModGotId>,
) {
    // A mod given with `--mod` may have the same folder name as an installed mod.
    let installed_id = |folder: &str| {
        let is_installed =
            |id: &&ModId| Manifest::id_of(&mods::folder(&store).join(folder)).as_ref() == Some(id);
        library.mod_ids.get(folder).filter(is_installed)
    };
    let moved = |old: &String| {
        let new = match split(old) {
            (None, _) => library.levels.key(old)?,
            (Some(folder), stem) => installed_id(folder)?.key(stem),
        };
        (new != *old).then(|| (old.clone(), new))
    };
    for (stem, key) in progress.levels.keys().filter_map(moved).collect::<Vec<_>>() {
        news.write_batch(ModId::split_key(&key).0.map(ModGotId));
        let best = progress.levels.remove(&stem).unwrap_or_default();
        progress.levels.entry(key).or_default().raise(best);
    }
}

/// The key under which a level's stars are stored. A mod with no ID is identified by the name of
/// its folder.
pub(crate) fn star_key(mod_id: Option<&ModId>, level: &str) -> String {
    mod_id.map_or_else(|| level.to_owned(), |id| id.key(split(level).1))
}

fn size_key(draft: &Draft) -> String {
    let IVec2 { x, y } = layout::size(draft);
    format!("{x}x{y}{}", if draft.has_specials() { "+" } else { "" })
}

/// The time that must be left to earn the third star: a third of `limit`, and from a minute up,
/// rounded down to five seconds.
pub(crate) fn time_for_star(limit: Duration) -> Duration {
    match limit.as_secs() {
        ..60 => limit / 3,
        seconds => Duration::from_secs(seconds / 15 * 5),
    }
}

/// The stars of a cleared board: one for clearing it, one for using no hint or shuffle, and one for
/// the time left. A player who has switched the clock off earns the third by losing no life.
pub(crate) fn stars(level: &Level, game: &Game) -> [bool; 3] {
    // An old save shows that hints or shuffles were used only by having fewer left.
    let has_all = game.hints() >= level.draft().hints && game.shuffles() >= level.draft().shuffles;
    let third = match game.time_left().zip(game.time_limit()) {
        Some((left, limit)) => left >= time_for_star(limit),
        None => level.time_limit().is_none() || game.lives() >= level.draft().lives,
    };
    [true, has_all && !game.has_used_hint_or_shuffle(), third]
}

impl Progress {
    /// The stars of all levels and daily boards.
    pub(crate) fn star_total(&self) -> u32 {
        let all = self.levels.values().chain(self.days.values());
        all.map(|best| u32::from(best.stars)).sum()
    }

    /// How many daily boards of the month of `date` have been cleared.
    pub(crate) fn days_cleared_in_month(&self, date: Date) -> usize {
        self.days
            .range(date.first_of_month()..=date.last_of_month())
            .count()
    }

    /// The first day of each month whose daily boards have all been cleared. Each earns a trophy.
    pub(crate) fn full_months(&self) -> impl Iterator<Item = Date> {
        self.days.keys().copied().filter(|&date| {
            date.day() == 1 && self.days_cleared_in_month(date) == date.days_in_month() as usize
        })
    }

    /// Whether any stars are stored for a mod that has no ID and has this folder name.
    pub(crate) fn has_stars_under(&self, folder: &str) -> bool {
        self.levels.keys().any(|key| split(key).0 == Some(folder))
    }

    /// The best time of a relaxed game on a board of this size.
    pub(crate) fn time_for(&self, draft: &Draft) -> Option<Duration> {
        self.times.get(&size_key(draft)).copied()
    }

    pub(crate) fn record_time(&mut self, draft: &Draft, time: Duration) {
        self.lower_time(size_key(draft), time);
    }

    fn lower_time(&mut self, size: String, time: Duration) {
        let best = self.times.entry(size).or_insert(time);
        *best = time.min(*best);
    }

    /// The number of consecutive days, ending `today` or the day before, whose daily boards have
    /// been cleared. A board cleared on a later day counts too.
    pub(crate) fn streak(&self, today: Date) -> usize {
        let days = std::iter::successors(Some(today), |day| day.yesterday().ok());
        let is_cleared = |day: &Date| self.days.contains_key(day);
        days.skip(usize::from(!is_cleared(&today)))
            .take_while(is_cleared)
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_counts_back_from_today_or_yesterday() {
        let day = |day| jiff::civil::date(2027, 1, day);
        let mut progress = Progress::default();
        progress
            .days
            .extend([1, 3, 4, 5].map(|number| (day(number), Best::default())));
        assert_eq!(
            [2, 4, 5, 6, 7].map(|today| progress.streak(day(today))),
            [1, 2, 3, 3, 0]
        );
    }
}
