//! Notices changes to the mods, even while the window sleeps.
//!
//! A thread compares file sizes and times a few times a second. The operating system's watchers
//! cannot watch a folder that does not exist yet, lose files that editors replace by renaming, and
//! miss changes on network drives.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::Duration,
};

use bevy::prelude::*;
use lian_content::{MANIFEST, children, file_name, known_folder};
use lian_runtime::Waker;
use lian_ui::schedule::Intake;

use super::Mods;

const INTERVAL: Duration = Duration::from_millis(300);
/// How many levels below a mod's folders are watched for pictures.
const DEPTH: u8 = 4;

pub(super) fn plugin(app: &mut App) {
    let world = app.world();
    let (folder, extra, waker) = (
        super::folder(world.resource()),
        world.resource::<Mods>().extra.clone(),
        world.resource::<Waker>().clone(),
    );
    let changed = Arc::new(AtomicBool::new(false));
    let (flag, mut known) = (Arc::downgrade(&changed), fingerprint(&folder, &extra));
    let started = thread::Builder::new().spawn(move || {
        while flag.strong_count() > 0 {
            thread::sleep(INTERVAL);
            let current = fingerprint(&folder, &extra);
            if std::mem::replace(&mut known, current) != current
                && let Some(flag) = flag.upgrade()
            {
                flag.store(true, Ordering::Relaxed);
                waker.wake();
            }
        }
    });
    if let Err(error) = started {
        warn!("changes to mods will not be noticed: {error}");
    }
    app.add_systems(
        PreUpdate,
        super::reload
            .in_set(Intake)
            .run_if(move || changed.swap(false, Ordering::Relaxed)),
    );
}

fn fingerprint(folder: &Path, extra: &[PathBuf]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for layer in children(folder).iter().chain(extra) {
        match layer.is_dir() {
            true => layer.hash(&mut hasher),
            false => hash_metadata(layer, 0, &mut hasher),
        }
        for part in children(layer) {
            match known_folder(&part) {
                // Only the name of an unknown file or folder matters, for the warning that it is
                // unused.
                None if !file_name(&part).eq_ignore_ascii_case(MANIFEST) => part.hash(&mut hasher),
                _ => hash_metadata(&part, DEPTH, &mut hasher),
            }
        }
    }
    hasher.finish()
}

fn hash_metadata(path: &Path, depth: u8, hasher: &mut DefaultHasher) {
    let metadata = path.metadata().ok();
    (
        path,
        metadata
            .as_ref()
            .map(|metadata| (metadata.len(), metadata.modified().ok())),
    )
        .hash(hasher);
    if depth > 0 && metadata.is_some_and(|metadata| metadata.is_dir()) && !path.is_symlink() {
        children(path)
            .iter()
            .for_each(|child| hash_metadata(child, depth - 1, hasher));
    }
}
