//! The variations around the current move, drawn as a tree that grows to the right.

use bevy::prelude::*;
use lian_content::{Hue, Theme, graphic::Graphic};
use lian_gomoku::{
    Color, Move,
    record::{NodeId, Record},
};

use crate::app::{
    features::study::{
        settings::{StudySettings, TREE_ROWS},
        state::Study,
    },
    play::{coach::Review, gomoku::words},
    shell::prelude::*,
};

const MOST_COLUMNS: usize = 24;
/// The width of the buttons that change the number of rows.
const RESIZER_WIDTH: f32 = 30.0;
/// How many columns are shown before the current move.
const COLUMNS_BEFORE: usize = 4;
const PITCH: Vec2 = Vec2::new(44.0, 23.0);
const CHIP: Vec2 = Vec2::new(37.0, 20.0);
/// If the tree would have more nodes than this, only the followed line shows its branches.
const MOST_UNFOLDED: usize = 80;

/// The tree in at most this `width`, with `shown_rows` rows.
pub(crate) fn view(
    (locale, theme): (&Locale, &Theme),
    study: &Study,
    review: Option<&Review>,
    width: f32,
    shown_rows: u8,
) -> View {
    let columns =
        (((width - RESIZER_WIDTH) / PITCH.x) as usize).clamp(COLUMNS_BEFORE + 2, MOST_COLUMNS);
    let (resizer, shown_rows) = (resizer(locale, shown_rows), usize::from(shown_rows));
    let first = study.at.saturating_sub(COLUMNS_BEFORE);
    let line: Vec<_> = [NodeId::ROOT]
        .iter()
        .chain(&study.line)
        .copied()
        .skip(first)
        .take(columns)
        .collect();
    let cells = lay_out(&study.record, &line, columns);
    let present = cells
        .iter()
        .find(|cell| cell.node == study.node())
        .map_or(0, |cell| cell.row);
    let rows = cells.iter().map(|cell| cell.row + 1).max().unwrap_or(0);
    let top = present
        .saturating_sub(1)
        .min(rows.saturating_sub(shown_rows));
    let centre =
        |cell: &Cell| (Vec2::new(cell.column as f32, cell.row as f32 - top as f32) + 0.5) * PITCH;
    let size = Vec2::new(columns as f32, shown_rows as f32) * PITCH;

    let is_followed = |cell: &Cell| line.get(cell.column) == Some(&cell.node);
    let connector = |cell: &Cell| {
        let to = centre(cell) - size / 2.0;
        let from = cell
            .parent
            .map_or(to - PITCH * Vec2::X * f32::from(first > 0), |parent| {
                centre(&cells[parent]) - size / 2.0
            });
        let stub = if cell.has_more { PITCH.x * 0.6 } else { 0.0 };
        format!(
            "M{} {}H{}V{}H{}",
            from.x,
            from.y,
            from.x.midpoint(to.x),
            to.y,
            to.x + stub
        )
    };
    let connectors = |followed| {
        String::from_iter(
            cells
                .iter()
                .filter(|cell| is_followed(cell) == followed)
                .map(connector),
        )
    };
    let [faint, jade] = theme.hex([Hue::Faint, Hue::Jade]);
    let branches = format!(
        r#"<g fill="none"><path d="{}" stroke="{faint}" stroke-width="1.5"/><path d="{}" stroke="{jade}" stroke-width="2.5"/></g>"#,
        connectors(false),
        connectors(true)
    );

    let chip = |cell: &Cell| {
        let mut path = Vec::from_iter(
            std::iter::successors(Some(cell), |cell| cells.get(cell.parent?)).map(|cell| cell.node),
        );
        path.pop();
        path.reverse();
        let go = edit(move |study: &mut Study| {
            let whole = [&study.line[..first.min(study.line.len())], &path].concat();
            study.go_along(&whole)
        });
        let is_flawed = is_followed(cell)
            && (first + cell.column)
                .checked_sub(1)
                .and_then(|index| review?.flaw(index))
                .is_some();
        chip(locale, study, cell.node, is_flawed, go).at(centre(cell) - CHIP / 2.0)
    };
    let chips = cells
        .iter()
        .filter(|cell| (top..top + shown_rows).contains(&cell.row))
        .map(chip);
    let place = t!(locale, "move-number", number = study.moves().len());
    let tree = picture(Graphic::new(size.x, size.y, branches), size.x).children(chips);
    row(0.0)
        .child(row(0.0).centred().grow().child(tree.described(place)))
        .child(resizer)
}

fn resizer(locale: &Locale, rows: u8) -> View {
    let resize = set(|settings: &mut StudySettings, rows| settings.tree_rows = rows);
    let step = |sign, name, to: u8| {
        let to = Some(to).filter(|to| TREE_ROWS.contains(to));
        let button = tool(sign).on_some(to, &resize).named(&t!(locale, name));
        button.padding(0.0).with(|node| node.min_height = px(22))
    };
    let steps = [
        step("+", "taller-tree", rows + 1),
        step("−", "lower-tree", rows - 1),
    ];
    column(2.0).width(RESIZER_WIDTH - XS).children(steps)
}

