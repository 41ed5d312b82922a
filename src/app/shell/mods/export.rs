//! Exports a mod, and works out the ID for one that has none.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use lian_content::{ModId, Problem, Problems, writing::write_bytes};
use siphasher::sip128::SipHasher13;

use crate::app::platform::store::Store;

/// Exports mods, with IDs that are specific to this installation of Lian.
pub(crate) struct Exporter {
    /// A file of random text, which makes this installation's IDs differ from those of all other
    /// installations.
    secret: Option<PathBuf>,
}

impl Exporter {
    pub(crate) fn new(store: Option<&Store>) -> Self {
        Self {
            secret: store.map(|store| store.folder().join("export-key.txt")),
        }
    }

    /// Exports the mod at `layer` to `zip`. Returns the files that were left out.
    pub(crate) fn export(&self, layer: &Path, zip: &Path) -> Result<Problems, Problem> {
        lian_content::export::export(layer, zip, || {
            self.id_for(layer).unwrap_or_else(|_| ModId::random())
        })
    }

    /// The ID is the same for every export of one folder, so that a later export updates an earlier
    /// export.
    fn id_for(&self, layer: &Path) -> io::Result<ModId> {
        let path = self.secret.as_ref().ok_or(io::ErrorKind::NotFound)?;
        if !path.exists() {
            write_bytes(path, ModId::random().to_string())?;
        }
        let place = layer.canonicalize()?.into_os_string().into_encoded_bytes();
        let hash = SipHasher13::new().hash(&[fs::read(path)?, place].concat());
        Ok(hash.as_u128().into())
    }
}
