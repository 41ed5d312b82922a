//! Reads a [`Design`] from a mod's files.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use lian_text::{Name, phrase};
use lian_tiles::{Draft, Level};
use serde::de::DeserializeOwned;

use super::{Design, design::Stemmed};
use crate::{
    Campaign, Content, MANIFEST, Manifest, ModId, Problem, Problems, Source,
    artwork::hash,
    child, descendants,
    file::stays_inside,
    file_name, file_stem,
    folders::{has_extension, relative},
    is_picture,
    mods::campaign,
    sounds::{MUSIC, playlist_name},
    theme_file::{self, ThemeFile},
    tile_set::{
        MAX_FACES,
        folder::PIXEL_ART_SIDE,
        written::{self, TileSetFile, WrittenFace},
    },
};

/// The design of the mod at `root`, or if there is none, of a new mod called `name`.
pub(super) fn read(root: &Path, name: Name) -> Result<Design, Problems> {
    let manifest = match Manifest::of(root)? {
        Some(manifest) => manifest,
        None if root.exists() => Manifest::without_id(Name::from(&*file_name(root))),
        None => Manifest::new(name),
    };
    // The start of the ID keeps the stems of two mods with the same name apart.
    let id = manifest
        .id
        .as_ref()
        .map_or_else(|| format!("{:016x}", hash(root)), ModId::to_string);
    let stem = file_stem(&format!("{} {}", file_name(root), &id[..6])).unwrap_or_default();

    let own = Content::of(vec![root.to_owned()]);
    let files = |folder| own_sources(own.sources(folder, &["ron"]));
    let mut campaigns = files("campaigns").map(|found| parse::<Campaign>(found, campaign::VERSION));
    let campaign = campaigns.next().transpose()?;
    let shared_levels = campaigns
        .flatten()
        .flat_map(|other| named_levels(&other.file))
        .collect();
    let look = campaign
        .as_ref()
        .map(|it| it.file.own_look())
        .unwrap_or_default();
    let theme = named_or_first(files("themes"), look.theme)
        .map(|found| parse::<ThemeFile>(found, theme_file::VERSION))
        .transpose()?;
    let tiles = match named_or_first(own_sources(own.tile_sets()), look.tileset) {
        Some((stem, folder)) if folder.path().is_dir() => Some(Stemmed {
            stem,
            file: listed(folder.path()),
        }),
        found => found
            .map(|found| parse(found, written::VERSION))
            .transpose()?,
    };
    let songs_of = |name: &str| {
        let pieces = own
            .playlist(name)
            .into_iter()
            .filter(|piece| !piece.is_built_in());
        Vec::from_iter(pieces.map(|piece| relative(root, piece.path())))
    };
    let names = [
        look.music,
        theme.as_ref().and_then(|it| it.file.music.clone()),
        Some(MUSIC.into()),
    ];
    let playlist = names
        .iter()
        .flatten()
        .map(|name| playlist_name(name))
        .find(|name| !songs_of(name).is_empty());
    let playlist = playlist.unwrap_or_else(|| {
        if campaign.is_some() {
            stem.clone()
        } else {
            MUSIC.into()
        }
    });
    let design = Design {
        manifest,
        stem,
        tiles,
        theme,
        campaign,
        levels: files("levels").filter_map(level).collect(),
        shared_levels,
        songs: songs_of(&playlist),
        playlist,
        origins: origins(root),
    };
    design
        .media()
        .iter()
        .try_for_each(|path| check_inside(root, path))?;
    Ok(design)
}

/// The file at a design's `path`, spelled as it is on disk.
pub(super) fn on_disk(root: &Path, path: &str) -> PathBuf {
    path.split('/')
        .fold(root.to_owned(), |folder, part| child(&folder, part))
}

/// The maker moves and copies the files that a mod names, so each must be a file of that mod.
fn check_inside(root: &Path, path: &str) -> Result<(), Problem> {
    let real = stays_inside(path)
        .then(|| on_disk(root, path).canonicalize().ok())
        .flatten();
    match real.zip(root.canonicalize().ok()) {
        Some((real, root)) if real.is_file() && real.starts_with(&root) => Ok(()),
        _ => Err(Problem::new(
            root,
            phrase!(
                "not-in-mod",
                "it names {path}, which is no file in its folder",
                path = path
            ),
        )),
    }
}

/// Each file of the mod, with the first file that is the same picture. Two pictures count as the
/// same if their lengths and their starts are.
fn origins(root: &Path) -> BTreeMap<String, PathBuf> {
    const START: u64 = 16 << 10;
    let content = |path: &Path| {
        let (file, mut start) = (fs::File::open(path).ok()?, Vec::new());
        let length = file.metadata().ok()?.len();
        file.take(START)
            .read_to_end(&mut start)
            .ok()
            .map(|_| (length, hash(start)))
    };
    let mut firsts = BTreeMap::new();
    let origin = |file: PathBuf| {
        let path = relative(root, &file);
        let picture = (is_picture(&file) && file.is_file())
            .then(|| content(&file))
            .flatten();
        let first = picture
            .map_or(&path, |picture| {
                firsts.entry(picture).or_insert(path.clone())
            })
            .into();
        (path, first)
    };
    descendants(root)
        .into_iter()
        .chain([root.join(MANIFEST)])
        .map(origin)
        .collect()
}

fn own_sources(sources: BTreeMap<String, Vec<Source>>) -> impl Iterator<Item = (String, Source)> {
    sources
        .into_iter()
        .filter_map(|(stem, mut layers)| Some((stem, layers.pop().filter(|it| !it.is_built_in())?)))
}

fn named_or_first(
    sources: impl Iterator<Item = (String, Source)>,
    wanted: Option<String>,
) -> Option<(String, Source)> {
    sources.min_by_key(|(stem, _)| Some(stem) != wanted.as_ref())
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

/// A level that cannot be read is left to its author.
fn level((stem, source): (String, Source)) -> Option<(String, Draft)> {
    let file = source.read(Level::MAX_BYTES).ok()?;
    Some((stem, Level::from_ron(&file.bytes).ok()?.into()))
}

fn named_levels(campaign: &Campaign) -> BTreeSet<String> {
    campaign
        .levels()
        .chain(&campaign.opens_after)
        .cloned()
        .collect()
}

/// The RON file that means the same as a folder of pictures. A folder may hold files that are no
/// pictures after all, but a RON file may not list them.
fn listed(folder: &Path) -> TileSetFile {
    let side = |path: &PathBuf| match has_extension(path, &["svg", "svgz", "heic", "heif", "hif"]) {
        true => Some(u32::MAX),
        false => {
            let reader = image::ImageReader::open(path)
                .ok()?
                .with_guessed_format()
                .ok()?;
            reader
                .into_dimensions()
                .ok()
                .map(|(width, height)| width.max(height))
        }
    };
    let pictures = descendants(folder)
        .into_iter()
        .filter(|path| is_picture(path) && path.is_file())
        .take(MAX_FACES);
    let pictures: Vec<_> = pictures
        .filter_map(|path| Some((side(&path)?, path)))
        .collect();
    let face = |(_, path): &(_, PathBuf)| {
        WrittenFace::One(relative(folder.parent().unwrap_or(folder), path))
    };
    let mut set = TileSetFile::new(Name::from(&*file_name(folder)));
    set.smooth = pictures
        .iter()
        .all(|&(side, _)| side <= PIXEL_ART_SIDE)
        .then_some(false);
    set.faces = pictures.iter().map(face).collect();
    set
}
