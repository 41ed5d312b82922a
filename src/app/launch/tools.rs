//! `lian deal`, `lian check` and `lian export`, which open no window.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use lian_boards::music;
use lian_content::{Content, DoubtfulText, Findings, Problem};

use super::terminal::{report, warn};
use crate::app::{
    features::lianliankan::random_seed,
    platform::store::Store,
    shell::mods::{self, export::Exporter},
};

pub(super) type CommandResult = Result<(), Box<dyn Error>>;

pub(super) fn print_deals(
    content: &Content,
    name: &Path,
    seed: Option<u64>,
    count: u64,
) -> CommandResult {
    let level = content.level_or_file(name)?;
    warn(DoubtfulText::warning(name));
    let first = seed.unwrap_or_else(random_seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        let deal = level
            .deal(first.wrapping_add(index))
            .map_err(|error| Problem::new(name, error))?;
        writeln!(out, "{}", serde_json::to_string(&deal)?)?;
    }
    Ok(out.flush()?)
}

/// Checks each of `paths` by itself, and also layered over the `installed` mods and the earlier
/// paths.
pub(super) fn check(paths: &[PathBuf], language: &str, mut installed: Content) -> CommandResult {
    let mut problems = Vec::new();
    for path in paths {
        let found: Findings = lian_content::check(path, language, &installed, music::problems);
        warn(found.warnings);
        problems.extend(found.problems);
        installed.layers.extend(path.is_dir().then(|| path.clone()));
    }
    problems.iter().for_each(report);
    match problems.len() {
        0 => Ok(writeln!(io::stdout(), "no problems")?),
        1 => Err("1 problem".into()),
        count => Err(format!("{count} problems").into()),
    }
}

/// `name` is a path, or else the name of an installed mod.
pub(super) fn export(name: &Path, zip: &Path, store: Option<&Store>) -> CommandResult {
    let installed = store.map(|store| mods::folder(store).join(name));
    let layer = [name.to_owned()]
        .into_iter()
        .chain(installed)
        .find(|path| path.exists());
    let layer = layer.ok_or_else(|| Problem::new(name, "there is no such mod folder"))?;
    if !lian_content::is_mod(&layer) && lian_content::extension(&layer) != "ron" {
        let cause =
            "this is no mod: it has no mod.ron and none of a mod's folders, and is no level";
        return Err(Problem::new(name, cause).into());
    }
    warn(Exporter::new(store).export(&layer, zip)?);
    Ok(())
}
