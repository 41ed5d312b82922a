//! A run: one level after another, with the score carried over.

use std::path::Path;

use bevy::prelude::*;
use jiff::civil::Date;
use lian_tiles::{Game, Level};
use serde::{Deserialize, Serialize};

use super::{ending::Ending, save};
use crate::{
    app::{dialog::Dialogs, language::local, mods, screen::Screen, table, toast},
    content::{Content, Library, Problem},
    tiles::TileBoard,
};

pub(super) fn plugin(app: &mut App) {
    app.add_sub_state::<Difficulty>();
    for difficulty in Difficulty::CLASSIC.into_iter().chain([Difficulty::Custom]) {
        app.add_systems(OnEnter(difficulty), set_table);
    }
}

/// The level on the table. Entering another deals it, with the score carried over.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[source(Screen = Screen::Tiles)]
pub(in crate::app) enum Difficulty {
    #[default]
    Beginner,
    Intermediate,
    Advanced,
    /// Any other level, played on its own.
    Custom,
}

impl Difficulty {
    pub(in crate::app) const CLASSIC: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Advanced];

    /// The name of its level file, and of its message.
    pub(in crate::app) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::CLASSIC.into_iter().find(|difficulty| difficulty.name() == name)
    }

    pub(super) fn next(self) -> Option<Self> {
        Self::CLASSIC.into_iter().skip_while(|&difficulty| difficulty != self).nth(1)
    }
}

/// What a run is played for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::app) enum Mode {
    /// The three levels in turn.
    #[default]
    Classic,
    /// A level from a file on the command line.
    File,
    /// A level of a campaign or a mod, for stars.
    Level,
    Daily(Date),
    Relaxed,
    /// A level being tried in the editor, which is neither saved nor scored.
    Trial,
}

impl Mode {
    pub(super) fn is_ranked(self) -> bool {
        matches!(self, Self::Classic | Self::File)
    }
}

/// Everything that it takes to go on with a run.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct Run {
    #[serde(default)]
    pub(super) mode: Mode,
    /// The stem of the level's file, if it has one.
    #[serde(default)]
    pub(super) name: Option<String>,
    pub(super) difficulty: Difficulty,
    /// The level is kept whole, since its file may be gone next time.
    pub(super) level: Level,
    /// The seed of every deal, if the player asked for one.
    pub(super) seed: Option<u64>,
    /// The score that this level began with.
    carried: u32,
    /// The game as it was when it was last put on the table or saved.
    pub(super) game: Game,
}

/// A seed that is short enough to type, and that any JSON reader holds exactly.
pub(in crate::app) fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

impl Run {
    pub(in crate::app) fn new(
        mode: Mode,
        name: Option<&str>,
        level: Level,
        seed: Option<u64>,
    ) -> Result<Self, Problem> {
        let game = Game::new(&level, seed.unwrap_or_else(random_seed))
            .map_err(|error| Problem::new(name.unwrap_or("level"), error))?;
        let difficulty =
            name.filter(|_| mode == Mode::Classic).and_then(Difficulty::named).unwrap_or(Difficulty::Custom);
        Ok(Self { mode, name: name.map(str::to_owned), difficulty, level, seed, carried: 0, game })
    }

    /// A run that starts at the level with this name, or in this file.
    pub(in crate::app) fn of(content: &Content, name_or_path: &Path, seed: Option<u64>) -> Result<Self, Problem> {
        let level = content.level_or_file(name_or_path)?;
        match name_or_path.to_str().filter(|name| content.find("levels", name, &["ron"]).is_some()) {
            Some(name) => {
                Self::new(Difficulty::named(name).map_or(Mode::Level, |_| Mode::Classic), Some(name), level, seed)
            }
            None => Self::new(Mode::File, name_or_path.file_stem().and_then(|stem| stem.to_str()), level, seed),
        }
    }

    pub(in crate::app) fn is_from_file(&self) -> bool {
        self.mode == Mode::File
    }

    pub(super) fn classic(world: &World, difficulty: Difficulty, seed: Option<u64>) -> Result<Self, Problem> {
        let name = difficulty.name();
        let level = world
            .resource::<Library>()
            .levels
            .get(&name)
            .ok_or_else(|| Problem::new(&name, "there is no such level"))?;
        Self::new(Mode::Classic, Some(&name), level.clone(), seed)
    }

    fn carrying(self, carried: u32) -> Self {
        Self { carried, game: self.game.with_score(carried), ..self }
    }

    /// This run, as far as `game` has come.
    pub(super) fn at(&self, game: &Game) -> Self {
        Self { game: game.clone(), ..self.clone() }
    }

    pub(super) fn level_name(&self, world: &World) -> String {
        local(world, self.level.name())
    }
}

/// Goes to the table with `run`.
pub(in crate::app) fn begin(world: &mut World, run: Run) {
    Screen::Tiles.open(world);
    world.resource_mut::<NextState<Difficulty>>().set(run.difficulty);
    save::make_way_for(world, &run);
    world.insert_resource(run);
}

/// Deals the level again, with a full clock and the score that it began with.
pub(super) fn restart(world: &mut World) {
    deal_again(world, world.resource::<Run>().carried);
}

/// Starts a new run at the level where the last one ended.
pub(super) fn play_again(world: &mut World) {
    deal_again(world, 0);
}

fn deal_again(world: &mut World, carried: u32) {
    let Run { mode, name, difficulty, level, seed, .. } = world.resource::<Run>().clone();
    match Run::new(mode, name.as_deref(), level, seed) {
        Ok(run) => {
            world.resource_mut::<NextState<Difficulty>>().set(difficulty);
            world.insert_resource(Run { difficulty, ..run.carrying(carried) });
            toast::dismiss(world);
        }
        Err(problem) => world.resource_mut::<Dialogs>().notify("notice-record", problem),
    }
}

/// Deals the level on the table again if its file has been changed since `before`. If it has gone, play goes on.
pub(in crate::app) fn follow_library(world: &mut World, before: &Library) {
    let Some(run) = world.get_resource::<Run>().filter(|_| Screen::current(world) == Screen::Tiles) else { return };
    let Some(name) = &run.name else { return };
    let changed = world
        .resource::<Library>()
        .levels
        .get(name)
        .filter(|&level| before.levels.get(name) != Some(level) && *level != run.level);
    if let Some(level) = changed.cloned() {
        world.resource_mut::<Run>().level = level;
        restart(world);
    }
}

fn set_table(world: &mut World) {
    let (difficulty, mut run) = (*world.resource::<State<Difficulty>>().get(), world.resource::<Run>().clone());
    if run.difficulty != difficulty {
        let score = table::get::<TileBoard>(world).map_or(0, |board| board.game().score());
        match Run::classic(world, difficulty, run.seed) {
            Ok(next) => run = next.carrying(score),
            Err(problem) => return world.resource_mut::<Dialogs>().notify("notice-record", problem),
        }
    }
    table::lay(world, Screen::Tiles, (TileBoard::new(run.game.clone()), mods::tile_set(world)));
    world.remove_resource::<Ending>();
    world.insert_resource(run);
}
