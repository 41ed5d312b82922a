//! Reads and checks one language's file of Fluent messages.

mod usage;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, LazyLock},
};

use fluent_bundle::FluentResource;
use lian_text::{Phrase, Place, phrase};
use usage::{Definitions, Usage};

use super::unused::nearest;
use crate::{Problems, Reader, Source, TEXT_LIMIT};

const ENGLISH: &str = "locales/en.ftl";

/// The prefix of a key that translates a [`Phrase`]. English has no such keys, because a phrase is
/// already in English.
pub(super) const PROBLEM_PREFIX: &str = "problem-";

/// The limit on opening brackets in one message or term. The parser recurses at each bracket, so
/// this limits its stack use.
const MAX_BRACKETS: usize = 400;
/// Added to the name of every term. `fluent-bundle` stores terms and messages in one namespace, so
/// the term `-back` would otherwise replace the message `back`.
const TERM_PREFIX: &str = "term--";

/// The key of each of the game's messages, with the names of the message's arguments.
static KEYS: LazyLock<BTreeMap<String, BTreeSet<String>>> = LazyLock::new(|| {
    let (english, _) = parse(lian_assets::text(ENGLISH).into());
    let definitions = Definitions::of(&english);
    let arguments = |key: &str| definitions.expanded(key).unwrap_or_default().arguments;
    let keys = definitions.messages();
    keys.map(|key| {
        (
            key.into(),
            arguments(key).into_iter().map(String::from).collect(),
        )
    })
    .collect()
});

/// One file of messages.
#[derive(Clone)]
pub(super) struct Messages(pub(super) Arc<FluentResource>);

/// An error or a warning, with its byte offset in the text.
type Remark = (usize, Phrase);

impl Messages {
    pub(super) fn parse(source: &Source, reader: &mut Reader) -> Result<Self, Problems> {
        let file = source.read(TEXT_LIMIT)?;
        let text = lian_text::decode(&file.bytes)
            .replace("\r\n", "\n")
            .replace('\r', "\n");
        // A test checks the built-in files, so they need no check at startup.
        if source.is_built_in() {
            return Ok(Self(parse(text).0.into()));
        }
        if let Some(cause) = lian_text::explain_zero_bytes(&text) {
            return Err(vec![file.problem(cause)]);
        }
        let placed = |remarks: Vec<Remark>| -> Problems {
            const MAX_SHOWN: usize = 200;
            let place = |(offset, cause): Remark| {
                file.problem(Place::after(text.get(..offset).unwrap_or_default()).with(cause))
            };
            remarks.into_iter().take(MAX_SHOWN).map(place).collect()
        };
        if let Some(offset) = too_many_brackets(&text) {
            let cause = phrase!(
                "fluent-brackets",
                "a message may open {limit} brackets",
                limit = MAX_BRACKETS
            );
            return Err(placed(vec![(offset, cause)]));
        }
        let (resource, mut errors) = parse(text.clone());
        let definitions = Definitions::of(&resource);
        let warnings = check(&definitions, &mut errors);
        if !errors.is_empty() {
            errors.sort();
            return Err(placed(errors));
        }
        reader.warnings.extend(placed(warnings));

        let (mut renamed, mut done) = (String::new(), 0);
        for offset in definitions.term_names() {
            renamed.extend([&text[done..offset], TERM_PREFIX]);
            done = offset;
        }
        Ok(Self(parse(renamed + &text[done..]).0.into()))
    }

    /// Reports a message that exceeds a limit only when combined with the files `below`. This can
    /// happen because messages in different files can refer to each other.
    pub(super) fn cost_over(&self, below: &[&Self]) -> Option<Phrase> {
        let files = below.iter().copied().chain([self]);
        let all = files.map(|file| Definitions::of(&file.0));
        let all = all.reduce(Definitions::overridden_by)?;
        let problems = all.messages().filter(|key| key.starts_with(PROBLEM_PREFIX));
        KEYS.keys()
            .map(String::as_str)
            .chain(problems)
            .find_map(|key| {
                let cause = all.expanded(key).err()?;
                Some(phrase!(
                    "fluent-together",
                    "with the messages below this file, `{key}` {cause}",
                    key = key;
                    cause = cause
                ))
            })
    }
}

