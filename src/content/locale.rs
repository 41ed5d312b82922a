//! The game's words in each language, through Fluent.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use lian_text::Place;

use super::{Library, Problems, Source, TEXT_LIMIT};

const ENGLISH: &str = include_str!("../../assets/locales/en.ftl");
/// Braces nested deeper than this would only serve to exhaust the parser's stack.
const MOST_DEPTH: i32 = 16;

/// One file of messages.
#[derive(Clone)]
pub(super) struct Messages(Arc<FluentResource>);

#[derive(Resource)]
pub(crate) struct Locale {
    language: String,
    /// The language's own messages, and then the English ones for whatever it lacks.
    bundles: [FluentBundle<Arc<FluentResource>>; 2],
}

impl Messages {
    pub(super) fn parse(source: &Source) -> Result<Self, Problems> {
        let file = source.read(TEXT_LIMIT)?;
        let text = lian_text::decode(&file.bytes).replace("\r\n", "\n");
        let at = |offset: usize, cause: String| {
            file.problem(format!("{}: {cause}", Place::after(text.get(..offset).unwrap_or_default())))
        };
        if let Some(offset) = too_deep(&text) {
            return Err(at(offset, format!("this is nested more than {MOST_DEPTH} deep")).into());
        }
        let (resource, errors) =
            FluentResource::try_new(text.clone()).map_or_else(|partial| partial, |whole| (whole, Vec::new()));
        let mut problems: Problems = errors.iter().map(|error| at(error.pos.start, error.to_string())).collect();

        let english = arguments(ENGLISH);
        for (key, (offset, used)) in arguments(&text) {
            let Some((_, wanted)) = english.get(key) else { continue };
            problems.extend(
                wanted.difference(&used).map(|name| at(offset, format!("`{key}` lacks the argument {{ ${name} }}"))),
            );
            problems.extend(used.difference(wanted).map(|name| at(offset, format!("`{key}` has no argument ${name}"))));
        }
        if problems.is_empty() { Ok(Self(Arc::new(resource))) } else { Err(problems) }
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
        let names = line.split('$').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next());
        messages
            .entry(key)
            .or_insert((offset, BTreeSet::new()))
            .1
            .extend(names.filter(|name| !name.is_empty() && !line.starts_with('#')));
        offset += line.len();
    }
    messages
}

/// The first of a user's `locales`, such as `zh-CN` or `en_GB.UTF-8`, that is one of the `known` languages.
pub(crate) fn best_language<'a>(known: &[&'a str], locales: impl IntoIterator<Item = String>) -> &'a str {
    let fits =
        |locale: &str, code: &str| locale.strip_prefix(code).is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
    locales.into_iter().find_map(|locale| known.iter().rfind(|code| fits(&locale, code)).copied()).unwrap_or("en")
}

impl Library {
    /// The codes of the languages, such as `en`.
    pub(crate) fn languages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(|(code, _)| code)
    }

    /// A language's name in itself, from its message `language-name`.
    pub(crate) fn language_name(&self, language: &str) -> String {
        message(&self.bundle(language), "language-name", &FluentArgs::new()).unwrap_or_else(|| language.to_owned())
    }

    pub(crate) fn locale(&self, language: &str) -> Locale {
        Locale { language: language.to_owned(), bundles: [language, "en"].map(|code| self.bundle(code)) }
    }

    /// A mod's messages replace those below it singly, so it need not repeat the rest.
    fn bundle(&self, language: &str) -> FluentBundle<Arc<FluentResource>> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // The marks that isolate arguments for right-to-left text have no glyph in most fonts.
        bundle.set_use_isolating(false);
        self.messages.layers(language).for_each(|messages| bundle.add_resource_overriding(messages.0.clone()));
        bundle
    }
}

fn message(bundle: &FluentBundle<Arc<FluentResource>>, key: &str, args: &FluentArgs) -> Option<String> {
    Some(bundle.format_pattern(bundle.get_message(key)?.value()?, Some(args), &mut Vec::new()).into_owned())
}

impl Locale {
    pub(crate) fn language(&self) -> &str {
        &self.language
    }

    /// The message for `key`. A missing message shows as `{key}`, and a missing argument as `{$name}`.
    pub(crate) fn format(&self, key: &str, args: &FluentArgs) -> String {
        self.bundles.iter().find_map(|bundle| message(bundle, key, args)).unwrap_or_else(|| format!("{{{key}}}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;

    #[test]
    fn both_languages_have_the_same_messages() {
        assert!(arguments(ENGLISH).keys().eq(arguments(include_str!("../../assets/locales/zh.ftl")).keys()));
    }

    #[test]
    fn the_first_known_system_language_is_used() {
        let library = Library::default().reloaded(&Content::default());
        let best = |locales: &[&str]| {
            best_language(&library.languages().collect::<Vec<_>>(), locales.iter().map(ToString::to_string))
        };
        assert_eq!([best(&["fr-FR", "zh-Hans-CN", "en"]), best(&["en_GB", "zh"]), best(&["zha"])], ["zh", "en", "en"]);
    }
}
