//! The ways that tiles can slide, and their names.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, EnumAccess, VariantAccess, Visitor},
};

/// How the tiles slide after a match. Each tile slides once, as far as it can, and the tiles keep
/// their order.
///
/// The middle row or column of an odd-sized board belongs to the top or left half. Names are read
/// in any letter case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub enum Shift {
    /// Tiles stay where they are.
    #[default]
    None,
    /// All tiles slide down.
    Down,
    /// All tiles slide up.
    Up,
    /// All tiles slide left.
    Left,
    /// All tiles slide right.
    Right,
    /// The top half slides up, and the bottom half slides down.
    ApartVertically,
    /// The left half slides left, and the right half slides right.
    ApartHorizontally,
    /// The top and bottom halves slide to the middle, which no tile crosses.
    TogetherVertically,
    /// The left and right halves slide to the middle, which no tile crosses.
    TogetherHorizontally,
    /// The rows in the top half slide left, and the other rows slide right.
    ShearHorizontally,
    /// The columns in the left half slide down, and the other columns slide up.
    ShearVertically,
    /// [`Self::TogetherHorizontally`], and then [`Self::TogetherVertically`].
    Inward,
    /// [`Self::ApartHorizontally`], and then [`Self::ApartVertically`].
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
