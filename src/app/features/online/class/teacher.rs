//! Sends the teacher's board to the class, and shows the teacher's bar above it.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use lian_gomoku::{Color, Point, Position};
use lian_net::{Class, Floor, Request, Slide, SlideMark};
use lian_runtime::Wake;

use super::board::drawn;
use crate::{
    app::{
        features::online::{
            ROOM,
            club::ClubDialog,
            session::{JoinedRoom, Session, request},
        },
        shell::{
            boards::{BoardInset, BoardPlace},
            prelude::*,
        },
    },
    board::{BoardSystems, CellPressed, MarkShape},
    gomoku::{GomokuDiagram, GomokuMark, GomokuMarks},
};

const BAR_HEIGHT: f32 = 46.0;
/// Holding an arrow key would otherwise send more than the server allows.
const BETWEEN_SLIDES: Duration = Duration::from_millis(100);

pub(super) fn plugin(app: &mut App) {
    let teach = (send_slide, show_answers)
        .after(BoardSystems::Draw)
        .run_if(resource_exists::<Session>);
    app.add_systems(Update, (make_room, teach))
        .add_overlay(Layer::Banner, bar);
}

fn lesson(session: &Session) -> Option<(&JoinedRoom, &Class)> {
    let joined = session.joined.as_ref().filter(|joined| joined.teaches())?;
    Some((joined, joined.room.table.class()?))
}

type OnScreen = (With<ScreenBoard>, With<GomokuDiagram>);

fn make_room(
    session: Option<Res<Session>>,
    boards: Query<(), OnScreen>,
    mut inset: ResMut<BoardInset>,
) {
    let has_bar = session.is_some_and(|session| lesson(&session).is_some()) && !boards.is_empty();
    inset.set_if_neq(BoardInset(if has_bar { BAR_HEIGHT } else { 0.0 }));
}

/// How many pupils have answered with each point.
fn tally(class: &Class) -> impl Iterator<Item = (Point, SlideMark)> {
    let mut counts = BTreeMap::new();
    class
        .answers
        .iter()
        .for_each(|&(_, point)| *counts.entry(point).or_default() += 1);
    counts
        .into_iter()
        .map(|(point, count)| (point, SlideMark::Answers(count)))
}

/// The marks of variations would give a puzzle's answer away, so the pupils do not get them.
fn for_pupils(mark: &GomokuMark) -> Option<SlideMark> {
    match mark {
        GomokuMark::Label(text) => lian_net::has_visible_character(text)
            .then(|| SlideMark::Label(text.trim().chars().take(6).collect())),
        GomokuMark::Shape(MarkShape::Circle) => Some(SlideMark::Circle),
        GomokuMark::Shape(MarkShape::Square) => Some(SlideMark::Square),
        GomokuMark::Shape(MarkShape::Triangle) => Some(SlideMark::Triangle),
        GomokuMark::Shape(_) => Some(SlideMark::Cross),
        _ => None,
    }
}

fn slide(diagram: &GomokuDiagram, class: &Class) -> Slide {
    let (last, board) = (diagram.moves.last(), diagram.board.clone());
    let by_count = if board.stones().count().is_multiple_of(2) {
        Color::Black
    } else {
        Color::White
    };
    let to_move = diagram
        .ghost
        .or(last.map(|made| !made.color))
        .unwrap_or(by_count);
    let position = Position { board, to_move };
    let is_revealed = class.floor == Floor::Teacher && class.slide.position == position;
    let own = diagram
        .marks
        .iter()
        .rev()
        .filter_map(|(point, mark)| Some((*point, for_pupils(mark)?)));
    let marks = BTreeMap::from_iter(own.chain(tally(class).filter(|_| is_revealed)));
    Slide {
        position,
        last: last.and_then(|made| made.point),
        marks: marks.into_iter().collect(),
    }
}

