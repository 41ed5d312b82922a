//! Chooses the language: the command line's, else the setting, else the system's.

use std::fmt::Debug;

use bevy::prelude::*;
use lian_text::Name;

use super::{dialog::Dialogs, settings::Settings, store::Store};
use crate::{
    content::{Content, Library, Locale, best_language},
    ui::{Fonts, View, t, widgets::choice_among},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ForcedLanguage>();
    apply_and_tell(app.world_mut());
}

/// The language from `--lang`, which holds until the player picks one.
#[derive(Resource, Default)]
pub(super) struct ForcedLanguage(pub(super) Option<String>);

/// A level's, a mod's or a theme's name in the present language.
pub(super) fn local(world: &World, name: &Name) -> String {
    name.get(world.resource::<Locale>().language()).to_owned()
}

/// The message `<group>-<variant>`, such as `rule-renju`.
pub(super) fn variant(world: &World, group: &str, variant: impl Debug) -> String {
    t!(world, &variant_key(group, variant))
}

/// The key of that message, for one that takes arguments.
pub(super) fn variant_key(group: &str, variant: impl Debug) -> String {
    format!("{group}-{variant:?}").to_lowercase()
}

/// Joins sentences. Those that end in a full-width mark need no space.
pub(super) fn sentences(sentences: impl IntoIterator<Item = String>) -> String {
    sentences.into_iter().fold(String::new(), |text, next| {
        let gap = if text.is_empty() || text.ends_with(['。', '！', '？']) { "" } else { " " };
        text + gap + &next
    })
}

fn chosen(world: &World) -> Option<String> {
    world.resource::<ForcedLanguage>().0.clone().or(world.resource::<Settings>().language.clone())
}

fn best<'a>(known: &[&'a str], chosen: Option<String>) -> &'a str {
    best_language(known, chosen.into_iter().chain(sys_locale::get_locales()))
}

/// The language that the window would speak, for a command that has none.
pub(super) fn without_window(content: &Content, store: Option<&Store>, forced: Option<String>) -> String {
    let known = content.sources("locales", &["ftl"]);
    let known: Vec<_> = known.keys().map(String::as_str).collect();
    best(&known, forced.or_else(|| store?.peek::<Settings>().language)).to_owned()
}

/// Returns whether the language had to give way to English for want of a font.
pub(super) fn apply(world: &mut World) -> bool {
    let library = world.resource::<Library>();
    let language = best(&library.languages().collect::<Vec<_>>(), chosen(world));
    let lacks_font = language == "zh" && !world.resource::<Fonts>().has_chinese();
    let locale = library.locale(if lacks_font { "en" } else { language });
    world.insert_resource(locale);
    lacks_font
}

fn apply_and_tell(world: &mut World) {
    if apply(world) {
        world.resource_mut::<Dialogs>().notify("notice-font", "");
    }
}

pub(super) fn chooser(world: &World) -> View {
    // Each language is named in itself, so that it can be found from any other.
    let library = world.resource::<Library>();
    let name = |code: &str| {
        if code == "zh" && !world.resource::<Fonts>().has_chinese() {
            "Chinese".into()
        } else {
            library.language_name(code)
        }
    };
    let options = [(t!(world, "language-system"), None)]
        .into_iter()
        .chain(library.languages().map(|code| (name(code), Some(code.to_owned()))));
    choice_among(options.collect(), &chosen(world), |world, language| {
        world.insert_resource(ForcedLanguage(None));
        world.resource_mut::<Settings>().language = language;
        apply_and_tell(world);
    })
}

#[test]
fn only_western_sentences_are_spaced() {
    let joined = [["One.", "Two."], ["一。", "二。"]].map(|parts| sentences(parts.map(String::from)));
    assert_eq!(joined, ["One. Two.", "一。二。"]);
}
