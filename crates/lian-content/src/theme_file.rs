//! A theme as it is written in a file.

use std::collections::BTreeMap;

use lian_text::{Name, Version};
use serde::{Deserialize, Serialize};

use crate::{Frame, Hue, Icon, Part, SpecialArt};

pub(crate) const VERSION: u32 = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Theme", deny_unknown_fields)]
pub(crate) struct ThemeFile {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    pub(crate) name: Name,
    /// The built-in theme that supplies whatever this file leaves out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) base: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) colors: BTreeMap<Hue, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    backdrop: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tray: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    table: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tile_back: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wall: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    black_stone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    white_stone: Option<String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    frames: BTreeMap<Frame, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    icons: BTreeMap<Icon, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    specials: BTreeMap<SpecialArt, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) font: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) music: Option<String>,
}

impl ThemeFile {
    pub(crate) fn pictures(&self) -> impl Iterator<Item = (Part, &String)> {
        let fields = [
            (Part::Backdrop, &self.backdrop),
            (Part::Tray, &self.tray),
            (Part::Table, &self.table),
            (Part::Tile, &self.tile),
            (Part::TileBack, &self.tile_back),
            (Part::Wall, &self.wall),
            (Part::Board, &self.board),
            (Part::BlackStone, &self.black_stone),
            (Part::WhiteStone, &self.white_stone),
        ];
        let frames = self.frames.iter();
        let icons = self.icons.iter();
        let specials = self.specials.iter();
        fields
            .into_iter()
            .filter_map(|(part, name)| Some((part, name.as_ref()?)))
            .chain(frames.map(|(&frame, name)| (Part::Frame(frame), name)))
            .chain(icons.map(|(&icon, name)| (Part::Icon(icon), name)))
            .chain(specials.map(|(&special, name)| (Part::Special(special), name)))
    }
}

#[cfg(feature = "mods")]
impl ThemeFile {
    pub(crate) fn new(name: Name) -> Self {
        Self {
            _version: Version,
            name,
            base: None,
            colors: BTreeMap::new(),
            backdrop: None,
            tray: None,
            table: None,
            tile: None,
            tile_back: None,
            wall: None,
            board: None,
            black_stone: None,
            white_stone: None,
            frames: BTreeMap::new(),
            icons: BTreeMap::new(),
            specials: BTreeMap::new(),
            font: None,
            music: None,
        }
    }

    /// The field that names the picture for `part`. Frames, icons and specials have none.
    pub(crate) fn picture_mut(&mut self, part: Part) -> Option<&mut Option<String>> {
        Some(match part {
            Part::Backdrop => &mut self.backdrop,
            Part::Tray => &mut self.tray,
            Part::Table => &mut self.table,
            Part::Tile => &mut self.tile,
            Part::TileBack => &mut self.tile_back,
            Part::Wall => &mut self.wall,
            Part::Board => &mut self.board,
            Part::BlackStone => &mut self.black_stone,
            Part::WhiteStone => &mut self.white_stone,
            _ => return None,
        })
    }
}
