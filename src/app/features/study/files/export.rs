//! Saves the open record, or a diagram of its position, to a file that the player chooses.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use lian_text::{Phrase, phrase};

use bevy::prelude::*;
use lian_content::{
    Problem, extension, file_name,
    writing::{remove_unfinished, write_whole},
};
use lian_gomoku::record::{Encoding, Loss, NoLibrary, Record, Target};

use super::encoding::EncodingDialog;
use crate::app::{
    features::study::state::Study,
    platform::jobs::Jobs,
    play::records::{ChosenEncodings, Source, printed_diagram::PrintedDiagram, write_as},
    shell::{
        file_dialog::{announce_file, ask_for_path},
        prelude::*,
    },
};

/// Asks where to save the record. The extension of the chosen name decides the format.
pub(crate) fn save_as(study: Res<Study>, jobs: Jobs) {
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
    // Capture the record now, because the player may leave it while the file dialog is open.
    let (record, encoding) = (
        study.record.clone(),
        source.and_then(|source| source.encoding),
    );
    let write = Callback::new(prepare).map(move |path| (record.clone(), path, encoding));
    ask_for_path(&jobs, "notice-no-save-dialog", dialog.save_file(), write);
}

/// Whether Lian writes the format that this file's name stands for. A text file may hold any
/// format, and notes beside the moves.
pub(crate) fn can_write(path: &Path) -> bool {
    matches!(&*extension(path), "sgf" | "psq" | "lib" | "pos")
}

/// Writes the record to the file that it was opened from. Asks first if something else has changed
/// that file.
pub(crate) fn save_to_source(study: Res<Study>, mut commands: Commands) {
    let Some(source) = &study.source else { return };
    let write =
        Callback::new(prepare).with((study.record.clone(), source.path.clone(), source.encoding));
    match source.has_changed() {
        true => commands.run(confirm("ask-overwrite", file_name(&source.path), write)),
        false => commands.run(write),
    }
}

/// Notes that Lian itself has written the file at `path`.
fn note_written(study: &mut Study, path: PathBuf) {
    let source = study.source.as_mut().filter(|source| source.path == path);
    source.into_iter().for_each(Source::note_written);
}

/// Before writing, asks for an encoding or for consent to lose data, if either is needed.
fn prepare(
    In((record, chosen, encoding)): In<(Arc<Record>, PathBuf, Option<Encoding>)>,
    jobs: Jobs,
) {
    let job = jobs.start(move |worker| {
        let next = match plan(&record, &chosen, encoding) {
            Ok(None) => {
                let then = Callback::new(prepare)
                    .map(move |encoding| (record.clone(), chosen.clone(), Some(encoding)));
                insert(EncodingDialog {
                    reason: "library-encoding-text",
                    present: None,
                    then,
                })
            }
            Ok(Some((path, target))) => {
                let losses = Loss::summary(&target.losses(std::slice::from_ref(&*record)));
                let question = losses.map(|losses| Problem::new(file_name(&path), losses));
                let write = Callback::new(write).with((record, path, target));
                question
                    .into_iter()
                    .fold(write, |write, detail| confirm("ask-lossy", detail, write))
            }
            Err(problem) => announce().with(Err(problem)),
        };
        worker.send(next, ());
    });
    job.detach();
}

/// Writes the file. A library file cannot state its encoding, so Lian remembers the encoding,
/// except for UTF-8, which can be detected.
fn write(In((record, path, target)): In<(Arc<Record>, PathBuf, Target)>, jobs: Jobs) {
    let job = jobs.start(move |worker| {
        let outcome = save(&record, &path, target).map(|()| path);
        if let (Ok(path), Target::Library(encoding)) = (outcome.clone(), target)
            && !encoding.is_unicode()
        {
            worker.send(
                edit(move |chosen: &mut ChosenEncodings| chosen.remember(&path, encoding)),
                (),
            );
        }
        if let Ok(path) = outcome.clone() {
            worker.send(set(note_written), path);
        }
        worker.send(announce(), outcome);
    });
    job.detach();
}

fn announce() -> Callback<Result<PathBuf, Problem>> {
    announce_file("saved-as", "notice-not-saved")
}

pub(crate) fn save_diagram(study: Res<Study>, jobs: Jobs) {
    let dialog = rfd::AsyncFileDialog::new()
        .set_file_name("diagram.png")
        .add_filter("PNG", &["png"])
        .add_filter("SVG", &["svg"]);
    let diagram = Arc::new(PrintedDiagram::new(
        &study.record,
        study.played(),
        study.orientation,
    ));
    let draw = Callback::new(draw).map(move |path| (diagram.clone(), path));
    ask_for_path(&jobs, "notice-no-save-dialog", dialog.save_file(), draw);
}

