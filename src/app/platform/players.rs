//! The people who share this computer, and which of them is playing.

use bevy::prelude::*;
use lian_text::Version;
use serde::{Deserialize, Serialize};

use super::store::{self, Corrections, Document, Merge, PlayerId, Store};

const VERSION: u32 = 1;

/// Must be added before any personal document is loaded.
pub(super) fn plugin(app: &mut App) {
    app.add_plugins(store::load_and_save::<Players>);
    let last = app.world().resource::<Players>().current().id;
    app.world_mut().resource_mut::<Store>().player = last;
}

#[derive(Resource, Clone, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Players {
    version: Version<VERSION>,
    /// Never empty.
    pub(crate) all: Vec<Player>,
    /// Who is playing, or played last.
    pub(crate) current: PlayerId,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
    pub(crate) picture: Animal,
}

/// A player's picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Animal {
    #[default]
    Panda,
    Tiger,
    Rabbit,
    Dragon,
    Monkey,
    Cat,
    Ox,
    Pig,
    Dog,
    Rooster,
    Goat,
    Mouse,
}

impl Animal {
    pub(crate) const ALL: [Self; 12] = [
        Self::Panda,
        Self::Tiger,
        Self::Rabbit,
        Self::Dragon,
        Self::Monkey,
        Self::Cat,
        Self::Ox,
        Self::Pig,
        Self::Dog,
        Self::Rooster,
        Self::Goat,
        Self::Mouse,
    ];
}

impl Default for Players {
    fn default() -> Self {
        Self {
            version: Version,
            all: vec![Player::default()],
            current: PlayerId::default(),
        }
    }
}

impl Document for Players {
    const FILE: &str = "players.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, ours, mut theirs| {
        let was_removed = |id| before.get(id).is_some() && ours.get(id).is_none();
        theirs.all.retain(|player| !was_removed(player.id));
        let changed = ours
            .all
            .into_iter()
            .filter(|player| !before.all.contains(player));
        changed.for_each(|player| theirs.put(player));
        Self {
            current: ours.current,
            ..theirs
        }
    });

    fn correct(&mut self, _: &mut Corrections) {
        self.all.extend(self.all.is_empty().then(Player::default));
        self.current = self.current().id;
    }
}

impl Players {
    pub(crate) fn get(&self, id: PlayerId) -> Option<&Player> {
        self.all.iter().find(|player| player.id == id)
    }

    pub(crate) fn current(&self) -> &Player {
        self.get(self.current).unwrap_or(&self.all[0])
    }

    pub(crate) fn are_several(&self) -> bool {
        self.all.len() > 1
    }

    /// Whether nobody but the first player has ever been added, as far as the list shows.
    pub(crate) fn is_only_the_first(&self) -> bool {
        !self.are_several() && self.current == PlayerId::default()
    }

    /// Adds `player`, or replaces the player with the same ID.
    pub(crate) fn put(&mut self, player: Player) {
        match self.all.iter_mut().find(|other| other.id == player.id) {
            Some(old) => *old = player,
            None => self.all.push(player),
        }
    }
}
