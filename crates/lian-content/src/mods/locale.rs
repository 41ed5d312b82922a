//! The game's words in each language, through Fluent.

use std::sync::Arc;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, builtins, concurrent::FluentBundle};

use lian_text::Phrase;

use super::{Library, messages::PROBLEM_PREFIX};

#[cfg_attr(feature = "bevy", derive(bevy_ecs::resource::Resource))]
pub struct Locale {
    language: String,
    /// The language's own messages, and then the English ones for whatever it lacks.
    bundles: [FluentBundle<Arc<FluentResource>>; 2],
}

/// The first of a user's `locales`, such as `zh-CN` or `en_GB.UTF-8`, that is one of the `known` languages.
pub fn best_language<'a>(known: &[&'a str], locales: impl IntoIterator<Item = String>) -> &'a str {
    let fits = |locale: &str, code: &str| {
        locale
            .strip_prefix(code)
            .is_some_and(|rest| !rest.starts_with(char::is_alphabetic))
    };
    locales
        .into_iter()
        .find_map(|locale| known.iter().rfind(|code| fits(&locale, code)).copied())
        .unwrap_or("en")
}

impl Library {
    /// The codes of the languages, such as `en`.
    pub fn languages(&self) -> impl Iterator<Item = &str> {
        self.messages.iter().map(|(code, _)| code)
    }

    /// A language's name in itself, from its message `language-name`.
    pub fn language_name(&self, language: &str) -> String {
        message(&self.bundle(language), "language-name", &FluentArgs::new())
            .unwrap_or_else(|| language.to_owned())
    }

    pub fn locale(&self, language: &str) -> Locale {
        Locale {
            language: language.to_owned(),
            bundles: [language, "en"].map(|code| self.bundle(code)),
        }
    }

    /// A mod's messages replace those below it singly, so it need not repeat the rest.
    fn bundle(&self, language: &str) -> FluentBundle<Arc<FluentResource>> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // The marks that isolate arguments for right-to-left text have no glyph in most fonts.
        bundle.set_use_isolating(false);
        // Some numbers reach a message as text, since they have a sign or a unit.
        _ = bundle.add_function("NUMBER", |values, options| match values {
            [text @ FluentValue::String(_), ..] => text.clone(),
            _ => builtins::NUMBER(values, options),
        });
        self.messages
            .layers(language)
            .for_each(|messages| bundle.add_resource_overriding(messages.0.clone()));
        bundle
    }
}

fn message(
    bundle: &FluentBundle<Arc<FluentResource>>,
    key: &str,
    args: &FluentArgs,
) -> Option<String> {
    Some(
        bundle
            .format_pattern(
                bundle.get_message(key)?.value()?,
                Some(args),
                &mut Vec::new(),
            )
            .into_owned(),
    )
}

impl Locale {
    pub fn language(&self) -> &str {
        &self.language
    }

    /// What is wrong with a file, in this language if it has the message `problem-<key>`, and else in English.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        phrase.into().translated(&|key, values| {
            message(
                &self.bundles[0],
                &format!("{PROBLEM_PREFIX}{key}"),
                &values.into_iter().collect(),
            )
        })
    }

    /// The message for `key`. A missing message shows as `{key}`, and a missing argument as `{$name}`.
    pub fn format(&self, key: &str, args: &FluentArgs) -> String {
        self.bundles
            .iter()
            .find_map(|bundle| message(bundle, key, args))
            .unwrap_or_else(|| format!("{{{key}}}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Content;

    #[test]
    fn the_first_known_system_language_is_used() {
        let library = Library::default().reloaded(&Content::default());
        let best = |locales: &[&str]| {
            best_language(
                &library.languages().collect::<Vec<_>>(),
                locales.iter().map(ToString::to_string),
            )
        };
        assert_eq!(
            [
                best(&["fr-FR", "zh-Hans-CN", "en"]),
                best(&["en_GB", "zh"]),
                best(&["zha"])
            ],
            ["zh", "en", "en"]
        );
    }
}
