//! Themes: the pictures and colours of the interface, the boards, the stones and the tiles.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use bevy_color::{Alpha, Srgba};
#[cfg(feature = "bevy")]
use bevy_ecs::reflect::ReflectResource;
use lian_text::{Name, Phrase, phrase};
use serde::{Deserialize, Serialize};

use super::{
    Content, File, Format, LookError, Problems, Reader, Source, built_in, qualified,
    reader::FONT_AND_SVG_LIMIT,
};
use crate::{
    artwork::{self, Artwork, lettering},
    theme_file::{ThemeFile, VERSION},
};

static LIGHT: LazyLock<Theme> = LazyLock::new(|| {
    built_in("themes/light.ron", |source, reader| {
        Theme::parse_over(None, source, reader)
    })
});

/// The role of a colour in a [`Theme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hue {
    /// The window's background.
    Paper,
    /// A deeper shade of the background, also for tracks and recessed areas.
    PaperDeep,
    /// The hills in the backdrop.
    Hills,
    /// The background of cards and panels.
    Card,
    /// The surface of buttons.
    Face,
    /// Borders, and the unfilled part of bars.
    Edge,
    /// The background of a highlighted row.
    Highlight,
    /// Ordinary text.
    Ink,
    /// Secondary text.
    InkSoft,
    /// Disabled text and inactive icons.
    Faint,
    /// Text on an accent colour.
    OnAccent,
    /// The red accent.
    Vermilion,
    /// The green accent.
    Jade,
    /// The yellow accent.
    Gold,
    /// The lighter shade of the Gomoku board.
    WoodLight,
    /// The darker shade of the Gomoku board.
    WoodDark,
    /// The grain and the side of the Gomoku board.
    WoodGrain,
    /// The grid lines and star points.
    Lines,
    /// The highlight on a black stone.
    BlackLight,
    /// The body of a black stone.
    Black,
    /// The rim of a black stone.
    BlackRim,
    /// The highlight on a white stone.
    WhiteLight,
    /// The body of a white stone.
    White,
    /// The rim of a white stone.
    WhiteRim,
    /// The lighter shade of the tray that holds the tiles.
    TrayLight,
    /// The darker shade of the tray.
    TrayDark,
    /// The grain and the side of the tray.
    TrayGrain,
    /// The lighter shade of the cloth in the tray.
    FeltLight,
    /// The darker shade of the cloth in the tray.
    FeltDark,
    /// The lighter shade of a tile's top.
    TileLight,
    /// The darker shade of a tile's top.
    TileDark,
    /// The side of a tile.
    TileSide,
}

/// The role of a picture in a [`Theme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// The window's background.
    Backdrop,
    /// The rim of the tray that holds the tiles.
    Tray,
    /// The cloth inside the tray.
    Table,
    /// A tile without a face.
    Tile,
    /// The back of a tile.
    TileBack,
    /// A wall, which blocks paths between tiles.
    Wall,
    /// The surface of the Gomoku board.
    Board,
    /// A black stone.
    BlackStone,
    /// A white stone.
    WhiteStone,
    /// A frame around a tile.
    Frame(Frame),
    /// An icon.
    Icon(Icon),
    /// A crate, or the overlay of a special tile.
    Special(SpecialArt),
}

/// A frame that is drawn around a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Frame {
    /// Marks the selected tile.
    Selection,
    /// Marks a tile that a hint suggests.
    Hint,
    /// Marks a tile with the same face as the selected tile.
    SameFace,
    /// Marks the tile under the pointer.
    Hover,
}

/// A small picture in the interface or on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Icon {
    /// A life.
    Heart,
    /// A life that has been lost.
    HollowHeart,
    /// The hint item.
    Bulb,
    /// The shuffle item.
    Shuffle,
    /// The clock item.
    Clock,
    /// The hammer item.
    Hammer,
    /// A star that has been earned.
    Star,
    /// A star that has not been earned.
    HollowStar,
    /// Something that is still locked, such as a level.
    Lock,
    /// A particle in celebrations and other effects.
    Spark,
    /// A mistake on a tile.
    Cross,
    /// A point where a Gomoku move is forbidden.
    Forbidden,
    /// A threat on a Gomoku point.
    Danger,
    /// The mark on the last stone played.
    LastMove,
}

/// The picture of a crate, or the overlay of a special tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpecialArt {
    /// A crate.
    Crate,
    /// The ice over a frozen tile.
    Ice,
    /// The padlock on a locked tile.
    Lock,
    /// The key on a tile that opens locks.
    Key,
    /// The firecracker on a tile with a fuse.
    Fuse,
    /// The mark on the back of a hidden tile.
    Hidden,
    /// The mark on a gift tile.
    Gift,
}

