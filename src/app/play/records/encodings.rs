//! Remembers the encoding that the player chose for each file, to open the file the same way again.

use std::{collections::BTreeMap, path::Path};

use bevy::prelude::*;
use lian_text::{Encoding, Version};
use serde::{Deserialize, Serialize};

use super::files::Stamp;
use crate::app::platform::store::{Document, Merge};

const VERSION: u32 = 1;
/// Once this many choices are stored, the choices for files that no longer exist are dropped.
const MOST_KEPT: usize = 500;

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ChosenEncodings {
    version: Version<VERSION>,
    /// The choices, keyed by each file's full path.
    files: BTreeMap<String, Choice>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    encoding: String,
    /// The file's size and modification time when the choice was made.
    pub(super) stamp: Option<Stamp>,
}

impl Document for ChosenEncodings {
    const FILE: &str = "encodings.ron";
    const VERSION: u32 = VERSION;
    const MERGE: Option<Merge<Self>> = Some(|before, mut ours, mut theirs| {
        ours.files
            .retain(|path, choice| before.files.get(path) != Some(choice));
        theirs.files.extend(ours.files);
        theirs
    });
}

impl Choice {
    pub(super) fn encoding(&self) -> Option<Encoding> {
        self.encoding.parse().ok()
    }
}

fn key(path: &Path) -> Option<String> {
    Some(path.canonicalize().ok()?.to_string_lossy().into())
}

impl ChosenEncodings {
    pub(super) fn get(&self, path: &Path) -> Option<&Choice> {
        self.files.get(&key(path)?)
    }

    pub(crate) fn remember(&mut self, path: &Path, encoding: Encoding) {
        if self.files.len() >= MOST_KEPT {
            self.files.retain(|path, _| Path::new(path).exists());
        }
        let choice = Choice {
            encoding: encoding.to_string(),
            stamp: Stamp::of(path),
        };
        self.files.extend(key(path).map(|key| (key, choice)));
    }
}
