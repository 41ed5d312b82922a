//! Reads a [`Design`] from a mod's folder, and writes its changes back.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use lian_text::Name;
use lian_tiles::Level;
use serde::de::DeserializeOwned;

use super::{Design, design::Stemmed};
use crate::{
    Campaign, Content, MANIFEST, Manifest, ModId, Problem, Problems, Source,
    artwork::hash,
    child, descendants, file_name, file_stem,
    install::{keep_copy, set_aside},
    is_picture,
    mods::{campaign, unused::is_named_by_a_file},
    qualified,
    sounds::MUSIC,
    theme_file::{self, ThemeFile},
    tile_set::{
        MAX_FACES,
        folder::PIXEL_ART_SIDE,
        written::{self, TileSetFile, WrittenFace},
    },
    writing::{write_bytes, write_whole},
};

/// A mod's folder, and the design that its files amount to.
pub struct ModFolder {
    root: PathBuf,
    saved: Design,
    /// Where files go that leave the mod, and copies of hand-written files that are rewritten.
    removed: PathBuf,
    /// Where each picture or song is that has left the mod, for an undo.
    set_aside: BTreeMap<String, PathBuf>,
}

impl ModFolder {
    /// Opens the mod at `root`. If there is no such folder, the mod is new and called `name`, and
    /// the first save makes its folder. Nothing is ever deleted, but moved below `removed`.
    ///
    /// # Errors
    /// If a file that the maker would change cannot be read.
    pub fn open(root: &Path, name: Name, removed: &Path) -> Result<Self, Problems> {
        Ok(Self {
            root: root.to_owned(),
            saved: read(root, name)?,
            removed: removed.join(format!("{}-files", file_name(root))),
            set_aside: BTreeMap::new(),
        })
    }

    /// The mod's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The design as it was last read or saved.
    pub fn saved(&self) -> &Design {
        &self.saved
    }

    /// Reads the files again. Returns whether something else has changed them.
    pub fn refresh(&mut self) -> bool {
        let found = self
            .root
            .exists()
            .then(|| read(&self.root, self.saved.name().clone()).ok());
        let changed = found.flatten().filter(|found| *found != self.saved);
        changed.map(|design| self.saved = design).is_some()
    }

    /// Where the bytes are now that `design` has at `path`.
    pub fn locate(&self, design: &Design, path: &str) -> PathBuf {
        let origin = design.origin(path);
        let first_path = origin.to_str().filter(|_| origin.is_relative());
        let places = [Some(path), first_path]
            .into_iter()
            .flatten()
            .flat_map(|path| [Some(self.on_disk(path)), self.set_aside.get(path).cloned()]);
        let mut places = [origin.is_absolute().then(|| origin.clone())]
            .into_iter()
            .chain(places)
            .flatten();
        places
            .find(|place| place.is_file())
            .unwrap_or_else(|| self.on_disk(path))
    }

    /// Makes the files match `design`, and touches only those that differ. Returns the copies that
    /// were kept of hand-written files.
    pub fn save(&mut self, design: &Design) -> Result<Vec<PathBuf>, Problem> {
        let (old_texts, texts, media) = (
            BTreeMap::from_iter(self.saved.texts()),
            design.texts(),
            design.media(),
        );
        let (is_new, mut copies) = (!self.root.exists(), Vec::new());
        for path in media
            .iter()
            .filter(|path| is_new || !self.saved.media().contains(*path))
        {
            self.bring_in(design, path)?;
        }
        for (path, text) in texts
            .iter()
            .filter(|(path, text)| is_new || old_texts.get(path) != Some(text))
        {
            let target = self.on_disk(path);
            let is_own = |bytes: Vec<u8>| {
                old_texts
                    .get(path)
                    .into_iter()
                    .chain([text])
                    .any(|own| own.as_bytes() == bytes)
            };
            if fs::read(&target).is_ok_and(|bytes| !is_own(bytes)) {
                copies.push(keep_copy(&target, &self.removed)?);
            }
            write_bytes(&target, text).map_err(|error| Problem::new(&target, error))?;
        }
        let dropped_texts = old_texts
            .into_keys()
            .rev()
            .filter(|old| texts.iter().all(|(path, _)| path != old));
        for path in dropped_texts.chain(&self.saved.media() - &media) {
            self.take_out(path)?;
        }
        self.saved = design.clone();
        Ok(copies)
    }

    fn bring_in(&self, design: &Design, path: &str) -> Result<(), Problem> {
        let (target, source) = (self.on_disk(path), self.locate(design, path));
        if target.exists() {
            return Ok(());
        }
        let copy = write_whole(&target, |file| {
            std::io::copy(&mut fs::File::open(source)?, file).map(drop)
        });
        copy.map_err(|error| Problem::new(&target, error))
    }

