//! A run: one level after another, with the score carried over.

use std::path::Path;

use bevy::prelude::*;
use jiff::civil::Date;
use lian_content::{Content, Library, Manifest, ModId, Problem, known_folder, split};
use lian_text::phrase;
use lian_tiles::{Game, Level};
use serde::{Deserialize, Serialize};

/// A stage of the classic run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Difficulty {
    #[default]
    Beginner,
    Intermediate,
    Advanced,
    /// Any other level, played on its own.
    Custom,
}

impl Difficulty {
    pub(crate) const CLASSIC: [Self; 3] = [Self::Beginner, Self::Intermediate, Self::Advanced];

    /// The name of this difficulty's level file, which is also its message key.
    pub(crate) fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::CLASSIC
            .into_iter()
            .find(|difficulty| difficulty.name() == name)
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::CLASSIC
            .into_iter()
            .skip_while(|&difficulty| difficulty != self)
            .nth(1)
    }
}

/// The game mode of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Mode {
    /// The three levels in turn.
    #[default]
    Classic,
    /// A level from a file on the command line.
    File,
    /// A level of a campaign or a mod, for stars.
    Level,
    Daily(Date),
    Relaxed,
    /// Boards that grow harder, on one clock.
    Endless,
    /// A level being tried in the editor, which is neither saved nor scored.
    Trial,
}

impl Mode {
    /// Whether scores in this mode go on a leaderboard.
    pub(crate) fn is_ranked(self) -> bool {
        matches!(self, Self::Classic | Self::File | Self::Endless)
    }

    pub(crate) fn has_stars(self) -> bool {
        matches!(self, Self::Level | Self::Daily(_))
    }

    /// Whether the modes are equal, ignoring the date of a daily board.
    pub(crate) fn is_same_kind(self, other: Self) -> bool {
        std::mem::discriminant(&self) == std::mem::discriminant(&other)
    }
}

/// Everything needed to continue a run.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Run {
    #[serde(default)]
    pub(crate) mode: Mode,
    /// The level's key, such as `mod/stem`, if the level has a file.
    #[serde(default)]
    pub(crate) name: Option<String>,
    /// The ID of the mod that the level comes from, if the mod has an ID.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mod_id: Option<ModId>,
    /// The file stem of the campaign that the run was started from.
    #[serde(default)]
    pub(crate) campaign: Option<String>,
    pub(crate) difficulty: Difficulty,
    /// The whole level is stored, because its file may be gone next time.
    pub(crate) level: Level,
    /// The seed of every deal, if the player asked for one.
    pub(crate) seed: Option<u64>,
    /// The score that this level began with.
    pub(crate) carried: u32,
    /// How many boards of an endless run have been cleared.
    #[serde(default)]
    pub(crate) boards_cleared: u32,
    /// The game as it was when it was last shown or saved.
    pub(crate) game: Game,
}

/// The key under which a level's stars are stored. A mod with no ID is identified by the name of
/// its folder.
pub(super) fn star_key(mod_id: Option<&ModId>, level: &str) -> String {
    mod_id.map_or_else(|| level.to_owned(), |id| id.key(split(level).1))
}

/// A seed that is short enough to type, and that any JSON reader holds exactly.
pub(crate) fn random_seed() -> u64 {
    rand::random::<u32>().into()
}

impl Run {
    pub(crate) fn new(
        mode: Mode,
        name: Option<&str>,
        level: Level,
        seed: Option<u64>,
    ) -> Result<Self, Problem> {
        let game = Game::new(&level, seed.unwrap_or_else(random_seed))
            .map_err(|error| Problem::new(name.unwrap_or("level"), error))?;
        let difficulty = name
            .filter(|_| mode == Mode::Classic)
            .and_then(Difficulty::named)
            .unwrap_or(Difficulty::Custom);
        Ok(Self {
            mode,
            name: name.map(str::to_owned),
            mod_id: None,
            campaign: None,
            difficulty,
            level,
            seed,
            carried: 0,
            boards_cleared: 0,
            game: game.with_combo_items(),
        })
    }

    /// A run that starts at the level with this name, or in this file.
    pub(crate) fn of(
        content: &Content,
        name_or_path: &Path,
        seed: Option<u64>,
    ) -> Result<Self, Problem> {
        let level = content.level_or_file(name_or_path)?;
        let (run, file) = match content.named_level(name_or_path) {
            Some((key, source)) => {
                let mode = Difficulty::named(&key).map_or(Mode::Level, |_| Mode::Classic);
                let file = (!source.is_built_in()).then(|| source.path().to_owned());
                (Self::new(mode, Some(&key), level, seed)?, file)
            }
            None => {
                let stem = name_or_path.file_stem().and_then(|stem| stem.to_str());
                (
                    Self::new(Mode::File, stem, level, seed)?,
                    name_or_path.canonicalize().ok(),
                )
            }
        };
        let folder = file.as_deref().and_then(Path::parent);
        let root = folder
            .filter(|folder| known_folder(folder) == Some("levels"))
            .and_then(Path::parent);
        Ok(Self {
            mod_id: root.and_then(Manifest::id_of),
            ..run
        })
    }

    /// The key under which the stars of this run's level are stored.
    pub(crate) fn star_key(&self) -> Option<String> {
        Some(star_key(self.mod_id.as_ref(), self.name.as_ref()?))
    }

    pub(crate) fn is_from_file(&self) -> bool {
        self.mode == Mode::File
    }

    pub(crate) fn classic(
        library: &Library,
        difficulty: Difficulty,
        seed: Option<u64>,
    ) -> Result<Self, Problem> {
        let name = difficulty.name();
        let level = library.levels.get(&name).ok_or_else(|| {
            Problem::new(&name, phrase!("no-such-level", "there is no such level"))
        })?;
        Self::new(Mode::Classic, Some(&name), level.clone(), seed)
    }

    /// This run, starting with the score `carried` from earlier levels.
    pub(crate) fn carrying(self, carried: u32) -> Self {
        Self {
            carried,
            game: self.game.with_score(carried),
            ..self
        }
    }

    /// A copy of this run with `game` as its current state.
    pub(crate) fn at(&self, game: &Game) -> Self {
        Self {
            game: game.clone(),
            ..self.clone()
        }
    }
}
