//! The replay view's board: what it shows of the record, and what a click or the wheel does on it.

use bevy::{input::mouse::MouseWheel, picking::hover::Hovered, prelude::*, text::EditableText};
use lian_gomoku::{Action, Color, Move, Point, Position, Rule, record::NodeId};

use super::study::{Study, edit};
use crate::{
    app::screen::Screen,
    audio::{Play, Sound},
    board::{BoardInput, BoardSystems, CellPressed, Measure},
    gomoku::{Diagram, Note, point},
    ui::Wheel,
};

pub(super) fn plugin(app: &mut App) {
    let input = (add_moves, turn_wheel).in_set(BoardSystems::Referee);
    let output =
        draw_position.after(BoardSystems::Referee).before(Measure).run_if(resource_exists_and_changed::<Study>);
    app.add_systems(Update, (input, output).run_if(resource_exists::<Study>.and_then(in_state(Screen::Replay))))
        // A library can take a lot of memory.
        .add_systems(OnExit(Screen::Replay), |mut commands: Commands| commands.remove_resource::<Study>());
}

/// A click on a vacant point follows the variation there, or starts one.
fn play_at(world: &mut World, point: Point) {
    let mut study = world.resource_mut::<Study>();
    let Position { board, to_move } = study.position();
    if board.get(point).is_some() {
        return;
    }
    let is_there = |&branch: &NodeId| study.record.move_at(branch).is_some_and(|made| made.point == Some(point));
    match study.branches().0.into_iter().find(is_there) {
        Some(known) => study.enter(known),
        None => edit(world, |study| {
            let parent = study.node();
            let added = study.record_mut().add_move(parent, Move { color: to_move, point: Some(point) });
            study.enter(added);
        }),
    }
    world.write_message(Play(Sound::Stone, 0));
}

fn add_moves(mut presses: MessageReader<CellPressed>, study: Res<Study>, mut commands: Commands) {
    for point in presses.read().filter_map(|press| point(press.cell, study.record.size())) {
        commands.queue(move |world: &mut World| play_at(world, point));
    }
}

/// Over the comment, the wheel scrolls that instead.
fn turn_wheel(
    (mut turns, mut wheel): (MessageReader<MouseWheel>, Local<Wheel>),
    (input, fields): (Single<&BoardInput>, Query<&Hovered, With<EditableText>>),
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
    let mut diagram = Diagram { moves: study.moves(), ghost: Some(to_move), ..Diagram::new(board) };
    if let Some(Move { color, point: Some(last) }) = diagram.moves.last().copied() {
        diagram.five = diagram.board.five(last, rule);
        if rule == Rule::Renju && color == Color::Black {
            diagram.explain_foul(last);
        }
    }

    let offer = |(_, action)| {
        if let Action::Offer(point) = action { Some(Move { color: to_move, point: Some(point) }) } else { None }
    };
    let mut candidates: Vec<_> = study.branches().0.into_iter().map(|branch| study.record.move_at(branch)).collect();
    let offers: Vec<_> = study
        .record
        .actions(study.node())
        .into_iter()
        .map(offer)
        .filter(|offer| offer.is_some() && !candidates.contains(offer))
        .collect();
    candidates.extend(offers);
    if candidates.len() > 1 {
        let note =
            |(index, made): (usize, Option<Move>)| Some((made?.point?, Note::Candidate(made?.color, letter(index))));
        diagram.notes.extend(candidates.into_iter().enumerate().filter_map(note));
    }
    shown.set_if_neq(diagram);
}

/// The label of a variation. Those after Z have none.
pub(super) fn letter(index: usize) -> char {
    ('A'..='Z').nth(index).unwrap_or(' ')
}
