//! The formats that a record can be printed in.

use std::{error::Error, io::Write};

use clap::ValueEnum;
use lian_gomoku::record::{Encoding, Record};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Format {
    /// The main line, as in h8i9j10
    Pos,
    /// Everything, with variations and comments
    Sgf,
    /// The main line, for Piskvork
    Psq,
    /// A RenLib library, with all games of the file in one tree
    Lib,
}

impl Format {
    pub(crate) fn write(self, record: &Record, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Pos => writeln!(out, "{}", record.to_pos())?,
            Self::Sgf => write!(out, "{}", record.sgf())?,
            Self::Lib => out.write_all(&record.to_library(Encoding::UTF_8)?.bytes)?,
            Self::Psq => out.write_all(record.to_psq()?.as_bytes())?,
        }
        Ok(())
    }
}