    /// Moves a file out of the mod, unless a file that is not part of the design uses it.
    fn take_out(&mut self, path: String) -> Result<(), Problem> {
        let file = self.on_disk(&path);
        if file.is_file() && !is_named_by_a_file(&self.root, &file) {
            self.set_aside
                .insert(path, set_aside(&file, &self.removed)?);
            // This removes only an empty folder.
            _ = file.parent().map(fs::remove_dir);
        }
        Ok(())
    }

    /// The path in the letter case that it has on disk.
    fn on_disk(&self, path: &str) -> PathBuf {
        path.split('/')
            .fold(self.root.clone(), |folder, part| child(&folder, part))
    }
}

fn read(root: &Path, name: Name) -> Result<Design, Problems> {
    let manifest = match Manifest::of(root)? {
        Some(manifest) => manifest,
        None if root.exists() => Manifest::without_id(Name::from(&*file_name(root))),
        None => Manifest::new(name),
    };
    let (own, owner) = (Content::of(vec![root.to_owned()]), file_name(root));
    let files = |folder| own.sources(folder, &["ron"]);
    let campaign: Option<Stemmed<Campaign>> = own_source(files("campaigns"), None)
        .map(|found| parse(found, campaign::VERSION))
        .transpose()?;
    let look = campaign
        .as_ref()
        .map(|it| it.file.own_look())
        .unwrap_or_default();
    let theme: Option<Stemmed<ThemeFile>> = own_source(files("themes"), look.theme)
        .map(|found| parse(found, theme_file::VERSION))
        .transpose()?;
    let tiles = match own_source(own.tile_sets(), look.tileset) {
        Some((stem, folder)) if folder.path().is_dir() => Some(Stemmed {
            stem,
            file: listed(folder.path()),
        }),
        found => found
            .map(|found| parse(found, written::VERSION))
            .transpose()?,
    };
    let levels = files("levels")
        .into_iter()
        .filter_map(|(stem, mut layers)| {
            let file = layers
                .pop()
                .filter(|source| !source.is_built_in())?
                .read(Level::MAX_BYTES)
                .ok()?;
            Some((stem, Level::from_ron(&file.bytes).ok()?.into()))
        });

    // The start of the ID keeps the stems of two mods with the same name apart.
    let id = manifest
        .id
        .as_ref()
        .map_or_else(|| format!("{:016x}", hash(root)), ModId::to_string);
    let stem = file_stem(&format!("{owner} {}", &id[..6])).unwrap_or_default();
    let songs_of = |name: &str| {
        let pieces = own.playlist(&qualified(Some(&owner), name)).into_iter();
        Vec::from_iter(
            pieces
                .filter(|piece| !piece.is_built_in())
                .map(|piece| relative(root, piece.path())),
        )
    };
    let names = [
        look.music,
        theme.as_ref().and_then(|it| it.file.music.clone()),
        Some(MUSIC.into()),
    ];
    let playlist = names
        .into_iter()
        .flatten()
        .find(|name| !songs_of(name).is_empty());
    let playlist = playlist.unwrap_or_else(|| {
        if campaign.is_some() {
            stem.clone()
        } else {
            MUSIC.into()
        }
    });
    let paths = descendants(root)
        .into_iter()
        .map(|path| relative(root, &path))
        .chain([MANIFEST.into()]);
    Ok(Design {
        manifest,
        stem,
        tiles,
        theme,
        campaign,
        levels: levels.collect(),
        songs: songs_of(&playlist),
        playlist,
        origins: paths.map(|path| (path.clone(), path.into())).collect(),
    })
}

/// The mod's own file called `wanted`, or else its first.
fn own_source(
    sources: BTreeMap<String, Vec<Source>>,
    wanted: Option<String>,
) -> Option<(String, Source)> {
    let own = sources.into_iter().filter_map(|(stem, mut layers)| {
        Some((stem, layers.pop().filter(|it| !it.is_built_in())?))
    });
    own.min_by_key(|(stem, _)| Some(stem) != wanted.as_ref())
}

fn parse<T: DeserializeOwned>(
    (stem, source): (String, Source),
    version: u32,
) -> Result<Stemmed<T>, Problems> {
    Ok(Stemmed {
        stem,
        file: source.ron(version)?.0,
    })
}

/// The RON file that means the same as a folder of pictures.
fn listed(folder: &Path) -> TileSetFile {
    let mut pictures = descendants(folder);
    pictures.retain(|path| is_picture(path));
    pictures.truncate(MAX_FACES);
    let is_small = |path| {
        image::image_dimensions(path)
            .is_ok_and(|(width, height)| width.max(height) <= PIXEL_ART_SIDE)
    };
    let face = |path: &PathBuf| WrittenFace::One(relative(folder.parent().unwrap_or(folder), path));
    let mut set = TileSetFile::new(Name::from(&*file_name(folder)));
    set.smooth = pictures.iter().all(is_small).then_some(false);
    set.faces = pictures.iter().map(face).collect();
    set
}

fn relative(root: &Path, path: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).iter();
    Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/")
}
