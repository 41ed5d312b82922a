//! RON files that carry the version of their format.

use std::fmt;

use ron::{Options, extensions::Extensions, ser::PrettyConfig};
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeOwned, IgnoredAny, MapAccess, Visitor},
};

use crate::{
    Encoding, Hints, Phrase, Place, decode, explain_zero_bytes, impl_phrase,
    mistakes::{Repair, explain, nearest_name, unknown_field},
    phrase,
};

/// The `version` field of a format whose newest version is `NEWEST`.
///
/// The field is always written as `NEWEST`. Reading fails for 0 or a higher version.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Version<const NEWEST: u32>;

impl<const NEWEST: u32> Serialize for Version<NEWEST> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

impl<'de, const NEWEST: u32> Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match u32::deserialize(deserializer)? {
            version if (1..=NEWEST).contains(&version) => Ok(Self),
            version => Err(de::Error::custom(no_such_version(version))),
        }
    }
}

fn no_such_version(version: u32) -> Phrase {
    phrase!(
        "ron-no-version",
        "there is no version {version} of this format",
        version = version
    )
}

/// Why a RON file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RonError {
    /// The file is in a later version of the format.
    Newer(u32),
    /// The file is malformed.
    Invalid {
        /// Where reading stopped.
        place: Place,
        /// What is wrong there.
        cause: Phrase,
    },
}

impl RonError {
    /// The error for a field named `found` in `text`, for a format whose fields are known only when
    /// the program runs.
    pub fn unknown_field(text: &str, found: &str, expected: &[&str]) -> Self {
        let (nearest, _) = nearest_name(found, expected).unwrap_or_default();
        Self::Invalid {
            place: Place::of(text, &format!("{found}:")),
            cause: unknown_field(found, nearest),
        }
    }
}

impl_phrase!(RonError, |error| match error {
    RonError::Newer(version) => phrase!(
        "ron-newer",
        "this is version {version} of the format, which needs a newer Lian",
        version = version
    ),
    RonError::Invalid { place, cause } => place.with(cause),
});

