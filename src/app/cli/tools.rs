//! The commands that print, and open no window.

use std::{
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use super::Fallible;
use crate::{
    app::{
        records::{self, Format},
        tiles,
    },
    audio,
    content::{self, Content, Problem},
};

pub(super) fn print_deals(content: &Content, name: &Path, seed: Option<u64>, count: u64) -> Fallible {
    let level = content.level_or_file(name)?;
    let first = seed.unwrap_or_else(tiles::random_seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        let deal = level.deal(first.wrapping_add(index)).map_err(|error| Problem::new(name, error))?;
        writeln!(out, "{}", serde_json::to_string(&deal)?)?;
    }
    Ok(out.flush()?)
}

pub(super) fn convert(file: &Path, format: Format, only: Option<NonZeroUsize>) -> Fallible {
    let games = records::read_file(file)?;
    let count = games.len();
    let chosen = match only.map(NonZeroUsize::get) {
        Some(number) => games
            .get(number - 1..number)
            .ok_or_else(|| format!("there is no game {number}, since the file has {count}")),
        None if format == Format::Psq && count > 1 => {
            Err(format!("PSQ holds one game, and the file has {count}; choose with --game N"))
        }
        None => Ok(&games[..]),
    };
    let mut out = BufWriter::new(io::stdout().lock());
    chosen.map_err(|cause| Problem::new(file, cause))?.iter().try_for_each(|record| format.write(record, &mut out))?;
    Ok(out.flush()?)
}

pub(super) fn check(paths: &[PathBuf]) -> Fallible {
    let problems: Vec<_> = paths.iter().flat_map(|path| content::check(path, audio::problems)).collect();
    problems.iter().try_for_each(|problem| writeln!(io::stderr(), "{problem}"))?;
    match problems.len() {
        0 => Ok(writeln!(io::stdout(), "no problems")?),
        1 => Err("1 problem".into()),
        count => Err(format!("{count} problems").into()),
    }
}
