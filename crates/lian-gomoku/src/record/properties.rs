//! A node's SGF properties. Records of every format keep their notes this way, so unknown
//! properties survive a conversion.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use super::{Expected, Fault, sgf::scan};
use crate::{Color, Point, Size};

#[derive(Clone, Debug, Default)]
pub(super) struct Properties(Vec<(String, Vec<String>)>);

impl Properties {
    /// Reads notes that [`Self::to_string`] wrote, or that the SGF reader has checked.
    pub(super) fn parse(mut notes: &str) -> Self {
        let mut properties = Self::default();
        while let Ok(Some(property)) = scan::property(&mut notes) {
            properties.0.push((
                property.name.to_string(),
                property.values().map(unescape).collect(),
            ));
        }
        properties
    }

    /// The values that [`Self::all`] would return for these `notes`, without copying the other
    /// properties.
    pub(super) fn values(mut notes: &str, name: &str) -> impl Iterator<Item = String> {
        std::iter::from_fn(move || scan::property(&mut notes).ok()?)
            .filter(move |property| property.name == name)
            .flat_map(|property| property.values().map(unescape))
    }

    /// The `notes` with repeated properties combined, because SGF version 4 allows each property
    /// only once in a node.
    pub(super) fn without_repeats(notes: &str, size: Size) -> Cow<'_, str> {
        let (mut rest, mut seen) = (notes, BTreeSet::new());
        let mut properties = std::iter::from_fn(|| scan::property(&mut rest).ok()?);
        if properties.all(|property| seen.insert(property.name)) {
            return notes.into();
        }
        let repeated = Self::parse(notes);
        // A later set-up stone replaces an earlier stone on the same point, and combining the
        // properties must keep that result.
        let stones = BTreeMap::from_iter(repeated.set_up(size).flatten());
        let (mut joined, mut places) = (Self::default(), BTreeMap::new());
        for (name, values) in repeated.0 {
            let place = *places.entry(name.clone()).or_insert_with(|| {
                joined.0.push((name, Vec::new()));
                joined.0.len() - 1
            });
            joined.0[place].1.extend(values);
        }
        for (name, values) in &mut joined.0 {
            if let Some(stone) = set_up_stone(name) {
                let own = stones.iter().filter(|&(_, &held)| held == stone);
                *values = own.map(|(&point, _)| letters(point, size)).collect();
            } else if name == "C" {
                *values = vec![values.join("\n")];
            }
        }
        joined.0.retain(|(_, values)| !values.is_empty());
        joined.to_string().into()
    }

    /// The names of the properties that are not blank.
    pub(super) fn non_blank_names(&self) -> impl Iterator<Item = &str> {
        let is_filled = |values: &[String]| values.iter().any(|value| !value.trim().is_empty());
        let filled = self.0.iter().filter(move |(_, values)| is_filled(values));
        filled.map(|(name, _)| name.as_str())
    }

    pub(super) fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.0
            .iter()
            .filter(move |(known, _)| known == name)
            .flat_map(|(_, values)| values)
            .map(String::as_str)
    }

    pub(super) fn get<'a>(&'a self, name: &'a str) -> Option<&'a str> {
        self.all(name).next()
    }

    pub(super) fn set(&mut self, name: &str, values: Vec<String>) {
        self.0.retain(|(known, _)| known != name);
        if !values.is_empty() {
            self.0.push((name.to_owned(), values));
        }
    }

    pub(super) fn side_to_move(&self) -> Option<Color> {
        match self.get("PL")?.trim() {
            "B" | "b" | "1" => Some(Color::Black),
            "W" | "w" | "2" => Some(Color::White),
            _ => None,
        }
    }

    /// The points that `AB`, `AW` and `AE` change, each with its new content.
    pub(super) fn set_up(
        &self,
        size: Size,
    ) -> impl Iterator<Item = Result<(Point, Option<Color>), Fault>> {
        let changes = self
            .0
            .iter()
            .filter_map(|(name, values)| Some((set_up_stone(name)?, values)));
        changes.flat_map(move |(stone, values)| {
            values
                .iter()
                .flat_map(move |value| match rectangle(value, size) {
                    Ok(points) => points.map(|point| Ok((point, stone))).collect(),
                    Err(fault) => vec![Err(fault)],
                })
        })
    }
}

impl fmt::Display for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, values) in &self.0 {
            f.write_str(name)?;
            values
                .iter()
                .try_for_each(|value| write!(f, "[{}]", escape(value)))?;
        }
        Ok(())
    }
}

/// What a set-up property puts on its points, or `None` if `name` is not a set-up property.
pub(super) fn set_up_stone(name: &str) -> Option<Option<Color>> {
    match name {
        "AB" => Some(Some(Color::Black)),
        "AW" => Some(Some(Color::White)),
        "AE" => Some(None),
        _ => None,
    }
}

pub(super) fn escape(text: &str) -> Cow<'_, str> {
    if text.contains([']', '\\']) {
        text.replace('\\', "\\\\").replace(']', "\\]").into()
    } else {
        text.into()
    }
}

/// Removes SGF escapes. Also converts every line break to `\n`, and drops escaped line breaks.
fn unescape(value: &str) -> String {
    let value = value.replace("\r\n", "\n").replace('\r', "\n");
    let mut characters = value.chars();
    let mut text = String::with_capacity(value.len());
    while let Some(character) = characters.next() {
        text.extend(if character == '\\' {
            characters.next().filter(|&next| next != '\n')
        } else {
            Some(character)
        });
    }
    text
}

/// A point as two letters: the column, and the row from the top.
pub(super) fn letters(point: Point, size: Size) -> String {
    [point.col(), size.row_from_top(point)]
        .map(|index| char::from(b'a' + index as u8))
        .iter()
        .collect()
}

pub(super) fn point(letters: &str, size: Size) -> Result<Point, Fault> {
    let &[col, row] = letters.trim().as_bytes() else {
        return Err(Fault::Expected(Expected::Point));
    };
    let [col, row] =
        [col, row].map(|letter| i32::from(letter.to_ascii_lowercase()) - i32::from(b'a'));
    size.point_from_top(col, row).ok_or(Fault::OffBoard(size))
}

/// The points of `hh`, of the rectangle `aa:cc`, or of an empty value.
pub(super) fn rectangle(
    value: &str,
    size: Size,
) -> Result<impl Iterator<Item = Point> + use<>, Fault> {
    let (first, last) = value.split_once(':').unwrap_or((value, value));
    let corners = if value.is_empty() {
        None
    } else {
        Some((point(first, size)?, point(last, size)?))
    };
    let span = |a: i32, b: i32| a.min(b)..=a.max(b);
    let rows = corners.into_iter().flat_map(move |(a, b)| {
        span(a.row(), b.row()).map(move |row| (span(a.col(), b.col()), row))
    });
    Ok(rows.flat_map(|(cols, row)| cols.filter_map(move |col| Point::new(col, row))))
}
