//! Rewords the RON parser's errors for people who write the files by hand.

use std::ops::Range;

use ron::error::{Error, SpannedError};

use crate::{Phrase, Place, phrase};

/// The full-width characters that a Chinese input method types, each with the ASCII character that
/// was meant.
const FULL_WIDTH: [(char, char); 10] = [
    ('，', ','),
    ('、', ','),
    ('：', ':'),
    ('（', '('),
    ('）', ')'),
    ('【', '['),
    ('】', ']'),
    ('“', '"'),
    ('”', '"'),
    ('\u{3000}', ' '),
];

/// A byte range of the text, and the replacement that corrects it.
pub(crate) type Repair = (Range<usize>, String);

/// The name in `expected` that is most like `found`, and whether `found` is probably a misspelling
/// of that name.
pub(crate) fn nearest_name<'a>(found: &str, expected: &[&'a str]) -> Option<(&'a str, bool)> {
    let similarity = |name: &str| {
        (strsim::jaro_winkler(&name.to_lowercase(), &found.to_lowercase()) * 1000.0) as u32
    };
    let nearest = expected.iter().max_by_key(|name| similarity(name))?;
    Some((nearest, similarity(nearest) > 750))
}

pub(crate) fn unknown_field(found: &str, nearest: &str) -> Phrase {
    phrase!(
        "ron-unknown-field",
        "unknown field `{found}`; the nearest is `{nearest}`",
        found = found,
        nearest = nearest
    )
}

pub(crate) fn explain(text: &str, error: &SpannedError) -> (Place, Phrase, Option<Repair>) {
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
        && let Some((nearest, is_close)) = nearest_name(found, expected)
        && let Some(at) = text[..end].rfind(found.as_str())
    {
        let repair = is_close.then(|| (at..at + found.len(), nearest.to_owned()));
        let cause = if matches!(error.code, Error::NoSuchStructField { .. }) {
            unknown_field(found, nearest)
        } else {
            phrase!(
                "ron-unknown-name",
                "unknown name `{found}`; the nearest is `{nearest}`",
                found = found,
                nearest = nearest
            )
        };
        return (Place::after(&text[..at]), cause, repair);
    }
    // The parser stops either just before a full-width character, or just after a token that
    // includes the character.
    for at in [end, start]
        .map(|at| text.len() - text[at..].trim_start_matches([' ', '\t', '\r', '\n']).len())
    {
        if let Some((wide, narrow)) = FULL_WIDTH
            .iter()
            .find(|(wide, ..)| text[at..].starts_with(*wide))
        {
            let cause = phrase!(
                "ron-full-width",
                "this is a full-width {name} `{wide}`; type `{narrow}` instead",
                wide = wide, narrow = narrow; name = name_of(*narrow)
            );
            // An opening quotation mark is replaced together with its closing mark. Otherwise the
            // string would have no end.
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
    (Place::after(&text[..start]), cause(&error.code), None)
}

fn name_of(mark: char) -> Phrase {
    match mark {
        ',' => phrase!("ron-comma", "comma"),
        ':' => phrase!("ron-colon", "colon"),
        '(' | ')' => phrase!("ron-parenthesis", "parenthesis"),
        '[' | ']' => phrase!("ron-bracket", "bracket"),
        '"' => phrase!("ron-quotation-mark", "quotation mark"),
        _ => phrase!("ron-space", "space"),
    }
}

/// The message for `error`. Rare errors, and messages that a type's own `Deserialize` wrote, keep
/// their original wording.
fn cause(error: &Error) -> Phrase {
    let mark = |mark: char| phrase!("ron-expected-mark", "expected `{mark}`", mark = mark);
    match error {
        Error::ExpectedArray => mark('['),
        Error::ExpectedArrayEnd => mark(']'),
        Error::ExpectedMap => mark('{'),
        Error::ExpectedMapEnd => mark('}'),
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => mark('('),
        Error::ExpectedStructLikeEnd | Error::ExpectedOptionEnd => mark(')'),
        Error::ExpectedComma => mark(','),
        Error::ExpectedMapColon => mark(':'),
        Error::ExpectedBoolean => phrase!("ron-expected-boolean", "expected `true` or `false`"),
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => {
            phrase!("ron-expected-integer", "expected a whole number")
        }
        Error::ExpectedFloat | Error::FloatUnderscore | Error::UnderscoreAtBeginning => {
            phrase!("ron-expected-number", "expected a number")
        }
        Error::ExpectedChar => phrase!(
            "ron-expected-character",
            "expected one character in single quotes"
        ),
        Error::ExpectedString => phrase!("ron-expected-text", "expected text in double quotes"),
        Error::ExpectedStringEnd => phrase!("ron-open-text", "this text has no closing `\"`"),
        Error::ExpectedIdentifier
        | Error::SuggestRawIdentifier(_)
        | Error::InvalidIdentifier(_) => phrase!(
            "ron-expected-word",
            "expected the name of a field or a choice, with no quotes"
        ),
        Error::InvalidEscape(_) => phrase!(
            "ron-bad-escape",
            "this `\\` starts no valid escape; type `\\\\` for a backslash"
        ),
        Error::IntegerOutOfBounds => out_of_range(),
        Error::InvalidValueForType { expected, .. } if expected.ends_with("signed integer") => {
            out_of_range()
        }
        Error::InvalidValueForType { expected, found } => phrase!(
            "ron-wrong-value",
            "expected {expected}, and found {found}",
            found = found; expected = Phrase::recovered(expected)
        ),
        Error::ExpectedDifferentLength { expected, found } => phrase!(
            "ron-wrong-length",
            "expected {expected}, and the number of items is {found}",
            found = found; expected = Phrase::recovered(expected)
        ),
        Error::ExpectedDifferentStructName { expected, found } => phrase!(
            "ron-other-struct",
            "expected `{expected}`, and found `{found}`",
            expected = expected,
            found = found
        ),
        Error::MissingStructField { field, .. } => phrase!(
            "ron-missing-field",
            "the field `{field}` is missing",
            field = field
        ),
        Error::DuplicateStructField { field, .. } => phrase!(
            "ron-duplicate-field",
            "the field `{field}` is given twice",
            field = field
        ),
        Error::UnexpectedChar(found) => phrase!(
            "ron-unexpected",
            "unexpected character {found}",
            found = format!("{found:?}")
        ),
        Error::UnclosedBlockComment => {
            phrase!("ron-open-comment", "this comment has no closing `*/`")
        }
        Error::TrailingCharacters => phrase!(
            "ron-trailing",
            "there is more text after the last closing bracket"
        ),
        Error::Eof => phrase!("ron-cut-off", "the file ends too early"),
        Error::ExceededRecursionLimit => {
            phrase!("ron-too-deep", "the brackets are nested too deeply")
        }
        Error::Message(english) => Phrase::recovered(english),
        rare => Phrase::verbatim(rare),
    }
}

fn out_of_range() -> Phrase {
    phrase!("ron-out-of-range", "this number is out of range")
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
    fn every_obvious_mistake_is_reported_with_its_position() {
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
