//! The marks on a Gomoku board: the host's marks, the position's marks, the move numbers, and the
//! outlines of fives and fouls.

use std::collections::BTreeMap;

use bevy::prelude::*;
use lian_content::{
    art::{CELL, marks},
    graphic::Graphic,
    palette,
};
use lian_gomoku::{Color, Line, Point, Zone, record};

use super::{GomokuArt, GomokuBoard, GomokuDiagram, WithGomoku, art, effects, layers};
use crate::board::{
    BoardSystems, MarkShape, Theme,
    draw::{Decor, Gesture, Mark, Picture},
};

/// The scale of a badge on a stone, which lets the stone's colour show around the badge.
const ON_A_STONE: f32 = 0.78;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        mark_points.in_set(BoardSystems::Mirror).in_set(WithGomoku),
    );
}

/// Put this on a board to show the move number on each stone.
#[derive(Component, Clone, Copy, Debug, Default, Reflect)]
#[reflect(Component, Clone, Debug)]
pub struct MoveNumbers;

/// The host's marks on a Gomoku board, each with its point. They stay until the host changes them.
///
/// Only the first mark on each point is shown, because two would be unreadable. Arrows are exempt
/// from this rule.
///
/// ```
/// # use lian_boards as lian;
/// # use lian::{board::MarkShape, gomoku::{GomokuMark, GomokuMarks, rules::Color}};
/// let [h8, i9, j10, g7] = ["h8", "i9", "j10", "g7"].map(|name| name.parse().unwrap());
/// let marks = GomokuMarks::default()
///     .with(h8, GomokuMark::Shape(MarkShape::Triangle))
///     .with(h8, GomokuMark::Arrow(j10))
///     .with(g7, GomokuMark::Percent(62))
///     .with_line(Color::White, [i9, j10]);
/// ```
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut, Reflect)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct GomokuMarks(pub Vec<(Point, GomokuMark)>);

impl GomokuMarks {
    /// Adds a mark.
    #[must_use]
    pub fn with(mut self, point: Point, mark: GomokuMark) -> Self {
        self.push((point, mark));
        self
    }

    /// Adds a line of play, shown as faint stones of alternating colours, numbered from 1.
    #[must_use]
    pub fn with_line(mut self, first: Color, moves: impl IntoIterator<Item = Point>) -> Self {
        let turns = [first, !first].into_iter().cycle().zip(1..);
        let numbered = turns.map(|(color, number)| GomokuMark::Numbered(color, number));
        self.extend(moves.into_iter().zip(numbered));
        self
    }
}

impl FromIterator<(Point, GomokuMark)> for GomokuMarks {
    fn from_iter<I: IntoIterator<Item = (Point, GomokuMark)>>(marks: I) -> Self {
        Self(marks.into_iter().collect())
    }
}

/// A mark on a point. Every mark is readable both on an empty point and on a stone. Text is cut to
/// six characters.
#[derive(Clone, Debug, PartialEq, Eq, Reflect)]
#[non_exhaustive]
pub enum GomokuMark {
    /// Plain text.
    Label(String),
    /// A shape.
    Shape(MarkShape),
    /// An arrow from the marked point to this point.
    Arrow(Point),
    /// A percentage, on a badge.
    Percent(u8),
    /// Text on a badge, such as a verdict on a move.
    Badge {
        /// The text on the badge.
        text: String,
        /// Whether the badge is highlighted.
        is_chosen: bool,
    },
    /// A stone that could come next, such as an offered fifth move, with its name.
    Candidate(Color, String),
    /// The first move of a variation, with its name on a blue diamond.
    Variation(String),
    /// A small stone in a gold ring, with its number in a line of play.
    Numbered(Color, usize),
    /// Black may not play here.
    Forbidden,
    /// The opponent threatens to play here.
    Danger,
    /// A bad move.
    Flaw,
}

