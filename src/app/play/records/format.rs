//! Writes a record in one of the formats that Lian can write.

use std::io::Write;

use lian_gomoku::record::{Record, Target};
use lian_text::Phrase;

pub(crate) fn write_as(
    target: Target,
    record: &Record,
    out: &mut impl Write,
) -> Result<(), Phrase> {
    match target {
        Target::Pos => writeln!(out, "{}", record.to_pos())?,
        Target::Psq => out.write_all(record.to_psq()?.as_bytes())?,
        Target::BinaryPos => out.write_all(&record.to_binary_pos()?)?,
        Target::Library(encoding) => out.write_all(&record.to_library(encoding)?.bytes)?,
        _ => write!(out, "{}", record.sgf())?,
    }
    Ok(())
}
