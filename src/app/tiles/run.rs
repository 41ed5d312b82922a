//! A run: one level after another, with the score carried over.

use std::path::Path;

use bevy::prelude::*;
use lian_tiles::{Game, Level, Unclearable};
use serde::{Deserialize, Serialize};

use super::{ending::Ending, save};
use crate::{
    app::{dialog::Dialogs, screen::Screen, table, toast},
    content::{Content, Locale, Problem, TileSet},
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
    /// A level from a file or a mod, played on its own.
    Custom,
}

impl Difficulty {
    pub(in crate::app) const CLASSIC: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Advanced];

    /// The name of its level file, and of its message.
    pub(in crate::app) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(super) fn next(self) -> Option<Self> {
        Self::CLASSIC.into_iter().skip_while(|&difficulty| difficulty != self).nth(1)
    }
}

/// Everything that it takes to go on with a run.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::app) struct Run {
    pub(super) difficulty: Difficulty,
    /// The level is kept whole, since its file may be gone next time.
    pub(super) level: Level,
    /// The seed of every deal, if the player asked for one.
    seed: Option<u64>,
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
    /// A run that starts at the level with this name, or in this file.
    pub(in crate::app) fn of(content: &Content, name: &Path, seed: Option<u64>) -> Result<Self, Problem> {
        let classic = Difficulty::CLASSIC.into_iter().find(|difficulty| name == Path::new(&difficulty.name()));
        let level = content.level_or_file(name)?;
        Self::deal(classic.unwrap_or(Difficulty::Custom), level, seed, 0).map_err(|error| Problem::new(name, error))
    }

    /// A run at one of the three levels. If a mod has broken it, that is reported and the built-in one is played.
    pub(super) fn classic(world: &mut World, difficulty: Difficulty, seed: Option<u64>, carried: u32) -> Self {
        let deal = |content: &Content| {
            let name = difficulty.name();
            Self::deal(difficulty, content.level(&name)?, seed, carried).map_err(|error| Problem::new(name, error))
        };
        let content = world.resource::<Content>().clone();
        content.or_built_in(deal, |problem| world.resource_mut::<Dialogs>().report_content(problem))
    }

    fn deal(difficulty: Difficulty, level: Level, seed: Option<u64>, carried: u32) -> Result<Self, Unclearable> {
        let game = Game::new(&level, seed.unwrap_or_else(random_seed))?.with_score(carried);
        Ok(Self { difficulty, level, seed, carried, game })
    }

    /// This run, as far as `game` has come.
    pub(super) fn at(&self, game: &Game) -> Self {
        Self { game: game.clone(), ..self.clone() }
    }

    pub(super) fn level_name<'a>(&'a self, world: &World) -> &'a str {
        self.level.name().get(world.resource::<Locale>().language().code())
    }
}

/// Goes to the table with `run`.
pub(in crate::app) fn begin(world: &mut World, run: Run) {
    world.resource_mut::<NextState<Difficulty>>().set(run.difficulty);
    save::make_way_for(world, &run);
    world.insert_resource(run);
    Screen::Tiles.open(world);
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
    let Run { difficulty, level, seed, game, .. } = world.resource::<Run>().clone();
    // A layout with many walls may fail with one seed, though it was dealt with another.
    let dealt = Run::deal(difficulty, level.clone(), seed, carried);
    if let Ok(run) = dealt.or_else(|_| Run::deal(difficulty, level, Some(game.seed()), carried)) {
        world.resource_mut::<NextState<Difficulty>>().set(difficulty);
        world.insert_resource(run);
        toast::dismiss(world);
    }
}

fn set_table(world: &mut World) {
    let (difficulty, mut run) = (*world.resource::<State<Difficulty>>().get(), world.resource::<Run>().clone());
    if run.difficulty != difficulty {
        let score = table::get::<TileBoard>(world).map_or(0, |board| board.game().score());
        run = Run::classic(world, difficulty, run.seed, score);
    }
    let faces = faces(world);
    table::lay(world, Screen::Tiles, (TileBoard::new(run.game.clone()), faces));
    world.remove_resource::<Ending>();
    world.insert_resource(run);
}

/// The tile set to play with.
pub(in crate::app) fn faces(world: &mut World) -> TileSet {
    let content = world.resource::<Content>().clone();
    content.or_built_in(Content::tile_set, |problem| world.resource_mut::<Dialogs>().report_content(problem))
}
