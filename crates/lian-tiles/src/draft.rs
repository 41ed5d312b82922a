//! The level format.

use std::num::NonZeroU32;

use lian_text::Version;
use serde::{Deserialize, Serialize};

use crate::{Name, Shift, marks::has_no_mark};

pub(crate) const VERSION: u32 = 2;
const USUAL_HINTS: u32 = 3;
const USUAL_SHUFFLES: u32 = 2;
const USUAL_LIVES: u32 = 3;

/// A level as it is written in a file, which may not be valid. Convert the draft to a
/// [`Level`](crate::Level) to check it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    #[serde(default, skip_serializing_if = "has_no_mark")]
    pub specials: Vec<String>,
    /// The number of different faces, for a layout of `*`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kinds: Option<u16>,
    /// The time allowed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds: Option<NonZeroU32>,
    /// The time that a match gives back, up to the time allowed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seconds_per_match: u32,
    /// How tiles slide.
    #[serde(default, skip_serializing_if = "is_default")]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub theme: Option<String>,
    /// The name of the tile set to show the level with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tileset: Option<String>,
    /// The name of the music to play during the level.
    #[serde(default, skip_serializing_if = "is_default")]
    pub music: Option<String>,
    /// A sentence to show with the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tip: Option<Name>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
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
