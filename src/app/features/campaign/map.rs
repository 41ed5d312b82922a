//! Draws one page of the map: a landscape, a road, the levels along the road, and the traveller.

use bevy::prelude::*;
use lian_content::{
    Hue, Icon, Library, Part, Theme,
    graphic::{Graphic, Inset},
    palette,
};
use lian_tiles::Level;

use crate::app::{
    play::{
        icons::{icon, sized_icon},
        previews,
        tiles::campaign::{MapLevel, Page},
    },
    shell::prelude::*,
};

const SIZE: Vec2 = Vec2::new(800.0, 370.0);
const MEDAL: f32 = 70.0;
/// The width available for a level's medal, stars and name.
const STOP_WIDTH: f32 = 150.0;
const TRAVELLER: Vec2 = Vec2::new(44.0, 60.0);

/// The chapter's own picture, or else the theme's backdrop.
pub(super) fn landscape(theme: &Theme, page: &Page, size: Vec2) -> Graphic {
    let picture = match page.chapter.and_then(|chapter| chapter.landscape.as_ref()) {
        Some(own) => Inset::new(own, size),
        None => theme.picture(Part::Backdrop, size),
    };
    picture.covering(10.0).into()
}

/// The position of level `index` out of `count`. The road winds from left to right, and has a
/// different shape on each page.
fn place(index: usize, count: usize, page: usize) -> Vec2 {
    let along = if count > 1 {
        index as f32 / (count - 1) as f32
    } else {
        0.5
    };
    let side = if (index + page).is_multiple_of(2) {
        1.0
    } else {
        -1.0
    };
    let sway = 14.0 * (index as f32 * 1.7 + page as f32).sin();
    Vec2::new(86.0 + along * (SIZE.x - 172.0), 198.0 + side * 62.0 + sway)
}

/// `traveller` is the index of the level where the traveller stands. `came_from` is the index of
/// the level where the traveller was last seen, if that level is on this page.
pub(super) fn view(
    (locale, theme, library): (&Locale, &Theme, &Library),
    (page, number): (&Page, usize),
    traveller: Option<usize>,
    came_from: Option<usize>,
) -> View {
    let place = |index| place(index, page.stops.len(), number);
    let road_segment = |index: usize| {
        let [from, to] = [index - 1, index].map(|index| place(index) - SIZE / 2.0);
        let bend = from.x.midpoint(to.x);
        let (color, dashes) = match page.stops[index - 1].stars {
            Some(_) => (palette::GOLD, "none"),
            None => (palette::IVORY, "0 13"),
        };
        let way = format!(
            r#"d="M{0} {1}C{bend} {1} {bend} {3} {2} {3}" fill="none" stroke-linecap="round" stroke-dasharray="{dashes}""#,
            from.x, from.y, to.x, to.y
        );
        let (ink, color) = (palette::INK.to_hex(), color.to_hex());
        format!(
            r#"<path {way} stroke="{ink}" stroke-opacity=".55" stroke-width="10"/><path {way} stroke="{color}" stroke-width="6.5"/>"#
        )
    };
    let way: String = (1..page.stops.len()).map(road_segment).collect();
    let ground = landscape(theme, page, SIZE) + Graphic::new(SIZE.x, SIZE.y, way);
    let stops = page.stops.iter().enumerate().filter_map(|(index, stop)| {
        let marker = level_marker(
            locale,
            theme,
            library.levels.get(&stop.name)?,
            stop,
            index,
            traveller == Some(index),
        );
        Some(marker.at(place(index) - Vec2::new(STOP_WIDTH, MEDAL) / 2.0))
    });
    let traveller = traveller.map(|index| {
        let figure = Inset::new(&illustration("traveller"), TRAVELLER);
        let corner = place(index) - TRAVELLER * Vec2::new(0.5, 1.0) - Vec2::Y * (MEDAL / 2.0 - 6.0);
        let from = came_from.map_or(Vec2::NEG_X * 110.0, |from| place(from) - place(index));
        picture(figure.into(), TRAVELLER.x)
            .at(corner)
            .moving((from != Vec2::ZERO).then_some(Motion::Travel(from)))
    });
    let map = column(0.0)
        .child(picture(ground, SIZE.x))
        .children(stops)
        .child(traveller);
    row(0.0).centred().keyed(number.to_string()).child(map)
}

/// A level on the map: a round button above the level's name and the stars earned.
fn level_marker(
    locale: &Locale,
    theme: &Theme,
    level: &Level,
    stop: &MapLevel,
    index: usize,
    is_next: bool,
) -> View {
    let name = format!("{}. {}", stop.number, local(locale, level.name()));
    let face = match stop.is_open {
        true => previews::shape(theme, level.draft(), Vec2::new(50.0, 42.0), 8.0),
        false => icon(Icon::Lock, theme, Hue::Faint),
    };
    let round = |view: View| view.with(|node| node.border_radius = BorderRadius::MAX);
    let button = button_with([face])
        .unshown_keys(DIGITS[index])
        .enabled(stop.is_open)
        .on(stop.play());
    let button = round(snug(button).described(&name).grow());
    let rim = if is_next {
        Hue::Vermilion
    } else if stop.stars.is_some() {
        Hue::Gold
    } else {
        Hue::Card
    };
    let medal = round(
        column(0.0)
            .skin(Skin::Fill(rim))
            .padding(4.0)
            .width(MEDAL)
            .height(MEDAL),
    );
    let medal = medal.child(if is_next { button.preferred() } else { button });
    let earned =
        (0..stop.stars.unwrap_or(0)).map(|_| sized_icon(Icon::Star, theme, Hue::Gold, 15.0));
    let ink = if stop.is_open { Hue::Ink } else { Hue::InkSoft };
    let plate = card(0.0).centred().with(|node| {
        (node.padding, node.max_width) = (UiRect::axes(px(S), px(2)), px(STOP_WIDTH));
        node.border_radius = BorderRadius::all(px(S));
    });
    let plate = plate
        .child(
            text(Type::Small, name)
                .ink(ink)
                .unbroken()
                .clipped()
                .with(|node| node.max_width = px(STOP_WIDTH - L - 2.0)),
        )
        .child(
            row(0.0)
                .children(earned)
                .described(format!("★ {} / 3", stop.stars.unwrap_or(0))),
        );
    column(2.0)
        .width(STOP_WIDTH)
        .with(|node| node.align_items = AlignItems::Center)
        .children([medal, plate])
}
