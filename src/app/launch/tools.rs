//! `lian deal`, `lian battle`, `lian openings`, `lian check` and `lian export`, which open no window.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use lian_boards::music;
use lian_content::{Content, DoubtfulText, Findings, Problem};
use lian_engine::Book;
use lian_gomoku::{Pattern, Rule};
use lian_tiles::battle::{Bird, MOST_CELLS, Simulation, Summary};

use super::terminal::{report, warn};
use crate::app::{
    features::lianliankan::random_seed,
    platform::store::Store,
    shell::mods::{self, export::Exporter},
};

pub(super) type CommandResult = Result<(), Box<dyn Error>>;

/// `count` seeds that count up from `first`, or from a random seed.
pub(super) fn seeds(first: Option<u64>, count: u64) -> impl Iterator<Item = u64> {
    let first = first.unwrap_or_else(random_seed);
    (0..count).map(move |index| first.wrapping_add(index))
}

pub(super) fn print_deals(
    content: &Content,
    name: &Path,
    seeds: impl Iterator<Item = u64>,
) -> CommandResult {
    let level = content.level_or_file(name)?;
    warn(DoubtfulText::warning(name));
    print_lines(seeds.map(|seed| level.deal(seed).map_err(|error| Problem::new(name, error))))
}

pub(super) fn print_battles(
    content: &Content,
    name: &Path,
    birds: &[Bird],
    seeds: impl Iterator<Item = u64>,
    is_summary: bool,
) -> CommandResult {
    let level = content.level_or_file(name)?;
    warn(DoubtfulText::warning(name));
    if level.area() > MOST_CELLS {
        let cause = format!(
            "a battle's level has at most {MOST_CELLS} cells, and this has {}",
            level.area()
        );
        return Err(Problem::new(name, cause).into());
    }
    let battles = seeds.map(|seed| {
        Simulation::run(&level, birds, seed).map_err(|error| Problem::new(name, error))
    });
    if is_summary {
        let battles = battles.collect::<Result<Vec<_>, _>>()?;
        return print_lines([Ok(Summary::of(&battles, birds.len() as u32))]);
    }
    print_lines(battles)
}

#[derive(serde::Serialize)]
struct OpeningLine {
    code: String,
    name: &'static str,
    moves: String,
    /// Black's expected score.
    black: f32,
    proved: bool,
}

pub(super) fn print_openings(is_json: bool) -> CommandResult {
    let lines = Pattern::all().map(|pattern| {
        let score = -Book::built_in()
            .score(&pattern.position(), Rule::Renju)
            .unwrap_or_default();
        OpeningLine {
            code: pattern.code(),
            name: pattern.name("en"),
            moves: pattern.points().map(|point| point.to_string()).concat(),
            black: (score.chance() * 100.0).round() / 100.0,
            proved: score.wins_in().or(score.loses_in()).is_some(),
        }
    });
    if is_json {
        return print_lines(lines.map(Ok));
    }
    let mut out = io::stdout().lock();
    for OpeningLine {
        code,
        name,
        moves,
        black,
        proved,
    } in lines
    {
        let (black, proof) = (black * 100.0, if proved { ", proved" } else { "" });
        writeln!(
            out,
            "{code:<3}  {name:<9}  {moves:<7}  Black {black:3.0}%{proof}"
        )?;
    }
    Ok(())
}

/// Prints each value as a line of JSON, and stops at the first problem.
fn print_lines(
    values: impl IntoIterator<Item = Result<impl serde::Serialize, Problem>>,
) -> CommandResult {
    let mut out = BufWriter::new(io::stdout().lock());
    for value in values {
        writeln!(out, "{}", serde_json::to_string(&value?)?)?;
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