fn draw(In((diagram, chosen)): In<(Arc<PrintedDiagram>, PathBuf)>, jobs: Jobs) {
    let draw = move || {
        let path = with_default_extension(&chosen, "png")?;
        diagram
            .save(&path)
            .map_err(|error| Problem::new(&path, error))?;
        Ok(path)
    };
    jobs.run(draw, announce()).detach();
}

/// Adds the `usual` extension to a name that has none.
fn with_default_extension(chosen: &Path, usual: &str) -> Result<PathBuf, Problem> {
    // The text after the last dot of `Ann vs. Bo` or `2026.12.26` is not an extension.
    let ending = extension(chosen);
    let has_extension = ending.starts_with(|c: char| c.is_ascii_alphabetic())
        && ending.len() <= 6
        && ending.chars().all(|c| c.is_ascii_alphanumeric());
    let path = chosen.with_added_extension(if has_extension { "" } else { usual });
    // The file dialog confirmed overwriting only for the name as it was typed.
    if !has_extension && path.exists() {
        return Err(Problem::new(
            &path,
            phrase!(
                "exists-already",
                "this file exists already; choose it by its whole name to replace it"
            ),
        ));
    }
    Ok(path)
}

/// The path to write, and the format that its extension names. Fails for a format that Lian cannot
/// write.
///
/// A library keeps the encoding that it was read in. Returns `None` if the player must choose an
/// encoding, because that encoding is unknown or lacks a needed character.
fn plan(
    record: &Record,
    chosen: &Path,
    encoding: Option<Encoding>,
) -> Result<Option<(PathBuf, Target)>, Problem> {
    let path = with_default_extension(chosen, "sgf")?;
    let target = match extension(&path).as_str() {
        "sgf" => Target::Sgf,
        "psq" => Target::Psq,
        "txt" => Target::Pos,
        "pos" => Target::BinaryPos,
        "lib" => {
            let used = encoding.unwrap_or(Encoding::UTF_8);
            match record.to_library(used) {
                Err(NoLibrary::Character(..)) => return Ok(None),
                Ok(library) if encoding.is_none() && !library.is_ascii => return Ok(None),
                Ok(_) => Target::Library(used),
                Err(cause) => return Err(Problem::new(&path, cause)),
            }
        }
        other => {
            let cause = phrase!(
                "unwritable-format",
                "Lian does not write .{ending} files; end the name in .sgf, .lib, .psq, .pos or .txt",
                ending = other
            );
            return Err(Problem::new(&path, cause));
        }
    };
    Ok(Some((path, target)))
}

fn save(record: &Record, path: &Path, target: Target) -> Result<(), Problem> {
    path.parent().into_iter().for_each(remove_unfinished);
    write_whole(path, |file| write_as(target, record, file))
        .map_err(|cause: Phrase| Problem::new(path, cause))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    /// Returns the path that was written, or `None` if an encoding has to be chosen first.
    fn save(
        record: &Record,
        chosen: &Path,
        encoding: Option<Encoding>,
    ) -> Result<Option<PathBuf>, Problem> {
        let write =
            |(path, target): (PathBuf, _)| super::save(record, &path, target).map(|()| path);
        plan(record, chosen, encoding)?.map(write).transpose()
    }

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
    fn a_library_with_non_ascii_text_needs_an_encoding_that_can_hold_the_text() {
        let folder = tempfile::tempdir().unwrap();
        let (path, sgf) = (folder.path().join("a.lib"), "(;CA[UTF-8];B[hh]C[好棋])");
        let record = &lian_gomoku::record::read(sgf.as_bytes()).unwrap()[0];
        for encoding in [None, "cp1251".parse().ok()] {
            assert_eq!(
                (save(record, &path, encoding), path.exists()),
                (Ok(None), false)
            );
        }
        assert_eq!(
            save(record, &path, "gbk".parse().ok()),
            Ok(Some(path.clone()))
        );
        assert!(fs::read(path).unwrap().ends_with(b"\xBA\xC3\xC6\xE5\0\0"));
    }

    #[test]
    fn a_saved_file_always_has_the_extension_of_its_format() {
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
        assert_eq!(saved("game"), Ok(Some(folder.path().join("game.sgf"))));
        assert!(saved("game").unwrap_err().contains("exists already"));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        for name in ["Ann vs. Bo", "2026.12.26"] {
            assert_eq!(
                saved(name),
                Ok(Some(folder.path().join(format!("{name}.sgf"))))
            );
        }
    }
}
