//! What a board shows. A game fills it in; a record, which may break the rules, can do so too.

use bevy::prelude::*;
use lian_gomoku::{
    Board, Color, Game, Line, Move, Outcome, Point, Refusal, Size, Step, Symmetry, Victory, Zone,
    record::Mark,
};

use super::{
    GomokuArt, GomokuBoard, GomokuEvent, GomokuReport, LocalSeat, MarkedOffers, WithGomoku, art,
    offers_due,
};
use crate::board::{Measure, Shape};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (describe_games, measure)
            .chain()
            .in_set(Measure)
            .in_set(WithGomoku),
    );
}

#[derive(Component, Clone, Debug, PartialEq)]
#[require(Shape, Advice, GomokuArt)]
pub(crate) struct Diagram {
    pub(crate) board: Board,
    /// The moves that are numbered. The last is marked.
    pub(crate) moves: Vec<Move>,
    pub(crate) notes: Vec<(Point, Note)>,
    pub(crate) five: Option<Line>,
    /// The lines that make a foul.
    pub(crate) foul_lines: Vec<Line>,
    /// Where the next stone may go.
    pub(crate) zone: Zone,
    /// The colour of the stone that follows the cursor.
    pub(crate) ghost: Option<Color>,
    /// How it is turned on the screen. The coordinates turn with it.
    pub(crate) orientation: Symmetry,
}

/// Something to say about a point.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    not(feature = "app"),
    expect(dead_code, reason = "only the game's coach gives advice")
)]
pub(crate) enum Note {
    Forbidden,
    /// A move that could come next, with its name: an offered fifth move, or a variation.
    Candidate(Color, String),
    /// A record's label or shape, which may lie on a stone.
    Marked(Mark),
    /// The opponent threatens to play here.
    Danger,
    /// A move with a verdict of a few characters. One of them is shown as the chosen one.
    Rated {
        verdict: String,
        is_chosen: bool,
    },
    /// A stone that is expected so many moves on.
    Expected(Color, usize),
    /// A bad move.
    Flaw,
}

/// Notes from outside the game, which are drawn over its diagram.
#[derive(Component, Default, PartialEq)]
pub(crate) struct Advice(pub(crate) Vec<(Point, Note)>);

impl Diagram {
    pub(crate) fn new(board: Board) -> Self {
        Self {
            board,
            moves: Vec::new(),
            notes: Vec::new(),
            five: None,
            foul_lines: Vec::new(),
            zone: Zone::Anywhere,
            ghost: None,
            orientation: Symmetry::default(),
        }
    }

    pub(crate) fn cell(&self, point: Point) -> Vec2 {
        let size = self.board.size();
        super::cell(self.orientation.apply(point, size), size)
    }

    pub(crate) fn point(&self, cell: IVec2) -> Option<Point> {
        let size = self.board.size();
        Some(
            self.orientation
                .inverse()
                .apply(super::point(cell, size)?, size),
        )
    }

    fn of(game: &Game, marked: &[Point], is_local_turn: bool) -> Self {
        let mut diagram = Self {
            moves: game.moves().to_vec(),
            ..Self::new(game.board().clone())
        };
        diagram.notes.extend(
            game.forbidden()
                .into_iter()
                .map(|(point, _)| (point, Note::Forbidden)),
        );
        diagram.notes.extend(
            game.offers()
                .iter()
                .chain(marked)
                .zip('A'..)
                .map(|(&point, letter)| (point, Note::Candidate(Color::Black, letter.into()))),
        );
        match game.step() {
            Step::Place { color, zone } => {
                (diagram.ghost, diagram.zone) = (is_local_turn.then_some(color), zone)
            }
            Step::Offer { .. } => diagram.ghost = is_local_turn.then_some(Color::Black),
            Step::Over(Outcome::Win(_, Victory::Five(five))) => diagram.five = Some(five),
            Step::Over(Outcome::Win(_, Victory::Foul(point, _))) => diagram.explain_foul(point),
            _ => {}
        }
        diagram
    }

    /// Shows the lines that make a black stone on `point` a foul, whether it has been played or not.
    pub(crate) fn explain_foul(&mut self, point: Point) {
        let mut before = self.board.clone();
        before.remove(point);
        self.foul_lines = before
            .explain_foul(point)
            .map(|(_, lines)| lines)
            .unwrap_or_default();
    }
}

impl Default for Diagram {
    fn default() -> Self {
        Self::new(Board::new(Size::STANDARD))
    }
}

/// Goes by the reports rather than by change detection, which a running clock sets off in every frame.
fn describe_games(
    mut boards: Query<(
        Entity,
        Ref<GomokuBoard>,
        Option<Ref<LocalSeat>>,
        Option<&mut MarkedOffers>,
        &mut Diagram,
    )>,
    mut reports: MessageReader<GomokuReport>,
    mut freed: RemovedComponents<LocalSeat>,
) {
    let freed: Vec<_> = freed.read().collect();
    let news: Vec<_> = reports
        .read()
        .filter(|report| {
            !matches!(
                report.event,
                GomokuEvent::TimeLow(_) | GomokuEvent::Ignored(_)
            )
        })
        .collect();
    for (entity, board, local, mut marked, mut diagram) in &mut boards {
        if let Some(marked) = marked
            .as_mut()
            .filter(|marked| !marked.is_empty() && offers_due(&board.game) == 0)
        {
            marked.clear();
        }
        let is_marked_anew = marked.as_ref().is_some_and(|marked| marked.is_changed());
        let latest = news.iter().rfind(|report| report.board == entity);
        let is_outdated =
            board.is_changed() && (board.is_added() || diagram.board != *board.game.board());
        let is_reseated = freed.contains(&entity) || local.as_ref().is_some_and(Ref::is_changed);
        if latest.is_none() && !is_outdated && !is_reseated && !is_marked_anew {
            continue;
        }
        *diagram = Diagram::of(
            &board.game,
            &marked
                .map(|marked| marked.valid_in(&board.game))
                .unwrap_or_default(),
            !board.paused && local.is_none_or(|seat| seat.0 == board.game.actor()),
        );
        if let Some(GomokuReport {
            event: GomokuEvent::Refused(_, Refusal::Forbidden(point, _)),
            ..
        }) = latest
        {
            diagram.explain_foul(*point);
        }
    }
}

fn measure(mut boards: Query<(&Diagram, &GomokuArt, &mut Shape)>) {
    for (diagram, own_art, mut shape) in &mut boards {
        let size = diagram.board.size();
        shape.set_if_neq(Shape {
            can_zoom: false,
            cells: IVec2::splat(size.lines().into()),
            aspect: 1.0,
            margin: art::margin(size),
            header: 0.0,
            art_cell: own_art.art_cell,
        });
    }
}
