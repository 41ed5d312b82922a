//! Saves the replay view's record, or a diagram of its position, to a file.

use std::{
    error::Error,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use atomic_write_file::AtomicWriteFile;
use bevy::prelude::*;
use lian_gomoku::record::{Encoding, NoLibrary, Record};

use super::{encoding::Choosing, record::Study};
use crate::{
    app::{
        platform::jobs::Jobs,
        play::records::{Format, figure::Figure},
        shell::{
            file_dialog::{announce_file, ask_for_path},
            prelude::*,
        },
    },
    content::{Problem, extension},
};

/// Asks where to save, and goes by the name's extension for the format.
pub(super) fn save_as(study: Res<Study>, jobs: Jobs) {
    let source = study.source.as_ref();
    let is_library = source.is_some_and(|source| extension(&source.path) == "lib");
    let mut filters = [
        ("SGF", "sgf"),
        ("RenLib", "lib"),
        ("PSQ", "psq"),
        ("h8i9j10", "txt"),
        ("POS", "pos"),
    ];
    filters.swap(0, is_library.into());
    let name = if is_library {
        "library.lib"
    } else {
        "game.sgf"
    };
    let dialog = rfd::AsyncFileDialog::new().set_file_name(name);
    let dialog = filters.iter().fold(dialog, |dialog, (name, ending)| {
        dialog.add_filter(*name, &[ending])
    });
    // The player may go elsewhere while the dialog is open.
    let (record, encoding) = (
        study.record.clone(),
        source.and_then(|source| source.encoding),
    );
    let write = Callback::new(write).map(move |path| (record.clone(), path, encoding));
    ask_for_path(&jobs, "notice-no-save-dialog", dialog.save_file(), write);
}

/// A library keeps the encoding that it came in. If that is unknown or lacks a character, the player is asked.
fn write(In((record, path, encoding)): In<(Arc<Record>, PathBuf, Option<Encoding>)>, jobs: Jobs) {
    let job = jobs.start(move |worker| match save(&record, &path, encoding) {
        Ok(Saved::NeedsEncoding) => {
            let then = Callback::new(write)
                .map(move |encoding| (record.clone(), path.clone(), Some(encoding)));
            worker.send(
                insert(Choosing {
                    reason: "library-encoding-text",
                    present: None,
                    then,
                }),
                (),
            );
        }
        Ok(Saved::WithoutMarks(path, count)) => {
            let detail = format!("{}: {count}", path.display());
            worker.send(
                edit(move |dialogs: &mut Dialogs| dialogs.notify("notice-marks-lost", &detail)),
                (),
            );
        }
        Ok(Saved::Whole(path)) => worker.send(announce(), Ok(path)),
        Err(problem) => worker.send(announce(), Err(problem)),
    });
    job.detach();
}

fn announce() -> Callback<Result<PathBuf, Problem>> {
    announce_file("saved-as", "notice-not-saved")
}

pub(super) fn save_diagram(study: Res<Study>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .set_file_name("diagram.png")
        .add_filter("PNG", &["png"])
        .add_filter("SVG", &["svg"]);
    let figure = Arc::new(Figure::new(
        &study.record,
        study.played(),
        study.orientation,
    ));
    let draw = Callback::new(draw).map(move |path| (figure.clone(), path));
    ask_for_path(&jobs, "notice-no-save-dialog", dialog.save_file(), draw);
}

fn draw(In((figure, chosen)): In<(Arc<Figure>, PathBuf)>, jobs: Jobs) {
    let draw = move || {
        let path = completed(&chosen, "png")?;
        figure
            .save(&path)
            .map_err(|error| Problem::new(&path, error))?;
        Ok(path)
    };
    jobs.run(draw, announce()).detach();
}

/// A name with no extension gets the `usual` one.
fn completed(chosen: &Path, usual: &str) -> Result<PathBuf, Problem> {
    // What follows the dot of `Ann vs. Bo` or `2026.12.26` is no extension.
    let ending = extension(chosen);
    let has_extension = ending.starts_with(|c: char| c.is_ascii_alphabetic())
        && ending.len() <= 6
        && ending.chars().all(|c| c.is_ascii_alphanumeric());
    let path = chosen.with_added_extension(if has_extension { "" } else { usual });
    // The dialog has asked only about the name that was typed.
    if !has_extension && path.exists() {
        return Err(Problem::new(
            &path,
            "this file exists already; choose it by its whole name to replace it",
        ));
    }
    Ok(path)
}

#[derive(Debug, PartialEq)]
enum Saved {
    Whole(PathBuf),
    WithoutMarks(PathBuf, usize),
    /// Nothing has been written.
    NeedsEncoding,
}

/// A name that promises a format which Lian cannot write is refused.
fn save(record: &Record, chosen: &Path, encoding: Option<Encoding>) -> Result<Saved, Problem> {
    let path = completed(chosen, "sgf")?;
    let write = || -> Result<Saved, Box<dyn Error>> {
        let (mut file, mut saved) = (
            BufWriter::new(AtomicWriteFile::open(&path)?),
            Saved::Whole(path.clone()),
        );
        match extension(&path).as_str() {
            "sgf" => Format::Sgf.write(record, &mut file)?,
            "psq" => Format::Psq.write(record, &mut file)?,
            "txt" => Format::Pos.write(record, &mut file)?,
            "pos" => file.write_all(&record.to_binary_pos()?)?,
            "lib" => {
                let library = match record.to_library(encoding.unwrap_or(Encoding::UTF_8)) {
                    Err(NoLibrary::Character(..)) => return Ok(Saved::NeedsEncoding),
                    Ok(library) if encoding.is_none() && !library.is_ascii => {
                        return Ok(Saved::NeedsEncoding);
                    }
                    library => library?,
                };
                file.write_all(&library.bytes)?;
                if library.lost_marks > 0 {
                    saved = Saved::WithoutMarks(path.clone(), library.lost_marks);
                }
            }
            other => {
                return Err(format!("Lian does not write .{other} files; end the name in .sgf, .lib, .psq, .pos or .txt").into());
            }
        }
        file.into_inner()?.commit()?;
        Ok(saved)
    };
    write().map_err(|error| Problem::new(&path, error))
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
                &folder.path().join(name),
                None,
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
    fn a_library_with_text_beyond_ascii_is_written_only_in_an_encoding_that_is_known_to_hold_it() {
        let folder = tempfile::tempdir().unwrap();
        let (path, sgf) = (folder.path().join("a.lib"), "(;CA[UTF-8];B[hh]C[好棋])");
        let record = &lian_gomoku::record::read(sgf.as_bytes()).unwrap()[0];
        for encoding in [None, "cp1251".parse().ok()] {
            assert_eq!(
                (save(record, &path, encoding), path.exists()),
                (Ok(Saved::NeedsEncoding), false)
            );
        }
        assert_eq!(
            save(record, &path, "gbk".parse().ok()),
            Ok(Saved::Whole(path.clone()))
        );
        assert!(fs::read(path).unwrap().ends_with(b"\xBA\xC3\xC6\xE5\0\0"));
    }

    #[test]
    fn a_name_never_promises_another_format_than_the_file_has() {
        let folder = tempfile::tempdir().unwrap();
        let record = &lian_gomoku::record::read(b"h8i9").unwrap()[0];
        let saved = |name: &str| {
            save(record, &folder.path().join(name), None).map_err(|problem| problem.to_string())
        };
        assert!(
            saved("game.rif")
                .unwrap_err()
                .contains("does not write .rif files")
        );
        assert_eq!(
            saved("game"),
            Ok(Saved::Whole(folder.path().join("game.sgf")))
        );
        assert!(saved("game").unwrap_err().contains("exists already"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        for name in ["Ann vs. Bo", "2026.12.26"] {
            assert_eq!(
                saved(name),
                Ok(Saved::Whole(folder.path().join(format!("{name}.sgf"))))
            );
        }
    }
}
