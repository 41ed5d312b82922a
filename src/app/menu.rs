//! The main menu.

use bevy::prelude::*;

use super::{
    gomoku,
    help::figures,
    page::link,
    screen::Screen,
    tiles,
    tutorial::{self, Course},
};
use crate::{
    content::Hue,
    svg::Svg,
    ui::{Fonts, Skin, Type, View, space::*, t, widgets::*},
};

const CARD_WIDTH: f32 = 392.0;

pub(super) fn view(world: &World) -> View {
    let game = |name: &str, banner: &Svg, (course, keys): (Course, _), choices: View| {
        let learn = low(command(world, "tutorial", keys).quiet().on(course.opener()));
        let heading = column(XS)
            .child(row(S).child(text(Type::Title, t!(world, name)).unbroken().grow()).child(learn))
            .child(text(Type::Small, t!(world, &format!("{name}-blurb"))));
        card(S)
            .width(CARD_WIDTH)
            .child(row(0.0).height(160.0).centred().child(picture(banner.clone(), CARD_WIDTH - 2.0 * L - 4.0)))
            .child(heading)
            .child(choices)
    };
    let games = row(XL)
        .with(|node| node.align_items = AlignItems::Stretch)
        .child(game("tiles", &figures::TILES_BANNER, (tutorial::TILES, &["T"]), tiles::menu_choices(world)))
        .child(game("gomoku", &figures::GOMOKU_BANNER, (tutorial::GOMOKU, &["Y"]), gomoku::menu_choices(world)));

    let links = row(M)
        .child(link(world, "online", &["N"], Screen::Finder))
        .child(link(world, "help", &["H", "F1"], Screen::Help))
        .child(link(world, "mods", &["M"], Screen::Mods))
        .child(link(world, "settings", &["S"], Screen::Settings))
        .child(link(world, "about", &["A"], Screen::About))
        .child(command(world, "quit", &["Ctrl+Q"]).on(|world| _ = world.write_message(AppExit::Success)));
    overlay().centred().child(column(L).centred().child(title(world)).child(games).child(links))
}

/// The name, beside a seal with its character.
pub(super) fn title(world: &World) -> View {
    let character = if world.resource::<Fonts>().has_chinese() { "连" } else { "L" };
    let seal = row(0.0).centred().width(72.0).height(72.0).skin(Skin::Fill(Hue::Vermilion));
    let seal = seal
        .with(|node| node.border_radius = BorderRadius::all(px(M)))
        .child(text(Type::Display, character).ink(Hue::OnAccent));
    let tagline = text(Type::Body, t!(world, "tagline")).ink(Hue::InkSoft);
    row(L).child(seal).child(column(0.0).child(text(Type::Display, "Lian")).child(tagline))
}
