//! Choosing the theme, the tile set and the music of a level.

use bevy::{ecs::system::SystemParam, prelude::*};
use lian_content::{Library, Look, Theme, graphic::Graphic};

use super::{
    dialogs,
    work::{Work, set_draft},
};
use crate::app::{
    play::previews,
    shell::{mods::ChosenTileSet, prelude::*},
};

#[derive(SystemParam)]
pub(super) struct Looks<'w> {
    pub(super) locale: Res<'w, Locale>,
    pub(super) library: Res<'w, Library>,
    pub(super) theme: Res<'w, Theme>,
    pub(super) faces: Res<'w, ChosenTileSet>,
}

impl Looks<'_> {
    /// A row each for the theme, the tile set and the music. The first two show a preview.
    fn form(&self, look: &Look, change: Callback<Look>) -> View {
        let Self {
            locale,
            library,
            theme,
            faces,
        } = self;
        let line = |label: &str,
                    named: Vec<(String, &str)>,
                    field: fn(&mut Look) -> &mut Option<String>,
                    preview: Option<Graphic>| {
            let named = named
                .into_iter()
                .map(|(title, stem)| (title, Some(stem.to_owned())));
            let options = [(t!(locale, "look-unset"), None)].into_iter().chain(named);
            let (current, look) = (field(&mut look.clone()).take(), look.clone());
            let choose = change.map(move |stem| {
                let mut changed = look.clone();
                *field(&mut changed) = stem;
                changed
            });
            let preview = row(0.0)
                .width(66.0)
                .height(44.0)
                .child(preview.map(|preview| picture(preview, 66.0)));
            let chooser = choice_among(options.collect(), &current, choose);
            labelled(
                t!(locale, label),
                row(S).child(chooser.grow()).child(preview),
            )
        };
        let themes = library
            .themes
            .iter()
            .map(|(stem, it)| (local(locale, &it.name), stem));
        let sets = library
            .tile_sets
            .iter()
            .map(|(stem, it)| (local(locale, &it.name), stem));
        let music = library
            .music
            .iter()
            .map(|name| (name.clone(), name.as_str()));
        let chosen_theme = look
            .theme
            .as_ref()
            .and_then(|stem| library.themes.get(stem));
        let chosen_set = look
            .tileset
            .as_ref()
            .and_then(|stem| library.tile_sets.get(stem));
        column(XS).children([
            line(
                "theme",
                themes.collect(),
                |look| &mut look.theme,
                chosen_theme.map(|it| previews::theme(it, &faces.0)),
            ),
            line(
                "tile-set",
                sets.collect(),
                |look| &mut look.tileset,
                chosen_set.map(|it| previews::tile_set(it, theme)),
            ),
            line("music", music.collect(), |look| &mut look.music, None),
        ])
    }
}

pub(super) fn view(looks: &Looks, work: &Work) -> View {
    let locale = &looks.locale;
    let change = set_draft(|draft, look: Look| {
        (draft.theme, draft.tileset, draft.music) = (look.theme, look.tileset, look.music);
    });
    let form = looks.form(&Look::of_level(&work.draft), change);
    let hint = text(Type::Small, t!(locale, "look-text")).centred();
    dialog(
        "look",
        560.0,
        t!(locale, "look"),
        [form, hint, dialogs::done(locale)],
    )
}
