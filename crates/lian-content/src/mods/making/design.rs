//! The contents of a mod that is being made, and the files that they amount to.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use lian_text::{Name, to_ron};
use lian_tiles::Draft;

use crate::{
    Campaign, Look, MANIFEST, Manifest, extension, file_name,
    folders::{folded, natural_order},
    numbered,
    sounds::MUSIC,
    theme_file::ThemeFile,
    tile_set::written::TileSetFile,
};

/// A file's contents, with the stem of its name.
#[derive(Clone, Debug)]
pub(super) struct Stemmed<T> {
    pub(super) stem: String,
    pub(super) file: T,
}

/// A mod's name, its levels, and one each of its tile sets, themes, campaigns and playlists.
///
/// Every path in a design is relative to the mod's folder, with `/` between its parts.
#[derive(Clone, Debug)]
pub struct Design {
    pub(super) manifest: Manifest,
    /// The stem of the files that the maker adds. It differs from mod to mod, because a mod's file
    /// replaces another mod's file of the same name.
    pub(super) stem: String,
    pub(super) tiles: Option<Stemmed<TileSetFile>>,
    pub(super) theme: Option<Stemmed<ThemeFile>>,
    pub(super) campaign: Option<Stemmed<Campaign>>,
    pub(super) levels: BTreeMap<String, Draft>,
    /// The stems of the levels that the mod's other campaigns name.
    pub(super) shared_levels: BTreeSet<String>,
    /// The name of the music that the songs make up.
    pub(super) playlist: String,
    pub(super) songs: Vec<String>,
    /// Each path that is or was in use, with the file that its bytes come from: a file of the
    /// [`Intake`](super::Intake), or one that the mod had when it was opened.
    pub(super) origins: BTreeMap<String, PathBuf>,
}

/// Changes the text that a reader of `language` sees of `name`, and keeps its other translations.
pub fn reword(name: &mut Name, language: &str, text: &str) {
    let is_translated = name.translation(language).is_some();
    name.set(if is_translated { language } else { "en" }, text);
}

/// Like [`reword`], for a text that may be left out, and that is left out once it is empty.
pub fn reword_optional(name: &mut Option<Name>, language: &str, text: &str) {
    reword(name.get_or_insert(Name::from("")), language, text);
    name.take_if(|name| name.get(language).is_empty());
}

/// The path of the picture that a RON file in `folder` calls `name`.
pub(super) fn path_in(folder: &str, name: &str) -> String {
    format!("{folder}/{}", name.replace('\\', "/"))
}

impl Design {
    /// The mod's name.
    pub fn name(&self) -> &Name {
        &self.manifest.name
    }

    /// Renames the mod, and those of its parts that had the mod's name.
    pub fn rename(&mut self, language: &str, text: &str) {
        let old = self.manifest.name.clone();
        let names = [
            Some(&mut self.manifest.name),
            self.tiles.as_mut().map(|tiles| &mut tiles.file.name),
            self.theme.as_mut().map(|theme| &mut theme.file.name),
            self.campaign
                .as_mut()
                .map(|campaign| &mut campaign.file.name),
        ];
        for name in names.into_iter().flatten().filter(|name| **name == old) {
            reword(name, language, text);
        }
    }

    /// The theme, the tile set and the music that the mod is played in.
    pub fn look(&self) -> Look {
        let own = Look::new([
            &self.theme.as_ref().map(|theme| theme.stem.clone()),
            &self.tiles.as_ref().map(|tiles| tiles.stem.clone()),
            &(!self.songs.is_empty()).then(|| self.playlist.clone()),
        ]);
        own.or(self.campaign().map(Campaign::own_look).unwrap_or_default())
    }

    /// The paths of the songs, in playing order.
    pub fn songs(&self) -> &[String] {
        &self.songs
    }

    /// Adds the song in the file `origin`.
    pub fn add_song(&mut self, origin: &Path) {
        let song = self.adopt("sounds", &self.playlist.clone(), origin);
        self.songs.push(path_in("sounds", &song));
        self.songs
            .sort_by_cached_key(|song| natural_order(song.as_ref()));
        if let Some(campaign) = &mut self.campaign {
            campaign.file.music = Some(self.playlist.clone());
        }
    }

    /// Takes the song at `path` out of the mod.
    pub fn remove_song(&mut self, path: &str) {
        self.songs.retain(|song| song != path);
        if let Some(campaign) = self.campaign.as_mut().filter(|_| self.songs.is_empty()) {
            campaign.file.music.take_if(|music| *music == self.playlist);
        }
    }

