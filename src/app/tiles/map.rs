//! The campaign's map: a page for each chapter, and pages for the levels that are in none.

use bevy::prelude::*;
use lian_tiles::Draft;

use super::{
    Run,
    campaign::{PAGE_LENGTH, Page, Stop, pages},
    choices,
    run::Mode,
};
use crate::{
    app::{
        icons::{Icon, stars},
        language::local,
        layout,
        page::{framed, link, pager},
        screen::Screen,
    },
    content::{Hue, Library, Theme},
    svg::Svg,
    ui::{Type, View, space::*, t, widgets::*},
};

/// Where the levels of a page stand on its trail.
const STOPS: [(f32, f32); PAGE_LENGTH] =
    [(80.0, 250.0), (205.0, 90.0), (330.0, 240.0), (455.0, 80.0), (580.0, 230.0), (705.0, 75.0)];
const SIZE: Vec2 = Vec2::new(790.0, 330.0);
const STOP: Vec2 = Vec2::new(136.0, 132.0);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OpenPage>();
}

/// `None` for the page with the next level to play.
#[derive(Resource, Default)]
struct OpenPage(Option<usize>);

pub(super) fn play(world: &mut World, name: &str) {
    let page = pages(world).iter().position(|page| page.stops.iter().any(|stop| stop.name == name));
    world.insert_resource(OpenPage(page));
    if let Some(level) = world.resource::<Library>().levels.get(name).cloned() {
        choices::start(world, Run::new(Mode::Level, Some(name), level, None));
    }
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let pages = pages(world);
    let unfinished = || pages.iter().position(|page| page.stops.iter().any(|stop| stop.stars.is_none())).unwrap_or(0);
    let current = world.resource::<OpenPage>().0.unwrap_or_else(unfinished).min(pages.len().checked_sub(1)?);
    let Page { campaign, chapter, stops } = &pages[current];

    let of_campaign = || pages.iter().filter(|page| page.campaign == *campaign).flat_map(|page| &page.stops);
    let earned: usize = of_campaign().filter_map(|stop| stop.stars).map(usize::from).sum();
    let idea = chapter
        .map_or(Some(t!(world, "loose-levels-text")), |chapter| chapter.idea.as_ref().map(|idea| local(world, idea)));
    let heading = row(S)
        .child(
            text(
                Type::Heading,
                chapter.map_or_else(|| t!(world, "loose-levels"), |chapter| local(world, &chapter.name)),
            )
            .unbroken()
            .clipped()
            .grow(),
        )
        .child(Icon::Star.view(world, Hue::Gold))
        .child(text(Type::Body, format!("{earned} / {}", of_campaign().count() * 3)).unbroken());
    let next = stops.iter().position(|stop| stop.is_open && stop.stars.is_none());
    let map = well(0.0).padding(0.0).keyed(current.to_string()).centred().child(
        column(0.0)
            .child(picture(trail(world, stops.len(), current), SIZE.x))
            .children(stops.iter().enumerate().map(|(index, &stop)| signpost(world, stop, index, next == Some(index)))),
    );
    let body = [column(XS).child(heading).child(text(Type::Small, idea.unwrap_or_default()).unbroken().clipped()), map];
    let pager = pager(world, current, pages.len(), |world, page| world.insert_resource(OpenPage(Some(page))));
    let back = link(world, "back", &["Esc"], Screen::Menu);
    Some(framed(
        campaign.clone(),
        back,
        850.0,
        body.into_iter().chain(pager).chain([text(Type::Small, t!(world, "stars-text"))]),
    ))
}

fn signpost(world: &World, Stop { name, number, stars: earned, is_open }: Stop, index: usize, is_next: bool) -> View {
    let level = world.resource::<Library>().levels.get(name);
    let title = level.map(|level| local(world, level.name())).unwrap_or_default();
    let thumbnail = level.filter(|_| is_open).map(|level| thumbnail(world, level.draft()));
    let face = column(XS).centred().grow().children([
        row(0.0).height(56.0).centred().child(thumbnail.unwrap_or_else(|| Icon::Lock.view(world, Hue::Faint))),
        text(Type::Small, format!("{number}. {title}"))
            .ink(if is_open { Hue::Ink } else { Hue::Faint })
            .unbroken()
            .clipped()
            .with(|node| node.max_width = px(STOP.x - S)),
        stars(world, earned.unwrap_or(0)),
    ]);
    let name = name.to_owned();
    let post =
        snug(button_with([face]).unshown_keys(DIGITS[index]).enabled(is_open).on(move |world| play(world, &name)));
    let corner = Vec2::from(STOPS[index]) - STOP / 2.0;
    let backing =
        card(0.0).padding(0.0).width(STOP.x).height(STOP.y).child(if is_next { post.preferred() } else { post }.grow());
    backing.with(|node| {
        (node.position_type, node.left, node.top, node.border) =
            (PositionType::Absolute, px(corner.x), px(corner.y), UiRect::ZERO)
    })
}

/// A level's shape, with a square for each cell.
fn thumbnail(world: &World, draft: &Draft) -> View {
    let size = layout::size(draft).as_vec2();
    let [tile, wall] = world.resource::<Theme>().hex([Hue::Jade, Hue::InkSoft]);
    let square = |(cell, symbol): (IVec2, char)| {
        let (corner, fill) = (cell.as_vec2() - size / 2.0, if symbol == '#' { &wall } else { &tile });
        format!(r#"<rect x="{}" y="{}" width=".86" height=".86" rx=".2" fill="{fill}"/>"#, corner.x, corner.y)
    };
    let cells = layout::cells(draft.layout.iter().map(String::as_str));
    let body: String = cells.filter(|&(.., symbol)| !matches!(symbol, '.' | ' ')).map(square).collect();
    picture(Svg::new(size.x, size.y, body), size.x * (110.0 / size.x).min(54.0 / size.y).min(10.0))
}

/// Hills that rise from page to page, and the dotted way between the levels.
fn trail(world: &World, stops: usize, page: usize) -> Svg {
    let [hills, way] = world.resource::<Theme>().hex([Hue::Hills, Hue::Vermilion]);
    let range = |depth: f32| {
        let height = |x: f32| {
            (50.0 + 14.0 * (page % 8) as f32)
                * depth
                * (1.2 + (x / 70.0 + depth * 9.0 + page as f32).sin() * 0.4 + (x / 31.0).sin() * 0.12)
        };
        let ridge: String =
            (0..=79).map(|step| step as f32 * 10.0).map(|x| format!("L{x} {:.0}", SIZE.y - height(x))).collect();
        format!(r#"<path d="M0 {0}{ridge}V{0}z" fill="{hills}" opacity=".13"/>"#, SIZE.y)
    };
    let leg = |pair: &[(f32, f32)]| {
        format!(
            "M{0} {1}C{2} {1} {2} {4} {3} {4}",
            pair[0].0,
            pair[0].1,
            pair[0].0.midpoint(pair[1].0) + 30.0,
            pair[1].0,
            pair[1].1
        )
    };
    let path: String = STOPS[..stops].windows(2).map(leg).collect();
    let dots = r#"fill="none" stroke-width="5" stroke-linecap="round" stroke-dasharray="0 11""#;
    let body = format!(
        r#"<g transform="translate({} {})">{}<path d="{path}" stroke="{way}" {dots}/></g>"#,
        -SIZE.x / 2.0,
        -SIZE.y / 2.0,
        [1.0, 0.65, 0.3].map(range).concat()
    );
    Svg::new(SIZE.x, SIZE.y, body)
}
