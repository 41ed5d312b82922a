//! The board in a class's room. A pupil's follows the teacher, and the teacher's takes moves.

use bevy::prelude::*;
use lian_gomoku::{Move, Point};
use lian_net::{Request, Slide, SlideMark};

use crate::{
    app::{
        features::online::{ROOM, session::Session},
        shell::prelude::*,
    },
    audio::{PlaySound, Sound},
    board::{BoardControl, BoardGeometry, BoardSystems, CellPressed, MarkShape},
    gomoku::{GomokuDiagram, GomokuMark},
};

pub(super) fn plugin(app: &mut App) {
    let systems = (
        take_clicks,
        follow_teacher.run_if(resource_exists_and_changed::<Session>),
    );
    app.add_systems(
        Update,
        systems
            .in_set(BoardSystems::Referee)
            .run_if(in_state(ROOM).and_then(resource_exists::<Session>)),
    );
}

#[derive(Component)]
struct ClassBoard;

pub(in crate::app::features::online) fn show(session: Res<Session>, mut commands: Commands) {
    if let Some(class) = session
        .joined
        .as_ref()
        .and_then(|joined| joined.room.table.class())
    {
        let mut diagram = diagram(&class.slide);
        diagram
            .marks
            .retain(|(_, mark)| !matches!(mark, GomokuMark::Badge { .. }));
        commands.open_board(ROOM, (diagram, ClassBoard));
    }
}

fn diagram(
    Slide {
        position,
        last,
        marks,
    }: &Slide,
) -> GomokuDiagram {
    let mut diagram = GomokuDiagram::new(position.board.clone());
    let made = last.and_then(|point| {
        Some(Move {
            color: position.board.get(point)?,
            point: Some(point),
        })
    });
    (diagram.moves, diagram.ghost) = (Vec::from_iter(made), Some(position.to_move));
    diagram.marks = marks
        .iter()
        .map(|(point, mark)| (*point, drawn(mark)))
        .collect();
    diagram
}

pub(super) fn drawn(mark: &SlideMark) -> GomokuMark {
    match mark {
        SlideMark::Label(text) => GomokuMark::Label(text.clone()),
        SlideMark::Answers(count) => GomokuMark::Badge {
            text: count.to_string(),
            is_chosen: true,
        },
        SlideMark::Circle => GomokuMark::Shape(MarkShape::Circle),
        SlideMark::Square => GomokuMark::Shape(MarkShape::Square),
        SlideMark::Triangle => GomokuMark::Shape(MarkShape::Triangle),
        _ => GomokuMark::Shape(MarkShape::Cross),
    }
}

fn follow_teacher(
    session: Res<Session>,
    mut shown: Single<&mut GomokuDiagram, With<ClassBoard>>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let Some((joined, class)) = session
        .joined
        .as_ref()
        .and_then(|it| Some((it, it.room.table.class()?)))
        .filter(|it| !it.0.plays())
    else {
        return;
    };
    let mut diagram = diagram(&class.slide);
    diagram.ghost.take_if(|_| !class.asks(joined.you));
    let own = class.answers.iter().map(|&(_, point)| {
        (
            point,
            GomokuMark::Candidate(class.slide.position.to_move, "?".into()),
        )
    });
    diagram.marks.extend(own);
    if diagram.board.stones().count() == shown.board.stones().count() + 1 {
        sounds.write(PlaySound::new(Sound::Stone));
    }
    shown.set_if_neq(diagram);
}

fn take_clicks(
    mut presses: MessageReader<CellPressed>,
    board: Single<(Entity, &BoardGeometry, &mut GomokuDiagram), With<ClassBoard>>,
    session: Res<Session>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (board, geometry, mut diagram) = board.into_inner();
    let teaches = session
        .joined
        .as_ref()
        .is_some_and(|joined| joined.teaches());
    let chosen = presses
        .read()
        .filter(|press| press.board == board && press.control == BoardControl::Choose);
    for point in chosen.filter_map(|press| press.cell::<Point>(geometry)) {
        let Some(color) = diagram.ghost.filter(|_| diagram.board.get(point).is_none()) else {
            continue;
        };
        sounds.write(PlaySound::new(Sound::Stone));
        if !teaches {
            session.client.send(Request::Answer { point });
        } else if diagram.board.place(point, color).is_ok() {
            diagram.moves.push(Move {
                color,
                point: Some(point),
            });
            diagram.marks.clear();
            diagram.ghost = Some(!color);
        }
    }
}

pub(super) fn take_back(mut diagram: Single<&mut GomokuDiagram, With<ScreenBoard>>) {
    if let Some(Move {
        color,
        point: Some(point),
    }) = diagram.moves.pop()
    {
        diagram.board.remove(point);
        diagram.ghost = Some(color);
    }
}
