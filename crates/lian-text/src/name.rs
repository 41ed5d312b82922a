//! A name in one language or several.

use std::{collections::BTreeMap, fmt};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{Phrase, phrase};

/// A name: `"Courtyard"`, or `{"en": "Courtyard", "zh": "庭院"}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(BTreeMap<String, String>);

const FALLBACK: &str = "en";

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(BTreeMap::from([(FALLBACK.to_owned(), name.to_owned())]))
    }
}

impl Name {
    /// The name in exactly this language.
    pub fn translation(&self, language: &str) -> Option<&str> {
        self.0.get(language).map(String::as_str)
    }

    /// Sets the name in a language. An empty name removes that language, except for English.
    pub fn set(&mut self, language: &str, name: &str) {
        self.0.insert(language.to_owned(), name.to_owned());
        self.0
            .retain(|language, name| !name.is_empty() || language == FALLBACK);
        self.0.entry(FALLBACK.to_owned()).or_default();
    }

    /// The name in `language`, or else in English, or else in any language that is available.
    pub fn get(&self, language: &str) -> &str {
        let translation = [self.0.get(language), self.0.get(FALLBACK)]
            .into_iter()
            .flatten()
            .chain(self.0.values());
        translation
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or("", String::as_str)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.get(FALLBACK).filter(|_| self.0.len() == 1) {
            Some(only) => only.serialize(serializer),
            None => self.0.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(NameVisitor)
    }
}

/// Describes the accepted forms of a name, for error messages.
fn expected_name() -> Phrase {
    phrase!(
        "ron-a-name",
        "a name such as {plain} or {translated}",
        plain = r#""Courtyard""#,
        translated = r#"{"en": "Courtyard", "zh": "庭院"}"#
    )
}

struct NameVisitor;

impl<'de> Visitor<'de> for NameVisitor {
    type Value = Name;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&expected_name(), f)
    }

    fn visit_str<E>(self, name: &str) -> Result<Name, E> {
        Ok(name.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Name, A::Error> {
        let names = BTreeMap::deserialize(MapAccessDeserializer::new(map))?;
        if names.is_empty() {
            Err(de::Error::invalid_length(0, &self))
        } else {
            Ok(Name(names))
        }
    }
}
