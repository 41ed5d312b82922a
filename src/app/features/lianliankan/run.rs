//! A run: one level after another, with the score carried over.

use std::{path::Path, time::Duration};

use bevy::prelude::*;
use jiff::civil::Date;
use lian_content::{
    Campaign, Content, Library, Manifest, ModId, Problem, artwork::Artwork, known_folder,
};
use lian_text::phrase;
use lian_tiles::{Game, Level};
use serde::{Deserialize, Serialize};

use crate::app::{
    play::tiles::{
        Difficulty,
        bag::Bag,
        campaign::CampaignLevel,
        progress::{Best, Progress, star_key, stars},
    },
    shell::prelude::*,
};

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
    /// The earned items that go on to the next level.
    #[serde(default)]
    pub(crate) bag: Bag,
    /// The game as it was when it was last shown or saved.
    pub(crate) game: Game,
}

/// Whether the player has done more than look at the game.
pub(super) fn has_begun(game: &Game) -> bool {
    game.score() > 0 || !game.time_played().is_zero() || game.has_used_items()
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
            bag: Bag::default(),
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

    /// The run's level as the campaign map knows it, if the level is played for stars.
    pub(super) fn campaign_level(&self) -> Option<CampaignLevel> {
        let name = self.name.clone().filter(|_| self.mode == Mode::Level)?;
        let campaign = self.campaign.clone();
        Some(CampaignLevel { name, campaign })
    }

    /// The player's best result on this run's level or daily board.
    pub(super) fn best(&self, progress: &Progress) -> Option<Best> {
        match (self.mode, self.star_key()) {
            (Mode::Daily(date), _) => progress.days.get(&date).copied(),
            (Mode::Level, Some(key)) => progress.levels.get(&key).copied(),
            _ => None,
        }
    }

    /// The player's best time on a board of this size, if the run is relaxed.
    pub(super) fn best_time(&self, progress: &Progress) -> Option<Duration> {
        let time = progress.time_for(self.level.draft());
        time.filter(|_| self.mode == Mode::Relaxed)
    }

    /// Records the result of this run, which has been cleared.
    pub(super) fn record(&self, progress: &mut Progress) {
        let best = match (self.mode, self.star_key()) {
            (Mode::Daily(date), _) => progress.days.entry(date).or_default(),
            (Mode::Level, Some(key)) => progress.levels.entry(key).or_default(),
            (Mode::Relaxed, _) => {
                return progress.record_time(self.level.draft(), self.game.time_played());
            }
            _ => return,
        };
        best.raise(Best {
            stars: stars(&self.level, &self.game).map(u8::from).iter().sum(),
            score: self.game.score(),
        });
    }

    /// The key under which the stars of this run's level are stored.
    pub(crate) fn star_key(&self) -> Option<String> {
        Some(star_key(self.mod_id.as_ref(), self.name.as_ref()?))
    }

    /// The run's campaign, and the stem by which it lists the level.
    fn place<'a>(&self, library: &'a Library) -> Option<(&'a Campaign, &'a str)> {
        let (campaign, _, stem) =
            library.place_of(self.name.as_deref()?, self.campaign.as_deref())?;
        Some((campaign, stem))
    }

    pub(super) fn hidden_picture<'a>(&self, library: &'a Library) -> Option<&'a Artwork> {
        let (campaign, stem) = self.place(library)?;
        campaign.hidden_picture(stem)
    }

    /// The campaign's greeting, if this is its first level.
    pub(super) fn greeting<'a>(&self, library: &'a Library) -> Option<&'a lian_text::Name> {
        let (campaign, stem) = self.place(library)?;
        campaign
            .greeting
            .as_ref()
            .filter(|_| campaign.levels().next().is_some_and(|first| first == stem))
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

    /// Whether earned items outlast the level. A hand-set level is a puzzle that an item from
    /// elsewhere would spoil, and the daily board is the same for everyone.
    pub(super) fn has_bag(&self) -> bool {
        match self.mode {
            Mode::Classic | Mode::Endless => true,
            Mode::Level => self.campaign.is_some() && self.level.draft().kinds.is_some(),
            _ => false,
        }
    }

    /// This new run, starting with the items in `bag`.
    pub(super) fn with_bag(self, bag: Bag) -> Self {
        Self {
            bag,
            game: bag.given_to(self.game),
            ..self
        }
    }

    /// This new run of a level that is played for stars, with the player's bag for its campaign,
    /// and with no clock if the player wants none.
    pub(super) fn for_player(mut self, progress: &Progress) -> Self {
        if progress.no_clock {
            self.game = self.game.without_clock();
        }
        let campaign = self.campaign.as_ref().filter(|_| self.has_bag());
        let bag = campaign.and_then(|campaign| progress.bags.get(campaign));
        self.with_bag(bag.copied().unwrap_or_default())
    }

    /// The level's name, or the date of a daily board.
    pub(super) fn title(&self, locale: &Locale) -> String {
        match self.mode {
            Mode::Daily(date) => day_words(locale, date),
            _ => local(locale, self.level.name()),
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
