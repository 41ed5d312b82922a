//! The theme, tile set and music that a level, a chapter or a campaign asks for.

use lian_tiles::Draft;

use crate::qualified;

/// Each is a name in its folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    pub theme: Option<String>,
    pub tileset: Option<String>,
    pub music: Option<String>,
}

impl Look {
    pub(super) fn new(names: [&Option<String>; 3]) -> Self {
        let [theme, tileset, music] = names.map(Option::clone);
        Self {
            theme,
            tileset,
            music,
        }
    }

    pub fn of_level(draft: &Draft) -> Self {
        Self::new([&draft.theme, &draft.tileset, &draft.music])
    }

    /// As a file of this mod means it: the mod's own files come first.
    pub fn within(&self, owner: Option<&str>) -> Self {
        let names = [&self.theme, &self.tileset, &self.music];
        let names = names.map(|name| Some(qualified(owner, name.as_ref()?)));
        Self::new(names.each_ref())
    }

    /// With what it leaves open taken from `wider`.
    pub fn or(self, wider: Self) -> Self {
        Self {
            theme: self.theme.or(wider.theme),
            tileset: self.tileset.or(wider.tileset),
            music: self.music.or(wider.music),
        }
    }
}
