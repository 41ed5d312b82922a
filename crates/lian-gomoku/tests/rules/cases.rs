//! Small files that are each easy to misread, and what a table says that they hold.

use std::{fs, path::Path};

use lian_gomoku::record::{self, Bundle, Collection, Explorer, Options, Record};

use crate::records::{main_line, one};

fn open(path: &Path, options: Options) -> Collection {
    let Ok(folder) = fs::read_dir(path) else {
        return record::open(&fs::read(path).unwrap(), &options).unwrap();
    };
    let mut bundle = Bundle::new(options);
    for entry in folder.map(Result::unwrap) {
        let bytes = fs::read(entry.path()).unwrap();
        bundle
            .add(&entry.file_name().to_string_lossy(), &bytes)
            .unwrap();
    }
    bundle.finish().unwrap()
}

/// Each row has a file or a folder, the reader's language, how to show the games, and the texts that this must hold.
#[test]
fn every_case_gives_what_the_table_says() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/cases");
    for row in fs::read_to_string(folder.join("expected.tsv"))
        .unwrap()
        .lines()
    {
        let [name, language, form, texts @ ..] = &Vec::from_iter(row.split('\t'))[..] else {
            panic!("{row}");
        };
        let options = Options::default()
            .with_language(language)
            .with_native_names(*language == "zh");
        let Collection {
            games, omissions, ..
        } = open(&folder.join(name), options);
        let shown = match *form {
            "sgf" => games.iter().map(Record::to_sgf).collect(),
            "pos" => games.iter().map(Record::to_pos).collect(),
            _ => {
                let centre = one("h8");
                let found = Explorer::new(&games).find(&centre.position(&main_line(&centre)));
                format!(
                    "games {}, black {}",
                    found.results.games, found.results.black
                )
            }
        };
        assert!(
            texts.iter().all(|text| shown.contains(text)),
            "{name}: {shown}"
        );
        assert!(*form != "pos" || shown == texts[0], "{name}: {shown}");
        assert_eq!(omissions, [], "{name}");
    }
}
