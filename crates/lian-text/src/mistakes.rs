//! Puts RON's errors in the terms of someone who typed the file.

use std::ops::Range;

use ron::error::{Error, SpannedError};

use crate::Place;

/// What a Chinese input method types, what it is called, and what was meant.
const FULL_WIDTH: [(char, &str, char); 10] = [
    ('，', "comma", ','),
    ('、', "comma", ','),
    ('：', "colon", ':'),
    ('（', "parenthesis", '('),
    ('）', "parenthesis", ')'),
    ('【', "bracket", '['),
    ('】', "bracket", ']'),
    ('“', "quotation mark", '"'),
    ('”', "quotation mark", '"'),
    ('\u{3000}', "space", ' '),
];

/// Some bytes of the text, and what they should have been.
pub(crate) type Repair = (Range<usize>, String);

pub(crate) fn explain(text: &str, error: &SpannedError) -> (Place, String, Option<Repair>) {
    let [start, end] = [error.span.start, error.span.end].map(|at| {
        Place {
            line: at.line,
            column: at.col,
        }
        .offset_in(text)
    });
    if let Error::NoSuchStructField {
        expected, found, ..
    }
    | Error::NoSuchEnumVariant {
        expected, found, ..
    } = &error.code
    {
        let kind = if matches!(error.code, Error::NoSuchStructField { .. }) {
            "field"
        } else {
            "name"
        };
        let similarity = |name: &&&str| {
            (strsim::jaro_winkler(&name.to_lowercase(), &found.to_lowercase()) * 1000.0) as u32
        };
        if let (Some(nearest), Some(at)) = (
            expected.iter().max_by_key(similarity),
            text[..end].rfind(found.as_str()),
        ) {
            let repair =
                (similarity(&nearest) > 750).then(|| (at..at + found.len(), (*nearest).to_owned()));
            return (
                Place::after(&text[..at]),
                format!("unknown {kind} `{found}`; the nearest is `{nearest}`"),
                repair,
            );
        }
    }
    // The parser stops just before the character, or just after something that ran into it.
    for at in [end, start]
        .map(|at| text.len() - text[at..].trim_start_matches([' ', '\t', '\r', '\n']).len())
    {
        if let Some((wide, name, narrow)) = FULL_WIDTH
            .iter()
            .find(|(wide, ..)| text[at..].starts_with(*wide))
        {
            let cause = format!("this is a full-width {name} `{wide}`; type `{narrow}` instead");
            // An opening quotation mark is put right with its partner, or the string would have no end.
            let closing = text[at..]
                .lines()
                .next()
                .and_then(|line| line.find('”'))
                .filter(|_| *wide == '“');
            let range = at..at + closing.unwrap_or(0) + wide.len_utf8();
            let repaired = text[range.clone()].replace([*wide, '”'], &narrow.to_string());
            return (Place::after(&text[..at]), cause, Some((range, repaired)));
        }
    }
    (Place::after(&text[..start]), error.code.to_string(), None)
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use crate::check_ron;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Sample {
        name: String,
        seconds: u32,
        lives: u32,
    }

    #[test]
    fn every_plain_mistake_is_named_in_its_place() {
        let (sample, errors) = check_ron::<Sample>(
            "(\n name: “庭，院”，\n secnds: 5,\n lives：1)".as_bytes(),
            1,
        );
        let expected = [
            "2:8: this is a full-width quotation mark",
            "2:13: this is a full-width comma",
            "3:2: unknown field `secnds`; the nearest is `seconds`",
            "4:7: this is a full-width colon",
        ];
        assert_eq!((sample.unwrap().name.as_str(), errors.len()), ("庭，院", 4));
        errors
            .iter()
            .zip(expected)
            .for_each(|(error, start)| assert!(error.to_string().starts_with(start), "{error}"));
    }
}
