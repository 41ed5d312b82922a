//! A mod's `mod.ron`: its name, and the ID that distinguishes it from every other mod.

use std::{fmt, io, path::Path};

use lian_text::{Name, Phrase, Version, phrase};
use serde::{Deserialize, Serialize};

use super::writing::write_bytes;
use crate::{
    MANIFEST, Problem, Problems, Source, TEXT_LIMIT,
    folders::{child, mod_name},
};

const VERSION: u32 = 2;

/// The contents of a mod's `mod.ron`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename = "Mod", deny_unknown_fields)]
pub struct Manifest {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
    /// The mod's unique ID, if it has been given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<ModId>,
    /// The name shown to the player.
    pub name: Name,
    /// The description shown to the player.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub description: Option<Name>,
}

/// A mod's unique ID. Stars and scores are stored under the ID, so they stay with a mod that is
/// renamed, and never pass to another mod.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct ModId(String);

impl ModId {
    /// A new random ID.
    pub fn random() -> Self {
        Self::from(rand::random::<u128>())
    }

    /// The storage key, `#id/name`, for this mod's item called `name`.
    pub fn key(&self, name: &str) -> String {
        format!("#{self}/{name}")
    }

    /// Splits a key made by [`Self::key`] into its ID and name. Any other text is returned whole as
    /// the name.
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
    /// The manifest of a new mod, with a random ID.
    pub fn new(name: Name) -> Self {
        Self {
            id: Some(ModId::random()),
            ..Self::without_id(name)
        }
    }

    pub(super) fn without_id(name: Name) -> Self {
        Self {
            _version: Version,
            id: None,
            name,
            description: None,
        }
    }

    /// Reads the manifest of the mod at `root`. Returns `None` if there is none, which is allowed.
    pub fn of(root: &Path) -> Result<Option<Self>, Problems> {
        let path = child(root, MANIFEST);
        let read = || Source::within(root, path.clone()).ron(VERSION);
        path.is_file()
            .then(|| read().map(|(manifest, _)| manifest))
            .transpose()
    }

    /// The ID of the mod at `root`, if the mod has a readable manifest with an ID.
    pub fn id_of(root: &Path) -> Option<ModId> {
        Self::of(root).ok()??.id
    }

    /// The text of the mod's manifest with its ID set to `id` and its comments kept. A mod without
    /// a manifest gets a new one, named after the mod's folder or its single level.
    pub(super) fn text_with_id(root: &Path, id: ModId) -> Result<String, Problems> {
        /// Several places are tried, because a comment before the manifest may contain brackets
        /// too.
        const MAX_TRIES: usize = 100;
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
            .take(MAX_TRIES)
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

    /// Writes the manifest as `mod.ron` in the folder `root`.
    pub fn write_into(&self, root: &Path) -> io::Result<()> {
        write_bytes(&child(root, MANIFEST), self.text()?)
    }
}
