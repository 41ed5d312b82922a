//! Installs a mod: assembles it in a hidden folder from a zip, a folder, or loose pictures and
//! songs, and then moves it into the mods folder.

use std::{
    collections::VecDeque,
    fs,
    path::{Path, PathBuf},
};

use lian_text::{Phrase, phrase};

use super::{
    Library, Manifest, ModId, archive,
    unused::{fix_by_kind, is_documentation},
    writing::{Scratch, write_bytes},
};
use crate::{
    Content, MANIFEST, Problem, Problems, Reader, child, children, extension, file_name,
    folders::{descendants, is_mod},
    numbered,
    reader::is_picture,
    sounds::{MUSIC, is_recording},
};

/// A mod that is ready to install, in a hidden folder that is deleted when this value is dropped.
pub struct Staged {
    scratch: Scratch,
    name: String,
    /// Whether the mod was made from loose pictures and songs.
    is_from_loose_files: bool,
    /// The name of the tile set that was made from loose pictures, if any.
    pub tile_set: Option<String>,
    /// The files that were not included in the mod, with the reasons.
    pub left_out: Problems,
}

/// Why an installed mod seems to be another version of the mod that is being installed.
#[derive(Clone, Debug, PartialEq)]
pub enum OtherVersion {
    /// The mod at this path has the same ID.
    SameId(PathBuf),
    /// The mod at this path has the same name. At least one of the two mods has no ID, so the match
    /// may be a coincidence.
    SameName(PathBuf),
}

impl Staged {
    /// `mods` is the folder that the mod will be installed in.
    fn new(name: &str, mods: &Path) -> Result<Self, Phrase> {
        let name = Some(name.trim_matches(['.', ' '])).filter(|name| !name.is_empty());
        Ok(Self {
            scratch: Scratch::new_in(mods)?,
            name: name.unwrap_or("mod").to_owned(),
            is_from_loose_files: false,
            tile_set: None,
            left_out: Problems::new(),
        })
    }

    pub(super) fn root(&self) -> PathBuf {
        self.scratch.path().join(&self.name)
    }

    /// Stages the mod in a zip, at whatever depth. If the zip holds no mod, stages a mod made from
    /// the zip's pictures and songs.
    pub fn zip(zip: &Path, language: &str, mods: &Path) -> Result<Self, Problem> {
        let make = || -> Result<Self, Phrase> {
            let mut staged = Self::new(&file_name(&zip.with_extension("")), mods)?;
            let unpacked = staged.scratch.path().join(".unpacked");
            archive::unpack(zip, language, &unpacked)?;
            let files = descendants(&unpacked);
            match first_mod(&unpacked) {
                Some(root) => {
                    staged.keep_inside(&root, &files);
                    fs::rename(root, staged.root())?;
                }
                None => staged.add_loose_files(&files)?,
            }
            let left_out = staged.left_out.iter();
            staged.left_out = left_out
                .map(|warning| warning.moved(&unpacked, zip))
                .collect();
            Ok(staged)
        };
        make().map_err(|cause| Problem::new(zip, cause))
    }

    /// Stages a copy of a mod's folder, or a mod made from the pictures and songs among `paths`.
    /// The mod is called `name` if there is no single folder to name it after.
    pub fn files(paths: &[PathBuf], name: &str, mods: &Path) -> Result<Self, Problem> {
        let inside = |path: &PathBuf| match path.is_dir() {
            true => descendants(path),
            false => vec![path.clone()],
        };
        let files: Vec<_> = paths.iter().flat_map(inside).collect();
        // A folder of photos is not a mod just because it has a subfolder called `themes`
        // somewhere.
        let is_meant = |root: &PathBuf| {
            let dropped = paths.iter().find(|path| root.starts_with(path));
            let is_beside = |file: &PathBuf| dropped.is_some_and(|path| !file.starts_with(path));
            let is_part = |file: &PathBuf| {
                file.starts_with(root) || is_beside(file) || is_documentation(file)
            };
            paths.contains(root) || child(root, MANIFEST).is_file() || files.iter().all(is_part)
        };
        let roots = paths.iter().filter_map(|path| first_mod(path));
        let roots: Vec<_> = roots.filter(is_meant).collect();
        let make = || -> Result<Self, Phrase> {
            let mut staged = match (&roots[..], paths) {
                ([folder], _) | ([], [folder]) if folder.is_dir() => {
                    Self::new(&file_name(folder), mods)?
                }
                ([], _) => Self::new(name, mods)?,
                _ => {
                    return Err(phrase!(
                        "several-mods",
                        "these are several mods; drop one at a time"
                    ));
                }
            };
            let Some(root) = roots.first() else {
                return staged.add_loose_files(&files).map(|()| staged);
            };
            let files = staged.keep_inside(root, &files);
            archive::check_size(files.iter().map(|file| archive::size(file)))?;
            for file in files {
                match file.is_symlink() || !file.is_file() {
                    true => staged.leave_out(
                        file,
                        phrase!("left-out-link", "it is a link, or no plain file"),
                    ),
                    false => copy(
                        file,
                        &staged.root().join(file.strip_prefix(root).unwrap_or(file)),
                    )?,
                }
            }
            Ok(staged)
        };
        make().map_err(|cause| Problem::new(paths.first().map_or(mods, PathBuf::as_path), cause))
    }

