//! Themes: the colours of the interface, the boards, the stones and the tiles.

use std::collections::BTreeMap;

use bevy::prelude::*;
use lian_text::{Name, Version};
use serde::Deserialize;

use super::{LookError, Problems, Source, built_in, loader::Format};

/// A colour by its job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
#[rustfmt::skip]
pub(crate) enum Hue {
    Paper, PaperDeep, Hills, Card, Face, Edge, Highlight,
    Ink, InkSoft, Faint, OnAccent, Vermilion, Jade, Gold,
    WoodLight, WoodDark, WoodGrain, Lines,
    BlackLight, Black, BlackRim, WhiteLight, White, WhiteRim,
    TrayLight, TrayDark, TrayGrain, FeltLight, FeltDark, TileLight, TileDark, TileSide,
}

/// The colours of every board. Insert another at any time, and the boards follow.
///
/// It is also an asset, for a [`ThemeHandle`](crate::board::ThemeHandle).
///
/// ```
/// # use lian::board::Theme;
/// let slate = Theme::from_ron(r##"(name: "Slate", colors: {wood_light: "#8D99A6", wood_dark: "#76828F"})"##)?;
/// assert_ne!(slate, Theme::default());
/// # Ok::<(), lian::board::LookError>(())
/// ```
#[derive(Asset, Resource, Clone, Debug, PartialEq, Reflect)]
#[reflect(opaque, Resource, Clone, Debug)]
pub struct Theme {
    pub(crate) name: Name,
    colors: BTreeMap<Hue, Srgba>,
}

#[derive(Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
struct ThemeFile {
    #[serde(default, rename = "version")]
    _version: Version<1>,
    name: Name,
    colors: BTreeMap<Hue, String>,
}

impl Theme {
    /// Reads a theme in the format of a mod's. The colours that it leaves out are the default's.
    ///
    /// # Errors
    /// If the text is no theme.
    pub fn from_ron(text: &str) -> Result<Self, LookError> {
        Self::parse(&Source::text("theme", text)).map_err(LookError)
    }

    /// The game's dark theme. The default is its light one.
    pub fn dark() -> Self {
        built_in("themes/dark.ron", Self::parse)
    }

    fn parse_alone(source: &Source) -> Result<Self, Problems> {
        let (
            ThemeFile {
                name,
                colors: written,
                ..
            },
            file,
        ) = source.ron()?;
        let (mut colors, mut problems) = (BTreeMap::new(), Vec::new());
        for (hue, hex) in written {
            match Srgba::hex(&hex) {
                Ok(color) => _ = colors.insert(hue, color.with_alpha(1.0)),
                Err(_) => problems.push(file.problem_at(
                    &format!("\"{hex}\""),
                    format!("{hex:?} is not a colour such as \"#C93A24\""),
                )),
            }
        }
        if problems.is_empty() {
            Ok(Self { name, colors })
        } else {
            Err(problems)
        }
    }

    #[cfg(any(feature = "tiles", feature = "gomoku"))]
    pub(crate) fn get(&self, hue: Hue) -> Srgba {
        self.colors.get(&hue).copied().unwrap_or(Srgba::RED)
    }

    /// Colours as SVG writes them.
    #[cfg(any(feature = "tiles", feature = "gomoku"))]
    pub(crate) fn hex<const N: usize>(&self, hues: [Hue; N]) -> [String; N] {
        hues.map(|hue| self.get(hue).to_hex())
    }
}

impl Format for Theme {
    const EXTENSIONS: &[&str] = &["theme.ron"];

    /// The colours that it leaves out are the light theme's.
    fn parse(source: &Source) -> Result<Self, Problems> {
        let Self { name, colors } = Self::parse_alone(source)?;
        Ok(Self {
            name,
            colors: Self::default().colors.into_iter().chain(colors).collect(),
        })
    }
}

impl Default for Theme {
    fn default() -> Self {
        built_in("themes/light.ron", Self::parse_alone)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_theme_has_every_colour() {
        assert_eq!(Theme::default().colors.len(), Hue::TileSide as usize + 1);
    }
}
