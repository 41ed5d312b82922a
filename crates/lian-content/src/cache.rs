//! Keeps scaled photos on the disk, so that each is decoded once and not at every start.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use resvg::tiny_skia::{IntSize, Pixmap};

use super::children;

/// A file holds premultiplied RGBA pixels, and then their width and height. Any of them may be deleted.
#[derive(Default)]
pub(super) struct Cache {
    folder: Option<PathBuf>,
    used: BTreeSet<PathBuf>,
}

impl Cache {
    pub(super) fn new(folder: Option<PathBuf>) -> Self {
        let used = BTreeSet::new();
        Self { folder, used }
    }

    /// The pixels that are kept under `id`, or else those from `make`.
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
        // A file that is cut short has no size that fits it, and a missing one is only slower.
        _ = fs::create_dir_all(folder)
            .and_then(|()| fs::write(path, [made.data(), size.as_flattened()].concat()));
        Ok(made)
    }

    /// Deletes what has not been asked for.
    pub(super) fn prune(&self) {
        let kept = self.folder.iter().flat_map(|folder| children(folder));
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
