//! The level format.

use std::{num::NonZeroU32, time::Duration};

use lian_text::{Place, Version};
use serde::{Deserialize, Serialize, Serializer, ser::SerializeStruct};

use crate::{
    Deal, Grid, LevelError, Name, Shift, Solution, Unclearable,
    deal::{TRIES, deal_in_tries},
    layout::Layout,
};

const VERSION: u32 = 2;
const USUAL_HINTS: u32 = 3;
const USUAL_SHUFFLES: u32 = 2;
const USUAL_LIVES: u32 = 3;

/// A checked level: a layout, and the time and help that the player gets.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Draft", into = "Draft")]
pub struct Level {
    pub(crate) file: Draft,
    layout: Layout,
}

/// A level as it is written, which may not be valid. Convert it to a [`Level`] to check it.
///
/// It is written in the oldest version of the format that holds it, so that older programs can read it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct Draft {
    #[serde(default)]
    version: Version<VERSION>,
    /// What it is called.
    pub name: Name,
    /// Rows of `*` for a tile, `.` for none, `#` for a wall, or letters for hand-set faces.
    pub layout: Vec<String>,
    /// The number of different faces, for a layout of `*`.
    #[serde(default)]
    pub kinds: Option<u16>,
    /// The time allowed.
    #[serde(default)]
    pub seconds: Option<NonZeroU32>,
    /// How tiles slide.
    #[serde(default)]
    pub shift: Shift,
    /// The hints given.
    #[serde(default = "count::<USUAL_HINTS>")]
    pub hints: u32,
    /// The shuffles given.
    #[serde(default = "count::<USUAL_SHUFFLES>")]
    pub shuffles: u32,
    /// The dead boards that are reshuffled.
    #[serde(default = "count::<USUAL_LIVES>")]
    pub lives: u32,
    /// The name of the theme to show it in.
    #[serde(default)]
    pub theme: Option<String>,
    /// The name of the tile set to show it with.
    #[serde(default)]
    pub tileset: Option<String>,
    /// The name of the music to play with it.
    #[serde(default)]
    pub music: Option<String>,
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn optional<S: SerializeStruct>(
            fields: &mut S,
            name: &'static str,
            value: &Option<impl Serialize>,
        ) -> Result<(), S::Error> {
            match value {
                Some(_) => fields.serialize_field(name, value),
                None => fields.skip_field(name),
            }
        }

        let look = [
            ("theme", &self.theme),
            ("tileset", &self.tileset),
            ("music", &self.music),
        ];
        let named = look.iter().filter(|(_, name)| name.is_some()).count();
        let slides = self.shift != Shift::None;
        let given = [self.kinds.is_some(), self.seconds.is_some(), slides];
        let length = 6 + named + given.into_iter().filter(|&is_given| is_given).count();

        let mut fields = serializer.serialize_struct("Level", length)?;
        fields.serialize_field("version", &if named > 0 { VERSION } else { 1 })?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("layout", &self.layout)?;
        optional(&mut fields, "kinds", &self.kinds)?;
        optional(&mut fields, "seconds", &self.seconds)?;
        if slides {
            fields.serialize_field("shift", &self.shift)?;
        }
        fields.serialize_field("hints", &self.hints)?;
        fields.serialize_field("shuffles", &self.shuffles)?;
        fields.serialize_field("lives", &self.lives)?;
        for (key, name) in look {
            optional(&mut fields, key, name)?;
        }
        fields.end()
    }
}

impl Draft {
    /// A full rectangle with no clock and the usual help. If it is odd both ways, its middle cell is empty.
    pub fn rectangle(name: Name, width: usize, height: usize, kinds: u16) -> Self {
        let is_hole = |row, col| width * height % 2 == 1 && (row, col) == (height / 2, width / 2);
        let layout = (0..height)
            .map(|row| {
                (0..width)
                    .map(|col| if is_hole(row, col) { '.' } else { '*' })
                    .collect()
            })
            .collect();

        Self {
            version: Version,
            name,
            layout,
            kinds: Some(kinds),
            seconds: None,
            shift: Shift::None,
            hints: USUAL_HINTS,
            shuffles: USUAL_SHUFFLES,
            lives: USUAL_LIVES,
            theme: None,
            tileset: None,
            music: None,
        }
    }
}

