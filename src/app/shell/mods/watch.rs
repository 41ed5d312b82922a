//! Notices changes to the mods, even while the window sleeps.
//!
//! A thread compares file sizes and times a few times a second, for as many mods at a time as is
//! cheap. The operating system's watchers
//! cannot watch a folder that does not exist yet, lose files that editors replace by renaming, and
//! miss changes on network drives.

use std::{
    collections::{HashMap, HashSet},
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::prelude::*;
use lian_content::{MANIFEST, children, file_name, known_folder};
use lian_runtime::Waker;
use lian_ui::schedule::Intake;

use super::Mods;

const INTERVAL: Duration = Duration::from_millis(300);
/// How long one look at the mods should take. With many mods, each look covers only some.
const BUDGET: Duration = Duration::from_micros(500);
/// The thread sleeps at least this many times as long as it has worked.
const IDLE_RATIO: u32 = 300;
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
    let (flag, mut known) = (Arc::downgrade(&changed), Known::of(folder, extra));
    let started = thread::Builder::new().spawn(move || {
        let mut work = Duration::ZERO;
        while flag.strong_count() > 0 {
            thread::sleep(INTERVAL.max(work * IDLE_RATIO).min(10 * INTERVAL));
            let started = Instant::now();
            let has_changed = known.look_again();
            work = started.elapsed();
            if has_changed && let Some(flag) = flag.upgrade() {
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

/// What the mods were like when each was last looked at.
struct Known {
    folder: PathBuf,
    extra: Vec<PathBuf>,
    fingerprints: HashMap<PathBuf, u64>,
    /// The mod that changed last. Its author is likely to save again, so every look covers it.
    latest: Option<PathBuf>,
    /// The index of the mod with which the next look begins.
    next: usize,
}

impl Known {
    fn of(folder: PathBuf, extra: Vec<PathBuf>) -> Self {
        let layers = children(&folder).into_iter().chain(extra.clone());
        let fingerprints = layers
            .map(|layer| (layer.clone(), fingerprint(&layer)))
            .collect();
        Self {
            latest: extra.last().cloned(),
            folder,
            extra,
            fingerprints,
            next: 0,
        }
    }

    /// Returns whether a mod has come or gone, or one of those that this look covers has changed.
    fn look_again(&mut self) -> bool {
        let layers = [children(&self.folder), self.extra.clone()].concat();
        let (present, count) = (
            HashSet::<&PathBuf>::from_iter(&layers),
            self.fingerprints.len(),
        );
        self.fingerprints.retain(|layer, _| present.contains(layer));
        let mut has_changed = self.fingerprints.len() < count;
        let is_urgent = |layer: &&PathBuf| {
            Some(*layer) == self.latest.as_ref() || !self.fingerprints.contains_key(*layer)
        };
        for layer in Vec::from_iter(layers.iter().filter(is_urgent)) {
            has_changed |= self.has_changed(layer);
        }
        let started = Instant::now();
        for _ in (0..layers.len()).take_while(|&done| done == 0 || started.elapsed() < BUDGET) {
            self.next = (self.next + 1) % layers.len();
            has_changed |= self.has_changed(&layers[self.next]);
        }
        has_changed
    }

    fn has_changed(&mut self, layer: &Path) -> bool {
        let current = fingerprint(layer);
        let has_changed = self.fingerprints.insert(layer.to_owned(), current) != Some(current);
        if has_changed {
            self.latest = Some(layer.to_owned());
        }
        has_changed
    }
}

fn fingerprint(layer: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    if !layer.is_dir() {
        hash_metadata(layer, 0, &mut hasher);
    }
    for part in children(layer) {
        match known_folder(&part) {
            // Only the name of an unknown file or folder matters, for the warning that it is unused.
            None if !file_name(&part).eq_ignore_ascii_case(MANIFEST) => part.hash(&mut hasher),
            _ => hash_metadata(&part, DEPTH, &mut hasher),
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
