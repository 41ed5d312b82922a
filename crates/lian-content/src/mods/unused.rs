//! Finds the files of a mod that nothing reads, and guesses what the author meant.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use crate::{
    Content, Format, MANIFEST, Problem, Problems, Source, Theme, TileSet, children, extension,
    file_name,
    folders::{FOLDERS, descendants, has_extension, is_mod},
    known_folder, qualified,
    reader::is_picture,
    sounds::{self, EFFECTS, MUSIC, is_recording, is_sound},
    split,
};
use lian_text::{Phrase, phrase};

/// The extensions of common picture formats that the game cannot read.
pub const OTHER_PICTURES: [&str; 6] = ["avif", "dng", "jxl", "psd", "tif", "tiff"];
/// The extensions of common sound formats that the game cannot read.
pub const OTHER_SOUNDS: [&str; 7] = ["aif", "aiff", "amr", "caf", "m4p", "opus", "wma"];

/// A warning for each unused file or folder. `music` has the names of all music that is played.
pub(super) fn files(content: &Content, music: &BTreeSet<String>) -> Problems {
    let mut warnings = Problems::new();
    for root in content.layers.iter().filter(|layer| layer.is_dir()) {
        let mut warn = |path: &Path, fix: Phrase| {
            if !is_documentation(path) {
                warnings.push(problem(path, fix));
            }
        };
        let own = Content::of(vec![root.clone()]);
        for path in children(root) {
            let Some(folder) = known_folder(&path).filter(|_| path.is_dir()) else {
                if !file_name(&path).eq_ignore_ascii_case(MANIFEST) {
                    warn(&path, fix_at_top(&path));
                }
                continue;
            };
            // If a RON file is invalid, there is no way to know which files it uses.
            let Some(used) = used(&own, folder, music) else {
                continue;
            };
            let is_used = |file: &PathBuf| used.iter().any(|source| source.path() == file);
            for file in descendants(&path).iter().filter(|file| !is_used(file)) {
                warn(file, fix_inside(folder, file, file.parent() != Some(&path)));
            }
        }
    }
    warnings
}

/// The warning that nothing uses the file at `path`, with `fix` as the advice.
pub fn problem(path: &Path, fix: Phrase) -> Problem {
    Problem::new(
        path,
        phrase!("unused", "nothing uses this; {fix}"; fix = fix),
    )
}

fn rename_to(name: impl std::fmt::Display) -> Phrase {
    phrase!("fix-rename", "rename it to {name}", name = name)
}

/// The files that are read in one folder of a mod.
fn used(own: &Content, folder: &str, music: &BTreeSet<String>) -> Option<Vec<Source>> {
    let sources = match folder {
        "sounds" => {
            let owner = own.entries(folder).last()?.owner().map(String::from);
            let pieces = |name: &String| own.playlist(&qualified(owner.as_deref(), split(name).1));
            let effects = EFFECTS.into_iter().filter_map(|name| own.effect(name));
            return Some(music.iter().flat_map(pieces).chain(effects).collect());
        }
        "tilesets" => own.tile_sets(),
        _ => own.sources(folder, &[text_extension(folder)]),
    };
    let mut used = Vec::new();
    for source in sources
        .into_values()
        .flatten()
        .filter(|source| !source.is_built_in())
    {
        used.extend(match folder {
            "tilesets" if source.path().is_dir() => {
                let pictures = descendants(source.path())
                    .into_iter()
                    .filter(|path| is_picture(path));
                pictures.map(|path| source.with_path(path)).collect()
            }
            _ => named_files(folder, &source)?,
        });
        used.push(source);
    }
    Some(used)
}

/// The files that a RON file in `folder` names, or `None` if the file is too broken to tell.
fn named_files(folder: &str, source: &Source) -> Option<Vec<Source>> {
    match folder {
        "tilesets" => TileSet::neighbours(source),
        "themes" => Theme::neighbours(source),
        "campaigns" => super::Campaign::neighbours(source),
        _ => Some(Vec::new()),
    }
}

/// Whether a tile set, a theme or a campaign of the mod at `root` names `file`.
pub(super) fn is_named_by_a_file(root: &Path, file: &Path) -> bool {
    let own = Content::of(vec![root.to_owned()]);
    ["tilesets", "themes", "campaigns"]
        .into_iter()
        .any(|folder| {
            let sources = own.sources(folder, &["ron"]).into_values().flatten();
            let named = sources
                .filter(|source| !source.is_built_in())
                .filter_map(|source| named_files(folder, &source));
            named.flatten().any(|named| named.path() == file)
        })
}

fn text_extension(folder: &str) -> &'static str {
    if folder == "locales" { "ftl" } else { "ron" }
}

/// Whether the file's name marks it as documentation, such as a README or a licence.
pub fn is_documentation(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let starts = [
        "readme",
        "licen",
        "copying",
        "credits",
        "changelog",
        "authors",
        "说明",
    ];
    starts.iter().any(|start| name.starts_with(start))
}