impl Hue {
    /// The picture that has this colour in the light theme, for the colours of the boards and tiles.
    pub fn part(self) -> Option<Part> {
        Some(match self {
            Self::WoodLight | Self::WoodDark => Part::Board,
            Self::TrayLight | Self::TrayDark => Part::Tray,
            Self::FeltLight | Self::FeltDark => Part::Table,
            Self::TileLight | Self::TileDark | Self::TileSide => Part::Tile,
            _ => return None,
        })
    }
}

impl Part {
    /// The most pixels that are kept of this picture. A larger picture is scaled down.
    pub fn pixels(self) -> u32 {
        match self {
            Self::Backdrop => 3_000_000,
            Self::Tray | Self::Table | Self::Board => 2_000_000,
            _ => artwork::PIECE_PIXELS,
        }
    }
}

/// The bytes of a TrueType or OpenType file.
#[derive(Clone, PartialEq)]
pub struct FontFile(pub Arc<Vec<u8>>);

impl std::fmt::Debug for FontFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "FontFile({} bytes)", self.0.len())
    }
}

/// The pictures and colours of every board. Insert a new theme at any time, and the boards update.
///
/// A theme is also an asset, for a `ThemeHandle`.
///
/// ```
/// # use lian_content::Theme;
/// let text = r##"(name: "Slate", colors: {wood_light: "#8D99A6", wood_dark: "#76828F"})"##;
/// let slate = Theme::from_ron(text)?;
/// assert_ne!(slate, Theme::default());
/// # Ok::<(), lian_content::LookError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "bevy",
    derive(bevy_asset::Asset, bevy_ecs::resource::Resource, bevy_reflect::Reflect),
    reflect(opaque, Resource, Clone, Debug)
)]
pub struct Theme {
    /// The name shown to the player.
    pub name: Name,
    colors: BTreeMap<Hue, Srgba>,
    /// CSS that gives the colours to SVG pictures, through classes such as `fill-jade`.
    pub style: Arc<str>,
    pictures: BTreeMap<Part, Artwork>,
    /// The font for the interface, if the theme has its own.
    pub font: Option<FontFile>,
    /// The theme's music, as a name in the folder `sounds`.
    pub music: Option<String>,
}

impl Theme {
    /// Parses a theme in the format that mods use. Anything omitted comes from the default theme.
    ///
    /// # Errors
    /// If the text is not a theme, or refers to a file. Load a theme with pictures as an asset.
    pub fn from_ron(text: &str) -> Result<Self, LookError> {
        Self::parse(&Source::text("theme", text), &mut Reader::default()).map_err(LookError)
    }

    /// The game's dark theme. The default is the light theme.
    pub fn dark() -> Self {
        built_in("themes/dark.ron", Self::parse)
    }

    /// The built-in theme with this file stem.
    fn built_in(stem: &str) -> Result<Self, Phrase> {
        let themes = Content::default().sources("themes", &["ron"]);
        let theme = themes
            .get(stem)
            .and_then(|layers| Self::parse(&layers[0], &mut Reader::default()).ok());
        theme.ok_or_else(|| {
            let known = Vec::from_iter(themes.into_keys()).join(", ");
            phrase!("theme-base", "a `base` is one of {known}", known = known)
        })
    }

    /// Parses a theme, taking the colours and pictures that it omits from `base`.
    fn parse_over(
        base: Option<&Self>,
        source: &Source,
        reader: &mut Reader,
    ) -> Result<Self, Problems> {
        let (written, file): (ThemeFile, File) = source.ron(VERSION)?;
        let named = written
            .base
            .as_ref()
            .map(|name| Self::built_in(name).map_err(|cause| file.problem_with(name, cause)));
        let named = named.transpose()?;
        let base = named.as_ref().or(base);
        let inherited = base.map(|base| (base.colors.clone(), base.pictures.clone()));
        let (mut colors, mut pictures) = inherited.unwrap_or_default();
        // Only the light theme's pictures take their colours from the theme.
        for part in written
            .colors
            .keys()
            .filter_map(|hue| hue.part())
            .filter(|_| named.is_some())
        {
            pictures.insert(part, LIGHT.artwork(part).clone());
        }
        let mut problems = Problems::new();
        let mut complain = |text: &str, cause| problems.push(file.problem_with(text, cause));
        for (&hue, hex) in &written.colors {
            match Srgba::hex(hex) {
                Ok(color) => _ = colors.insert(hue, color.with_alpha(1.0)),
                Err(_) => complain(
                    hex,
                    phrase!(
                        "not-colour",
                        "{hex} is not a colour such as \"#C93A24\"",
                        hex = format!("{hex:?}")
                    ),
                ),
            }
        }
        let style = style_sheet(&colors);
        let is_read = !reader.skips(source);
        for (part, name) in written.pictures().filter(|_| is_read) {
            match reader.named_picture(source, name, &style, part.pixels()) {
                Ok(picture) => _ = pictures.insert(part, picture),
                Err(cause) => complain(name, cause),
            }
        }
        let font = written.font.filter(|_| is_read).and_then(|name| {
            let font = read_font(source, &name, reader);
            font.map_err(|cause| complain(&name, cause)).ok()
        });
        if !problems.is_empty() {
            return Err(problems);
        }
        let music = written.music.map(|name| qualified(source.owner(), &name));
        Ok(Self {
            name: written.name,
            colors,
            style: style.into(),
            pictures,
            font,
            music: music.or_else(|| named?.music),
        })
    }

