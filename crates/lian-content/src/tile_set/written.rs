//! Reads a tile set's RON file.

use std::path::Path;

use lian_text::{Name, Phrase, Version, phrase};
use serde::Deserialize;

use super::{
    FacePicture, MAX_FACES, TileSet, check_count, emoji,
    entries::{Entry, usual_fit, without_duplicates},
};
use crate::{
    Format, Problem, Problems, Reader, Source,
    artwork::{Artwork, Fit, Likeness, PIECE_PIXELS},
    extension,
    reader::is_picture,
};

const VERSION: u32 = 2;
const MAX_PICTURES_PER_FACE: usize = 16;
const MAX_CHARACTERS: usize = 12;
/// The limit on the cells of a sprite sheet, including blank cells.
const MAX_CELLS: u32 = 1024;
const SHEET_PIXELS: u32 = 16_000_000;

#[derive(Deserialize)]
#[serde(rename = "TileSet", deny_unknown_fields)]
struct TileSetFile {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    name: Name,
    fit: Option<Fit>,
    smooth: Option<bool>,
    #[serde(default)]
    faces: Vec<WrittenFace>,
    sheet: Option<Sheet>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "a face is a text in quotes, or a list of them in square brackets"
)]
enum WrittenFace {
    One(String),
    Several(Vec<String>),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sheet {
    picture: String,
    columns: u32,
    rows: u32,
}

impl WrittenFace {
    fn texts(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}

impl TileSetFile {
    /// Makes the picture for `text`, which is a file name, an emoji, or a few characters.
    fn picture(
        &self,
        text: &str,
        source: &Source,
        reader: &mut Reader,
    ) -> Result<FacePicture, Phrase> {
        let path = Path::new(text);
        if is_picture(path) {
            let artwork = reader.named_picture(source, text, "", PIECE_PIXELS)?;
            let fit = self.fit.unwrap_or(usual_fit(path));
            return Ok(FacePicture { artwork, fit });
        }
        let ending = extension(path);
        let is_file_name =
            ending.len() >= 3 && ending.starts_with(|c: char| c.is_ascii_alphabetic());
        let artwork = match emoji(text) {
            Some(artwork) => artwork,
            None if is_file_name => {
                return Err(phrase!(
                    "face-format",
                    "{text} is not a JPEG, PNG, WebP, GIF, BMP or SVG; save it as one of those",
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
        let Self { columns, rows, .. } = *self;
        let count = columns.saturating_mul(rows);
        if !(1..=MAX_CELLS).contains(&count) {
            return Err(phrase!(
                "sheet-cells",
                "a sheet has 1 to {limit} cells",
                limit = MAX_CELLS
            ));
        }
        let pixels = (count * PIECE_PIXELS).min(SHEET_PIXELS);
        let whole = reader.named_picture(source, &self.picture, "", pixels)?;
        reader.count_memory(source, whole.bytes())?;
        let cells = whole.cells(columns, rows).ok_or(phrase!(
            "sheet-pixels",
            "a sheet is a picture of pixels, with at least one for each cell"
        ))?;
        let uneven = whole.size().filter(|size| {
            let is_unscaled = size.width() * size.height() < pixels * 9 / 10;
            is_unscaled
                && !(size.width().is_multiple_of(columns) && size.height().is_multiple_of(rows))
        });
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
        let texts = set.faces.iter().flat_map(WrittenFace::texts);
        let names = texts
            .take(MAX_FACES * MAX_PICTURES_PER_FACE)
            .filter(|text| is_picture(text.as_ref()))
            .chain(set.sheet.as_ref().map(|sheet| &sheet.picture));
        Some(names.filter_map(|name| source.neighbour(name)).collect())
    }
}
