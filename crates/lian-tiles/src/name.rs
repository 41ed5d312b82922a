//! A name in one language or several.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

/// A level's name: `"Courtyard"`, or `{"en": "Courtyard", "zh": "庭院"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(BTreeMap<String, String>);

const FALLBACK: &str = "en";

impl Name {
    /// The name in `language`, else in English, else in whichever language it has.
    pub fn get(&self, language: &str) -> &str {
        let translation = self.0.get(language).or_else(|| self.0.get(FALLBACK));
        translation.or_else(|| self.0.values().next()).map_or("", String::as_str)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a name such as "Courtyard" or {"en": "Courtyard", "zh": "庭院"}"#)
    }

    fn visit_str<E>(self, name: &str) -> Result<Name, E> {
        Ok(Name(BTreeMap::from([(FALLBACK.to_owned(), name.to_owned())])))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Name, A::Error> {
        let names = BTreeMap::deserialize(MapAccessDeserializer::new(map))?;
        if names.is_empty() { Err(de::Error::invalid_length(0, &self)) } else { Ok(Name(names)) }
    }
}
