//! The command line's arguments. Clap prints the doc comments on their definitions as the help.

use std::{io, num::NonZeroUsize, path::PathBuf};

use clap::{
    Parser, Subcommand, ValueEnum,
    builder::{PathBufValueParser, TypedValueParser},
};
use lian_gomoku::{Rule, Size, record::Encoding};
use lian_tiles::battle::{Bird, MOST_RIVALS, NoSuchBird};

/// Lianliankan and Gomoku/Renju. With no command, opens the menu.
#[derive(Parser)]
#[command(name = "lian", version, propagate_version = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Option<Command>,
    /// Open this record, level or mod, as dropping it on the window does
    #[arg(value_name = "FILE", value_parser = PathBufValueParser::new().try_map(existing))]
    pub(super) file: Option<PathBuf>,
    /// Keep settings, scores and saved games in this folder
    #[arg(long, global = true, value_name = "DIR")]
    pub(super) data_dir: Option<PathBuf>,
    /// Speak this language for this run: en, zh, or one that a mod adds
    #[arg(long, global = true)]
    pub(super) lang: Option<String>,
    /// Lay this folder over the built-in content; may be repeated
    #[arg(long = "mod", global = true, value_name = "DIR")]
    pub(super) mods: Vec<PathBuf>,
}

/// Checks that the path exists. A mistyped command is parsed as a file, so the error mentions both.
fn existing(path: PathBuf) -> io::Result<PathBuf> {
    match path.try_exists()? {
        true => std::path::absolute(path),
        false => Err(io::Error::other("there is no such file, folder or command")),
    }
}

#[derive(Clone)]
pub(super) struct Birds(pub(super) Vec<Bird>);

fn birds(typed: &str) -> Result<Birds, String> {
    let bird = |number: &str| {
        number
            .trim()
            .parse::<u8>()
            .map_or(Err(NoSuchBird), Bird::try_from)
    };
    let birds: Result<Vec<_>, _> = typed.split([',', '，']).map(bird).collect();
    let birds = birds.map_err(|error| format!("{error}, with commas between them"))?;
    match birds.len() {
        2..=MOST_RIVALS => Ok(Birds(birds)),
        count => Err(format!(
            "a battle has 2 to {MOST_RIVALS} rivals, not {count}"
        )),
    }
}

#[derive(Subcommand)]
pub(super) enum Command {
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
        /// Replay a record instead, in any format that `lian record` reads
        #[arg(long, value_name = "FILE")]
        open: Option<PathBuf>,
        /// The encoding of the record's text, such as gbk, big5, shift_jis or cp1251 [default: detected]
        #[arg(long, value_name = "LABEL", requires = "open")]
        encoding: Option<Encoding>,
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
    /// Print the 26 openings, with Black's expected score in plain Renju by the engine's book
    Openings {
        /// Print one JSON object a line
        #[arg(long)]
        json: bool,
    },
    /// Play battles between birds, and print each as one JSON object a line
    Battle {
        /// beginner, intermediate, advanced, or a level file
        #[arg(value_name = "NAME|FILE")]
        level: PathBuf,
        /// Two to six birds, each from 1 to 8, such as 3,5
        #[arg(long, value_name = "BIRDS", value_parser = birds)]
        rivals: Birds,
        /// The first battle's seed; the others count up from it [default: random]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        /// How many battles
        #[arg(long, value_name = "K", default_value_t = 1)]
        count: u64,
        /// Print only what the battles add up to
        #[arg(long)]
        summary: bool,
    },
    /// Report every problem in level files or mod folders
    Check {
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
    },
    /// Pack a mod into a zip for other people
    ///
    /// Photos lose their position, camera data and motion clips, and the mod gets an ID. The mod itself is not changed.
    Export {
        /// A mod's folder, a level file, or the name of an installed mod
        #[arg(value_name = "MOD")]
        name: PathBuf,
        /// The zip to write
        #[arg(long, value_name = "FILE.zip")]
        out: PathBuf,
    },
    /// Convert a record and print it
    ///
    /// It reads SGF, PSQ, RenLib, RIF, POS, REC, SAV, PlayOK's text, share links, the C5 contest format and pos
    /// strings, also from a .gz, a zip or a folder. What cannot be read, and what the format loses, is named on standard
    /// error.
    Record {
        file: PathBuf,
        /// The format to print
        #[arg(long, ignore_case = true, value_name = "FORMAT")]
        to: Format,
        /// Only this game of a file with several, counted from 1
        #[arg(long, value_name = "N")]
        game: Option<NonZeroUsize>,
        /// The encoding of the file's text, such as gbk, big5, shift_jis or cp1251 [default: detected]
        #[arg(long, value_name = "LABEL")]
        encoding: Option<Encoding>,
        /// The encoding of a library's text [default: the file's own, or else utf-8]
        #[arg(long, value_name = "LABEL")]
        to_encoding: Option<Encoding>,
    },
    /// Find the games that reach a position in any orientation and move order, and what was played next
    ///
    /// In a file with one game, such as a library, every variation counts.
    Find {
        file: PathBuf,
        /// The position's moves, such as h8i9j10
        pos: String,
        /// Print the counts as one JSON object
        #[arg(long)]
        json: bool,
        /// The encoding of the file's text [default: detected]
        #[arg(long, value_name = "LABEL")]
        encoding: Option<Encoding>,
    },
    /// Draw a numbered diagram of a game
    Diagram {
        file: PathBuf,
        /// The picture to write, whose name ends in .png or .svg
        #[arg(long, value_name = "PICTURE")]
        out: PathBuf,
        /// The game of a file with several, counted from 1
        #[arg(long, value_name = "N")]
        game: Option<NonZeroUsize>,
        /// The position after this move of the main line [default: the last]
        #[arg(long = "move", value_name = "N")]
        moves: Option<usize>,
        /// The encoding of the file's text [default: detected]
        #[arg(long, value_name = "LABEL")]
        encoding: Option<Encoding>,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum Format {
    /// The main line, as in h8i9j10
    Pos,
    /// Everything, with variations and comments
    Sgf,
    /// The main line, for Piskvork
    Psq,
    /// A RenLib library, with all games of the file in one tree
    Lib,
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum RuleName {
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
