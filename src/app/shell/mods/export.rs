//! Exports a mod, and works out the ID for one that has none.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use lian_content::{ModId, Problem, Problems, writing::write_bytes};
use siphasher::sip128::SipHasher13;

use crate::app::platform::store::Store;

/// Exports mods in the name of one installation of Lian.
pub(crate) struct Exporter {
    /// A file with a random text, which makes this installation's IDs differ from all others.
    secret: Option<PathBuf>,
}

impl Exporter {
    pub(crate) fn new(store: Option<&Store>) -> Self {
        Self {
            secret: store.map(|store| store.folder().join("export-key.txt")),
        }
    }

    /// Gives the files that are left out.
    pub(crate) fn export(&self, layer: &Path, zip: &Path) -> Result<Problems, Problem> {
        lian_content::export::export(layer, zip, || {
            self.id_for(layer).unwrap_or_else(|_| ModId::random())
        })
    }

    /// The same for every export of one folder, so that a later export updates an earlier one.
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
