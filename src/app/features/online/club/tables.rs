//! A tournament's standings and pairings as rows, for its page and for the wall.

use bevy::prelude::*;
use lian_content::Hue;
use lian_net::{
    TournamentState,
    tournaments::{Pairing, Standing},
};

use crate::app::shell::prelude::*;

/// Such as "2½".
fn points(points: f32) -> String {
    match (points.trunc(), points.fract()) {
        (0.0, 0.5) => "½".into(),
        (whole, 0.5) => format!("{whole}½"),
        _ => points.to_string(),
    }
}

/// The headings, and then a row for each of `lines`. Only the first tie-break has a column.
pub(super) fn standings<'a>(
    locale: &'a Locale,
    state: &'a TournamentState,
    lines: &'a [Standing],
    own: Option<&'a str>,
) -> (View, impl Iterator<Item = View> + 'a) {
    let tie_break = state.report.tie_breaks.first().copied();
    let cells = |style, [place, name, points, tie_break]: [String; 4], ink| {
        let figure = |figure, width| {
            row(0.0)
                .width(width)
                .with(|node| node.justify_content = JustifyContent::End)
                .child(text(style, figure).ink(ink).unbroken())
        };
        row(S).with(|node| node.padding.right = px(L)).children([
            figure(place, 28.0),
            text(style, name).ink(ink).unbroken().clipped().grow(),
            figure(points, 48.0),
            figure(tie_break, 72.0),
        ])
    };
    let short = tie_break
        .map(|it| variant(locale, "short-tie-break", it))
        .unwrap_or_default();
    let headings = cells(
        Type::Small,
        [
            String::new(),
            t!(locale, "standings"),
            t!(locale, "tournament-points"),
            short,
        ],
        Hue::InkSoft,
    );
    let rows = lines.iter().map(move |line| {
        let ink = match line.withdrawn {
            true => Hue::Faint,
            false if own == Some(&line.name) => Hue::Vermilion,
            false => Hue::Ink,
        };
        let figure = tie_break.map(|it| points(line.get(it))).unwrap_or_default();
        cells(
            Type::Body,
            [
                line.place.to_string(),
                line.name.clone(),
                points(line.points),
                figure,
            ],
            ink,
        )
        .height(26.0)
    });
    (headings, rows)
}

/// The result, or what stands in its place.
pub(super) fn score(locale: &Locale, pairing: &Pairing) -> String {
    match pairing {
        Pairing::Bye { .. } => t!(locale, "bye"),
        game => game.outcome().map_or("…", |it| it.score()).into(),
    }
}
