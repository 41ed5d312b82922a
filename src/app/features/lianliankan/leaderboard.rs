//! The leaderboard screen.

use bevy::prelude::*;
use lian_content::Hue;

use super::{
    ending::Ending,
    run::Run,
    scores::{Entry, Scores, Table},
};
use crate::app::{play::tiles::Difficulty, shell::prelude::*};

const LEADERBOARD: Screen = Screen::new("Leaderboard");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownTable>()
        .add_screen(LEADERBOARD, view)
        .add_menu_entry(
            MenuSection::LIANLIANKAN.at(5, 1),
            link_to("leaderboard", &["B"], LEADERBOARD),
        )
        .add_systems(OnExit(LEADERBOARD), |mut shown: ResMut<ShownTable>| {
            *shown = default()
        });
}

#[derive(Resource, Default)]
struct ShownTable {
    /// The index of the shown table in [`Scores::tables`].
    table: usize,
    /// The index of the entry that was just added.
    highlight: Option<usize>,
}

/// Shows the table of the run that has just ended.
pub(super) fn open_at_ending(
    run: Res<Run>,
    ending: Res<Ending>,
    scores: Res<Scores>,
    mut commands: Commands,
) {
    let table = scores
        .tables()
        .position(|(table, _)| table == Table::of(&run));
    commands.insert_resource(ShownTable {
        table: table.unwrap_or(0),
        highlight: ending.rank,
    });
    commands.set_state_if_neq(LEADERBOARD);
}

fn view(scores: Res<Scores>, shown: Res<ShownTable>, locale: Res<Locale>) -> View {
    let (_, entries) = scores
        .tables()
        .nth(shown.table)
        .unwrap_or((Table::Classic, &scores.classic));
    let heading = [
        "column-rank",
        "column-name",
        "column-result",
        "column-date",
        "score",
    ]
    .map(|label| text(Type::Small, t!(locale, label)));
    let rows = entries
        .iter()
        .enumerate()
        .map(|(rank, entry)| entry_row(&locale, rank, entry, shown.highlight == Some(rank)));
    let table = if entries.is_empty() {
        nothing_here(t!(locale, "no-scores")).height(160.0)
    } else {
        column(2.0).child(columns(heading)).children(rows)
    };
    let choose = set(|shown: &mut ShownTable, table| {
        *shown = ShownTable {
            table,
            highlight: None,
        }
    });
    let tab = |(index, (table, _))| {
        let title = match table {
            Table::Classic => t!(locale, "classic-run"),
            Table::Endless => t!(locale, "endless"),
            Table::Level(_, name) => name.to_owned(),
        };
        let is_shown = index == shown.table;
        let tab = button_with([text(Type::Body, title).unbroken().clipped()]);
        tab.chosen(is_shown)
            .on(choose.with(index))
            .current(is_shown)
    };
    let tabs = column(XS).children(scores.tables().enumerate().map(tab));
    let both = row(L)
        .with(|node| node.align_items = AlignItems::Start)
        .children([tabs.scrolling().width(190.0).height(394.0), table.grow()]);
    page(&locale, "leaderboard", 860.0, [both])
}

fn entry_row(locale: &Locale, rank: usize, entry: &Entry, is_new: bool) -> View {
    let result = match entry.reached {
        _ if let Some(number) = entry.board => t!(locale, "board-number", number = number),
        _ if entry.cleared => t!(locale, "result-cleared"),
        Difficulty::Custom => t!(locale, "result-unfinished"),
        reached => t!(locale, &reached.name()),
    };
    let name = if entry.name.is_empty() {
        t!(locale, "anonymous")
    } else {
        entry.name.clone()
    };
    let ink = if rank == 0 {
        Hue::Vermilion
    } else {
        Hue::InkSoft
    };
    let place = text(
        Type::Heading,
        format!("{}{}", rank + 1, if is_new { " ★" } else { "" }),
    )
    .ink(ink);
    let cells = [
        place,
        text(Type::Body, name),
        text(Type::Small, result),
        text(Type::Small, day_words(locale, entry.date)),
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
    let score = row(0.0)
        .width(70.0)
        .with(|node| node.justify_content = JustifyContent::End)
        .child(score);
    let line = row(M).height(34.0).with(|node| {
        (node.padding, node.border_radius) = (px(M).horizontal(), BorderRadius::all(px(S)))
    });
    line.children([
        rank.width(44.0),
        name,
        result.width(96.0),
        date.width(128.0),
        score,
    ])
}