impl From<record::Mark> for GomokuMark {
    fn from(mark: record::Mark) -> Self {
        match mark {
            record::Mark::Label(text) => Self::Label(text),
            record::Mark::Circle => Self::Shape(MarkShape::Circle),
            record::Mark::Square => Self::Shape(MarkShape::Square),
            record::Mark::Triangle => Self::Shape(MarkShape::Triangle),
            _ => Self::Shape(MarkShape::Cross),
        }
    }
}

type Board<'a> = (
    Entity,
    Ref<'a, GomokuDiagram>,
    Ref<'a, GomokuMarks>,
    Ref<'a, GomokuArt>,
    Option<Ref<'a, MoveNumbers>>,
    Has<GomokuBoard>,
);

fn mark_points(
    boards: Query<Board>,
    mut unnumbered: RemovedComponents<MoveNumbers>,
    theme: Res<Theme>,
    mut decor: Decor,
) {
    let unnumbered: Vec<Entity> = unnumbered.read().collect();
    for (entity, diagram, hosts, own_art, numbers, is_game) in &boards {
        let is_renumbered =
            numbers.as_ref().is_some_and(Ref::is_added) || unnumbered.contains(&entity);
        if !(diagram.is_changed()
            || hosts.is_changed()
            || own_art.is_changed()
            || theme.is_changed()
            || is_renumbered)
        {
            continue;
        }
        let size = diagram.board.size();
        let shade = (diagram.zone != Zone::Anywhere).then(|| art::zone(diagram.zone, size));
        let middle = Vec2::splat(f32::from(size.lines() - 1) / 2.0);
        decor.show(
            entity,
            layers::ZONE,
            shade.map(|shade| Mark::new(shade, middle)),
        );

        let (mut shown, mut lines) = (BTreeMap::new(), bands(&diagram, is_game));
        for (point, mark) in hosts
            .iter()
            .chain(&*diagram.marks)
            .filter(|(point, _)| size.contains(*point))
        {
            match *mark {
                GomokuMark::Arrow(to) if to != *point && size.contains(to) => {
                    let (from, to) = (diagram.cell(*point), diagram.cell(to));
                    lines.push(Mark::new(
                        marks::arrow((to - from) * CELL),
                        from.midpoint(to),
                    ));
                }
                GomokuMark::Arrow(_) => {}
                _ => _ = shown.entry(*point).or_insert(mark),
            }
        }
        let (mut grounds, mut faces) = (
            Vec::new(),
            stone_marks(&diagram, &shown, numbers.is_some(), &theme),
        );
        for (point, mark) in shown {
            let (ground, face) = pictures(mark, diagram.board.get(point), &own_art, &theme);
            let at = diagram.cell(point);
            grounds
                .extend(ground.map(|ground| Mark::new(ground, at).entering(Gesture::Land.now())));
            faces.extend(face.map(|face| Mark::new(face, at)));
        }
        decor.show(entity, layers::BANDS, lines);
        decor.show(entity, layers::MARK_BACKGROUNDS, grounds);
        decor.show(entity, layers::LABELS, faces);
    }
}

fn bands(diagram: &GomokuDiagram, is_game: bool) -> Vec<Mark> {
    let band = |line: Line, kind, delay| {
        let (from, to) = (diagram.cell(line.from), diagram.cell(line.to));
        Mark::new(art::band(to - from, kind), from.midpoint(to))
            .entering(Gesture::Appear.after(delay))
    };
    let fouls = diagram
        .foul_lines
        .iter()
        .map(|&line| band(line, art::Band::Foul, 0.0));
    let delay = if is_game { effects::FIVE_SECONDS } else { 0.0 };
    fouls
        .chain(diagram.five.map(|five| band(five, art::Band::Five, delay)))
        .collect()
}