/// The button for a node. `*` marks a comment, and `?` a mistake that the review has found.
fn chip(locale: &Locale, study: &Study, node: NodeId, is_flawed: bool, go: Callback) -> View {
    let (face, fill, ink) = match study.record.move_at(node) {
        Some(Move {
            color: Color::Black,
            point,
        }) => (words::point(point), Hue::Black, Hue::White),
        Some(Move { point, .. }) => (words::point(point), Hue::WhiteLight, Hue::Black),
        None if node == NodeId::ROOT => (t!(locale, "to-start"), Hue::PaperDeep, Hue::Ink),
        None => ("…".into(), Hue::PaperDeep, Hue::Ink),
    };
    let sign = match (
        is_flawed,
        study.record.comment(node).is_empty() || node == NodeId::ROOT,
    ) {
        (true, _) => "?",
        (false, false) => "*",
        (false, true) => "",
    };
    let (fill, ink) = if node == study.node() {
        (Hue::Vermilion, Hue::OnAccent)
    } else {
        (fill, ink)
    };
    let round = || overlay().with(|node| node.border_radius = BorderRadius::all(px(CHIP.y / 2.0)));
    let pill = round()
        .centred()
        .skin(Skin::Fill(fill))
        .child(text(Type::Small, face + sign).ink(ink).unbroken());
    let rim = round()
        .skin(Skin::Frame(Hue::Edge))
        .with(|node| node.border = px(1).all());
    let button = button_with([pill, rim])
        .quiet()
        .on(go)
        .unfocusable()
        .width(CHIP.x)
        .height(CHIP.y);
    button.with(|node| (node.min_height, node.padding, node.border) = (px(0), default(), default()))
}

struct Cell {
    node: NodeId,
    column: usize,
    row: usize,
    parent: Option<usize>,
    /// Whether the node has children that are not shown.
    has_more: bool,
}

/// Lays out the tree from the first node of `line`. Each variation takes the first row that is free
/// along the variation's whole length.
fn lay_out(record: &Record, line: &[NodeId], columns: usize) -> Vec<Cell> {
    let unfolded = place(record, line, columns, true);
    if unfolded.len() <= MOST_UNFOLDED {
        unfolded
    } else {
        place(record, line, columns, false)
    }
}

fn place(record: &Record, line: &[NodeId], columns: usize, unfolds_all: bool) -> Vec<Cell> {
    let (mut cells, mut heights) = (Vec::<Cell>::new(), vec![0; columns]);
    let mut pending = vec![(line[0], 0, None)];
    while let Some((start, first, mut parent)) = pending
        .pop()
        .filter(|_| !unfolds_all || cells.len() <= MOST_UNFOLDED)
    {
        let run: Vec<_> = [start]
            .into_iter()
            .chain(record.continuation(start))
            .zip(first..columns)
            .collect();
        let taken = &mut heights[first..first + run.len()];
        let below_parent = parent.map_or(0, |parent: usize| cells[parent].row + 1);
        let row = taken.iter().copied().fold(below_parent, usize::max);
        taken.fill(row + 1);
        for (node, column) in run {
            let shows_all =
                column + 1 < columns && (unfolds_all || line.get(column) == Some(&node));
            let shown = usize::from(column + 1 < columns);
            let has_more = !shows_all && record.children(node).nth(shown).is_some();
            cells.push(Cell {
                node,
                column,
                row,
                parent,
                has_more,
            });
            parent = Some(cells.len() - 1);
            let others = Vec::from_iter(record.children(node).skip(1).take_while(|_| shows_all));
            pending.extend(
                others
                    .into_iter()
                    .rev()
                    .map(|other| (other, column + 1, parent)),
            );
        }
    }
    cells
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_nodes_share_a_place_and_later_variations_lie_lower() {
        let sgf = b"(;B[hh](;W[aa](;B[bb];W[cc])(;B[dd]))(;W[ee];B[ff])(;W[gg]))";
        let record = &lian_gomoku::record::read(sgf).unwrap()[0];
        let cells = lay_out(record, &[NodeId::ROOT], 11);
        let places = cells.iter().skip(1).map(|cell| {
            (
                words::point(record.move_at(cell.node).unwrap().point),
                cell.column,
                cell.row,
            )
        });
        let expected = [
            ("H8", 1, 0),
            ("A15", 2, 0),
            ("B14", 3, 0),
            ("C13", 4, 0),
            ("D12", 3, 1),
            ("E11", 2, 2),
            ("F10", 3, 2),
            ("G9", 2, 3),
        ];
        assert_eq!(
            Vec::from_iter(places),
            expected.map(|(point, column, row)| (point.to_owned(), column, row))
        );
    }
}
