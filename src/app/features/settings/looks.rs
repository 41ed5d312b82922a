//! Lets the player choose the theme and the tile set from previews.

use bevy::prelude::*;
use lian_content::{Library, Theme, graphic::Graphic};

use super::SETTINGS;
use crate::app::{
    play::previews,
    shell::{mods::ChosenTileSet, prelude::*, settings::Settings},
};

const COLUMNS: usize = 4;
const LIST_HEIGHT: f32 = 420.0;

pub(super) fn plugin(app: &mut App) {
    app.add_settings_row(SettingsRow::Choice(1), buttons)
        .add_settings_row(SettingsRow::BoardSwitch(u8::MAX), own_look)
        .add_overlay(Layer::Screen, chooser)
        .add_systems(OnExit(SETTINGS), |mut commands: Commands| {
            commands.remove_resource::<Chooser>()
        });
}

/// Exists while the dialog for choosing a theme or a tile set is open.
#[derive(Resource, Clone, Copy)]
struct Chooser(Kind);

#[derive(Clone, Copy)]
enum Kind {
    Theme,
    TileSet,
}

/// The resources needed to draw the choices.
#[derive(bevy::ecs::system::SystemParam)]
struct Looks<'w> {
    locale: Res<'w, Locale>,
    library: Res<'w, Library>,
    settings: Res<'w, Settings>,
    theme: Res<'w, Theme>,
    faces: Res<'w, ChosenTileSet>,
}

impl Kind {
    fn label(self) -> &'static str {
        match self {
            Self::Theme => "theme",
            Self::TileSet => "tile-set",
        }
    }
}

fn buttons(looks: Looks) -> View {
    let Looks {
        locale,
        theme,
        faces,
        ..
    } = &looks;
    let opener = |kind: Kind, name, preview: Graphic| {
        let words = column(0.0)
            .child(text(Type::Small, t!(locale, kind.label())).unbroken())
            .child(text(Type::Body, local(locale, name)).unbroken());
        snug(
            button_with([picture(preview, 88.0), words.clipped().grow()]).on(insert(Chooser(kind))),
        )
        .with(|node| node.column_gap = px(M))
    };
    let both = [
        opener(Kind::Theme, &theme.name, previews::theme(theme, &faces.0)),
        opener(
            Kind::TileSet,
            &faces.0.name,
            previews::tile_set(&faces.0, theme),
        ),
    ];
    labelled(t!(locale, "look"), equal_row(S, both))
}

fn own_look(locale: Res<Locale>, settings: Res<Settings>) -> View {
    let turn = set(|settings: &mut Settings, is_on| settings.own_look = is_on);
    labelled_switch(t!(locale, "own-look"), settings.own_look, turn)
}

fn chooser(chooser: If<Res<Chooser>>, looks: Looks) -> View {
    let Chooser(kind) = **chooser;
    let Looks {
        locale,
        library,
        settings,
        theme,
        faces,
    } = &looks;
    let (stems, chosen, choose): (Vec<_>, _, _) = match kind {
        Kind::Theme => (
            library.themes.iter().map(|(stem, _)| stem).collect(),
            settings.theme_in(library),
            set(|settings: &mut Settings, stem| settings.theme = stem),
        ),
        Kind::TileSet => (
            library.tile_sets.iter().map(|(stem, _)| stem).collect(),
            settings.tile_set_in(library),
            set(|settings: &mut Settings, stem| settings.tile_set = stem),
        ),
    };
    let option = |&stem: &&str| {
        let (name, preview) = match kind {
            Kind::Theme => library
                .themes
                .get(stem)
                .map(|it| (&it.name, previews::theme(it, &faces.0)))?,
            Kind::TileSet => library
                .tile_sets
                .get(stem)
                .map(|it| (&it.name, previews::tile_set(it, theme)))?,
        };
        let name = text(Type::Body, local(locale, name)).unbroken().clipped();
        let name = name.with(|node| node.max_width = px(previews::SIZE.x));
        let face = column(XS)
            .centred()
            .children([picture(preview, previews::SIZE.x), name]);
        let option = button_with([face])
            .chosen(stem == chosen)
            .on(choose.with(stem.to_owned()));
        Some(snug(if stem == chosen {
            option.preferred().current(true)
        } else {
            option
        }))
    };
    let list = grid(S, COLUMNS, stems.iter().filter_map(option))
        .scrolling()
        .at_most(LIST_HEIGHT);
    let hint = text(Type::Small, t!(locale, &format!("{}-text", kind.label()))).centred();
    let done = command(locale, "ok", &["Esc"]).on(remove::<Chooser>());
    dialog(
        kind.label(),
        840.0,
        t!(locale, kind.label()),
        [list, hint, done],
    )
}
