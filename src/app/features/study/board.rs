//! The replay view's board: what it shows of the record, and what a click or the wheel does on it.

use bevy::{input::mouse::MouseWheel, picking::hover::Hovered, prelude::*, text::EditableText};
use lian_gomoku::{Action, Color, Move, Position, Rule, record::NodeId};

use super::{
    REPLAY,
    record::{self, Study},
};
use crate::{
    audio::{PlaySound, Sound},
    board::{BoardInput, BoardSystems, Measure, input::CellPressed},
    gomoku::{Diagram, Note, point},
    ui::{Wheel, prelude::*},
};

pub(super) fn plugin(app: &mut App) {
    let input = (add_moves, turn_wheel).in_set(BoardSystems::Referee);
    let output = draw_position
        .after(BoardSystems::Referee)
        .before(Measure)
        .run_if(resource_exists_and_changed::<Study>);
    app.add_systems(
        Update,
        (input, output).run_if(resource_exists::<Study>.and_then(in_state(REPLAY))),
    );
}

/// A click on a vacant point follows the variation there, or starts one.
fn add_moves(
    mut presses: MessageReader<CellPressed>,
    board: Single<Entity, With<Diagram>>,
    mut study: ResMut<Study>,
    mut sounds: MessageWriter<PlaySound>,
    mut commands: Commands,
) {
    for press in presses.read().filter(|press| press.board == *board) {
        let Position { board, to_move } = study.position();
        let Some(point) =
            point(press.cell, board.size()).filter(|&point| board.get(point).is_none())
        else {
            continue;
        };
        let is_there = |&branch: &NodeId| {
            study
                .record
                .move_at(branch)
                .is_some_and(|made| made.point == Some(point))
        };
        let next = study
            .branches()
            .0
            .into_iter()
            .find(is_there)
            .unwrap_or_else(|| {
                commands.run(record::keep);
                let parent = study.node();
                study.record_mut().add_move(
                    parent,
                    Move {
                        color: to_move,
                        point: Some(point),
                    },
                )
            });
        study.enter(next);
        sounds.write(PlaySound::new(Sound::Stone));
    }
}

/// Over the comment, the wheel scrolls that instead.
fn turn_wheel(
    mut turns: MessageReader<MouseWheel>,
    mut wheel: Local<Wheel>,
    input: Single<&BoardInput>,
    fields: Query<&Hovered, With<EditableText>>,
    mut study: ResMut<Study>,
) {
    let steps = wheel.steps(turns.read());
    if steps != 0 && **input != BoardInput::NONE && !fields.iter().any(Hovered::get) {
        let at = study.at.saturating_add_signed(steps);
        study.go_to(at);
    }
}

fn draw_position(study: Res<Study>, mut shown: Single<&mut Diagram>) {
    let (Position { board, to_move }, rule) = (study.position(), study.rule());
    let mut diagram = Diagram {
        moves: study.moves(),
        ghost: Some(to_move),
        ..Diagram::new(board)
    };
    if let Some(Move {
        color,
        point: Some(last),
    }) = diagram.moves.last().copied()
    {
        diagram.five = diagram.board.five(last, rule);
        if rule == Rule::Renju && color == Color::Black {
            diagram.explain_foul(last);
        }
    }

    let offer = |(_, action)| {
        if let Action::Offer(point) = action {
            Some(Move {
                color: to_move,
                point: Some(point),
            })
        } else {
            None
        }
    };
    let mut candidates: Vec<_> = study
        .branches()
        .0
        .into_iter()
        .map(|branch| study.record.move_at(branch))
        .collect();
    let offers: Vec<_> = study
        .record
        .actions(study.node())
        .into_iter()
        .map(offer)
        .filter(|offer| offer.is_some() && !candidates.contains(offer))
        .collect();
    candidates.extend(offers);
    if candidates.len() > 1 {
        let note = |(index, made): (usize, Option<Move>)| {
            Some((made?.point?, Note::Candidate(made?.color, letter(index))))
        };
        diagram
            .notes
            .extend(candidates.into_iter().enumerate().filter_map(note));
    }
    shown.set_if_neq(diagram);
}

/// The label of a variation. Those after Z have none.
pub(super) fn letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or(' ')
}
