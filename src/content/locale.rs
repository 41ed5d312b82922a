//! The game's words in each language, through Fluent.

use bevy::prelude::*;
use fluent_bundle::{FluentArgs, FluentResource, concurrent::FluentBundle};
use lian_text::Place;
use serde::{Deserialize, Serialize};

use super::{Content, Problem, TEXT_LIMIT};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Language {
    /// English
    En,
    /// Simplified Chinese
    Zh,
}

impl Language {
    pub(crate) fn code(self) -> &'static str {
        match self {
            Self::En => "en",
            Self::Zh => "zh",
        }
    }

    /// The first of a user's locales, such as `zh-CN` or `en_GB.UTF-8`, that the game speaks.
    pub(crate) fn best_of(locales: impl IntoIterator<Item = String>) -> Self {
        let spoken =
            |locale: String| [Self::En, Self::Zh].into_iter().find(|language| locale.starts_with(language.code()));
        locales.into_iter().find_map(spoken).unwrap_or(Self::En)
    }
}

#[derive(Resource)]
pub(crate) struct Locale {
    language: Language,
    bundle: FluentBundle<FluentResource>,
}

impl Content {
    /// A mod's messages replace the built-in ones singly, so it need not repeat the rest.
    pub(crate) fn locale(&self, language: Language) -> Result<Locale, Problem> {
        let mut bundle = FluentBundle::new_concurrent(language.code().parse().into_iter().collect());
        // The marks that isolate arguments for right-to-left text have no glyph in most fonts.
        bundle.set_use_isolating(false);
        for content in [&Self::default(), self] {
            let file = content.find(&format!("locales/{}", language.code()), &["ftl"], TEXT_LIMIT)?;
            let messages =
                FluentResource::try_new(lian_text::decode(&file.bytes).into_owned()).map_err(|(partial, errors)| {
                    let before = errors.first().and_then(|error| partial.source().get(..error.pos.start));
                    let cause = errors.first().map(ToString::to_string).unwrap_or_default();
                    file.problem(format!("{}: {cause}", Place::after(before.unwrap_or_default())))
                })?;
            bundle.add_resource_overriding(messages);
        }
        Ok(Locale { language, bundle })
    }
}

impl Locale {
    pub(crate) fn language(&self) -> Language {
        self.language
    }

    /// The message for `key`. A missing message shows as `{key}`, and a missing argument as `{$name}`.
    pub(crate) fn format(&self, key: &str, args: &FluentArgs) -> String {
        match self.bundle.get_message(key).and_then(|message| message.value()) {
            Some(pattern) => self.bundle.format_pattern(pattern, Some(args), &mut Vec::new()).into_owned(),
            None => format!("{{{key}}}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Each message's key, and the arguments that it uses.
    fn messages(source: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let (mut messages, mut key) = (BTreeMap::<_, BTreeSet<_>>::new(), "");
        for line in source.lines().filter(|line| !line.starts_with('#')) {
            if line.starts_with(char::is_alphabetic) {
                key = line.split(' ').next().unwrap();
                assert!(!messages.contains_key(key), "{key} is defined twice");
            }
            let arguments =
                line.split('$').skip(1).map(|rest| rest.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap());
            messages.entry(key).or_default().extend(arguments);
        }
        messages
    }

    #[test]
    fn both_languages_have_the_same_messages_and_arguments() {
        let (english, chinese) =
            (include_str!("../../assets/locales/en.ftl"), include_str!("../../assets/locales/zh.ftl"));
        assert_eq!(messages(english), messages(chinese));
    }

    #[test]
    fn the_first_known_system_language_is_used() {
        let best = |locales: &[&str]| Language::best_of(locales.iter().map(ToString::to_string));
        assert_eq!(
            [best(&["fr-FR", "zh-Hans-CN", "en"]), best(&["en-GB", "zh"]), best(&[])],
            [Language::Zh, Language::En, Language::En]
        );
    }
}
