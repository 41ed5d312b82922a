//! Maps the files in the folder `sounds` to sound effects and music playlists.

use std::path::Path;

use super::{
    Content, Source, file_name,
    folders::{choose, descendants, has_extension, natural_order},
    split,
};

/// The extensions of sound files. A `ron` file is a score.
pub const EXTENSIONS: [&str; 9] = [
    "mp3", "m4a", "aac", "flac", "ogg", "wav", "mid", "midi", "ron",
];
/// The extensions that only sound files have, which is all except `ron`.
pub const RECORDINGS: [&str; 8] = *EXTENSIONS.first_chunk().unwrap();
/// The size limit of any file in a mod, in bytes. It allows a long song in FLAC or WAV.
pub const MOST_BYTES: usize = 128 << 20;
/// The names of the sound effects, which are also their file stems.
pub const EFFECTS: [&str; 27] = [
    "click",
    "select",
    "match",
    "miss",
    "hint",
    "shuffle",
    "tick",
    "stone",
    "win",
    "lose",
    "melt",
    "smash",
    "unlock",
    "blast",
    "item",
    "praise",
    "gift",
    "star",
    "draw",
    "fanfare",
    "battle-attack",
    "battle-warning",
    "battle-cancel",
    "battle-frost",
    "battle-tiles",
    "battle-mist",
    "battle-mirror",
];
/// The name of the default music, which plays when no other music is asked for.
pub const MUSIC: &str = "music";

impl Content {
    /// The topmost file for the sound effect `name`.
    pub fn effect(&self, name: &str) -> Option<Source> {
        let is_it = |source: &Source| is_sound(source.path()) && stem(source.path()) == name;
        self.entries("sounds").filter(is_it).last()
    }

    /// The pieces that play in turn as the music `name`. They all come from the same layer.
    pub fn playlist(&self, name: &str) -> Vec<Source> {
        let (owner, name) = (split(name).0, playlist_name(name));
        let mut pieces = Vec::new();
        for entry in self.entries("sounds") {
            if music_name(&entry).is_some_and(|own| own == name) {
                pieces.extend(files(entry));
            }
        }
        let chosen = choose(&pieces, owner, Source::owner).cloned();
        pieces.retain(|piece| {
            chosen
                .as_ref()
                .is_some_and(|chosen| chosen.owner() == piece.owner())
        });
        // If a piece exists in two formats, the file that is listed later is played.
        pieces.reverse();
        pieces.sort_by_cached_key(|piece| natural_order(piece.path()));
        pieces.dedup_by_key(|piece| natural_order(piece.path()));
        pieces
    }

    /// The sorted names of all music that has a playlist.
    pub fn music_names(&self) -> Vec<String> {
        let names = self
            .entries("sounds")
            .filter_map(|entry| music_name(&entry));
        let mut names: Vec<_> = names.filter(|name| !EFFECTS.contains(&&**name)).collect();
        names.sort();
        names.dedup();
        names
    }
}

/// The name of the playlist that a file means by `name`, which may have a mod and an extension.
pub(super) fn playlist_name(name: &str) -> String {
    let (_, name) = split(name);
    match is_sound(name.as_ref()) {
        true => stem(name.as_ref()),
        false => name.to_lowercase(),
    }
}

pub(super) fn is_sound(path: &Path) -> bool {
    has_extension(path, &EXTENSIONS)
}

/// Whether the file has the extension of a recording.
pub fn is_recording(path: &Path) -> bool {
    has_extension(path, &RECORDINGS)
}

pub(super) fn stem(path: &Path) -> String {
    file_name(&path.with_extension("")).to_lowercase()
}

fn is_folder(entry: &Source) -> bool {
    !entry.is_built_in() && entry.path().is_dir()
}

/// The name of the music that a file or a folder in `sounds` belongs to. For example, `music-2` and
/// `Music (3)` belong to `music`.
fn music_name(entry: &Source) -> Option<String> {
    if is_folder(entry) {
        return Some(file_name(entry.path()).to_lowercase());
    }
    let stem = Some(stem(entry.path())).filter(|_| is_sound(entry.path()))?;
    let is_numbered = stem.trim_end_matches(|c: char| !c.is_alphabetic()) == MUSIC;
    Some(if is_numbered { MUSIC.into() } else { stem })
}

fn files(entry: Source) -> Vec<Source> {
    if !is_folder(&entry) {
        return vec![entry];
    }
    let paths = descendants(entry.path()).into_iter();
    let sounds = paths.filter(|path| is_sound(path));
    sounds.map(|path| entry.with_path(path)).collect()
}
