//! Tests that every message about a file has a Chinese translation.

use std::{collections::BTreeMap, fs, path::Path};

use crate::{descendants, extension};

/// The text of each `phrase!` outside tests and documentation, by its key.
fn phrases() -> BTreeMap<String, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = ["src", "crates"]
        .into_iter()
        .flat_map(|folder| descendants(&root.join(folder)));
    let files =
        files.filter(|path| extension(path) == "rs" && !path.iter().any(|part| part == "tests"));
    let mut found = BTreeMap::new();
    for source in files.map(|path| fs::read_to_string(path).unwrap()) {
        let lines = source
            .lines()
            .take_while(|line| !matches!(*line, "#[test]" | "mod tests {"));
        let code = String::from_iter(
            lines
                .filter(|line| !line.trim_start().starts_with("//"))
                .map(str::trim),
        );
        for call in code.split("phrase!(\"").skip(1) {
            let (key, rest) = call.split_once('"').unwrap();
            let english = rest.split_once('"').unwrap().1.replace("\\\"", "'");
            let english = english.split('"').next().unwrap().to_owned();
            let earlier = found.insert(key.to_owned(), english.clone());
            assert!(
                earlier.is_none_or(|earlier| earlier == english),
                "two phrases are called {key}"
            );
        }
    }
    found
}

#[test]
fn each_phrase_has_a_chinese_message_that_uses_only_its_values() {
    let lines = lian_assets::text("locales/zh.ftl").lines();
    let chinese = BTreeMap::from_iter(
        lines.filter_map(|line| line.strip_prefix("problem-")?.split_once(" = ")),
    );
    let phrases = phrases();
    let untranslated = Vec::from_iter(
        phrases
            .keys()
            .filter(|key| !chinese.contains_key(key.as_str())),
    );
    assert!(untranslated.is_empty(), "{untranslated:?}");
    for (key, message) in chinese {
        let english = phrases
            .get(key)
            .unwrap_or_else(|| panic!("no phrase is called {key}"));
        for value in message
            .split("{ $")
            .skip(1)
            .filter_map(|rest| rest.split(' ').next())
        {
            assert!(
                english.contains(&format!("{{{value}}}")),
                "{key} has no value {value}"
            );
        }
    }
}
