//! Reads and checks one language's file of Fluent messages.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use fluent_bundle::FluentResource;
use lian_text::Place;

use super::{Problems, Source, TEXT_LIMIT};

const ENGLISH: &str = include_str!("../../assets/locales/en.ftl");

/// Braces nested deeper than this would only serve to exhaust the parser's stack.
const MOST_DEPTH: i32 = 16;

/// One file of messages.
#[derive(Clone)]
pub(super) struct Messages(pub(super) Arc<FluentResource>);

impl Messages {
    pub(super) fn parse(source: &Source) -> Result<Self, Problems> {
        let file = source.read(TEXT_LIMIT)?;
        let text = lian_text::decode(&file.bytes).replace("\r\n", "\n");
        let at = |offset: usize, cause: String| {
            file.problem(format!(
                "{}: {cause}",
                Place::after(text.get(..offset).unwrap_or_default())
            ))
        };
        if let Some(offset) = too_deep(&text) {
            return Err(at(
                offset,
                format!("this is nested more than {MOST_DEPTH} deep"),
            )
            .into());
        }
        let (resource, errors) = FluentResource::try_new(text.clone())
            .map_or_else(|partial| partial, |whole| (whole, Vec::new()));
        let mut problems: Problems = errors
            .iter()
            .map(|error| at(error.pos.start, error.to_string()))
            .collect();

        let english = arguments(ENGLISH);
        for (key, (offset, used)) in arguments(&text) {
            let Some((_, wanted)) = english.get(key) else {
                continue;
            };
            problems.extend(
                wanted
                    .difference(&used)
                    .map(|name| at(offset, format!("`{key}` lacks the argument {{ ${name} }}"))),
            );
            problems.extend(
                used.difference(wanted)
                    .map(|name| at(offset, format!("`{key}` has no argument ${name}"))),
            );
        }
        if problems.is_empty() {
            Ok(Self(Arc::new(resource)))
        } else {
            Err(problems)
        }
    }
}

/// Where one message has opened too many brackets. Closing ones inside quotes could hide some, so long runs count too.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut opened) = (0, 0);
    text.char_indices().find_map(|(offset, character)| {
        match character {
            '{' | '(' => (depth, opened) = (depth + 1, opened + 1),
            '}' | ')' => depth = (depth - 1).max(0),
            '\n' if text[offset + 1..].starts_with(char::is_alphabetic) && depth == 0 => opened = 0,
            _ => {}
        }
        (depth > MOST_DEPTH || opened > MOST_DEPTH * 4).then_some(offset)
    })
}

/// Each message's key, with where it starts and the arguments that it uses.
fn arguments(text: &str) -> BTreeMap<&str, (usize, BTreeSet<&str>)> {
    let (mut messages, mut key, mut offset) = (BTreeMap::<_, (_, BTreeSet<_>)>::new(), "", 0);
    for line in text.split_inclusive('\n') {
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            key = line.split([' ', '=']).next().unwrap_or_default();
        }
        let names = line
            .split('$')
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
        messages
            .entry(key)
            .or_insert((offset, BTreeSet::new()))
            .1
            .extend(names.filter(|name| !name.is_empty() && !line.starts_with('#')));
        offset += line.len();
    }
    messages
}

#[test]
fn both_languages_have_the_same_messages() {
    assert!(
        arguments(ENGLISH)
            .keys()
            .eq(arguments(include_str!("../../assets/locales/zh.ftl")).keys())
    );
}
