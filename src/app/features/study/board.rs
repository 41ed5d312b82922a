//! The replay screen's board: what is drawn, and what a click or the mouse wheel does.

use bevy::{input::mouse::MouseWheel, picking::hover::Hovered, prelude::*, text::EditableText};
use lian_gomoku::{Action, Color, Move, Point, Position, record::Mark};
use lian_ui::{List, Wheel, scroll_range};

use super::{
    REPLAY,
    replay::moves::variation_letter,
    room::Findings,
    state::{Study, UpdateFindings},
};
use crate::{
    app::shell::boards::ScreenBoard,
    audio::{PlaySound, Sound},
    board::{BoardControl, BoardGeometry, BoardInput, BoardSystems, CellPressed},
    gomoku::{GomokuDiagram, GomokuMark},
};

pub(super) fn plugin(app: &mut App) {
    let input = (handle_clicks, step_with_wheel).in_set(BoardSystems::Referee);
    let output = draw_position
        .after(UpdateFindings)
        .before(BoardSystems::Measure)
        .run_if(resource_exists_and_changed::<Study>.or_else(Findings::have_changed));
    app.add_systems(
        Update,
        (input, output).run_if(resource_exists::<Study>.and_then(in_state(REPLAY))),
    );
}

/// A click on an empty point follows the variation there or starts a new variation, unless a study
/// room tool is selected.
fn handle_clicks(
    mut presses: MessageReader<CellPressed>,
    board: Single<(Entity, &BoardGeometry), With<ScreenBoard>>,
    mut study: ResMut<Study>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (board, geometry) = *board;
    for point in presses
        .read()
        .filter(|press| press.board == board && press.control == BoardControl::Choose)
        .filter_map(|press| press.cell::<Point>(geometry))
    {
        if study.use_tool(point) {
            sounds.write(PlaySound::new(Sound::Click));
        } else if study.position().board.get(point).is_none() {
            study.play(point);
            sounds.write(PlaySound::new(Sound::Stone));
        }
    }
}

/// The mouse wheel steps through the moves, except over a text field or a list that can scroll.
fn step_with_wheel(
    mut turns: MessageReader<MouseWheel>,
    mut wheel: Local<Wheel>,
    input: Single<&BoardInput, With<ScreenBoard>>,
    scrollers: Query<
        (&Hovered, &ComputedNode, Has<EditableText>),
        Or<(With<EditableText>, With<List>)>,
    >,
    mut study: ResMut<Study>,
) {
    let scrolls = |(hovered, node, is_field): (&Hovered, _, bool)| {
        hovered.get() && (is_field || scroll_range(node) > 0.0)
    };
    let steps = wheel.steps(turns.read());
    if steps != 0 && **input != BoardInput::NONE && !scrollers.iter().any(scrolls) {
        let at = study.at.saturating_add_signed(steps);
        study.go_to(at);
    }
}

fn draw_position(
    study: Res<Study>,
    findings: Findings,
    mut shown: Single<&mut GomokuDiagram, With<ScreenBoard>>,
) {
    let (Position { board, to_move }, rule) = (study.position(), study.rule());
    let mut diagram = GomokuDiagram::new(board);
    (diagram.moves, diagram.orientation) = (study.moves(), study.orientation);
    diagram.ghost = study.tool().is_none().then_some(to_move);
    if let Some(Move {
        color,
        point: Some(last),
    }) = diagram.moves.last().copied()
    {
        diagram.five = diagram.board.five(last, rule);
        if rule == lian_gomoku::Rule::Renju && color == Color::Black {
            diagram.explain_foul(last);
        }
    }
    let marks = study.record.marks(study.node());
    let last = diagram.moves.last().and_then(|made| made.point);
    // A label on the last stone normally names its variation, and is hidden. The study room shows
    // the label, because the player may have just placed it.
    let is_drawn = |(point, mark): &(Point, Mark)| {
        Some(*point) != last || !matches!(mark, Mark::Label(_)) || study.is_in_room()
    };
    let drawn = marks
        .iter()
        .filter(|mark| is_drawn(mark))
        .map(|(point, mark)| (*point, mark.clone().into()));
    let all = findings
        .board_marks(&study)
        .into_iter()
        .chain(candidates(&study, to_move, &marks))
        .chain(drawn);
    diagram.marks = all.collect();
    shown.set_if_neq(diagram);
}

/// Marks for the variations and the offered moves, each with its label or a letter. A single
/// continuation is marked only if it has a label.
fn candidates(study: &Study, color: Color, marks: &[(Point, Mark)]) -> Vec<(Point, GomokuMark)> {
    let branches = study.record.children(study.node());
    let mut moves: Vec<_> = branches
        .map(|branch| study.record.move_at(branch))
        .collect();
    for (_, action) in study.record.actions(study.node()) {
        if let Action::Offer(point) = action {
            let offer = Some(Move {
                color,
                point: Some(point),
            });
            moves.extend((!moves.contains(&offer)).then_some(offer));
        }
    }
    let note = |(index, &made): (usize, &Option<Move>)| {
        let point = made?.point?;
        let name = match marks.iter().find(|&&(marked, _)| marked == point) {
            Some((_, Mark::Label(label))) => label.clone(),
            None if moves.len() > 1 => variation_letter(index, marks),
            _ => return None,
        };
        Some((point, GomokuMark::Variation(name)))
    };
    moves.iter().enumerate().filter_map(note).collect()
}
