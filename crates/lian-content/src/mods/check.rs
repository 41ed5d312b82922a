//! Finds every problem in a level file, a mod's folder or a zipped mod.

use std::path::Path;

use lian_engine::{Goal, Limits, Puzzle};
use lian_text::phrase;
use lian_tiles::Level;

use super::{Book, DoubtfulText, Lesson, Library, install::Staged};
use crate::{
    Content, File, Problem, Problems, Source, children, extension, file_name,
    folders::{FOLDERS, is_mod, mod_name},
    levels,
    sounds::EFFECTS,
};

/// The result of [`check`].
#[derive(Default)]
pub struct Findings {
    /// Mistakes that make a file unusable.
    pub problems: Problems,
    /// Things that work, but are probably not what the author meant.
    pub warnings: Problems,
}

/// Checks the level file, mod folder or zip at `path`.
///
/// `language` helps to decode a zip's file names. `others` are the mods that this mod would be
/// layered over. `sounds` checks the sound files, which [`Library`] does not read.
pub fn check(
    path: &Path,
    language: &str,
    others: &Content,
    sounds: impl Fn(&Content) -> Problems,
) -> Findings {
    let failed = |problems| Findings {
        problems,
        ..Findings::default()
    };
    let mut findings = if path.is_dir() {
        check_mod(path, others, sounds)
    } else if extension(path) == "zip" {
        match Staged::zip(path, language, &std::env::temp_dir()) {
            Ok(staged) => {
                let found = check_mod(&staged.root(), others, sounds);
                let placed = |list: Problems| {
                    list.iter()
                        .map(|one| one.moved(&staged.root(), path))
                        .collect()
                };
                Findings {
                    problems: placed(found.problems),
                    warnings: [staged.left_out.clone(), placed(found.warnings)].concat(),
                }
            }
            Err(problem) => failed(problem.into()),
        }
    } else {
        let file = File::read(path, Level::MAX_BYTES);
        Findings {
            problems: file.map_or_else(Problems::from, |file| levels::problems(&file)),
            warnings: Vec::from_iter(DoubtfulText::warning(path)),
        }
    };
    findings.problems = findings
        .problems
        .into_iter()
        .map(Problem::with_default_place)
        .collect();
    findings
}

fn check_mod(root: &Path, others: &Content, sounds: impl Fn(&Content) -> Problems) -> Findings {
    let content = Content::of(vec![root.to_owned()]);
    let library = Library::default().reloaded(&content);
    let nothing_usable = library.nothing_usable_in(root);
    let Library {
        mut problems,
        mut warnings,
        doubtful_texts,
        ..
    } = library;
    problems.extend(sounds(&content));
    let own = |folder| {
        let sources = content.sources(folder, &["ron"]).into_values().flatten();
        sources.filter(|source| !source.is_built_in())
    };
    for (book, file) in own("puzzles").filter_map(|source| source.ron::<Book>(Book::VERSION).ok()) {
        problems.extend(unproved(book.puzzles.iter(), &file));
    }
    for (lesson, file) in own("lessons").filter_map(|source| source.ron::<Lesson>(1).ok()) {
        problems.extend(unproved(lesson.puzzles(), &file));
    }

    // Loading the library skips the trial deal of large levels, and ignores level files outside
    // `levels`, so both are checked here.
    let loose = children(root).into_iter().filter(|path| {
        extension(path) == "ron" && !file_name(path).eq_ignore_ascii_case(crate::MANIFEST)
    });
    for source in own("levels").chain(loose.clone().map(|path| Source::within(root, path))) {
        let found = source
            .read(Level::MAX_BYTES)
            .map_or_else(Problems::from, |file| levels::problems(&file));
        problems.extend(
            found
                .into_iter()
                .filter(|problem| !problems.contains(problem))
                .collect::<Problems>(),
        );
    }
    warnings.retain(|warning| !loose.clone().any(|path| path == warning.path()));
    if is_mod(root) {
        problems.extend(loose.map(|path| {
            Problem::new(
                path,
                phrase!(
                    "loose-level",
                    "the game does not read this; a level belongs in the folder `levels`"
                ),
            )
        }));
        problems.extend(nothing_usable.filter(|_| problems.is_empty()));
    } else if loose.count() == 0 {
        problems.push(Problem::new(
            root,
            phrase!(
                "no-mod",
                "this folder holds no level, no mod.ron, and none of {folders}",
                folders = FOLDERS.join(", ")
            ),
        ));
    }

    // This mod would update an installed copy of itself, so that copy is not a layer below it.
    let own_name = file_name(&root.canonicalize().unwrap_or_default());
    let below = others
        .layers
        .iter()
        .filter(|other| file_name(other) != own_name);
    let replaced = Content::of(below.chain(&content.layers).cloned().collect()).replacements();
    warnings.extend(
        replaced
            .into_iter()
            .filter(|warning| warning.path().starts_with(root)),
    );
    warnings.extend(doubtful_texts.iter().map(Problem::from));
    Findings { problems, warnings }
}

impl Library {
    /// A problem if the game would use nothing at all of the mod at `root`.
    pub(super) fn nothing_usable_in(&self, root: &Path) -> Option<Problem> {
        let (own, owner) = (Content::of(vec![root.to_owned()]), mod_name(root));
        let effects = EFFECTS.into_iter().filter_map(|name| own.effect(name));
        let music = self
            .played_music()
            .into_iter()
            .flat_map(|name| own.playlist(&name));
        let has_sound = effects.chain(music).any(|sound| !sound.is_built_in());
        let cause = phrase!("mod-useless", "nothing in this mod can be used");
        (!has_sound && !self.has_anything_of(&owner)).then(|| Problem::new(root, cause))
    }
}

/// A problem for each puzzle whose solution is not found. The game does not solve puzzles when it
/// loads them, because that may take seconds.
fn unproved<'a>(puzzles: impl Iterator<Item = &'a Puzzle>, file: &File) -> Problems {
    let unproved = puzzles.enumerate().filter(|(_, puzzle)| {
        puzzle
            .solve(&Limits::default().with_nodes(Book::PROOF_NODES))
            .is_none()
    });
    let text = lian_text::decode(&file.bytes);
    let problem = |(index, puzzle): (usize, &Puzzle)| {
        let mut fields = text
            .match_indices("black")
            .filter(|(start, name)| text[start + name.len()..].trim_start().starts_with(':'));
        let before = fields.nth(index).map_or("", |(start, _)| &text[..start]);
        let number = index + 1;
        let cause = match puzzle.goal {
            Goal::Win => phrase!(
                "puzzle-no-win",
                "no forced win was found in puzzle {number}",
                number = number
            ),
            _ => phrase!(
                "puzzle-no-solution",
                "no solution was found in puzzle {number}",
                number = number
            ),
        };
        file.problem(lian_text::Place::after(before).with(cause))
    };
    unproved.map(problem).collect()
}