    /// Copies the pictures into a tile set and the songs into the music folder.
    fn add_loose_files(&mut self, files: &[PathBuf]) -> Result<(), Phrase> {
        let is_usable =
            |file: &&PathBuf| file.is_file() && (is_picture(file) || is_recording(file));
        let (usable, others): (Vec<_>, Vec<_>) = files.iter().partition(is_usable);
        if usable.is_empty() {
            let fix = others.iter().find_map(|file| fix_by_kind(file));
            let cause = phrase!(
                "nothing-usable",
                "this is no mod, and no picture or song that Lian can read"
            );
            return Err(Phrase::join([cause].into_iter().chain(fix), "; "));
        }
        archive::check_size(usable.iter().map(|file| archive::size(file)))?;
        self.is_from_loose_files = true;
        for file in others {
            self.leave_out(
                file,
                fix_by_kind(file).unwrap_or(phrase!("left-out-kind", "it is no picture or song")),
            );
        }
        for file in usable {
            let folder = match is_picture(file) {
                true => Path::new("tilesets").join(self.tile_set.insert(self.name.clone())),
                false => Path::new("sounds").join(MUSIC),
            };
            copy(file, &free_path(&self.root().join(folder), file))?;
        }
        Ok(())
    }

    /// Returns the files that are inside `root`, and records the others as left out.
    fn keep_inside<'a>(&mut self, root: &Path, files: &'a [PathBuf]) -> Vec<&'a PathBuf> {
        let (inside, outside): (Vec<_>, Vec<_>) =
            files.iter().partition(|file| file.starts_with(root));
        for file in outside {
            self.leave_out(
                file,
                phrase!("left-out-outside", "it lies outside the mod's folder"),
            );
        }
        inside
    }

    fn leave_out(&mut self, file: &Path, reason: Phrase) {
        if !is_documentation(file) {
            self.left_out.push(Problem::left_out(file, reason));
        }
    }

    /// The problems that the game would find in this mod when layered over `content`. `sounds`
    /// checks the sound files, which [`Library`] does not read.
    pub fn problems(&self, content: &Content, sounds: impl Fn(&Content) -> Problems) -> Problems {
        let root = self.root();
        let over = Content::of([content.layers.clone(), vec![root.clone()]].concat());
        let library =
            Library::default().read(&over, &mut Reader::with_cache(content.cache.clone()));
        let nothing_usable = library.nothing_usable_in(&root);
        let mut found = [library.problems, sounds(&Content::of(vec![root.clone()]))].concat();
        found.retain(|problem| problem.path().starts_with(&root));
        found.extend(nothing_usable.filter(|_| found.is_empty()));
        found
            .iter()
            .map(|problem| problem.moved(&root, self.name.as_ref()))
            .collect()
    }

    /// The mod installed in `mods` that is, or may be, another version of this mod.
    pub fn other_version(&self, mods: &Path) -> Option<OtherVersion> {
        let manifest = |root: &Path| Manifest::of(root).ok().flatten();
        let own = manifest(&self.root());
        let id = own.as_ref().and_then(|own| own.id.clone());
        let mut others = children(mods);
        others.retain(|path| path.is_dir() && !self.is_from_loose_files);
        let has_same_id = |other: &&PathBuf| id.is_some() && Manifest::id_of(other) == id;
        let has_same_name = |other: &&PathBuf| match (&own, manifest(other)) {
            (_, Some(other)) if id.is_some() && other.id.is_some() => false,
            (Some(own), Some(other)) => own.name == other.name,
            _ => file_name(other) == self.name,
        };
        let same = others
            .iter()
            .find(has_same_id)
            .cloned()
            .map(OtherVersion::SameId);
        same.or_else(|| {
            others
                .iter()
                .find(has_same_name)
                .cloned()
                .map(OtherVersion::SameName)
        })
    }

    /// The ID in the mod's manifest, if any.
    pub fn id(&self) -> Option<ModId> {
        Manifest::id_of(&self.root())
    }

    /// Leaves an unreadable manifest unchanged, because its problem has already been reported.
    fn set_id(&self, id: ModId) -> Result<(), Problem> {
        let root = self.root();
        let text = Manifest::text_with_id(&root, id).ok();
        let written = text.map_or(Ok(()), |text| write_bytes(&child(&root, MANIFEST), text));
        written.map_err(|error| Problem::new(&self.name, error))
    }

    /// Moves the mod into `mods`, under an unused name that `is_reserved` does not match. Returns
    /// the mod's new folder.
    ///
    /// A mod that could be mistaken for an installed mod gets a new ID.
    pub fn install(
        &self,
        mods: &Path,
        is_reserved: impl Fn(&str) -> bool,
    ) -> Result<PathBuf, Problem> {
        let is_mistakable =
            |other_version| matches!(other_version, OtherVersion::SameId(_)) || self.id().is_none();
        if self.other_version(mods).is_some_and(is_mistakable) {
            self.set_id(ModId::random())?;
        }
        let mut names = numbered(&self.name).filter(|name| !is_reserved(name));
        let name = names.find(|name| !child(mods, name).exists());
        self.move_to(&mods.join(name.unwrap_or_default()))
    }

    /// Renames a tile set of loose pictures after the mod's folder, so that a second such set does
    /// not hide the first.
    fn move_to(&self, target: &Path) -> Result<PathBuf, Problem> {
        let sets = self.root().join("tilesets");
        let rename = |set| fs::rename(sets.join(set), sets.join(file_name(target)));
        let renamed = self.tile_set.iter().try_for_each(rename);
        renamed
            .and_then(|()| fs::rename(self.root(), target))
            .map_err(|error| Problem::new(target, error))?;
        Ok(target.to_owned())
    }

    /// Installs the mod in place of the mod at `old`, which is moved into the folder `removed`. The
    /// new mod keeps the old mod's stars, unless both mods have IDs and the IDs differ.
    pub fn replace(&self, old: &Path, removed: &Path) -> Result<PathBuf, Problem> {
        if let (None, Some(id)) = (self.id(), Manifest::id_of(old)) {
            self.set_id(id)?;
        }
        let kept = set_aside(old, removed)?;
        self.move_to(old).inspect_err(|_| _ = fs::rename(kept, old))
    }
}

