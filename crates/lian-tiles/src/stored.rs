//! How a grid and a deal are serialised.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        self, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

use crate::{Cell, Deal, Grid, Pair, Pos, Shift, Special};

type Rows = Vec<Vec<Cell>>;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WithSpecials {
    rows: Rows,
    specials: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    at: Pos,
    kind: Kind,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    matches: Option<u32>,
}

#[derive(Serialize, Deserialize)]
enum Kind {
    Ice,
    Lock,
    Key,
    Fuse,
    Hidden,
    Gift,
}

fn entries(grid: &Grid) -> Vec<Entry> {
    let entry = |(at, special)| {
        let (kind, matches) = match special {
            Special::Ice => (Kind::Ice, None),
            Special::Lock => (Kind::Lock, None),
            Special::Key => (Kind::Key, None),
            Special::Fuse(matches) => (Kind::Fuse, Some(matches)),
            Special::Hidden => (Kind::Hidden, None),
            Special::Gift => (Kind::Gift, None),
        };
        Entry { at, kind, matches }
    };
    grid.specials().map(entry).collect()
}

impl Entry {
    fn special<E: de::Error>(self) -> Result<(Pos, Special), E> {
        let special = match self.kind {
            Kind::Ice => Special::Ice,
            Kind::Lock => Special::Lock,
            Kind::Key => Special::Key,
            Kind::Fuse => Special::Fuse(self.matches.ok_or(E::missing_field("matches"))?),
            Kind::Hidden => Special::Hidden,
            Kind::Gift => Special::Gift,
        };
        Ok((self.at, special))
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (rows, specials) = (Rows::from(self.clone()), entries(self));
        match specials.is_empty() {
            true => rows.serialize(serializer),
            false if serializer.is_human_readable() => {
                WithSpecials { rows, specials }.serialize(serializer)
            }
            // Only a self-describing format lets the deserialiser tell the two forms of a grid
            // apart.
            false => Err(serde::ser::Error::custom(
                "a grid with specials needs a text format, such as RON or JSON",
            )),
        }
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(EitherForm),
            false => deserializer.deserialize_seq(EitherForm),
        }
    }
}

struct EitherForm;

impl<'de> Visitor<'de> for EitherForm {
    type Value = Grid;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list of rows")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, rows: A) -> Result<Grid, A::Error> {
        let rows = Rows::deserialize(SeqAccessDeserializer::new(rows))?;
        rows.try_into().map_err(de::Error::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Grid, A::Error> {
        let WithSpecials { rows, specials } =
            WithSpecials::deserialize(MapAccessDeserializer::new(fields))?;
        let specials = specials.into_iter().map(Entry::special);
        let specials = specials.collect::<Result<Vec<_>, A::Error>>()?;
        let grid = Grid::try_from(rows).and_then(|grid| grid.with_specials(specials));
        grid.map_err(de::Error::custom)
    }
}

impl Serialize for Deal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        #[serde(rename = "Deal")]
        struct Written<'a> {
            seed: u64,
            shift: Shift,
            grid: Rows,
            #[serde(skip_serializing_if = "Vec::is_empty")]
            specials: Vec<Entry>,
            solution: &'a [Pair],
        }

        let written = Written {
            seed: self.seed,
            shift: self.shift,
            grid: self.grid.clone().into(),
            specials: entries(&self.grid),
            solution: &self.solution,
        };
        written.serialize(serializer)
    }
}
