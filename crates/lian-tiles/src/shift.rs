//! The ways that tiles can slide, and their names.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, EnumAccess, VariantAccess, Visitor},
};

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
                let index = NAMES
                    .iter()
                    .position(|known| known.eq_ignore_ascii_case(name));
                index
                    .map(|index| Shift::ALL[index])
                    .ok_or_else(|| E::unknown_variant(name, &NAMES))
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
}
