//! Reads a tile set's RON file.

use std::{collections::BTreeMap, path::Path};

use lian_text::{Name, Phrase, Version, phrase};
use serde::{Deserialize, Serialize};

use super::{
    FacePicture, MAX_FACES, TileSet, check_count, emoji,
    entries::{Entry, usual_fit, without_duplicates},
};
use crate::{
    Format, Problem, Problems, Reader, Source,
    artwork::{Artwork, Crop, Fit, Likeness, PIECE_PIXELS},
    extension,
    reader::{is_picture, picture_beside},
};

pub(crate) const VERSION: u32 = 3;
const MAX_PICTURES_PER_FACE: usize = 16;
const MAX_CHARACTERS: usize = 12;
/// The limit on the cells of a sprite sheet, including blank cells.
const MAX_CELLS: u32 = 1024;
const SHEET_PIXELS: u32 = 16_000_000;

/// The contents of a tile set's file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "TileSet", deny_unknown_fields)]
pub(crate) struct TileSetFile {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fit: Option<Fit>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) smooth: Option<bool>,
    #[serde(default)]
    pub(crate) faces: Vec<WrittenFace>,
    /// The part of a photo that its tile shows, by the photo's name in `faces`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) crops: BTreeMap<String, Crop>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<Sheet>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "a face is a text in quotes, or a list of them in square brackets"
)]
pub(crate) enum WrittenFace {
    One(String),
    Several(Vec<String>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sheet {
    picture: String,
    columns: u32,
    rows: u32,
    /// The pixels between two cells.
    #[serde(default)]
    gap: u16,
    /// The pixels around all the cells.
    #[serde(default)]
    margin: u16,
}

impl WrittenFace {
    pub(crate) fn texts(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

impl TileSetFile {
    #[cfg(feature = "mods")]
    pub(crate) fn new(name: Name) -> Self {
        Self {
            _version: Version,
            name,
            fit: None,
            smooth: None,
            faces: Vec::new(),
            crops: BTreeMap::new(),
            sheet: None,
        }
    }

    /// The names of the picture files that the set uses.
    pub(crate) fn pictures(&self) -> impl Iterator<Item = &String> {
        let texts = self.faces.iter().flat_map(WrittenFace::texts);
        texts
            .take(MAX_FACES * MAX_PICTURES_PER_FACE)
            .filter(|text| is_picture(text.as_ref()))
            .chain(self.sheet.as_ref().map(|sheet| &sheet.picture))
    }

    /// Makes the picture for `text`, which is a file name, an emoji, or a few characters.
    fn picture(
        &self,
        text: &str,
        source: &Source,
        reader: &mut Reader,
    ) -> Result<FacePicture, Phrase> {
        let path = Path::new(text);
        if let Some(&crop) = self.crops.get(text).filter(|_| is_picture(path)) {
            crop.check()?;
            let (artwork, fit) = (reader.cropped_picture(source, text, crop)?, Fit::Cover);
            return Ok(FacePicture { artwork, fit });
        }
        if is_picture(path) {
            let artwork = reader.named_picture(source, text, "", PIECE_PIXELS)?;
            return Ok(FacePicture::uncropped(
                artwork,
                self.fit.unwrap_or(usual_fit(path)),
            ));
        }
        let ending = extension(path);
        let is_file_name =
            ending.len() >= 3 && ending.starts_with(|c: char| c.is_ascii_alphabetic());
        let artwork = match emoji(text) {
            Some(artwork) => artwork,
            None if is_file_name => {
                return Err(phrase!(
                    "face-format",
                    "{text} is not in a format that Lian reads; save it as a JPEG or a PNG",
                    text = format!("{text:?}")
                ));
            }
            None if text.trim().is_empty() || text.chars().count() > MAX_CHARACTERS => {
                return Err(phrase!(
                    "face-text",
                    "{text} is not a picture's file, an emoji, or 1 to {limit} characters",
                    text = format!("{text:?}"),
                    limit = MAX_CHARACTERS
                ));
            }
            None => reader.within_memory_limit(source, |_| {
                Artwork::from_text(text, PIECE_PIXELS)
                    .map_err(|cause| phrase!("face-refused", "this face {cause}"; cause = cause))
            })?,
        };
        let fit = Fit::Contain;
        Ok(FacePicture { artwork, fit })
    }
}

impl Sheet {
    /// A face for each cell of the sheet that is not blank.
    fn entries(
        &self,
        fit: Fit,
        source: &Source,
        reader: &mut Reader,
    ) -> Result<Vec<Entry>, Phrase> {
        let Self {
            columns,
            rows,
            gap,
            margin,
            ..
        } = *self;
        let count = columns.saturating_mul(rows);
        if !(1..=MAX_CELLS).contains(&count) {
            return Err(phrase!(
                "sheet-cells",
                "a sheet has 1 to {limit} cells",
                limit = MAX_CELLS
            ));
        }
        // Gaps and margins are counted in the pixels of the file, so such a sheet is not shrunk.
        let is_spaced = gap > 0 || margin > 0;
        let pixels = if is_spaced {
            SHEET_PIXELS
        } else {
            (count * PIECE_PIXELS).min(SHEET_PIXELS)
        };
        let picture = picture_beside(source, &self.picture)?;
        reader.need(&picture, u32::MAX);
        let whole = reader.picture(&picture, "", pixels)?;
        reader.count_memory(source, whole.bytes())?;
        let unscaled = whole
            .size()
            .filter(|size| size.width() * size.height() < pixels / 10 * 9);
        if is_spaced && unscaled.is_none() && whole.size().is_some() {
            return Err(phrase!(
                "sheet-large",
                "a sheet with a `gap` or a `margin` has at most {limit} megapixels",
                limit = SHEET_PIXELS / 10 * 9 / 1_000_000
            ));
        }
        let cells = whole.cells(columns, rows, gap, margin).ok_or(phrase!(
            "sheet-pixels",
            "a sheet is a picture of pixels, with at least one for each cell"
        ))?;
        let divides = |side: u32, count| {
            (side + u32::from(gap) - 2 * u32::from(margin)).is_multiple_of(count)
        };
        let uneven = unscaled
            .filter(|size| !(divides(size.width(), columns) && divides(size.height(), rows)));
        reader.warnings.extend(uneven.map(|size| {
            let (width, height) = (size.width(), size.height());
            let cause = phrase!(
                "sheet-uneven",
                "the sheet's {width}×{height} pixels do not divide into {columns} columns and {rows} rows",
                width = width,
                height = height,
                columns = columns,
                rows = rows
            );
            Problem::new(source.path(), cause)
        }));
        let entry = |(artwork, number)| Entry {
            label: phrase!("sheet-cell", "cell {number} of the sheet", number = number),
            pictures: vec![FacePicture { artwork, fit }],
        };
        let filled = cells.into_iter().zip(1..=count);
        let filled = filled.filter(|(cell, _)| !Likeness::of(cell, fit).is_blank());
        Ok(filled.map(entry).collect())
    }
}

impl Format for TileSet {
    const EXTENSIONS: &[&str] = &["tileset.ron"];

    fn parse(source: &Source, reader: &mut Reader) -> Result<Self, Problems> {
        let (set, file): (TileSetFile, _) = source.ron(VERSION)?;
        let (mut entries, mut problems) = (Vec::new(), Problems::new());
        if let Some(sheet) = &set.sheet {
            entries = sheet
                .entries(set.fit.unwrap_or(Fit::Contain), source, reader)
                .map_err(|cause| file.problem_with(&sheet.picture, cause))?;
        }
        check_count(entries.len() + set.faces.len())
            .map_err(|cause| file.problem_at("faces", cause))?;
        for texts in set.faces.iter().map(WrittenFace::texts) {
            if !(1..=MAX_PICTURES_PER_FACE).contains(&texts.len()) {
                let cause = phrase!(
                    "face-pictures",
                    "a face has 1 to {limit} pictures",
                    limit = MAX_PICTURES_PER_FACE
                );
                return Err(file.problem_at("faces", cause).into());
            }
            let read = |text: &String| {
                let picture = set.picture(text, source, reader);
                picture
                    .map_err(|cause| problems.push(file.problem_with(text, cause)))
                    .ok()
            };
            entries.push(Entry {
                label: Phrase::verbatim(format!("{:?}", texts[0])),
                pictures: texts.iter().filter_map(read).collect(),
            });
        }
        if !problems.is_empty() {
            problems.dedup();
            return Err(problems);
        }
        for name in set
            .crops
            .keys()
            .filter(|&name| set.pictures().all(|other| other != name))
        {
            let cause = phrase!(
                "crop-unused",
                "{name} has a crop, but is not among the `faces`",
                name = format!("{name:?}")
            );
            reader.warnings.push(file.problem_with(name, cause));
        }
        // A test checks the built-in sets, so they need no check at startup.
        if !source.is_built_in() {
            entries = without_duplicates(entries, |label, cause| {
                reader
                    .warnings
                    .push(file.problem_at(&label.to_string(), cause))
            });
        }
        Ok(Self::of(set.name, entries, set.smooth.unwrap_or(true)))
    }

    fn neighbours(source: &Source) -> Option<Vec<Source>> {
        let (set, _): (TileSetFile, _) = source.ron(VERSION).ok()?;
        Some(
            set.pictures()
                .filter_map(|name| source.neighbour(name))
                .collect(),
        )
    }
}
