//! Chooses the language: the command line's, else the setting, else the system's.

use std::fmt::Debug;

use bevy::prelude::*;
use lian_content::{Content, Library, best_language};
use lian_text::Name;
use lian_ui::{Fonts, prelude::*};

use super::{
    dialog::Dialogs,
    page::labelled,
    registry::{Registries, SettingsRow},
};
use crate::app::{
    platform::{settings, store::Store},
    shell::settings::Settings,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ForcedLanguage>()
        .add_settings_row(SettingsRow::Choice(0), chooser);
    follow_choice().call(()).apply(app.world_mut());
}

/// The language from `--lang`, which applies until the player picks a language.
#[derive(Resource, Default)]
pub(crate) struct ForcedLanguage(pub(crate) Option<String>);

/// A level's, a mod's or a theme's name in the current language.
pub(crate) fn local(locale: &Locale, name: &Name) -> String {
    name.get(locale.language()).to_owned()
}

/// A date as people write it, such as "31 December 2026".
pub(crate) fn day_words(locale: &Locale, date: jiff::civil::Date) -> String {
    let year = date.year().to_string();
    t!(
        locale,
        "date",
        day = date.day(),
        month = date.month(),
        year = year
    )
}

/// The message `<group>-<variant>`, such as `rule-renju`.
pub(crate) fn variant(locale: &Locale, group: &str, variant: impl Debug) -> String {
    t!(locale, &variant_key(group, variant))
}

/// The key of the message that [`variant`] looks up. Use this for a message that takes arguments.
pub(crate) fn variant_key(group: &str, variant: impl Debug) -> String {
    format!("{group}-{variant:?}").to_lowercase()
}

/// Joins sentences with spaces. A sentence that ends in a full-width mark needs no space.
pub(crate) fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().fold(String::new(), |text, next| {
        let gap = if text.is_empty() || text.ends_with(['。', '！', '？']) {
            ""
        } else {
            " "
        };
        text + gap + &next
    })
}

fn chosen(forced: &ForcedLanguage, settings: &Settings) -> Option<String> {
    forced.0.clone().or(settings.language.clone())
}

fn best<'a>(known: &[&'a str], chosen: Option<String>) -> &'a str {
    best_language(known, chosen.into_iter().chain(sys_locale::get_locales()))
}

/// The language that the window would use, for a command that opens no window.
pub(crate) fn language_for_command(
    content: &Content,
    store: Option<&Store>,
    forced: Option<String>,
) -> String {
    let known = content.sources("locales", &["ftl"]);
    let known: Vec<_> = known.keys().map(String::as_str).collect();
    best(
        &known,
        forced.or_else(|| settings::peek::<Settings>(store?).language),
    )
    .to_owned()
}

/// What to do when a missing font makes the game fall back to English.
#[derive(Clone, PartialEq)]
pub(super) enum MissingFont {
    Tell,
    Ignore,
}

pub(super) fn apply(
    In(missing_font): In<MissingFont>,
    library: Res<Library>,
    forced: Res<ForcedLanguage>,
    settings: Res<Settings>,
    fonts: Res<Fonts>,
    mut dialogs: ResMut<Dialogs>,
    mut commands: Commands,
) {
    let language = best(
        &library.languages().collect::<Vec<_>>(),
        chosen(&forced, &settings),
    );
    let lacks_font = language == "zh" && !fonts.has_chinese();
    commands.insert_resource(library.locale(if lacks_font { "en" } else { language }));
    if lacks_font && missing_font == MissingFont::Tell {
        dialogs.notify("notice-font", "");
    }
}

/// A callback that switches to the language that has just been chosen.
pub(crate) fn follow_choice() -> Callback {
    Callback::new(apply).with(MissingFont::Tell)
}

fn chooser(
    library: Res<Library>,
    forced: Res<ForcedLanguage>,
    settings: Res<Settings>,
    fonts: Res<Fonts>,
    locale: Res<Locale>,
) -> View {
    // Each language is listed under its native name, so that players can find their language
    // whichever language is active.
    let name = |code: &str| {
        if code == "zh" && !fonts.has_chinese() {
            "Chinese".into()
        } else {
            library.language_name(code)
        }
    };
    let languages = library
        .languages()
        .map(|code| (name(code), Some(code.to_owned())));
    let options = [(t!(locale, "language-system"), None)]
        .into_iter()
        .chain(languages)
        .collect();
    labelled(
        t!(locale, "language"),
        choice_among(options, &chosen(&forced, &settings), Callback::new(choose)),
    )
}

fn choose(
    In(language): In<Option<String>>,
    mut settings: ResMut<Settings>,
    mut commands: Commands,
) {
    settings.language = language;
    commands.insert_resource(ForcedLanguage(None));
    commands.run(follow_choice());
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_western_sentences_are_spaced() {
        let joined =
            [["One.", "Two."], ["一。", "二。"]].map(|parts| sentences(parts.map(String::from)));
        assert_eq!(joined, ["One. Two.", "一。二。"]);
    }
}
