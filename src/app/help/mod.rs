//! The help pages.

pub(super) mod figures;

use bevy::prelude::*;
use figures::Figure;

use super::page::page;
use crate::{
    content::Hue,
    ui::{Type, View, space::*, t, widgets::*},
};

const FIGURE_WIDTH: f32 = 176.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Topic>();
}

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Tiles,
    Gomoku,
    Fouls,
    Openings,
    Keys,
}

pub(super) fn view(world: &World) -> View {
    let topic = *world.resource::<Topic>();
    let tabs = [
        ("tiles", Topic::Tiles),
        ("gomoku", Topic::Gomoku),
        ("help-fouls", Topic::Fouls),
        ("help-openings", Topic::Openings),
        ("help-keys", Topic::Keys),
    ];
    let tab = |((label, shown), keys): ((&str, Topic), _)| {
        let tab = command(world, label, keys).chosen(shown == topic).on(move |world| world.insert_resource(shown));
        if shown == topic { snug(tab).preferred() } else { snug(tab) }
    };
    let tabs = equal_row(S, tabs.into_iter().zip(DIGITS).map(tab));
    let body = match topic {
        Topic::Tiles => illustrated(world, "help-tiles", &*figures::PATHS),
        Topic::Gomoku => illustrated(world, "help-gomoku", &*figures::ROWS),
        Topic::Fouls => illustrated(world, "help-fouls", &*figures::FOULS),
        Topic::Openings => illustrated(world, "help-openings", &*figures::OPENINGS),
        Topic::Keys => keys(world),
    };
    page(world, "help", 812.0, [tabs, body.height(392.0)])
}

/// A row of pictures with the captions `<name>-1`, `<name>-2`…, above the paragraphs of `<name>-text`.
fn illustrated(world: &World, name: &str, figures: &[Figure]) -> View {
    let figure = |(figure, number): (&Figure, u32)| {
        let caption = text(Type::Small, t!(world, &format!("{name}-{number}"))).centred();
        column(XS).with(|node| node.align_items = AlignItems::Center).child(figure.view(FIGURE_WIDTH)).child(caption)
    };
    let paragraphs = t!(world, &format!("{name}-text"));
    let paragraphs = column(S).children(paragraphs.lines().map(|paragraph| text(Type::Body, paragraph)));
    column(L).child(equal_row(M, figures.iter().zip(1..).map(figure))).child(paragraphs)
}

fn keys(world: &World) -> View {
    let line = |keys: &[&str], meaning: &str| {
        let caps = row(XS).width(220.0).children(keys.iter().map(|name| keycap(name, Hue::Ink)));
        row(M).child(caps).child(text(Type::Body, t!(world, meaning)).grow())
    };
    column(L).child(text(Type::Body, t!(world, "help-keys-text"))).children([
        line(&["←", "↑", "↓", "→"], "help-keys-arrows"),
        line(&["Space", "Enter"], "help-keys-confirm"),
        line(&["F"], "help-keys-light"),
        line(&["Tab", "Shift+Tab"], "help-keys-tab"),
        line(&["Esc"], "help-keys-escape"),
        line(&["Ctrl+Z", "Ctrl+Y"], "help-keys-undo"),
        line(&["←", "→", "↑", "↓", "Home", "End"], "help-keys-replay"),
        line(&["Ctrl+O", "Ctrl+V", "Ctrl+C"], "help-keys-records"),
    ])
}