    /// Moves the songs out of the folder `music`, whose songs play everywhere in the game.
    pub(super) fn keep_songs_to_the_campaign(&mut self) {
        let folder = format!("sounds/{MUSIC}/");
        if self.playlist == MUSIC && self.songs.iter().all(|song| song.starts_with(&folder)) {
            self.playlist = self.stem.clone();
            for song in std::mem::take(&mut self.songs) {
                self.add_song(&self.origin(&song));
            }
        }
    }

    /// The file that the bytes at `path` come from. Copies of one picture have the same origin.
    pub fn origin(&self, path: &str) -> PathBuf {
        self.origins
            .get(path)
            .cloned()
            .unwrap_or_else(|| path.into())
    }

    /// Plans a copy of `origin` in `folder/inner`, and returns the name by which a RON file in
    /// `folder` refers to the copy.
    pub(super) fn adopt(&mut self, folder: &str, inner: &str, origin: &Path) -> String {
        // The name has to work on every system that the mod is sent to.
        let stem = file_name(&origin.with_extension(""));
        let stem = stem.replace(|c: char| c.is_control() || r#"\/:*?"<>|"#.contains(c), "-");
        let stem = Some(stem.trim_matches(['.', ' ']))
            .filter(|stem| !stem.is_empty())
            .unwrap_or("file");
        let ending = extension(origin);
        // Two songs whose names differ only in their extensions would count as one.
        let is_taken = |stem: &String| {
            let start = folded(&path_in(folder, &format!("{inner}/{stem}.")));
            self.origins
                .keys()
                .any(|path| folded(path).starts_with(&start))
        };
        let stem = numbered(stem)
            .find(|stem| !is_taken(stem))
            .unwrap_or_default();
        let name = format!("{inner}/{stem}.{ending}");
        self.origins
            .insert(path_in(folder, &name), origin.to_owned());
        name
    }

    /// A stem that starts with `wanted`, and that no RON file in `folder` has or had.
    pub(super) fn free_stem(&self, folder: &str, wanted: &str) -> String {
        let is_taken = |stem: &String| {
            self.origins.contains_key(&format!("{folder}/{stem}.ron"))
                || folder == "levels" && self.levels.contains_key(stem)
        };
        numbered(wanted)
            .find(|stem| !is_taken(stem))
            .unwrap_or_default()
    }

    /// The paths of the pictures that the design uses.
    pub fn pictures(&self) -> Vec<String> {
        let faces = self.tiles.iter().flat_map(|tiles| tiles.file.pictures());
        let parts = self.theme.iter().flat_map(|theme| theme.file.pictures());
        let others = self.campaign().into_iter().flat_map(Campaign::pictures);
        let paths = faces.map(|name| path_in("tilesets", name));
        let paths = paths.chain(parts.map(|(_, name)| path_in("themes", name)));
        paths
            .chain(others.map(|name| path_in("campaigns", name)))
            .collect()
    }

    /// Whether both designs are about the same tile set, theme and campaign of the mod, so that
    /// one can be saved in place of the other.
    pub fn has_same_parts(&self, other: &Self) -> bool {
        fn stems(design: &Design) -> [Option<&String>; 3] {
            let Design {
                tiles,
                theme,
                campaign,
                ..
            } = design;
            [
                tiles.as_ref().map(|it| &it.stem),
                theme.as_ref().map(|it| &it.stem),
                campaign.as_ref().map(|it| &it.stem),
            ]
        }
        stems(self) == stems(other)
    }

    /// The paths of the pictures and songs.
    pub(super) fn media(&self) -> BTreeSet<String> {
        self.pictures()
            .into_iter()
            .chain(self.songs.clone())
            .collect()
    }

    /// The path and the text of each RON file. A file comes after those that it refers to.
    pub(super) fn texts(&self) -> Vec<(String, String)> {
        let path = |folder, stem: &str| format!("{folder}/{stem}.ron");
        let levels = self
            .levels
            .iter()
            .map(|(stem, draft)| (path("levels", stem), to_ron(draft, 2)));
        let others = [
            Some((MANIFEST.into(), to_ron(&self.manifest, 1))),
            self.tiles
                .as_ref()
                .map(|it| (path("tilesets", &it.stem), to_ron(&it.file, 2))),
            self.theme
                .as_ref()
                .map(|it| (path("themes", &it.stem), to_ron(&it.file, 2))),
            self.campaign
                .as_ref()
                .map(|it| (path("campaigns", &it.stem), to_ron(&it.file, 4))),
        ];
        let all = levels.chain(others.into_iter().flatten());
        all.map(|(path, text)| (path, text.expect("these types can always be written")))
            .collect()
    }
}

/// Two designs are equal if they amount to the same files.
impl PartialEq for Design {
    fn eq(&self, other: &Self) -> bool {
        self.texts() == other.texts() && self.songs == other.songs
    }
}
