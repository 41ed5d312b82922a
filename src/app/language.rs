//! Chooses the language: the command line's, else the setting, else the system's.

use bevy::prelude::*;

use super::{dialog::Dialogs, settings::Settings};
use crate::{
    content::{Content, Language},
    ui::{Fonts, View, t, widgets::choice},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ForcedLanguage>();
    apply(app.world_mut());
}

/// The language from `--lang`, which holds until the player picks one.
#[derive(Resource, Default)]
pub(super) struct ForcedLanguage(pub(super) Option<Language>);

fn chosen(world: &World) -> Option<Language> {
    world.resource::<ForcedLanguage>().0.or(world.resource::<Settings>().language)
}

fn apply(world: &mut World) {
    let mut language = chosen(world).unwrap_or_else(|| Language::best_of(sys_locale::get_locales()));
    if language == Language::Zh && !world.resource::<Fonts>().has_chinese() {
        world.resource_mut::<Dialogs>().notify("notice-font", "");
        language = Language::En;
    }
    let content = world.resource::<Content>().clone();
    let locale = content.or_built_in(
        |content| content.locale(language),
        |problem| world.resource_mut::<Dialogs>().report_content(problem),
    );
    world.insert_resource(locale);
}

pub(super) fn chooser(world: &World) -> View {
    // Each language is named in itself, so that it can be found from any other.
    let chinese = if world.resource::<Fonts>().has_chinese() { "简体中文" } else { "Chinese" };
    let options = [
        (t!(world, "language-system"), None),
        ("English".into(), Some(Language::En)),
        (chinese.into(), Some(Language::Zh)),
    ];
    choice(options, chosen(world), |world, language| {
        world.insert_resource(ForcedLanguage(None));
        world.resource_mut::<Settings>().language = language;
        apply(world);
    })
}