/// Copies a file into the folder `removed`, and returns the copy's path.
pub fn keep_copy(path: &Path, removed: &Path) -> Result<PathBuf, Problem> {
    let target = free_path(removed, path);
    let copied = fs::read(path).and_then(|bytes| write_bytes(&target, bytes));
    copied.map_err(|error| Problem::new(&target, error))?;
    Ok(target)
}

/// Moves a file or a folder into the folder `removed`, and returns its new path.
pub fn set_aside(path: &Path, removed: &Path) -> Result<PathBuf, Problem> {
    let target = free_path(removed, path);
    fs::create_dir_all(removed)
        .and_then(|()| fs::rename(path, &target))
        .map_err(|error| Problem::new(path, error))?;
    Ok(target)
}

/// An unused path in `folder` with the file name of `like`, numbered if that name is taken.
fn free_path(folder: &Path, like: &Path) -> PathBuf {
    let (stem, ending) = match like.is_dir() {
        true => (file_name(like), String::new()),
        false => (file_name(&like.with_extension("")), extension(like)),
    };
    let mut paths = numbered(&stem).map(|stem| folder.join(stem).with_added_extension(&ending));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

fn copy(from: &Path, to: &Path) -> Result<(), Phrase> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    fs::copy(from, to).map_err(|error| Problem::new(from, error))?;
    Ok(())
}

/// Whether one of `paths` is a mod's folder, or has one inside.
pub fn has_mod(paths: &[PathBuf]) -> bool {
    paths.iter().any(|path| first_mod(path).is_some())
}

/// The least deeply nested mod in `folder`, which may be `folder` itself.
fn first_mod(folder: &Path) -> Option<PathBuf> {
    let mut waiting = VecDeque::from([folder.to_owned()]);
    while let Some(folder) = waiting.pop_front() {
        if is_mod(&folder) {
            return Some(folder);
        }
        waiting.extend(
            children(&folder)
                .into_iter()
                .filter(|path| !path.is_symlink()),
        );
    }
    None
}
