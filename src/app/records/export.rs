//! Writes records out: as text in a format, to a file, or to the clipboard.

use std::{
    error::Error,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
use bevy::{clipboard::Clipboard, prelude::*};
use clap::ValueEnum;
use lian_gomoku::record::Record;

use crate::{
    app::{background, dialog::Dialogs, file_dialog::ask_for_path, toast},
    content::{Problem, extension},
    ui::{View, t, widgets::command},
};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(in crate::app) enum Format {
    /// The main line, as in h8i9j10
    Pos,
    /// Everything, with variations and comments
    Sgf,
    /// The main line and the players, for Piskvork
    Psq,
}

impl Format {
    pub(in crate::app) fn write(self, record: &Record, out: &mut impl Write) -> Result<(), Box<dyn Error>> {
        match self {
            Self::Pos => writeln!(out, "{}", record.to_pos())?,
            Self::Sgf => write!(out, "{}", record.sgf())?,
            Self::Psq => out.write_all(record.to_psq()?.as_bytes())?,
        }
        Ok(())
    }

    fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            "psq" => Self::Psq,
            "pos" | "txt" => Self::Pos,
            _ => Self::Sgf,
        }
    }
}

/// Asks where to save, and goes by the name's extension for the format.
pub(super) fn save_as(world: &mut World, record: Arc<Record>) {
    let dialog = rfd::AsyncFileDialog::new().set_file_name("game.sgf");
    let dialog = dialog.add_filter("SGF", &["sgf"]).add_filter("PSQ", &["psq"]).add_filter("pos", &["txt", "pos"]);
    ask_for_path(world, "notice-no-save-dialog", dialog.save_file(), move |world, path| {
        background::run(
            world,
            move || save(&record, path),
            |world, _, saved| match saved {
                Ok(path) => toast::show(world, t!(world, "saved-as", file = path.display().to_string())),
                Err(problem) => world.resource_mut::<Dialogs>().notify("notice-not-saved", problem),
            },
        );
    });
}

fn save(record: &Record, path: PathBuf) -> Result<PathBuf, Problem> {
    let write = || -> Result<(), Box<dyn Error>> {
        let mut file = BufWriter::new(AtomicWriteFile::open(&path)?);
        Format::of(&path).write(record, &mut file)?;
        Ok(file.into_inner()?.commit()?)
    };
    write().map_err(|error| Problem::new(&path, error)).map(|()| path.clone())
}

/// A button that copies the main line of whatever record `source` gives, as a pos string.
pub(in crate::app) fn copy_button(world: &World, source: fn(&World) -> Option<Record>) -> View {
    command(world, "copy", &["C", "Ctrl+C"]).on(move |world| {
        let Some(pos) = source(world).map(|record| record.to_pos()) else { return };
        let is_copied =
            world.get_resource_mut::<Clipboard>().is_some_and(|mut clipboard| clipboard.set_text(pos).is_ok());
        toast::show(world, t!(world, if is_copied { "copied" } else { "not-copied" }));
    })
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_extension_chooses_the_format_and_a_failure_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |pos: &str, name: &str| {
            let outcome = save(&lian_gomoku::record::read(pos.as_bytes()).unwrap()[0], folder.path().join(name));
            (outcome.is_ok(), fs::read_to_string(folder.path().join(name)).unwrap())
        };
        assert_eq!(saved("h8i9", "game.txt"), (true, "h8i9\n".into()));
        assert!(saved("h8i9", "game").1.contains(";B[hh];W[ig]"));
        let (_, psq) = saved("h8i9", "game.PSQ");
        assert!(psq.contains("9,7,0"));
        assert_eq!(saved("h8--i9", "game.PSQ"), (false, psq));
    }
}