fn count<const N: u32>() -> u32 {
    N
}

impl Level {
    /// The longest level file.
    pub const MAX_BYTES: usize = 1 << 20;

    /// Reads a level file, in any encoding that `lian_text` knows.
    ///
    /// # Errors
    /// The first thing that is wrong with it.
    pub fn from_ron(bytes: &[u8]) -> Result<Self, LevelError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(LevelError::TooLong);
        }
        lian_text::from_ron::<Draft>(bytes, VERSION)?.try_into()
    }

    /// Every problem with a level file, each with its place, including that it cannot be cleared.
    pub fn check(bytes: &[u8]) -> Vec<String> {
        if bytes.len() > Self::MAX_BYTES {
            return vec![format!("1:1: {}", LevelError::TooLong)];
        }
        let (draft, errors) = lian_text::check_ron::<Draft>(bytes, VERSION);
        let text = lian_text::decode(bytes);
        let flaw = draft.and_then(|draft| match Self::try_from(draft) {
            Ok(level) => level
                .deal(0)
                .err()
                .map(|error| format!("{}: {error}", Place::of(&text, "layout"))),
            Err(error @ LevelError::Kinds { .. }) => {
                Some(format!("{}: {error}", Place::of(&text, "kinds")))
            }
            Err(error) => Some(format!("{}: {error}", Place::of(&text, "layout"))),
        });
        errors.iter().map(ToString::to_string).chain(flaw).collect()
    }

    /// The level as it is written.
    pub fn draft(&self) -> &Draft {
        &self.file
    }

    /// The same level with no theme, tile set or music, which mean nothing on another computer.
    #[must_use]
    pub fn without_look(mut self) -> Self {
        (self.file.theme, self.file.tileset, self.file.music) = (None, None, None);
        self
    }

    /// What the level is called.
    pub fn name(&self) -> &Name {
        &self.file.name
    }

    /// How its tiles slide.
    pub fn shift(&self) -> Shift {
        self.file.shift
    }

    /// The number of cells in the rectangle around its layout.
    pub fn area(&self) -> usize {
        let (Layout::Dealt(grid) | Layout::HandSet(grid)) = &self.layout;
        (grid.width() * grid.height()) as usize
    }

    /// The time allowed, if the level has a clock.
    pub fn time_limit(&self) -> Option<Duration> {
        self.file
            .seconds
            .map(|seconds| Duration::from_secs(seconds.get().into()))
    }

    /// The board for `seed`, the same on every platform. A hand-set puzzle is the same for every seed.
    ///
    /// # Errors
    /// If walls keep some tiles apart, or no solution to a hand-set puzzle is found.
    pub fn deal(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES, Grid::USUAL_BUDGET)
    }

    /// Like [`Self::deal`], with a twentieth of the effort. That is enough for nearly every level.
    ///
    /// # Errors
    /// If it is not, in which case [`Self::deal`] may still succeed.
    pub fn deal_quickly(&self, seed: u64) -> Result<Deal, Unclearable> {
        self.deal_with(seed, TRIES / 20, Grid::USUAL_BUDGET / 20)
    }

    /// The board of a hand-set puzzle, without the search for its solution that a deal makes.
    pub fn hand_set_grid(&self) -> Option<&Grid> {
        if let Layout::HandSet(grid) = &self.layout {
            Some(grid)
        } else {
            None
        }
    }

    fn deal_with(&self, seed: u64, tries: usize, budget: u64) -> Result<Deal, Unclearable> {
        let shift = self.file.shift;
        match &self.layout {
            Layout::Dealt(grid) => deal_in_tries(grid, shift, seed, 0, tries),
            Layout::HandSet(grid) => {
                let Solution::Found(solution) = grid.solve(shift, budget) else {
                    return Err(Unclearable);
                };
                Ok(Deal {
                    seed,
                    shift,
                    grid: grid.clone(),
                    solution,
                })
            }
        }
    }
}

impl TryFrom<Draft> for Level {
    type Error = LevelError;

    fn try_from(file: Draft) -> Result<Self, LevelError> {
        Ok(Self {
            layout: Layout::parse(&file.layout, file.kinds)?,
            file,
        })
    }
}

impl From<Level> for Draft {
    fn from(level: Level) -> Self {
        level.file
    }
}
