//! The commands that print, and open no window.

use std::{
    error::Error,
    fmt::Display,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use crate::{
    app::play::tiles,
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
