//! The shelf on which the campaigns stand as books.

use bevy::prelude::*;
use lian_content::{Hue, Icon, Library, Part, Theme, graphic::Graphic, palette};

use super::{MAP, OpenPage, entrances, no_clock_switch, scenery};
use crate::app::{
    play::{
        icons::icon,
        tiles::{
            campaign::{Page, pages, star_count},
            progress::Progress,
        },
    },
    shell::prelude::*,
};

const COLUMNS: usize = 3;
const COVER: Vec2 = Vec2::new(216.0, 290.0);
const PLANK: Vec2 = Vec2::new(780.0, 22.0);

pub(super) fn view(
    (library, progress): (Res<Library>, Res<Progress>),
    open: Res<OpenPage>,
    (locale, theme, canvas): (Res<Locale>, Res<Theme>, Res<Canvas>),
) -> Option<View> {
    let pages = pages(&library, &progress, &locale);
    let current = open.index_in(&pages)?;
    let book = |((own, entrance), keys): ((&[Page], usize), _)| {
        let is_current = own[0].shares_campaign(&pages[current]);
        let turn = OpenPage::turn().with(if is_current { current } else { entrance });
        let book = button_with([cover(&locale, &theme, &library, own)])
            .quiet()
            .keys(keys);
        let book = snug(book.on(turn.then(MAP.open()))).with(|node| node.padding.bottom = px(0));
        let book = book.current(is_current);
        if is_current { book.preferred() } else { book }
    };
    let campaigns = pages.chunk_by(Page::shares_campaign).zip(entrances(&pages));
    let books: Vec<_> = campaigns.zip(digits()).map(book).collect();
    let plank = Graphic::from(theme.picture(Part::Tray, PLANK).covering(5.0));
    let shelf = |books: &[View]| {
        let plank = picture(plank.clone(), PLANK.x);
        column(0.0)
            .centred()
            .child(row(XL).children(books.to_vec()))
            .child(plank)
    };
    let shelves = column(L)
        .padding(S)
        .children(books.chunks(COLUMNS).map(shelf));
    let height = books.len().div_ceil(COLUMNS) as f32 * (COVER.y + PLANK.y + XL) + S;
    let body = [
        shelves.scrolling().height(height.min(canvas.y - 230.0)),
        no_clock_switch(&locale, &progress),
    ];
    Some(page(&locale, "campaigns", 860.0, body))
}

/// A book bound with thread. Its label has the campaign's name, and the stars or what opens it.
fn cover(locale: &Locale, theme: &Theme, library: &Library, pages: &[Page]) -> View {
    let (page, (earned, all)) = (&pages[0], star_count(pages));
    let Vec2 { x, y } = COVER / 2.0;
    let stitches = [-0.75, -0.25, 0.25, 0.75]
        .map(|at| format!("M-{x} {}h17", at * y))
        .concat();
    let [spine, thread] = [palette::INK, palette::IVORY].map(|color| color.to_hex());
    let binding = format!(
        r#"<path d="M-{x}-{y}h22V{y}h-22z" fill="{spine}" fill-opacity=".72"/>
        <path d="M{} -{y}V{y}{stitches}" stroke="{thread}" stroke-width="2"/>"#,
        17.0 - x
    );
    let artwork = page.campaign.and_then(|campaign| campaign.cover());
    let front = scenery(theme, artwork, COVER, 5.0) + Graphic::new(COVER.x, COVER.y, binding);
    let state = match page
        .waits_for
        .as_ref()
        .and_then(|key| library.levels.get(key))
    {
        Some(level) => {
            let words = t!(
                locale,
                "opens-after-short",
                level = local(locale, level.name())
            );
            [
                icon(Icon::Lock, theme, Hue::InkSoft),
                text(Type::Small, words).unbroken().clipped(),
            ]
        }
        None => [
            icon(Icon::Star, theme, Hue::Gold),
            text(Type::Body, format!("{earned} / {all}")).unbroken(),
        ],
    };
    let title: String = page.title.chars().take(48).collect();
    let label = card(XS)
        .padding(S)
        .width(COVER.x - 40.0)
        .with(|node| {
            (node.position_type, node.left, node.bottom) = (PositionType::Absolute, px(31), px(M));
            node.border_radius = BorderRadius::all(px(6));
        })
        .child(text(Type::Heading, title).centred())
        .child(row(XS).centred().children(state));
    column(0.0)
        .width(COVER.x)
        .height(COVER.y)
        .child(picture(front, COVER.x))
        .child(label)
}
