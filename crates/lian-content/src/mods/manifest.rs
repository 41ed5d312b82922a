//! A mod's `mod.ron`: its name, and the ID that tells it from every other mod.

use std::{fmt, io, path::Path};

use lian_text::{Name, Phrase, Version, phrase};
use serde::{Deserialize, Serialize};

use super::writing::write_bytes;
use crate::{
    MANIFEST, Problem, Problems, Source, TEXT_LIMIT,
    folders::{child, mod_name},
};

const VERSION: u32 = 2;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
pub struct Manifest {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<ModId>,
    pub name: Name,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Name>,
}

/// Stars and scores are kept under this, so they stay with a mod under any name, and never pass to another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModId(String);

impl ModId {
    pub fn random() -> Self {
        Self::from(rand::random::<u128>())
    }

    /// The key under which something of this mod with this name is stored.
    pub fn key(&self, name: &str) -> String {
        format!("#{self}/{name}")
    }

    /// The ID and the name in such a key. Any other text is a name alone.
    pub fn split_key(key: &str) -> (Option<Self>, &str) {
        let parts = key.strip_prefix('#').and_then(|key| key.split_once('/'));
        let parts = parts.and_then(|(id, name)| Some((Some(id.to_owned().try_into().ok()?), name)));
        parts.unwrap_or((None, key))
    }
}

impl From<u128> for ModId {
    fn from(number: u128) -> Self {
        Self(format!("{number:032x}"))
    }
}

impl TryFrom<String> for ModId {
    type Error = Phrase;

    fn try_from(id: String) -> Result<Self, Self::Error> {
        let is_plain = id
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || ".-_".contains(c));
        match is_plain && (8..=64).contains(&id.len()) {
            true => Ok(Self(id)),
            false => Err(phrase!(
                "mod-id",
                "an `id` has 8 to 64 letters, digits, dots, hyphens or underscores"
            )),
        }
    }
}

impl From<ModId> for String {
    fn from(id: ModId) -> Self {
        id.0
    }
}

impl fmt::Display for ModId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Manifest {
    /// That of a new mod, with an ID of its own.
    pub fn new(name: Name) -> Self {
        Self {
            _version: Version,
            id: Some(ModId::random()),
            name,
            description: None,
        }
    }

    /// `None` if the mod has none, which is allowed.
    pub fn of(root: &Path) -> Result<Option<Self>, Problems> {
        let path = child(root, MANIFEST);
        let read = || Source::within(root, path.clone()).ron(VERSION);
        path.is_file()
            .then(|| read().map(|(manifest, _)| manifest))
            .transpose()
    }

    /// The ID of the mod at `root`, if it has one that can be read.
    pub fn id_of(root: &Path) -> Option<ModId> {
        Self::of(root).ok()??.id
    }

    /// The text of the mod's manifest with this ID, and with its comments. A mod that has none is named after its folder or
    /// its one level.
    pub(super) fn text_with_id(root: &Path, id: ModId) -> Result<String, Problems> {
        /// A comment before the manifest may have brackets too.
        const MOST_TRIES: usize = 100;
        let path = child(root, MANIFEST);
        let Some(old) = Self::of(root)? else {
            let name = Name::from(mod_name(root).trim_end_matches(".ron"));
            let new = Self {
                id: Some(id),
                ..Self::new(name)
            };
            return Ok(new.text().map_err(|error| Problem::new(&path, error))?);
        };
        let file = Source::within(root, path.clone()).read(TEXT_LIMIT)?;
        let text = lian_text::decode(&file.bytes);
        let (mark, marked) = match old.id {
            Some(old) => (format!("\"{old}\""), format!("\"{id}\"")),
            None => ("(".into(), format!("(\n    id: \"{id}\",")),
        };
        let edit = |(at, _)| [&text[..at], &marked, &text[at + mark.len()..]].concat();
        let has_id = |edited: &String| {
            lian_text::from_ron::<Self>(edited.as_bytes(), VERSION)
                .is_ok_and(|new| new.id.as_ref() == Some(&id))
        };
        let edited = text
            .match_indices(&mark)
            .take(MOST_TRIES)
            .map(edit)
            .find(has_id);
        let refusal = || {
            phrase!(
                "mod-id-by-hand",
                "an `id` cannot be added to this file; write one in it"
            )
        };
        Ok(edited.ok_or_else(|| Problem::new(&path, refusal()))?)
    }

    fn text(&self) -> io::Result<String> {
        lian_text::to_ron(self, 1)
    }

    pub fn write_into(&self, root: &Path) -> io::Result<()> {
        write_bytes(&child(root, MANIFEST), self.text()?)
    }
}
