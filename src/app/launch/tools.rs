//! The commands that print, and open no window.

use std::{
    error::Error,
    fmt::Display,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use crate::{
    app::play::{
        records::{Format, Source},
        tiles,
    },
    audio,
    content::{self, AssumedEncoding, Content, Findings, Problem},
};

pub(super) type Fallible = Result<(), Box<dyn Error>>;

/// Says on standard error what was assumed or left out.
pub(super) fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    for warning in warnings {
        _ = writeln!(io::stderr(), "lian: warning: {warning}");
    }
}

pub(super) fn print_deals(
    content: &Content,
    name: &Path,
    seed: Option<u64>,
    count: u64,
) -> Fallible {
    let level = content.level_or_file(name)?;
    warn(AssumedEncoding::warning(name));
    let first = seed.unwrap_or_else(tiles::random_seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        let deal = level
            .deal(first.wrapping_add(index))
            .map_err(|error| Problem::new(name, error))?;
        writeln!(out, "{}", serde_json::to_string(&deal)?)?;
    }
    Ok(out.flush()?)
}

pub(super) fn convert(
    source: &Source,
    language: &str,
    format: Format,
    only: Option<NonZeroUsize>,
) -> Fallible {
    let collection = source.read(language)?;
    warn(source.warnings(&collection));
    let (games, count) = (&collection.games, collection.games.len());
    let chosen = match only.map(NonZeroUsize::get) {
        Some(number) => match collection.numbers.binary_search(&number) {
            Ok(index) => Ok(&games[index..=index]),
            Err(_) if collection.omissions.is_empty() => Err(format!(
                "there is no game {number}, since the file has {count}"
            )),
            Err(_) => Err(format!(
                "game {number} is not among the {count} that can be read"
            )),
        },
        None if format == Format::Psq && count > 1 => Err(format!(
            "PSQ holds one game, and the file has {count}; choose with --game N"
        )),
        None => Ok(&games[..]),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    chosen
        .map_err(|cause| Problem::new(&source.path, cause))?
        .iter()
        .try_for_each(|record| format.write(record, &mut out))?;
    Ok(out.flush()?)
}

/// Each of `paths` is checked alone, and as lying over the mods of `installed` and the paths before it.
pub(super) fn check(paths: &[PathBuf], language: &str, mut installed: Content) -> Fallible {
    let mut problems = Vec::new();
    for path in paths {
        let found: Findings = content::check(path, language, &installed, audio::problems);
        warn(found.warnings);
        problems.extend(found.problems);
        installed.layers.extend(path.is_dir().then(|| path.clone()));
    }
    problems
        .iter()
        .try_for_each(|problem| writeln!(io::stderr(), "{problem}"))?;
    match problems.len() {
        0 => Ok(writeln!(io::stdout(), "no problems")?),
        1 => Err("1 problem".into()),
        count => Err(format!("{count} problems").into()),
    }
}
