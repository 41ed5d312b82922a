//! Other programs' records, through the command line.

use std::{fs, io::Write, path::Path};

use flate2::{Compression, write::GzEncoder};

use crate::commands::lian;

fn case(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/records");
    fs::read(folder.join(name)).unwrap()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn every_case_prints_what_is_expected() {
    let table = String::from_utf8(case("expected.tsv")).unwrap();
    for line in table.lines() {
        let [name, arguments, wanted @ ..] = &Vec::from_iter(line.split('\t'))[..] else {
            panic!("{line}")
        };
        let (status, output, errors) =
            lian(&arguments.replace("FILE", name), &[(name, &case(name))]);
        assert!(
            status == 0 && wanted.iter().all(|text| output.contains(text)),
            "{line}: {output}{errors}"
        );
    }
    assert_eq!(table.lines().count(), 18);
}

#[test]
fn a_folder_is_one_collection_and_names_the_file_that_is_no_record() {
    let files = [
        ("a.sgf.gz", &gzipped(b"(;B[hh];W[ig])")[..]),
        ("b.zip", &case("league.zip")),
        ("notes.doc", b"Bring tea"),
        ("cut.zip", b"PK"),
    ];
    let (_, output, errors) = lian("find . h8 --json", &files);
    assert!(
        output.starts_with(r#"{"games":3"#)
            && errors.contains("notes.doc: ")
            && errors.contains("cut.zip: "),
        "{output}{errors}"
    );
}

#[test]
fn the_limit_on_size_holds_after_unpacking() {
    let bomb = gzipped(&[b' '; 1 << 20]).repeat(257);
    for arguments in ["record bomb.gz --to pos", "record . --to pos"] {
        let (status, _, errors) = lian(arguments, &[("bomb.gz", &bomb)]);
        assert!(
            status == 1 && errors.contains("limit of 256 MiB"),
            "{errors}"
        );
    }
}

#[test]
fn what_a_format_loses_is_said_on_standard_error() {
    let files: &[(&str, &[u8])] = &[("a.sgf", b"(;PB[Ann];B[hh]C[Good](;W[ig])(;W[ii]))")];
    for format in ["psq", "pos"] {
        let (status, _, errors) = lian(&format!("record a.sgf --to {format}"), files);
        assert!(
            status == 0
                && ["variation", "comment", "names"]
                    .iter()
                    .all(|lost| errors.contains(lost)),
            "{errors}"
        );
    }
    assert_eq!(lian("record a.sgf --to sgf", files).2, "");
}

#[test]
fn a_direction_override_does_not_reach_the_terminal() {
    let games = "(;PB[Ann \u{202E}cba]PW[Bob];B[hh])(;B[hh])";
    let (_, output, _) = lian("find a.sgf h8", &[("a.sgf", games.as_bytes())]);
    assert!(output.contains("Ann cba - Bob"), "{output}");
    let library = "(;B[hh]C[\u{202E}cba])";
    let (_, output, _) = lian("find a.sgf h8 --json", &[("a.sgf", library.as_bytes())]);
    assert!(output.contains(r"\u202ecba"), "{output}");
    let (_, _, errors) = lian("record no\u{202E}fgs.exe --to pos", &[]);
    assert!(errors.contains("nofgs.exe"), "{errors}");
}
