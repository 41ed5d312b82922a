//! How tiles slide after each match.

use std::{collections::BTreeMap, fmt, ops::Range};

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, EnumAccess, VariantAccess, Visitor},
};

use crate::{Cell, Grid, Pair, Pos};

/// The way that every tile slides after a match: once, as far as it can, keeping its order.
///
/// An odd middle row or column belongs to the top or left half. Names are read in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Shift {
    /// Tiles stay where they are.
    #[default]
    None,
    /// All down.
    Down,
    /// All up.
    Up,
    /// All left.
    Left,
    /// All right.
    Right,
    /// The top half up, the bottom half down.
    ApartVertically,
    /// The left half left, the right half right.
    ApartHorizontally,
    /// The top and bottom halves to the middle, which no tile crosses.
    TogetherVertically,
    /// The left and right halves to the middle, which no tile crosses.
    TogetherHorizontally,
    /// Whole rows: those in the top half left, the rest right.
    ShearHorizontally,
    /// Whole columns: those in the left half down, the rest up.
    ShearVertically,
    /// Together horizontally, then vertically.
    Inward,
    /// Apart horizontally, then vertically.
    Outward,
}

/// One tile's journey in a shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slide {
    /// Where it was.
    pub from: Pos,
    /// Where it is now.
    pub to: Pos,
}

#[derive(Clone, Copy)]
enum Lines {
    Rows,
    Columns,
}

/// The top or left end of a line, or the other one.
#[derive(Clone, Copy)]
enum End {
    Near,
    Far,
}

/// Where the tiles of one line go.
#[derive(Clone, Copy)]
enum Pull {
    All(End),
    /// The first and the second half of each line.
    Halves(End, End),
    /// The first and the second half of the lines.
    Shear(End, End),
}

const NAMES: [&str; 13] = [
    "None",
    "Down",
    "Up",
    "Left",
    "Right",
    "ApartVertically",
    "ApartHorizontally",
    "TogetherVertically",
    "TogetherHorizontally",
    "ShearHorizontally",
    "ShearVertically",
    "Inward",
    "Outward",
];

impl<'de> Deserialize<'de> for Shift {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct AnyCase;

        impl<'de> de::DeserializeSeed<'de> for AnyCase {
            type Value = Shift;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shift, D::Error> {
                deserializer.deserialize_identifier(self)
            }
        }

        impl<'de> Visitor<'de> for AnyCase {
            type Value = Shift;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a shift")
            }

            fn visit_str<E: de::Error>(self, name: &str) -> Result<Shift, E> {
                let index = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
                index.map(|index| Shift::ALL[index]).ok_or_else(|| E::unknown_variant(name, &NAMES))
            }

            fn visit_enum<A: EnumAccess<'de>>(self, variants: A) -> Result<Shift, A::Error> {
                let (shift, contents) = variants.variant_seed(self)?;
                contents.unit_variant().map(|()| shift)
            }
        }

        deserializer.deserialize_enum("Shift", &NAMES, AnyCase)
    }
}

impl Shift {
    /// Every shift.
    pub const ALL: &[Self] = &[
        Self::None,
        Self::Down,
        Self::Up,
        Self::Left,
        Self::Right,
        Self::ApartVertically,
        Self::ApartHorizontally,
        Self::TogetherVertically,
        Self::TogetherHorizontally,
        Self::ShearHorizontally,
        Self::ShearVertically,
        Self::Inward,
        Self::Outward,
    ];

    fn passes(self) -> &'static [(Lines, Pull)] {
        use {End::*, Lines::*, Pull::*};
        const APART: Pull = Halves(Near, Far);
        const TOGETHER: Pull = Halves(Far, Near);
        match self {
            Self::None => &[],
            Self::Down => &[(Columns, All(Far))],
            Self::Up => &[(Columns, All(Near))],
            Self::Left => &[(Rows, All(Near))],
            Self::Right => &[(Rows, All(Far))],
            Self::ApartVertically => &[(Columns, APART)],
            Self::ApartHorizontally => &[(Rows, APART)],
            Self::TogetherVertically => &[(Columns, TOGETHER)],
            Self::TogetherHorizontally => &[(Rows, TOGETHER)],
            Self::ShearHorizontally => &[(Rows, Shear(Near, Far))],
            Self::ShearVertically => &[(Columns, Shear(Far, Near))],
            Self::Inward => &[(Rows, TOGETHER), (Columns, TOGETHER)],
            Self::Outward => &[(Rows, APART), (Columns, APART)],
        }
    }
}

impl Grid {
    /// Removes a pair and lets the rest slide. `moved` hears of each tile's move along a row or a column.
    pub(crate) fn remove(&mut self, (a, b): Pair, shift: Shift, mut moved: impl FnMut(Slide)) {
        self.set(a, Cell::Empty);
        self.set(b, Cell::Empty);
        for &(lines, pull) in shift.passes() {
            let (count, length) = match lines {
                Lines::Rows => (self.height(), self.width()),
                Lines::Columns => (self.width(), self.height()),
            };
            for line in 0..count {
                let at = |index| match lines {
                    Lines::Rows => Pos::new(line, index),
                    Lines::Columns => Pos::new(index, line),
                };
                let mut pack = |span, end| self.pack(at, span, end, &mut moved);
                match pull {
                    Pull::All(end) => pack(0..length, end),
                    Pull::Shear(first, _) if line < middle(count) => pack(0..length, first),
                    Pull::Shear(_, second) => pack(0..length, second),
                    Pull::Halves(first, second) => {
                        pack(0..middle(length), first);
                        pack(middle(length)..length, second);
                    }
                }
            }
        }
    }

    /// Like [`Self::remove`], and gives each moved tile's whole journey.
    pub(crate) fn remove_and_track(&mut self, pair: Pair, shift: Shift) -> Vec<Slide> {
        let mut origins = BTreeMap::new();
        self.remove(pair, shift, |Slide { from, to }| {
            let origin = origins.remove(&from).unwrap_or(from);
            origins.insert(to, origin);
        });
        origins.into_iter().map(|(to, from)| Slide { from, to }).collect()
    }

    /// Slides the tiles in `span` of a line towards one end of it, or up to a wall.
    fn pack(&mut self, at: impl Fn(i32) -> Pos, span: Range<i32>, end: End, moved: &mut impl FnMut(Slide)) {
        let nth = |n| match end {
            End::Near => at(span.start + n),
            End::Far => at(span.end - 1 - n),
        };
        let mut free = 0;
        for n in 0..span.end - span.start {
            match self.get(nth(n)) {
                Cell::Empty => {}
                Cell::Wall => free = n + 1,
                tile @ Cell::Tile(_) => {
                    if free < n {
                        let (from, to) = (nth(n), nth(free));
                        self.set(from, Cell::Empty);
                        self.set(to, tile);
                        moved(Slide { from, to });
                    }
                    free += 1;
                }
            }
        }
    }
}

fn middle(length: i32) -> i32 {
    (length + 1) / 2
}
