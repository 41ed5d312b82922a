//! The leaderboard screen.

use bevy::prelude::*;

use super::{
    Run,
    run::Difficulty,
    scores::{Entry, Scores, table_name},
};
use crate::{
    app::{
        page::{nothing_here, page, pager},
        screen::Screen,
    },
    content::Hue,
    ui::{Skin, Type, View, space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Shown>()
        .add_systems(OnExit(Screen::Leaderboard), |mut shown: ResMut<Shown>| *shown = default());
}

#[derive(Resource, Default)]
struct Shown {
    /// 0 for the classic table, then the other levels' tables.
    table: usize,
    /// The entry that was just made.
    highlight: Option<usize>,
}

/// Shows the table of the run that has just ended.
pub(super) fn open_at(world: &mut World, highlight: Option<usize>) {
    let name = table_name(world.resource::<Run>());
    let table = world
        .resource::<Scores>()
        .levels
        .keys()
        .position(|level| Some(level.as_str()) == name)
        .map_or(0, |index| index + 1);
    world.insert_resource(Shown { table, highlight });
    Screen::Leaderboard.open(world);
}

pub(in crate::app) fn view(world: &World) -> View {
    let (scores, shown) = (world.resource::<Scores>(), world.resource::<Shown>());
    let level = shown.table.checked_sub(1).and_then(|index| scores.levels.iter().nth(index));
    let (title, entries) =
        level.map_or_else(|| (t!(world, "classic-run"), &scores.classic), |(name, entries)| (name.clone(), entries));

    let heading = ["column-rank", "column-name", "column-result", "column-date", "score"]
        .map(|label| text(Type::Small, t!(world, label)));
    let rows =
        entries.iter().enumerate().map(|(rank, entry)| entry_row(world, rank, entry, shown.highlight == Some(rank)));
    let table = if entries.is_empty() {
        nothing_here(t!(world, "no-scores")).height(160.0)
    } else {
        column(2.0).child(columns(heading)).children(rows)
    };
    let pager = pager(world, shown.table, scores.levels.len() + 1, |world, table| {
        world.insert_resource(Shown { table, highlight: None })
    });
    page(world, "leaderboard", 720.0, [text(Type::Heading, title), table].into_iter().chain(pager))
}

fn entry_row(world: &World, rank: usize, entry: &Entry, is_new: bool) -> View {
    let result = match entry.reached {
        _ if entry.cleared => t!(world, "result-cleared"),
        Difficulty::Custom => t!(world, "result-unfinished"),
        reached => t!(world, &reached.name()),
    };
    let name = if entry.name.is_empty() { t!(world, "anonymous") } else { entry.name.clone() };
    let place = text(Type::Heading, format!("{}{}", rank + 1, if is_new { " ★" } else { "" })).ink(if rank == 0 {
        Hue::Vermilion
    } else {
        Hue::InkSoft
    });
    let cells = [
        place,
        text(Type::Body, name),
        text(Type::Small, result),
        text(Type::Small, entry.date.to_string()),
        text(Type::Heading, entry.score.to_string()),
    ];
    columns(cells).skin(match rank % 2 {
        _ if is_new => Skin::Fill(Hue::Highlight),
        0 => Skin::Well,
        _ => Skin::None,
    })
}

fn columns([rank, name, result, date, score]: [View; 5]) -> View {
    let name = name.unbroken().clipped().grow();
    let score = row(0.0).width(70.0).with(|node| node.justify_content = JustifyContent::End).child(score);
    let line = row(M)
        .height(34.0)
        .with(|node| (node.padding, node.border_radius) = (px(M).horizontal(), BorderRadius::all(px(S))));
    line.children([rank.width(44.0), name, result.width(96.0), date.width(84.0), score])
}