fn parse(text: String) -> (FluentResource, Vec<Remark>) {
    let (resource, errors) =
        FluentResource::try_new(text).map_or_else(|partial| partial, |whole| (whole, Vec::new()));
    let remarks = errors.iter().map(|error| {
        (
            error.pos.start,
            phrase!("fluent-syntax", "{detail}", detail = error),
        )
    });
    (resource, remarks.collect())
}

/// Appends the errors to `errors`, and returns the warnings.
fn check(definitions: &Definitions, errors: &mut Vec<Remark>) -> Vec<Remark> {
    /// Finding the nearest key is slow.
    const MAX_GUESSES: usize = 200;
    let (mut warnings, keys) = (Vec::new(), Vec::from_iter(KEYS.keys()));
    errors.extend(definitions.errors());
    warnings.extend(definitions.warnings(|key| KEYS.contains_key(key)));
    for key in definitions.messages() {
        let offset = definitions.offset(key);
        let Some(wanted) = KEYS.get(key) else {
            if !definitions.is_referred_to(key)
                && !key.starts_with(PROBLEM_PREFIX)
                && warnings.len() < MAX_GUESSES
            {
                let cause = match nearest(key, &keys) {
                    Some(near) => phrase!(
                        "fluent-unknown-near",
                        "the game has no message `{key}`; the nearest is `{near}`",
                        key = key,
                        near = near
                    ),
                    None => phrase!(
                        "fluent-unknown",
                        "the game has no message `{key}`",
                        key = key
                    ),
                };
                warnings.push((offset, cause));
            }
            continue;
        };
        let Usage { arguments, .. } = match definitions.expanded(key) {
            Ok(usage) => usage,
            Err(cause) => {
                errors.push((
                    offset,
                    phrase!("fluent-costly", "`{key}` {cause}", key = key; cause = cause),
                ));
                continue;
            }
        };
        let lacking = wanted
            .iter()
            .filter(|name| !arguments.contains(name.as_str()));
        warnings.extend(lacking.map(|name| {
            (
                offset,
                phrase!(
                    "fluent-lacks",
                    "`{key}` lacks the argument {{ ${name} }}",
                    key = key,
                    name = name
                ),
            )
        }));
        let unknown = arguments.iter().filter(|&&name| !wanted.contains(name));
        errors.extend(unknown.map(|name| {
            (
                offset,
                phrase!(
                    "fluent-argument",
                    "`{key}` has no argument ${name}",
                    key = key,
                    name = name
                ),
            )
        }));
    }
    warnings.sort();
    warnings
}

/// The offset of the first message that opens too many brackets. The count restarts at each line
/// that starts with `name =`, because no expression continues past such a line.
fn too_many_brackets(text: &str) -> Option<usize> {
    let (mut start, mut offset, mut opened) = (0, 0, 0);
    for line in text.split_inclusive('\n') {
        let after_name =
            line.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || "-_".contains(c));
        if after_name.len() < line.len() && after_name.trim_start_matches(' ').starts_with('=') {
            (start, opened) = (offset, 0);
        }
        opened += line.matches(['{', '(']).count();
        if opened > MAX_BRACKETS {
            return Some(start);
        }
        offset += line.len();
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_languages_have_the_same_messages_with_the_same_arguments() {
        for text in [
            lian_assets::text(ENGLISH),
            lian_assets::text("locales/zh.ftl"),
        ] {
            let (resource, mut errors) = parse(text.into());
            let definitions = Definitions::of(&resource);
            let warnings = check(&definitions, &mut errors);
            assert_eq!([errors, warnings].concat(), []);
            assert!(
                definitions
                    .messages()
                    .filter(|key| !key.starts_with(PROBLEM_PREFIX))
                    .eq(KEYS.keys())
            );
            assert_eq!(definitions.term_names().count(), 0);
        }
    }
}
