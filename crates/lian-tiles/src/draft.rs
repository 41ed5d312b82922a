//! The level format.

use std::num::NonZeroU32;

use lian_text::Version;
use serde::{Deserialize, Serialize, Serializer};

use crate::{Name, Shift};

pub(crate) const VERSION: u32 = 2;
const USUAL_HINTS: u32 = 3;
const USUAL_SHUFFLES: u32 = 2;
const USUAL_LIVES: u32 = 3;

/// A level as it is written in a file, which may not be valid. Convert the draft to a
/// [`Level`](crate::Level) to check it.
///
/// A draft is saved in the oldest version of the format that can express it, so that older programs
/// can read it.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "Level", deny_unknown_fields)]
pub struct Draft {
    #[serde(default)]
    version: Version<VERSION>,
    /// The level's name.
    pub name: Name,
    /// Rows of `*` for a tile, `.` for none, `#` for a wall, `+` for a crate, or letters for
    /// hand-set faces.
    pub layout: Vec<String>,
    /// Rows that lie over the layout, with the [mark](crate::Special::mark) of each special tile,
    /// and `.` elsewhere.
    #[serde(default)]
    pub specials: Vec<String>,
    /// The number of different faces, for a layout of `*`.
    #[serde(default)]
    pub kinds: Option<u16>,
    /// The time allowed.
    #[serde(default)]
    pub seconds: Option<NonZeroU32>,
    /// The time that a match gives back, up to the time allowed.
    #[serde(default)]
    pub seconds_per_match: u32,
    /// How tiles slide.
    #[serde(default)]
    pub shift: Shift,
    /// The number of hints that the player starts with.
    #[serde(default = "count::<USUAL_HINTS>")]
    pub hints: u32,
    /// The number of shuffles that the player starts with.
    #[serde(default = "count::<USUAL_SHUFFLES>")]
    pub shuffles: u32,
    /// The number of lives. A life pays for reshuffling a board with no move, or for a firecracker
    /// that goes off.
    #[serde(default = "count::<USUAL_LIVES>")]
    pub lives: u32,
    /// The name of the theme to show the level in.
    #[serde(default)]
    pub theme: Option<String>,
    /// The name of the tile set to show the level with.
    #[serde(default)]
    pub tileset: Option<String>,
    /// The name of the music to play during the level.
    #[serde(default)]
    pub music: Option<String>,
    /// A sentence to show with the board.
    #[serde(default)]
    pub tip: Option<Name>,
}

/// The serialised form of a draft, which leaves out optional fields that are not set.
#[derive(Serialize)]
#[serde(rename = "Level")]
struct Written<'a> {
    version: u32,
    name: &'a Name,
    layout: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    specials: &'a [String],
    #[serde(skip_serializing_if = "is_default")]
    kinds: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    seconds: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "is_default")]
    seconds_per_match: u32,
    #[serde(skip_serializing_if = "is_default")]
    shift: Shift,
    hints: u32,
    shuffles: u32,
    lives: u32,
    #[serde(skip_serializing_if = "is_default")]
    theme: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    tileset: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    music: Option<&'a str>,
    #[serde(skip_serializing_if = "is_default")]
    tip: Option<&'a Name>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Serialize for Draft {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let look = [&self.theme, &self.tileset, &self.music].map(Option::as_deref);
        let [theme, tileset, music] = look;
        let fits_version_1 =
            is_default(&(look, self.tip.as_ref(), self.seconds_per_match)) && !self.has_specials();
        let written = Written {
            version: if fits_version_1 { 1 } else { VERSION },
            name: &self.name,
            layout: &self.layout,
            specials: self.marks().next().map_or(&[], |_| &self.specials),
            kinds: self.kinds,
            seconds: self.seconds,
            seconds_per_match: self.seconds_per_match,
            shift: self.shift,
            hints: self.hints,
            shuffles: self.shuffles,
            lives: self.lives,
            theme,
            tileset,
            music,
            tip: self.tip.as_ref(),
        };
        written.serialize(serializer)
    }
}

impl Draft {
    /// A full rectangle with no clock and the default hints, shuffles and lives. If both sides are
    /// odd, the middle cell is empty.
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
            specials: Vec::new(),
            kinds: Some(kinds),
            seconds: None,
            seconds_per_match: 0,
            shift: Shift::None,
            hints: USUAL_HINTS,
            shuffles: USUAL_SHUFFLES,
            lives: USUAL_LIVES,
            theme: None,
            tileset: None,
            music: None,
            tip: None,
        }
    }
}

fn count<const N: u32>() -> u32 {
    N
}
