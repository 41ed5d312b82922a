//! Saves the replay view's record to a file.

use std::{
    error::Error,
    io::{BufWriter, Write},
    path::PathBuf,
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;
use lian_gomoku::record::Record;

use super::record::Study;
use crate::{
    app::{
        platform::jobs::Jobs,
        play::records::Format,
        shell::file_dialog::{announce_file, ask_for_path},
    },
    callback::Callback,
    content::{Problem, extension},
};

/// Asks where to save, and goes by the name's extension for the format.
pub(super) fn save_as(study: Res<Study>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .set_file_name("game.sgf")
        .add_filter("SGF", &["sgf"])
        .add_filter("PSQ", &["psq"])
        .add_filter("h8i9j10", &["txt"])
        .add_filter("POS", &["pos"]);
    let record = study.record.clone();
    let write = move |In(path): In<PathBuf>, jobs: Jobs| {
        let record = record.clone();
        jobs.run(
            move || save(&record, path),
            announce_file("saved-as", "notice-not-saved"),
        )
        .detach();
    };
    ask_for_path(
        &jobs,
        "notice-no-save-dialog",
        dialog.save_file(),
        Callback::new(write),
    );
}

/// A name with no extension gets SGF's. One that promises a format which Lian cannot write is refused.
fn save(record: &Record, chosen: PathBuf) -> Result<PathBuf, Problem> {
    // What follows the dot of `Ann vs. Bo` or `2026.12.26` is no extension.
    let ending = extension(&chosen);
    let has_extension = ending.starts_with(|c: char| c.is_ascii_alphabetic())
        && ending.len() <= 6
        && ending.chars().all(|c| c.is_ascii_alphanumeric());
    let path = if has_extension {
        chosen.clone()
    } else {
        chosen.with_added_extension("sgf")
    };
    let write = || -> Result<(), Box<dyn Error>> {
        // The dialog has asked only about the name that was typed.
        if path != chosen && path.exists() {
            return Err(
                "this file exists already; choose it by its whole name to replace it".into(),
            );
        }
        let mut file = BufWriter::new(AtomicWriteFile::open(&path)?);
        match extension(&path).as_str() {
            "sgf" => Format::Sgf.write(record, &mut file)?,
            "psq" => Format::Psq.write(record, &mut file)?,
            "txt" => Format::Pos.write(record, &mut file)?,
            "pos" => file.write_all(&record.to_binary_pos()?)?,
            other => {
                return Err(format!(
                    "Lian does not write .{other} files; end the name in .sgf, .psq, .pos or .txt"
                )
                .into());
            }
        }
        Ok(file.into_inner()?.commit()?)
    };
    write()
        .map_err(|error| Problem::new(&path, error))
        .map(|()| path.clone())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn the_extension_chooses_the_format_and_a_failure_leaves_the_old_file() {
        let folder = tempfile::tempdir().unwrap();
        let saved = |pos: &str, name: &str| {
            let outcome = save(
                &lian_gomoku::record::read(pos.as_bytes()).unwrap()[0],
                folder.path().join(name),
            );
            (
                outcome.is_ok(),
                fs::read_to_string(folder.path().join(name)).unwrap(),
            )
        };
        assert_eq!(saved("h8i9", "game.txt"), (true, "h8i9\n".into()));
        assert!(saved("h8i9", "game.sgf").1.contains(";B[hh];W[ig]"));
        assert_eq!(saved("h8i9", "game.pos"), (true, "\x02pb".into()));
        let (_, psq) = saved("h8i9", "game.PSQ");
        assert!(psq.contains("9,7,0"));
        assert_eq!(saved("h8--i9", "game.PSQ"), (false, psq));
    }

    #[test]
    fn a_name_never_promises_another_format_than_the_file_has() {
        let folder = tempfile::tempdir().unwrap();
        let record = &lian_gomoku::record::read(b"h8i9").unwrap()[0];
        let saved = |name: &str| {
            save(record, folder.path().join(name)).map_err(|problem| problem.to_string())
        };
        assert!(
            saved("game.lib")
                .unwrap_err()
                .contains("does not write .lib files")
        );
        assert_eq!(saved("game"), Ok(folder.path().join("game.sgf")));
        assert!(saved("game").unwrap_err().contains("exists already"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        for name in ["Ann vs. Bo", "2026.12.26"] {
            assert_eq!(saved(name), Ok(folder.path().join(format!("{name}.sgf"))));
        }
    }
}
