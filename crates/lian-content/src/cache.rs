//! Caches scaled photos on disk, so that each is decoded once instead of at every start.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use resvg::tiny_skia::{IntSize, Pixmap};

/// A folder of cached pictures. Each file holds premultiplied RGBA pixels followed by the width and
/// height. Any file can safely be deleted.
#[derive(Default)]
pub(super) struct Cache {
    folder: Option<PathBuf>,
    used: BTreeSet<PathBuf>,
}

impl Cache {
    #[cfg(feature = "mods")]
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let used = BTreeSet::new();
        Self { folder, used }
    }

    /// Returns the pixels cached under `id`. If there are none, calls `make` and caches its result.
    pub(super) fn get<E>(
        &mut self,
        id: u64,
        make: impl FnOnce() -> Result<Pixmap, E>,
    ) -> Result<Pixmap, E> {
        let Some(folder) = &self.folder else {
            return make();
        };
        let path = folder.join(format!("{id:016x}.rgba"));
        self.used.insert(path.clone());
        if let Some(kept) = read(&path) {
            return Ok(kept);
        }
        let made = make()?;
        let size = [made.width(), made.height()].map(u32::to_le_bytes);
        // Write errors are ignored: `read` rejects a truncated file because its size does not
        // match, and a missing file only makes the next start slower.
        _ = fs::create_dir_all(folder)
            .and_then(|()| fs::write(path, [made.data(), size.as_flattened()].concat()));
        Ok(made)
    }

    /// Deletes the files that [`Self::get`] has not been asked for.
    #[cfg(feature = "mods")]
    pub(super) fn prune(&self) {
        let kept = self
            .folder
            .iter()
            .flat_map(|folder| super::children(folder));
        kept.filter(|path| !self.used.contains(path))
            .for_each(|path| _ = fs::remove_file(path));
    }
}

fn read(path: &Path) -> Option<Pixmap> {
    let mut bytes = fs::read(path).ok()?;
    let size = bytes.split_off(bytes.len().checked_sub(8)?);
    let [width, height] =
        [size.first_chunk()?, size.last_chunk()?].map(|&side| u32::from_le_bytes(side));
    Pixmap::from_vec(bytes, IntSize::from_wh(width, height)?)
}
