//! Checks that imports only go down the layers.

use std::{
    fs,
    path::{Path, PathBuf},
};

use bevy::prelude::*;

/// The layers from the bottom up. The compiler keeps the other crates below all of these layers.
const LAYERS: [&str; 5] = ["platform", "shell", "play", "features", "launch"];

/// Every path in `source` that starts with `crate` or `super`, as seen from the crate's root.
fn paths(module: &[String], source: &str) -> Vec<Vec<String>> {
    let lines = source
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join("\n");
    let starts = code
        .match_indices("crate::")
        .chain(code.match_indices("super::"));
    let starts = starts.filter(|&(at, _)| {
        !code[..at].ends_with(|c: char| c == ':' || c == '_' || c.is_alphanumeric())
    });
    let mut found = Vec::new();
    for (at, _) in starts {
        let here = module
            .iter()
            .cloned()
            .chain(open_module(&code[..at]))
            .collect();
        follow(&code[at..], here, &mut found);
    }
    found
}

/// The inline module that is still open at the end of `code`. Relies on the formatter putting a
/// module's header and closing brace at the start of a line.
fn open_module(code: &str) -> Option<String> {
    let head = code
        .lines()
        .rfind(|line| !line.is_empty() && !line.starts_with(' '))?;
    let (_, name) = head.strip_suffix(" {")?.split_once("mod ")?;
    Some(name.to_owned())
}

/// Parses one path, including any branches in braces, and returns the text after the path.
fn follow<'a>(text: &'a str, mut path: Vec<String>, found: &mut Vec<Vec<String>>) -> &'a str {
    let text = text.trim_start();
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = follow(rest, path.clone(), found);
            let end = rest.find([',', '}']).expect("braces are closed");
            if rest[end..].starts_with('}') {
                return &rest[end + 1..];
            }
            rest = &rest[end + 1..];
        }
    }
    let (name, rest) = text.split_at(
        text.find(|c: char| c != '_' && !c.is_alphanumeric())
            .unwrap_or(text.len()),
    );
    match name {
        "crate" => path.clear(),
        "super" => _ = path.pop(),
        "" if rest.starts_with('}') => return rest,
        _ => path.push(name.to_owned()),
    }
    match rest.strip_prefix("::") {
        Some(rest) => follow(rest, path, found),
        None => {
            found.push(path);
            rest
        }
    }
}

fn may_import(from: &[String], to: &[String]) -> bool {
    let names =
        |path: &[String]| [0, 1, 2].map(|index| path.get(index).cloned().unwrap_or_default());
    let ([from_top, from_layer, from_feature], [to_top, to_layer, to_feature]) =
        (names(from), names(to));
    let height = |layer: &str| LAYERS.iter().position(|&known| known == layer);
    match (from_top.as_str(), to_top.as_str()) {
        ("app", "app") if from_layer == "features" && to_layer == "features" => {
            from_feature == to_feature
        }
        ("app", "app") => height(&to_layer).is_some_and(|to| Some(to) <= height(&from_layer)),
        _ => true,
    }
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let children = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    children
        .flat_map(|path| {
            if path.is_dir() {
                sources(&path)
            } else {
                vec![path]
            }
        })
        .collect()
}

/// The paths in `source` that a file at `file`, under `src`, must not use.
fn forbidden(file: &Path, source: &str) -> Vec<String> {
    let module = file.with_extension("");
    let module = module
        .iter()
        .map(|name| name.to_string_lossy().into_owned());
    let module: Vec<_> = module.filter(|name| name != "mod").collect();
    let wrong = paths(&module, source)
        .into_iter()
        .filter(|path| !may_import(&module, path));
    wrong.map(|path| path.join("::")).collect()
}

#[test]
fn no_import_runs_up_a_layer_or_from_one_feature_to_another() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = sources(&root);
    assert!(files.len() > 100);
    for path in files {
        let file = path.strip_prefix(&root).unwrap();
        if !file.starts_with("app/tests") {
            assert_eq!(
                forbidden(file, &fs::read_to_string(&path).unwrap()),
                [""; 0],
                "in {}",
                file.display()
            );
        }
    }
}

#[test]
fn the_import_check_handles_braces_super_and_inline_paths() {
    for (file, source, wrong) in [
        (
            "app/features/a/mod.rs",
            "use crate::{app::{play::x, features::{a::y, b::z}}, ui};",
            "app::features::b::z",
        ),
        (
            "app/features/a/mod.rs",
            "use crate::app::launch::features::b;",
            "app::launch::features::b",
        ),
        ("app/features/a/mod.rs", "use super::b;", "app::features::b"),
        (
            "app/features/a/panel.rs",
            "fn f() { super::super::b::g(super::h()) }",
            "app::features::b::g",
        ),
        (
            "app/shell/toast.rs",
            "use crate::app::{\n    platform as p,\n    play::x,\n};",
            "app::play::x",
        ),
        ("app/platform/jobs.rs", "use crate::app::*;", "app::"),
        (
            "app/shell/mod.rs",
            "mod a {\n    use super::page;\n}\nuse super::play;",
            "app::play",
        ),
    ] {
        assert_eq!(forbidden(file.as_ref(), source), [wrong], "{source}");
    }
}