/// A mark's background, which covers the grid lines or the point's `stone`, and the text or shape
/// on that background.
fn pictures(
    mark: &GomokuMark,
    stone: Option<Color>,
    own_art: &GomokuArt,
    theme: &Theme,
) -> (Option<Picture>, Option<Picture>) {
    let scale = if stone.is_some() { ON_A_STONE } else { 1.0 };
    let ground = |graphic: Graphic| Some(graphic.scaled(Vec2::splat(scale)).into());
    let text = |text: &str, most, ink, scale: f32| {
        let (text, size) = marks::fit_label(text, most);
        Some(Picture::Text(text, size * scale, ink))
    };
    let badge = |words: &str, most, [fill, ink]: [Srgba; 2]| {
        (
            ground(marks::badge(fill, ink)),
            text(words, most, ink, scale),
        )
    };
    // The colours of a host's stones are unknown, so text on such a stone gets a background.
    let ink_on = |color| (!own_art.has_stones()).then(|| theme.get(art::ink_on(color)));
    let (patch, ink, patch_scale) = match stone.and_then(ink_on) {
        Some(ink) => (None, ink, 1.0),
        None => (ground(marks::patch()), palette::INK, scale),
    };
    let on_own_stone = |picture, color, words: &str, most| match stone {
        Some(_) => (patch.clone(), text(words, most, ink, patch_scale)),
        None => (
            Some(picture),
            text(
                words,
                most,
                ink_on(color).unwrap_or(palette::INK),
                if own_art.has_stones() { 0.8 } else { 1.0 },
            ),
        ),
    };
    match mark {
        GomokuMark::Label(words) => (patch, text(words, 50.0, ink, patch_scale)),
        &GomokuMark::Shape(shape) => (
            patch,
            Some(
                marks::shape(shape, ink)
                    .scaled(Vec2::splat(patch_scale))
                    .into(),
            ),
        ),
        GomokuMark::Arrow(_) => (None, None),
        GomokuMark::Percent(percent) => badge(
            &format!("{percent}%"),
            38.0,
            [palette::IVORY, palette::JADE],
        ),
        GomokuMark::Badge {
            text,
            is_chosen: false,
        } => badge(text, 38.0, [palette::IVORY, palette::JADE]),
        GomokuMark::Badge {
            text,
            is_chosen: true,
        } => badge(text, 38.0, [palette::JADE, palette::IVORY]),
        GomokuMark::Variation(name) if name.is_empty() => {
            (ground(marks::diamond().scaled(Vec2::splat(0.5))), None)
        }
        GomokuMark::Variation(name) => (
            ground(marks::diamond()),
            text(name, 44.0, palette::IVORY, scale * 0.9),
        ),
        GomokuMark::Flaw => badge("?", 52.0, [palette::VERMILION, palette::IVORY]),
        &GomokuMark::Candidate(color, ref name) => {
            on_own_stone(own_art.candidate(color, theme), color, name, 40.0)
        }
        &GomokuMark::Numbered(color, number) => on_own_stone(
            own_art.expected(color, theme),
            color,
            &number.to_string(),
            38.0,
        ),
        GomokuMark::Forbidden => (ground(art::forbidden(theme)), None),
        GomokuMark::Danger => (ground(art::danger(theme)), None),
    }
}

/// The mark on the last stone, and the move numbers if `numbered`. Both make way for any other mark
/// on the same point.
fn stone_marks(
    diagram: &GomokuDiagram,
    marked: &BTreeMap<Point, &GomokuMark>,
    numbered: bool,
    theme: &Theme,
) -> Vec<Mark> {
    let is_bare = |&&(point, ..): &&(Point, Color, u32)| !marked.contains_key(&point);
    let stones = diagram
        .moves
        .iter()
        .zip(1..)
        .filter_map(|(made, number)| Some((made.point?, made.color, number)));
    let stones: Vec<(Point, Color, u32)> = stones
        .filter(|&(point, color, _)| diagram.board.get(point) == Some(color))
        .collect();
    let last = stones.last().map(|last| {
        Mark::new(
            art::last_move(numbered || !is_bare(&last), theme),
            diagram.cell(last.0),
        )
    });
    let number = |&(point, color, number): &(Point, Color, u32)| {
        let size = if number < 100 { 42.0 } else { 34.0 };
        Mark::new(
            Picture::Text(number.to_string(), size, theme.get(art::ink_on(color))),
            diagram.cell(point),
        )
    };
    stones
        .iter()
        .filter(|stone| numbered && is_bare(stone))
        .map(number)
        .chain(last)
        .collect()
}
