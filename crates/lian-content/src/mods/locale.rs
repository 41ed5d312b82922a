//! The game's text in each language, formatted with Fluent.

use std::sync::Arc;

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, builtins, concurrent::FluentBundle};

use lian_text::Phrase;

use super::{Library, messages::PROBLEM_PREFIX};

/// The game's messages in one language, with English as the fallback.
#[cfg_attr(feature = "bevy", derive(bevy_ecs::resource::Resource))]
pub struct Locale {
    language: String,
    /// The language's own messages, and then the English messages as the fallback.
    bundles: [FluentBundle<Arc<FluentResource>>; 2],
}

/// The `known` language for the first of the user's `locales`, such as `zh-CN` or `en_GB.UTF-8`,
/// that has a match. Falls back to `en`.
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

    /// The language's name in that language, from its message `language-name`.
    pub fn language_name(&self, language: &str) -> String {
        message(&self.bundle(language), "language-name", &FluentArgs::new())
            .unwrap_or_else(|| language.to_owned())
    }

    /// The messages of the language with the code `language`.
    pub fn locale(&self, language: &str) -> Locale {
        Locale {
            language: language.to_owned(),
            bundles: [language, "en"].map(|code| self.bundle(code)),
        }
    }

    /// A mod overrides the messages of lower layers one by one, so it need not repeat the others.
    fn bundle(&self, language: &str) -> FluentBundle<Arc<FluentResource>> {
        let mut bundle = FluentBundle::new_concurrent(vec![language.parse().unwrap_or_default()]);
        // The marks that isolate arguments for right-to-left text have no glyph in most fonts.
        bundle.set_use_isolating(false);
        // Some numbers reach a message as text, because they have a sign or a unit.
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
    /// The language's code, such as `en`.
    pub fn language(&self) -> &str {
        &self.language
    }

    /// Translates a problem with a file, using this language's message `problem-<key>`. Without
    /// that message, the result is in English.
    pub fn say(&self, phrase: impl Into<Phrase>) -> String {
        phrase.into().translated(&|key, values| {
            message(
                &self.bundles[0],
                &format!("{PROBLEM_PREFIX}{key}"),
                &values.into_iter().collect(),
            )
        })
    }

    /// Formats the message `key`. A missing message shows as `{key}`, and a missing argument as
    /// `{$name}`.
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
