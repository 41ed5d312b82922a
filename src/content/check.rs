//! Finds every problem in a level file or a mod folder.

use std::path::Path;

use lian_engine::Limits;
use lian_tiles::Level;

use super::{
    Book, Content, FOLDERS, File, Library, Manifest, Problem, Problems, Source, children,
    extension, levels,
};

/// `more` finds the problems of content that the library does not hold.
pub(crate) fn check(path: &Path, more: impl Fn(&Content) -> Problems) -> Problems {
    let problems = if path.is_dir() {
        check_mod(path, more)
    } else {
        File::read(path, Level::MAX_BYTES)
            .map_or_else(Problems::from, |file| levels::problems(&file))
    };
    problems.into_iter().map(Problem::placed).collect()
}

fn check_mod(root: &Path, more: impl Fn(&Content) -> Problems) -> Problems {
    let content = Content {
        layers: vec![root.to_owned()],
    };
    let mut problems = Library::default().reloaded(&content).problems;
    problems.extend(more(&content));
    let books = content
        .sources("puzzles", &["ron"])
        .into_values()
        .flatten()
        .filter(|source| !source.is_built_in());
    problems.extend(books.flat_map(|source| unproved_puzzles(&source)));

    // The game deals large levels only when they are played, and finds none that lie loose in a mod.
    let filed = content
        .sources("levels", &["ron"])
        .into_values()
        .flatten()
        .filter(|source| !source.is_built_in());
    let loose = children(root)
        .into_iter()
        .filter(|path| extension(path) == "ron" && !path.ends_with(super::MANIFEST));
    for source in filed.chain(loose.clone().map(|path| Source::within(root, path))) {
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
    let is_mod = FOLDERS.iter().any(|folder| root.join(folder).is_dir())
        || !matches!(Manifest::of(root), Ok(None));
    if is_mod {
        problems.extend(loose.map(|path| {
            Problem::new(
                path,
                "the game does not read this; a level belongs in the folder `levels`",
            )
        }));
    } else if loose.count() == 0 {
        problems.push(Problem::new(
            root,
            format!(
                "this folder holds no level, no mod.ron, and none of {}",
                FOLDERS.join(", ")
            ),
        ));
    }
    problems
}

/// The game does not look for a puzzle's win when it loads it, since that may take seconds.
fn unproved_puzzles(source: &Source) -> Problems {
    const NODES: u64 = 3_000_000;
    let Ok((book, file)) = source.ron::<Book>() else {
        return Problems::new();
    };
    let unproved = book
        .puzzles
        .iter()
        .enumerate()
        .filter(|(_, puzzle)| puzzle.solve(&Limits::default().with_nodes(NODES)).is_none());
    let text = lian_text::decode(&file.bytes);
    let problem = |(index, _)| {
        let before = text
            .match_indices("black")
            .nth(index)
            .map_or("", |(start, _)| &text[..start]);
        file.problem(format!(
            "{}: no forced win was found in puzzle {}",
            lian_text::Place::after(before),
            index + 1
        ))
    };
    unproved.map(problem).collect()
}