    /// Replaces the picture for `part`.
    pub fn replace(&mut self, part: Part, artwork: Artwork) {
        self.pictures.insert(part, artwork);
    }

    /// The theme's colour for `hue`.
    pub fn get(&self, hue: Hue) -> Srgba {
        self.colors.get(&hue).copied().unwrap_or(Srgba::RED)
    }

    /// The theme's colours for `hues`, as hexadecimal strings for SVG.
    pub fn hex<const N: usize>(&self, hues: [Hue; N]) -> [String; N] {
        hues.map(|hue| self.get(hue).to_hex())
    }

    /// The picture for `part`. Every theme has every part, because the light theme fills any gaps.
    pub fn artwork(&self, part: Part) -> &Artwork {
        &self.pictures[&part]
    }
}

fn style_sheet(colors: &BTreeMap<Hue, Srgba>) -> String {
    let rules = |(hue, color): (&Hue, &Srgba)| {
        let letters = format!("{hue:?}");
        let snake_case = |letter: char| match letter.is_ascii_uppercase() {
            true => format!("_{}", letter.to_ascii_lowercase()),
            false => letter.into(),
        };
        let name: String = letters.chars().map(snake_case).collect();
        let (name, color) = (&name[1..], color.to_hex());
        format!(
            ".fill-{name}{{fill:{color}}}.stroke-{name}{{stroke:{color}}}.stop-{name}{{stop-color:{color}}}"
        )
    };
    colors.iter().map(rules).collect()
}

fn read_font(theme: &Source, name: &str, reader: &mut Reader) -> Result<FontFile, Phrase> {
    let source = theme.neighbour(name).ok_or_else(|| {
        phrase!(
            "font-outside",
            "the font {name} must be in this file's folder, or below it",
            name = format!("{name:?}")
        )
    })?;
    let file = source.read(FONT_AND_SVG_LIMIT).map_err(|problem| {
        phrase!(
            "font-unreadable",
            "the font {name} cannot be read: {cause}",
            name = format!("{name:?}");
            cause = problem.cause()
        )
    })?;
    reader.count_memory(&source, file.bytes.len())?;
    let bytes = Arc::new(file.bytes.into_owned());
    match lettering::is_font(bytes.clone()) {
        true => Ok(FontFile(bytes)),
        false => Err(phrase!(
            "not-font",
            "{name} is not a TrueType or OpenType font",
            name = format!("{name:?}")
        )),
    }
}

impl Format for Theme {
    const EXTENSIONS: &[&str] = &["theme.ron"];

    fn parse(source: &Source, reader: &mut Reader) -> Result<Self, Problems> {
        Self::parse_over(Some(&LIGHT), source, reader)
    }

    fn neighbours(source: &Source) -> Option<Vec<Source>> {
        let (theme, _): (ThemeFile, _) = source.ron(VERSION).ok()?;
        let names = theme.pictures().map(|(_, name)| name).chain(&theme.font);
        Some(names.filter_map(|name| source.neighbour(name)).collect())
    }
}

impl Default for Theme {
    fn default() -> Self {
        LIGHT.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_light_theme_has_every_colour_and_picture() {
        let (frames, icons) = (Frame::Hover as usize + 1, Icon::LastMove as usize + 1);
        assert_eq!(LIGHT.colors.len(), Hue::TileSide as usize + 1);
        let specials = SpecialArt::Gift as usize + 1;
        assert_eq!(LIGHT.pictures.len(), 9 + frames + icons + specials);
    }

    #[test]
    fn a_theme_of_colours_alone_recolours_the_light_pictures() {
        let red = r##"(name: "Red", colors: {felt_light: "#F00", felt_dark: "#F00"})"##;
        let theme = Theme::from_ron(red).unwrap();
        let room = resvg::tiny_skia::IntSize::from_wh(2, 2).unwrap();
        let table = theme.artwork(Part::Table);
        let drawn = table.draw(room, artwork::Fit::Cover, &theme.style).unwrap();
        assert_eq!(drawn.data()[..4], [255, 0, 0, 255]);
    }
}
