//! Mods as zip files.

use std::{
    error::Error,
    fs,
    io::{self, Cursor, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use super::{FOLDERS, File, MANIFEST, Problem, Source, children, file::stays_inside, numbered};

/// For the zip itself, and for all that it unpacks to.
const MOST_BYTES: usize = 128 << 20;
const MOST_FILES: usize = 2000;
const MOST_DEPTH: usize = 6;

/// Unpacks a mod into a new folder in `mods`, and gives that folder. Nothing is left behind if it fails.
pub(crate) fn install(zip: &Path, mods: &Path) -> Result<PathBuf, Problem> {
    let file = File::read(zip, MOST_BYTES)?;
    let stem = zip
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .trim_matches('.')
        .to_owned();
    let scratch = mods.join(format!(".unpacking-{:08x}", rand::random::<u32>()));
    let install = || -> Result<PathBuf, Box<dyn Error>> {
        unpack(&file.bytes, &scratch)?;
        let is_mod = |folder: &&PathBuf| {
            FOLDERS
                .iter()
                .chain(&[MANIFEST])
                .any(|name| folder.join(name).exists())
        };
        let candidates = [vec![scratch.clone()], children(&scratch)].concat();
        let root = candidates
            .iter()
            .find(is_mod)
            .ok_or("this zip holds no mod: it has no mod.ron and none of a mod's folders")?;
        let target = numbered(&stem)
            .map(|name| mods.join(name))
            .find(|name| !name.exists())
            .ok_or("there is no free name")?;
        fs::rename(root, &target)?;
        Ok(target)
    };
    let outcome = install().map_err(|cause| file.problem(cause));
    _ = fs::remove_dir_all(&scratch);
    outcome
}

fn unpack(bytes: &[u8], folder: &Path) -> Result<(), Box<dyn Error>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let too_large = || {
        format!(
            "it unpacks to more than {} MiB or {MOST_FILES} files",
            MOST_BYTES >> 20
        )
    };
    if archive.len() > MOST_FILES
        || archive
            .decompressed_size()
            .is_some_and(|size| size > MOST_BYTES as u128)
    {
        return Err(too_large().into());
    }
    let mut room = MOST_BYTES as u64;
    for index in 0..archive.len() {
        let mut entry = archive.by_index(index)?;
        let name = String::from_utf8_lossy(entry.name_raw()).replace('\\', "/");
        let name = if name.contains('\u{FFFD}') {
            lian_text::decode(entry.name_raw()).replace('\\', "/")
        } else {
            name
        };
        if !stays_inside(&name)
            || entry.is_symlink()
            || Path::new(&name).components().count() > MOST_DEPTH
        {
            return Err(format!(
                "the entry {name:?} is a link, leads outside the mod, or is more than {MOST_DEPTH} folders deep"
            )
            .into());
        }
        if entry.is_file() && !name.ends_with('/') {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            // The sizes that a zip states may be false.
            let written = io::copy(
                &mut entry.by_ref().take(room + 1),
                &mut fs::File::create(path)?,
            )?;
            room = room.checked_sub(written).ok_or_else(too_large)?;
        }
    }
    Ok(())
}

/// Packs a mod folder, or a single level as a mod, into `zip`.
pub(crate) fn export(layer: &Path, zip: &Path) -> Result<(), Problem> {
    let root = if layer.is_dir() {
        layer
    } else {
        layer.parent().unwrap_or(layer)
    };
    let pack = || -> Result<(), Box<dyn Error>> {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let mut waiting = vec![layer.to_owned()];
        while let Some(path) = waiting.pop() {
            let parts: Vec<_> = path
                .strip_prefix(root)?
                .iter()
                .map(|part| part.to_string_lossy())
                .collect();
            if !path.is_dir() {
                let file = Source::within(root, path.clone()).read(MOST_BYTES)?;
                let name = format!(
                    "{}{}",
                    if layer.is_dir() { "" } else { "levels/" },
                    parts.join("/")
                );
                writer.start_file(name, SimpleFileOptions::default())?;
                writer.write_all(&file.bytes)?;
            } else if parts.len() < MOST_DEPTH && (parts.is_empty() || !path.is_symlink()) {
                waiting.extend(children(&path));
            }
        }
        fs::create_dir_all(zip.parent().unwrap_or(root))?;
        let mut file = AtomicWriteFile::open(zip)?;
        file.write_all(&writer.finish()?.into_inner())?;
        Ok(file.commit()?)
    };
    pack().map_err(|cause| Problem::new(zip, cause))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exported_mod_installs_whole_beside_one_of_the_same_name() {
        let folder = tempfile::tempdir().unwrap();
        let (example, zip) = (
            Path::new(concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/examples/lantern-festival"
            )),
            folder.path().join("lanterns.zip"),
        );
        export(example, &zip).unwrap();
        let installed = [(); 2].map(|()| install(&zip, &folder.path().join("mods")).unwrap());
        assert_eq!(children(&folder.path().join("mods")), installed);
        assert_eq!(
            fs::read(installed[1].join("tilesets/moon.png")).unwrap(),
            fs::read(example.join("tilesets/moon.png")).unwrap()
        );
    }

    #[test]
    fn a_zip_that_reaches_outside_or_is_too_large_leaves_nothing_behind() {
        let zeros = vec![0; MOST_BYTES + 1];
        for (name, contents, complaint) in [
            ("../escaped", &b"x"[..], "leads outside"),
            ("levels\\..\\..\\escaped", b"x", "leads outside"),
            ("link", b"", "is a link"),
            ("a/b/c/d/e/f/g", b"x", "folders deep"),
            ("sounds/music.wav", &zeros, "more than 128 MiB"),
        ] {
            let folder = tempfile::tempdir().unwrap();
            let (zip, mods) = (folder.path().join("bad.zip"), folder.path().join("mods"));
            let mut writer = ZipWriter::new(fs::File::create(&zip).unwrap());
            let options = SimpleFileOptions::default().compression_level(Some(1));
            writer.start_file(MANIFEST, options).unwrap();
            if name == "link" {
                writer.add_symlink(name, "..", options)
            } else {
                writer.start_file(name, options)
            }
            .unwrap();
            _ = writer.write_all(contents);
            writer.finish().unwrap();
            assert!(
                install(&zip, &mods)
                    .unwrap_err()
                    .to_string()
                    .contains(complaint),
                "{name}"
            );
            assert!(
                fs::read_dir(&mods).into_iter().flatten().count() == 0
                    && children(folder.path()).len() <= 2,
                "{name}"
            );
        }
    }
}