fn options() -> Options {
    Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads a RON file in any encoding that [`decode`] knows. Optional values need no `Some(..)`.
///
/// # Errors
/// [`RonError::Newer`] if the file cannot be read and its `version` is above `newest`, otherwise
/// [`RonError::Invalid`].
pub fn from_ron<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, RonError> {
    parse(&decode(bytes), newest)
}

/// Like [`from_ron`], for a file that the program wrote. The file must be UTF-8, unless an editor
/// has added a byte order mark for another encoding.
///
/// # Errors
/// The errors of [`from_ron`], and [`RonError::Invalid`] at the first byte that is not valid in the
/// file's encoding.
pub fn from_stored_ron<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> Result<T, RonError> {
    let (encoding, bytes) =
        Encoding::imposed(bytes, &Hints::default()).unwrap_or((Encoding::UTF_8, bytes));
    let mut damage = Vec::new();
    let text = encoding.decode_noting(bytes, &mut damage);
    if damage.is_empty() {
        return parse(&text, newest);
    }
    let place = Place::after(text.split('\u{FFFD}').next().unwrap_or_default());
    let cause = explain_zero_bytes(&text).unwrap_or_else(|| {
        phrase!(
            "ron-not-unicode",
            "the text here is not valid {encoding}; save the file as UTF-8",
            encoding = encoding
        )
    });
    Err(RonError::Invalid { place, cause })
}

fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, RonError> {
    options()
        .from_str(text)
        .map_err(|error| diagnose(text, &error, newest).0)
}

/// Like [`from_ron`], but continues after mistakes that have an obvious correction, so that they
/// are all reported.
///
/// Also returns the value, if the file could be read with those corrections.
pub fn check_ron<T: DeserializeOwned>(bytes: &[u8], newest: u32) -> (Option<T>, Vec<RonError>) {
    const MOST_ERRORS: usize = 50;
    let (mut text, mut errors) = (decode(bytes).into_owned(), Vec::new());
    while errors.len() < MOST_ERRORS {
        let (error, repair) = match options().from_str(&text) {
            Ok(value) => return (Some(value), errors),
            Err(error) => diagnose(&text, &error, newest),
        };
        errors.push(error);
        let Some((range, replacement)) = repair else {
            break;
        };
        text.replace_range(range, &replacement);
    }
    (None, errors)
}

fn diagnose(
    text: &str,
    error: &ron::error::SpannedError,
    newest: u32,
) -> (RonError, Option<Repair>) {
    let version = declared_version(text);
    if let Some(version) = version.filter(|&version| version > newest) {
        return (RonError::Newer(version), None);
    }
    let (place, cause, repair) = match explain_zero_bytes(text) {
        Some(cause) => (Place::of(text, "\0"), cause, None),
        None if version == Some(0) => (Place::of(text, "version"), no_such_version(0), None),
        None => explain(text, error),
    };
    (RonError::Invalid { place, cause }, repair)
}

/// Writes RON for [`from_ron`], with a line for each item down to `depth` levels.
///
/// # Errors
/// Only if the value's own `Serialize` fails.
pub fn to_ron<T: Serialize>(value: &T, depth: usize) -> std::io::Result<String> {
    let layout = PrettyConfig::new().depth_limit(depth).new_line("\n");
    options()
        .to_string_pretty(value, layout)
        .map(|text| text + "\n")
        .map_err(std::io::Error::other)
}

/// Finds the top-level `version`, even if the text after that field cannot be parsed.
fn declared_version(text: &str) -> Option<u32> {
    #[derive(Deserialize)]
    #[serde(field_identifier, rename_all = "lowercase")]
    enum Field {
        Version,
        #[serde(other)]
        Other,
    }

    struct Search<'a>(&'a mut Option<u32>);

    impl<'de> Visitor<'de> for Search<'_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("named fields")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
            while let Some(field) = fields.next_key()? {
                match field {
                    Field::Version => *self.0 = Some(fields.next_value()?),
                    Field::Other => _ = fields.next_value::<IgnoredAny>()?,
                }
            }
            Ok(())
        }
    }

    let mut version = None;
    _ = ron::Deserializer::from_str(text)
        .ok()?
        .deserialize_any(Search(&mut version));
    version
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        #[serde(default)]
        version: Version<1>,
        seconds: Option<u32>,
    }

    fn read(text: &str) -> Result<Sample, RonError> {
        from_ron(text.as_bytes(), 1)
    }

    #[test]
    fn the_version_is_written_and_may_be_left_out() {
        let sample = read("Sample(seconds: 5)").unwrap();
        assert_eq!(
            to_ron(&sample, 1).unwrap(),
            "(\n    version: 1,\n    seconds: 5,\n)\n"
        );
    }

    #[test]
    fn a_newer_file_is_distinguished_from_a_damaged_file() {
        for newer in [
            "(version: 2)",
            "Sample(sparkle: Gold(3), version: 2)",
            "(version: 2, seconds: ???",
        ] {
            assert_eq!(read(newer), Err(RonError::Newer(2)), "{newer}");
        }
        let damaged = read("(version: 1,\n seconds: x)").unwrap_err();
        assert!(
            matches!(
                damaged,
                RonError::Invalid {
                    place: Place { line: 2, .. },
                    ..
                }
            ),
            "{damaged}"
        );
    }

    #[test]
    fn a_stored_file_must_be_utf8_or_have_a_byte_order_mark() {
        let stored =
            |bytes: &[u8]| from_stored_ron::<String>(bytes, 1).map_err(|it| it.to_string());
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let marked = "\u{FEFF}\"Phương\"";
        for bytes in [&marked.as_bytes()[3..], marked.as_bytes(), &utf16(marked)] {
            assert_eq!(stored(bytes), Ok("Phương".into()));
        }
        assert_eq!(
            stored(b"\n\"\xC0\xEE\xCB\xC4\""),
            Err("2:2: the text here is not valid UTF-8; save the file as UTF-8".into())
        );
        for unmarked in [utf16("\"a\""), utf16("\"庭院\"")] {
            let as_mod = from_ron::<String>(&unmarked, 1).unwrap_err().to_string();
            for error in [stored(&unmarked).unwrap_err(), as_mod] {
                assert!(error.contains("UTF-16 with no byte order mark"), "{error}");
            }
        }
    }

    #[test]
    fn common_mistakes_can_be_translated() {
        for (text, key) in [
            ("(version: 0)", "ron-no-version"),
            ("(seconds: 1 version: 1)", "ron-expected-mark"),
            ("(seconds: \"5\")", "ron-expected-integer"),
            ("(seconds: 5000000000)", "ron-out-of-range"),
            ("(seconds: -1)", "ron-out-of-range"),
            ("(seconds: 1, seconds: 2)", "ron-duplicate-field"),
            ("(secnds: 1)", "ron-unknown-field"),
            ("(seconds：1)", "ron-full-width"),
            ("(seconds: 1))", "ron-trailing"),
            ("Other(seconds: 1)", "ron-other-struct"),
        ] {
            let Err(RonError::Invalid { cause, .. }) = read(text) else {
                panic!("{text} was read");
            };
            assert_eq!(cause.translated(&|key, _| Some(key.into())), key, "{cause}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn random_bytes_are_an_error(bytes in prop::collection::vec(any::<u8>(), 8..200)) {
            prop_assert!(from_ron::<Sample>(&bytes, 1).is_err());
        }
    }
}