/// Advice for an unused file or folder at the top level of a mod.
fn fix_at_top(path: &Path) -> Phrase {
    let name = file_name(path);
    if path.is_dir() {
        let files = descendants(path);
        return match nearest(&name.to_lowercase(), &FOLDERS) {
            _ if is_mod(path) => phrase!(
                "fix-nested-mod",
                "it is a mod in a mod, so move what it holds up one folder"
            ),
            Some(folder) => rename_to(format!("{folder}/")),
            None if files.iter().any(|file| is_picture(file)) => {
                phrase!(
                    "fix-tile-folder",
                    "for a tile set, move it to tilesets/{name}/",
                    name = name
                )
            }
            None if files.iter().any(|file| is_recording(file)) => {
                phrase!(
                    "fix-music-folder",
                    "to play it, move it to sounds/{music}/",
                    music = MUSIC
                )
            }
            None => phrase!(
                "fix-folders",
                "a mod's folders are {folders}",
                folders = FOLDERS.join(", ")
            ),
        };
    }
    match nearest(&name.to_lowercase(), &[MANIFEST, "mod.ron.txt"]) {
        Some(_) if extension(path) != "ron" || name.to_lowercase().starts_with("mod") => {
            rename_to(MANIFEST)
        }
        _ => fix_by_kind(path).unwrap_or_else(|| match &*extension(path) {
            "ron" => phrase!("fix-level", "a level belongs in levels/"),
            _ => phrase!(
                "fix-layout",
                "a mod has {manifest}, and the folders {folders}",
                manifest = MANIFEST,
                folders = FOLDERS.join(", ")
            ),
        }),
    }
}

/// Advice for an unused file, if its extension shows where it belongs or how to convert it.
pub fn fix_by_kind(path: &Path) -> Option<Phrase> {
    Some(match &*extension(path) {
        _ if has_extension(path, &OTHER_PICTURES) => {
            phrase!("fix-picture-format", "save it as a JPEG or a PNG")
        }
        _ if has_extension(path, &OTHER_SOUNDS) => {
            phrase!("fix-sound-format", "save it as an MP3, an M4A or a FLAC")
        }
        _ if is_picture(path) => {
            phrase!(
                "fix-picture",
                "put it in a folder under tilesets/ for a tile set, or name it in a theme"
            )
        }
        ending if is_recording(path) => phrase!(
            "fix-song",
            "to play it, make it sounds/{music}.{ending}",
            music = MUSIC,
            ending = ending
        ),
        "ftl" => phrase!("fix-locale", "it belongs in locales/"),
        "ttf" | "otf" | "ttc" => phrase!("fix-font", "name it as the `font` of a theme"),
        "zip" => phrase!("fix-zip", "install it from the Mods screen"),
        _ => return None,
    })
}

fn fix_inside(folder: &str, path: &Path, is_nested: bool) -> Phrase {
    let (ending, wanted) = (extension(path), text_extension(folder));
    let stem = sounds::stem(path);
    match folder {
        "sounds" if is_sound(path) => {
            let names = [&EFFECTS[..], &[MUSIC]].concat();
            match nearest(&stem, &names) {
                Some(_) if is_nested => phrase!("fix-sound-up", "move it up into sounds/"),
                Some(name) if name == stem => {
                    phrase!("fix-twin", "another file has the same name, so keep one")
                }
                Some(name) => rename_to(format!("{name}.{ending}")),
                None if is_nested => {
                    phrase!(
                        "fix-playlist",
                        "move it to sounds/{music}/, or name its folder as a level's `music`",
                        music = MUSIC
                    )
                }
                None => phrase!(
                    "fix-piece",
                    "rename it to {music}.{ending}, or name it as a level's `music`",
                    music = MUSIC,
                    ending = ending
                ),
            }
        }
        "themes" if is_picture(path) => {
            phrase!(
                "fix-theme-picture",
                "name it in a theme's RON file, as its `backdrop` for instance"
            )
        }
        "tilesets" if is_picture(path) => {
            phrase!(
                "fix-face",
                "list it in a tile set's `faces`, or put it in a folder that no RON file uses"
            )
        }
        _ if is_nested && ending == wanted => {
            phrase!("fix-up", "move it up into {folder}/", folder = folder)
        }
        // Notepad adds `.txt`, and Explorer hides it.
        _ if has_extension(stem.as_ref(), &[wanted]) => {
            rename_to(file_name(&path.with_extension("")))
        }
        _ => fix_by_kind(path).unwrap_or_else(|| match folder {
            "sounds" => phrase!(
                "fix-sound",
                "a sound is one of {formats}",
                formats = sounds::EXTENSIONS.join(", ")
            ),
            _ => phrase!(
                "fix-extension",
                "the files of {folder}/ end in .{wanted}",
                folder = folder,
                wanted = wanted
            ),
        }),
    }
}

/// The name in `known` that `name` is most likely a misspelling of, if any is close enough.
pub(super) fn nearest<'a>(name: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let name: String = name.chars().take(100).collect();
    let known = known.iter().map(AsRef::as_ref);
    let rated = known.map(|known| (strsim::osa_distance(&name, known), known));
    let (distance, nearest) = rated.min()?;
    (distance <= nearest.len().div_ceil(4).min(3)).then_some(nearest)
}
