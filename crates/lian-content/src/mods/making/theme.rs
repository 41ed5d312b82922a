//! Changes a design's theme.

use std::path::Path;

use bevy_color::Srgba;

use super::{
    Design,
    design::{Stemmed, path_in},
};
use crate::{Hue, Part, theme_file::ThemeFile};

impl Design {
    /// The stem of the built-in theme that the mod's theme starts from, if the mod has a theme.
    pub fn base_theme(&self) -> Option<&str> {
        Some(self.theme.as_ref()?.file.base.as_deref().unwrap_or("light"))
    }

    /// Starts the mod's theme from the built-in theme `base`. The mod's own pictures and colours
    /// stay. The other methods for the theme do nothing until the mod has a theme.
    pub fn start_theme_from(&mut self, base: &str) {
        if self.theme.is_none() {
            let stem = self.free_stem("themes", &self.stem);
            if let Some(campaign) = &mut self.campaign {
                campaign.file.theme = Some(stem.clone());
            }
            let file = ThemeFile::new(self.name().clone());
            self.theme = Some(Stemmed { stem, file });
        }
        self.theme
            .iter_mut()
            .for_each(|theme| theme.file.base = Some(base.to_owned()));
    }

    /// The path of the mod's own picture for `part`.
    pub fn theme_picture(&self, part: Part) -> Option<String> {
        let mut pictures = self.theme.as_ref()?.file.pictures();
        Some(path_in("themes", pictures.find(|&(own, _)| own == part)?.1))
    }

    /// Uses the picture in the file `origin` for `part`, or with `None`, the base theme's picture.
    pub fn set_theme_picture(&mut self, part: Part, origin: Option<&Path>) {
        let Some(stem) = self.theme.as_ref().map(|theme| theme.stem.clone()) else {
            return;
        };
        let name = origin.map(|origin| self.adopt("themes", &stem, origin));
        if let Some(field) = self
            .theme
            .as_mut()
            .and_then(|theme| theme.file.picture_mut(part))
        {
            *field = name;
        }
    }

    /// Gives the parts that show the picture in the file `origin` back to the base theme.
    pub(super) fn remove_from_theme(&mut self, origin: &Path) {
        let pictures = self.theme.iter().flat_map(|theme| theme.file.pictures());
        let showing = pictures.filter(|(_, name)| self.origin(&path_in("themes", name)) == origin);
        for part in Vec::from_iter(showing.map(|(part, _)| part)) {
            self.set_theme_picture(part, None);
        }
    }

    /// The mod's own colour for `hue`.
    pub fn color(&self, hue: Hue) -> Option<Srgba> {
        Srgba::hex(self.theme.as_ref()?.file.colors.get(&hue)?).ok()
    }

    /// Sets the colour for `hue`, or with `None`, uses the base theme's colour.
    pub fn set_color(&mut self, hue: Hue, color: Option<Srgba>) {
        if let Some(Stemmed { file: theme, .. }) = &mut self.theme {
            theme.colors.remove(&hue);
            theme
                .colors
                .extend(color.map(|color| (hue, color.to_hex())));
        }
    }
}
