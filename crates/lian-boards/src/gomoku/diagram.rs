//! What a Gomoku board shows. A diagram comes from a game, or from a record, which may break the
//! rules.

use bevy::prelude::*;
use lian_gomoku::{
    Board, Color, Game, Line, Move, Outcome, Point, Refusal, Size, Step, Symmetry, Victory, Zone,
};

use super::{
    GomokuArt, GomokuBoard, GomokuEvent, GomokuMark, GomokuMarks, GomokuPlugin, GomokuReport,
    LocalSeat, MarkedOffers, WithGomoku, art, offers::offers_due, seats::NoLocalSeat,
};
use crate::board::{BoardSystems, Orientation, Shape, referee::Stamp, requirement::needs};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<GomokuBoard, Described>()
        .add_systems(
            Update,
            (describe_games, measure)
                .chain()
                .in_set(BoardSystems::Measure)
                .in_set(WithGomoku),
        );
}

/// What a Gomoku board shows. A [`GomokuBoard`] keeps its diagram up to date, so the host should
/// change only the `orientation`.
///
/// Spawn a diagram without a board to show any position, such as a record's, which may break the
/// rules. Devices then send only [`CellPressed`](crate::board::CellPressed).
#[derive(Component, Clone, Debug, PartialEq, Eq, Reflect)]
#[component(on_add = needs::<GomokuPlugin>)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq)]
#[require(Shape, GomokuMarks, GomokuArt, Name = Name::new("Gomoku diagram"))]
#[non_exhaustive]
pub struct GomokuDiagram {
    /// The stones.
    pub board: Board,
    /// The moves, for [`MoveNumbers`](super::MoveNumbers) to number. The last move is marked.
    pub moves: Vec<Move>,
    /// The position's own marks. The board's [`GomokuMarks`] take priority over these marks.
    pub marks: GomokuMarks,
    /// The winning line, which is outlined.
    pub five: Option<Line>,
    /// The lines that make a foul.
    pub foul_lines: Vec<Line>,
    /// Where the next stone may be placed. The rest of the board is shaded.
    pub zone: Zone,
    /// The colour of the ghost stone, the faint stone that follows the cursor.
    pub ghost: Option<Color>,
    /// How the board is rotated or mirrored on the screen, together with its coordinates.
    pub orientation: Symmetry,
}

impl GomokuDiagram {
    /// A diagram with these stones and no marks.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            moves: Vec::new(),
            marks: default(),
            five: None,
            foul_lines: Vec::new(),
            zone: Zone::Anywhere,
            ghost: None,
            orientation: Symmetry::default(),
        }
    }

    pub(super) fn cell(&self, point: Point) -> Vec2 {
        let size = self.board.size();
        super::cell(self.orientation.apply(point, size), size)
    }

    pub(super) fn point(&self, cell: IVec2) -> Option<Point> {
        let size = self.board.size();
        Some(
            self.orientation
                .inverse()
                .apply(super::point(cell, size)?, size),
        )
    }

    pub(super) fn orientation(&self) -> Orientation {
        let shown = |cell| {
            super::point(cell, self.board.size()).map_or(cell, |point| self.cell(point).as_ivec2())
        };
        let corner = shown(IVec2::ZERO);
        Orientation {
            corner,
            ways: IVec2::AXES.map(|way| shown(way) - corner),
        }
    }

    fn of(game: &Game, marked: &[Point], is_local_turn: bool) -> Self {
        let mut diagram = Self {
            moves: game.moves().to_vec(),
            ..Self::new(game.board().clone())
        };
        diagram.marks.extend(
            game.forbidden()
                .into_iter()
                .map(|(point, _)| (point, GomokuMark::Forbidden)),
        );
        diagram.marks.extend(
            game.offers()
                .iter()
                .chain(marked)
                .zip('A'..)
                .map(|(&point, letter)| {
                    (point, GomokuMark::Candidate(Color::Black, letter.into()))
                }),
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

    /// Shows the lines that make a black stone on `point` a foul, whether or not the stone has been
    /// played.
    pub fn explain_foul(&mut self, point: Point) {
        let mut before = self.board.clone();
        before.remove(point);
        self.foul_lines = before
            .explain_foul(point)
            .map(|(_, lines)| lines)
            .unwrap_or_default();
    }
}

impl Default for GomokuDiagram {
    fn default() -> Self {
        Self::new(Board::new(Size::STANDARD))
    }
}

/// The position that a board's diagram was last made for, and whether it was a local player's turn.
/// A running clock changes the board in every frame, but not this component.
#[derive(Component, Default, PartialEq)]
struct Described(Option<(Stamp, bool)>);

type GameBoard<'a> = (
    Entity,
    &'a GomokuBoard,
    Option<&'a LocalSeat>,
    Has<NoLocalSeat>,
    Option<&'a mut MarkedOffers>,
    &'a mut Described,
    &'a mut GomokuDiagram,
);

fn describe_games(mut boards: Query<GameBoard>, mut reports: MessageReader<GomokuReport>) {
    let is_news = |report: &&GomokuReport| {
        !matches!(
            report.event,
            GomokuEvent::TimeLow(_) | GomokuEvent::Ignored(_)
        )
    };
    let news: Vec<_> = reports.read().filter(is_news).collect();
    for (entity, board, local, is_unseated, mut marked, mut described, mut diagram) in &mut boards {
        if let Some(marked) = marked
            .as_mut()
            .filter(|marked| !marked.is_empty() && offers_due(&board.game) == 0)
        {
            marked.clear();
        }
        let is_marked_anew = marked.as_ref().is_some_and(|marked| marked.is_changed());
        let latest = news.iter().rfind(|report| report.board == entity);
        let is_local_turn =
            !board.paused && !is_unseated && local.is_none_or(|seat| seat.0 == board.game.actor());
        let is_outdated = described.set_if_neq(Described(Some((board.position, is_local_turn))));
        if latest.is_none() && !is_outdated && !is_marked_anew {
            continue;
        }
        let marked = marked
            .map(|marked| marked.valid_in(&board.game))
            .unwrap_or_default();
        *diagram = GomokuDiagram {
            orientation: diagram.orientation,
            ..GomokuDiagram::of(&board.game, &marked, is_local_turn)
        };
        if let Some(GomokuEvent::Refused(_, Refusal::Forbidden(point, _))) =
            latest.map(|report| &report.event)
        {
            diagram.explain_foul(*point);
        }
    }
}

fn measure(mut boards: Query<(&GomokuDiagram, &GomokuArt, &mut Shape)>) {
    for (diagram, own_art, mut shape) in &mut boards {
        let size = diagram.board.size();
        shape.set_if_neq(Shape {
            can_zoom: false,
            cells: IVec2::splat(size.lines().into()),
            aspect: 1.0,
            margin: art::margin(size),
            header: 0.0,
            art_cell: own_art.art_cell,
            orientation: diagram.orientation(),
        });
    }
}
