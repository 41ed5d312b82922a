//! The graph of a game: Black's chances as a dark area that rises from the bottom.

use bevy::prelude::*;
use lian_content::{
    Hue, Theme,
    graphic::{Graphic, centred},
    palette,
};
use lian_engine::{Assessment, Flaw};
use lian_ui::prelude::*;

const SIZE: Vec2 = Vec2::new(252.0, 76.0);
/// Keeps the marks at the ends inside the picture.
const INSET: f32 = 6.0;

/// The graph. A click goes to the turn under the pointer. Turns that are not judged yet are `None`,
/// and come first in `turns`.
pub(super) fn view(
    locale: &Locale,
    theme: &Theme,
    turns: &[Option<&Assessment>],
    at: usize,
    go_to: &Callback<usize>,
) -> View {
    let strip = |index| {
        let strip = button_with([])
            .quiet()
            .on(go_to.with(index))
            .named(&t!(locale, "move-number", number = index + 1))
            .unfocusable()
            .grow();
        strip.with(|node| (node.padding, node.border, node.border_radius) = default())
    };
    let strips = overlay().with(|node| {
        (node.flex_direction, node.padding) = (FlexDirection::Row, px(INSET).horizontal())
    });
    picture(drawing(theme, turns, at), SIZE.x).child(strips.children((0..turns.len()).map(strip)))
}

fn drawing(theme: &Theme, turns: &[Option<&Assessment>], at: usize) -> Graphic {
    let (half, inner) = (SIZE / 2.0, SIZE - 2.0 * INSET);
    let x = |index: usize| ((index as f32 + 0.5) / turns.len() as f32 - 0.5) * inner.x;
    let place = |(index, turn): (usize, &Option<&Assessment>)| {
        turn.map(|turn| {
            (
                Vec2::new(x(index), (0.5 - turn.for_black.chance()) * inner.y),
                turn.flaw,
            )
        })
    };
    let points: Vec<_> = turns.iter().enumerate().filter_map(place).collect();
    let [black, white, edge] = theme.hex([Hue::BlackLight, Hue::White, Hue::Edge]);
    let [red, gold, ivory] =
        [palette::VERMILION, palette::GOLD, palette::IVORY].map(|color| color.to_hex());
    let area = points.first().zip(points.last()).map(|(&(first, _), &(last, _))| {
        let left = if points.len() == turns.len() { -half.x } else { first.x };
        let curve: String = points.iter().map(|(point, _)| format!("L{} {}", point.x, point.y)).collect();
        format!(
            r#"<path d="M{left} {0}V{1}{curve}L{2} {3}V{0}z" fill="{black}" clip-path="url(#frame)"/>"#,
            half.y, first.y, half.x, last.y
        )
    });
    let mark = |&(Vec2 { x, y }, flaw): &(Vec2, Option<Flaw>)| match flaw? {
        Flaw::MissedWin => Some(format!(
            r#"<path d="M{x} {y}m0-5.5l5.5 5.5l-5.5 5.5l-5.5-5.5z" fill="{gold}" stroke="{black}"/>"#
        )),
        _ => Some(format!(
            r#"<circle cx="{x}" cy="{y}" r="4" fill="{red}" stroke="{ivory}"/>"#
        )),
    };
    let (frame, marks) = (
        centred(SIZE - 1.0, 8.0),
        points.iter().filter_map(mark).collect::<String>(),
    );
    let body = format!(
        r#"<clipPath id="frame"><rect {frame}/></clipPath><rect {frame} fill="{white}"/>{}
        <path d="M-{1} 0H{1}" stroke="{edge}" stroke-dasharray="3 3"/><rect {frame} fill="none" stroke="{edge}"/>
        <path d="M{2} -{3}V{3}" stroke="{4}" stroke-width="2"/>{marks}"#,
        area.unwrap_or_default(),
        half.x,
        x(at),
        half.y,
        theme.get(Hue::Jade).to_hex()
    );
    Graphic::new(SIZE.x, SIZE.y, body)
}
