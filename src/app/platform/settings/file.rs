//! `settings.ron` as a list of fields whose values are not interpreted.

use std::fmt;

use bevy::prelude::*;
use lian_text::Version;
use ron::value::RawValue;
use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{MapAccess, Visitor},
    ser::SerializeStruct,
};

use crate::app::platform::{
    identifier::Identifier,
    store::{self, Document, Merge},
};

pub(super) const VERSION: u32 = 4;

/// Each field's name with its value as RON text. The `version` field is not among them.
#[derive(Resource, Clone, Default)]
pub(super) struct SettingsFile(Vec<(Identifier, Box<RawValue>)>);

impl Document for SettingsFile {
    const FILE: &str = "settings.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, ours, mut theirs| {
        let changed = ours.0.into_iter().filter(|field| !before.0.contains(field));
        changed.for_each(|(name, value)| theirs.set(name, value));
        theirs
    });
}

impl SettingsFile {
    pub(super) fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|(name, _)| name.0).collect()
    }

    /// Sets every field that `section` has. The other fields stay as they are.
    pub(super) fn set_section(&mut self, section: &impl Serialize) {
        let fields = store::to_text(section).and_then(|text| {
            lian_text::from_stored_ron(text.as_bytes(), VERSION).map_err(std::io::Error::other)
        });
        match fields {
            Ok(Self(fields)) => fields
                .into_iter()
                .for_each(|(name, value)| self.set(name, value)),
            Err(error) => error!("a setting cannot be saved: {error}"),
        }
    }

    fn set(&mut self, name: Identifier, value: Box<RawValue>) {
        match self.0.iter_mut().find(|field| field.0 == name) {
            Some(field) => field.1 = value,
            None => self.0.push((name, value)),
        }
    }
}

impl Serialize for SettingsFile {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Settings", self.0.len() + 1)?;
        fields.serialize_field("version", &VERSION)?;
        for (name, value) in &self.0 {
            fields.serialize_field(name.0, value)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for SettingsFile {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Settings", &[], FieldsVisitor)
    }
}

struct FieldsVisitor;

impl<'de> Visitor<'de> for FieldsVisitor {
    type Value = SettingsFile;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("named fields")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<SettingsFile, A::Error> {
        let mut file = SettingsFile::default();
        while let Some(name) = fields.next_key()? {
            match name {
                Identifier("version") => _ = fields.next_value::<Version<VERSION>>()?,
                _ => file.set(name, fields.next_value::<Box<RawValue>>()?.trim_boxed()),
            }
        }
        Ok(file)
    }
}
