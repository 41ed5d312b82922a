//! The theme, tile set and music that a level, a chapter or a campaign asks for.

use lian_tiles::Draft;

use crate::{artwork::Artwork, qualified};

/// The theme, tile set and music that a file asks for. `None` means no preference.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Look {
    /// A name in the folder `themes`.
    pub theme: Option<String>,
    /// A name in the folder `tilesets`.
    pub tileset: Option<String>,
    /// A name in the folder `sounds`.
    pub music: Option<String>,
    /// A chapter's picture, to show in place of the theme's backdrop.
    pub backdrop: Option<Artwork>,
}

impl Look {
    pub(super) fn new(names: [&Option<String>; 3]) -> Self {
        let [theme, tileset, music] = names.map(Option::clone);
        Self {
            theme,
            tileset,
            music,
            backdrop: None,
        }
    }

    /// The look that a level's own file asks for.
    pub fn of_level(draft: &Draft) -> Self {
        Self::new([&draft.theme, &draft.tileset, &draft.music])
    }

    /// Qualifies each name with the mod `owner`, so that the mod's own files are preferred.
    pub fn within(&self, owner: Option<&str>) -> Self {
        let names = [&self.theme, &self.tileset, &self.music];
        let names = names.map(|name| Some(qualified(owner, name.as_ref()?)));
        Self {
            backdrop: self.backdrop.clone(),
            ..Self::new(names.each_ref())
        }
    }

    /// Fills each field that is `None` from `wider`. A theme of its own keeps its backdrop.
    pub fn or(self, wider: Self) -> Self {
        let backdrop = wider.backdrop.filter(|_| self.theme.is_none());
        Self {
            backdrop: self.backdrop.or(backdrop),
            theme: self.theme.or(wider.theme),
            tileset: self.tileset.or(wider.tileset),
            music: self.music.or(wider.music),
        }
    }
}
