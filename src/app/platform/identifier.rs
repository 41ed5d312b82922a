//! A name that is written without quotes in a stored file.

use std::fmt;

use bevy::ecs::intern::Interner;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Visitor};

/// The name of a field or a statistic. Features choose these names, so no enum can list them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Identifier(pub(crate) &'static str);

impl fmt::Debug for Identifier {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0)
    }
}

impl Serialize for Identifier {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit_variant("Identifier", 0, self.0)
    }
}

impl<'de> Deserialize<'de> for Identifier {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameVisitor;

        impl Visitor<'_> for NameVisitor {
            type Value = Identifier;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("a name")
            }

            fn visit_str<E>(self, name: &str) -> Result<Identifier, E> {
                // Serde writes only names that are `'static`.
                static NAMES: Interner<str> = Interner::new();
                Ok(Identifier(NAMES.intern(name).0))
            }
        }

        deserializer.deserialize_identifier(NameVisitor)
    }
}
