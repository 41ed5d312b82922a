//! The command line.

use std::{
    error::Error,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    process::ExitCode,
};

use bevy::prelude::*;
use clap::{CommandFactory, Parser, Subcommand, ValueEnum, error::ErrorKind};
use lian_gomoku::{Game, Rule, Rules, Size};

use super::{
    gomoku,
    language::ForcedLanguage,
    mods,
    online::{self, Reach},
    records::{self, Format},
    store::Store,
    tiles, window,
};
use crate::{
    audio,
    content::{self, Content, Problem},
};

/// Lianliankan and Gomoku/Renju. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "lian", version, propagate_version = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// Keep settings, scores and saved games in this folder
    #[arg(long, global = true, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Speak this language for this run: en, zh, or one that a mod adds
    #[arg(long, global = true)]
    lang: Option<String>,
    /// Lay this folder over the built-in content; may be repeated
    #[arg(long = "mod", global = true, value_name = "DIR")]
    mods: Vec<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Play Lianliankan
    Tiles {
        /// beginner, intermediate, advanced, or a level file
        #[arg(long, value_name = "NAME|FILE", default_value = "beginner")]
        level: PathBuf,
        /// Deal the board that `lian deal` prints for this seed [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Play Gomoku or Renju with two at this computer
    Gomoku {
        /// Which rows win [default: freestyle, or a record's own rule]
        #[arg(long, ignore_case = true)]
        rule: Option<RuleName>,
        /// Lines each way, from 9 to 20
        #[arg(long, value_name = "N", default_value_t)]
        size: Size,
        /// Replay a record instead: SGF, PSQ, RenLib or a pos string
        #[arg(long, value_name = "FILE")]
        open: Option<PathBuf>,
    },
    /// Print deals of a level with their solutions, one JSON object a line
    Deal {
        /// beginner, intermediate, advanced, or a level file
        #[arg(value_name = "NAME|FILE")]
        level: PathBuf,
        /// The first deal's seed; the others count up from it [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// How many deals
        #[arg(long, value_name = "K", default_value_t = 1)]
        count: u64,
    },
    /// Report every problem in level files or mod folders
    Check {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Convert a record (SGF, PSQ, RenLib or a pos string) and print it
    Record {
        file: PathBuf,
        /// The format to print
        #[arg(long, ignore_case = true, value_name = "FORMAT")]
        to: Format,
        /// Only this game of a file with several, counted from 1
        #[arg(long, value_name = "N")]
        game: Option<NonZeroUsize>,
    },
}

#[derive(Clone, Copy, ValueEnum)]
enum RuleName {
    /// Five or more in a row
    Freestyle,
    /// Exactly five
    Standard,
    /// Exactly five for Black, who has forbidden moves
    Renju,
}

impl From<RuleName> for Rule {
    fn from(name: RuleName) -> Self {
        match name {
            RuleName::Freestyle => Self::Freestyle,
            RuleName::Standard => Self::Standard,
            RuleName::Renju => Self::Renju,
        }
    }
}

type Fallible = Result<(), Box<dyn Error>>;

/// Runs the `lian` program.
pub fn main() -> ExitCode {
    #[cfg(windows)]
    attach_console();
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as in `lian deal … | head`.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            _ = writeln!(io::stderr(), "lian: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The program has no console of its own, and so prints to the one that started it, if any. Redirections stay.
#[cfg(windows)]
#[expect(unsafe_code, reason = "a system call")]
fn attach_console() {
    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes no pointer, and fails harmlessly where there is no console.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
}

fn run(Arguments { command, data_dir, lang, mods }: Arguments) -> Fallible {
    let mut extra = Content::with_mods(mods)?;
    let store = Store::new(data_dir);
    let content =
        Content { layers: [store.as_ref().map(mods::enabled).unwrap_or_default(), extra.layers.clone()].concat() };
    let lang = lang.map(|typed| language_code(&content, &typed));
    let begin: Box<dyn FnOnce(&mut World)> = match command {
        None => Box::new(online::return_to_seat),
        Some(Command::Deal { level, seed, count }) => return print_deals(&content, &level, seed, count),
        Some(Command::Tiles { level, seed }) => {
            let run = tiles::Run::of(&content, &level, seed)?;
            // As a layer, the file is watched like any mod.
            extra.layers.extend(level.canonicalize().ok().filter(|_| run.is_from_file()));
            Box::new(move |world| tiles::begin(world, run))
        }
        Some(Command::Check { paths }) => return check(&paths),
        Some(Command::Record { file, to, game }) => return convert(&file, to, game),
        Some(Command::Gomoku { rule, open: Some(file), .. }) => {
            let mut games = records::read_file(&file)?;
            rule.into_iter().for_each(|rule| games.iter_mut().for_each(|game| game.set_rule(rule.into())));
            Box::new(move |world| records::show_games(world, games, Some(file)))
        }
        Some(Command::Gomoku { rule, size, open: None }) => {
            let rules = Rules::new(rule.map(Rule::from).unwrap_or_default()).with_size(size);
            Box::new(move |world| gomoku::begin(world, Game::new(rules), None))
        }
    };
    let store = store?;
    let mut app = window::open()?;
    app.insert_resource(extra).insert_resource(store).insert_resource(ForcedLanguage(lang)).insert_resource(Reach::Lan);
    app.add_plugins((super::plugin, audio::plugin));
    begin(app.world_mut());
    if window::run(app).is_success() { Ok(()) } else { Err("the window closed after an error".into()) }
}

fn print_deals(content: &Content, name: &Path, seed: Option<u64>, count: u64) -> Fallible {
    let level = content.level_or_file(name)?;
    let first = seed.unwrap_or_else(tiles::random_seed);
    let mut out = BufWriter::new(io::stdout().lock());
    for index in 0..count {
        let deal = level.deal(first.wrapping_add(index)).map_err(|error| Problem::new(name, error))?;
        writeln!(out, "{}", serde_json::to_string(&deal)?)?;
    }
    Ok(out.flush()?)
}

fn convert(file: &Path, format: Format, only: Option<NonZeroUsize>) -> Fallible {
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

fn check(paths: &[PathBuf]) -> Fallible {
    let problems: Vec<_> = paths.iter().flat_map(|path| content::check(path, audio::problems)).collect();
    problems.iter().try_for_each(|problem| writeln!(io::stderr(), "{problem}"))?;
    match problems.len() {
        0 => Ok(writeln!(io::stdout(), "no problems")?),
        1 => Err("1 problem".into()),
        count => Err(format!("{count} problems").into()),
    }
}

/// The code of a language that there are messages for. Any other is wrong usage, which ends the program.
fn language_code(content: &Content, typed: &str) -> String {
    let known: Vec<_> = content.sources("locales", &["ftl"]).into_keys().collect();
    known.iter().find(|code| code.eq_ignore_ascii_case(typed)).cloned().unwrap_or_else(|| {
        Arguments::command().error(ErrorKind::InvalidValue, format!("the languages are {}", known.join(", "))).exit()
    })
}