fn send_slide(
    session: Res<Session>,
    diagram: Single<&GomokuDiagram, With<ScreenBoard>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut sent: Local<Option<(Slide, Duration)>>,
) {
    let Some((_, class)) = lesson(&session).filter(|_| session.is_connected) else {
        return *sent = None;
    };
    let slide = slide(&diagram, class);
    match &*sent {
        Some((last, _)) if *last == slide => {}
        Some((_, at)) if time.elapsed() < *at + BETWEEN_SLIDES => wake.after(BETWEEN_SLIDES),
        _ => {
            session.client.send(Request::Show {
                slide: Box::new(slide.clone()),
            });
            *sent = Some((slide, time.elapsed()));
        }
    }
}

/// The board may have marks of its screen's own, such as the analysis, which stay.
fn show_answers(
    session: Res<Session>,
    mut marks: Single<&mut GomokuMarks, OnScreen>,
    mut added: Local<Vec<(Point, GomokuMark)>>,
    mut wake: ResMut<Wake>,
) {
    let answers = lesson(&session)
        .into_iter()
        .flat_map(|(_, class)| tally(class));
    let answers = Vec::from_iter(answers.map(|(point, mark)| (point, drawn(&mark))));
    if *added != answers || !marks.starts_with(&answers) {
        marks.retain(|mark| !added.contains(mark));
        marks.splice(..0, answers.iter().cloned());
        *added = answers;
        wake.now();
    }
}

/// Plays the move of the pupil who was handed it, as if the teacher had clicked there.
pub(in crate::app::features::online) fn play_answer(
    In(point): In<Point>,
    session: Res<Session>,
    boards: Query<(Entity, &GomokuDiagram), With<ScreenBoard>>,
    mut presses: MessageWriter<CellPressed>,
) {
    if lesson(&session).is_some_and(|(_, class)| matches!(class.floor, Floor::Pupil(_))) {
        for (board, diagram) in &boards {
            let size = diagram.board.size();
            let seen = diagram.orientation.apply(point, size);
            presses.write(CellPressed::new(
                board,
                IVec2::new(seen.col(), size.row_from_top(seen)),
            ));
        }
    }
}

fn bar(
    session: If<Res<Session>>,
    (inset, place, canvas): (Res<BoardInset>, Res<BoardPlace>, Res<Canvas>),
    screen: Res<State<Screen>>,
    locale: Res<Locale>,
) -> Option<View> {
    let (joined, class) = lesson(&session).filter(|_| inset.0 > 0.0)?;
    let pupils = joined.room.members.len() - 1;
    let ask = |label, floor| {
        command(&locale, label, &["F5"])
            .chosen(true)
            .on(request(Request::Ask { floor }))
    };
    let (state, buttons) = match class.floor {
        Floor::Teacher => (
            t!(locale, "pupil-count", count = pupils),
            vec![
                ask("ask-everyone", Floor::Everyone),
                command(&locale, "hand-move", &["F6"]).on(insert(ClubDialog::Pupils)),
            ],
        ),
        Floor::Everyone => (
            t!(
                locale,
                "answer-count",
                count = class.answers.len(),
                pupils = pupils
            ),
            vec![ask("show-answers", Floor::Teacher)],
        ),
        Floor::Pupil(pupil) => {
            let name = joined.room.member(pupil).map_or("", |it| &it.name);
            (
                t!(locale, "pupil-moves", name = name),
                vec![ask("take-move-back", Floor::Teacher)],
            )
        }
    };
    let back = (**screen != ROOM).then(|| link(&locale, "to-class", &["F7"], ROOM));
    let place = place
        .rect()
        .unwrap_or(Rect::from_corners(Vec2::ZERO, **canvas));
    let width = place.width().min(620.0);
    let bar = card(XS).with(|node| {
        (node.flex_direction, node.align_items, node.padding) = (
            FlexDirection::Row,
            AlignItems::Center,
            UiRect::axes(px(S), px(XS)),
        )
    });
    let bar = bar
        .child(text(Type::Small, state).unbroken().clipped().grow())
        .children(buttons.into_iter().chain(back).map(low));
    Some(
        overlay().child(
            bar.width(width)
                .at(Vec2::new(place.center().x - width / 2.0, place.min.y)),
        ),
    )
}
