//! The class board.

use lian_net::{Connection, ErrorCode, Event, Floor, Request, Slide, SlideMark};
use serde_json::json;

use super::{Person, club};
use crate::Guest;

fn answers(guest: &Guest) -> Vec<String> {
    Vec::from_iter(
        guest
            .room
            .table
            .class()
            .unwrap()
            .answers
            .iter()
            .map(|(_, point)| point.to_string()),
    )
}

#[tokio::test]
async fn pupils_follow_the_teacher_and_only_the_teacher_sees_all_their_answers() {
    let (_server, address, teacher) = club(|_| {}).await;
    let mut teacher = teacher
        .enter(json!({"type": "create", "name": "Class", "game": {"kind": "class"}}))
        .await;
    let join = json!({"type": "join", "code": teacher.room.code});
    let mut visitor = Person(Connection::open(&address, "Vic").await.unwrap());
    assert_eq!(
        visitor.error(join.clone()).await,
        Some(ErrorCode::MembersOnly)
    );
    let mut ann = Person::member(&address, "Ann")
        .await
        .enter(join.clone())
        .await;
    let mut bo = Person::member(&address, "Bo")
        .await
        .enter(join.clone())
        .await;

    let point = |name: &str| name.parse().unwrap();
    let answer = |name| Request::Answer { point: point(name) };
    let mut slide = Slide {
        marks: vec![(point("i9"), SlideMark::Label("A".into()))],
        ..Slide::default()
    };
    slide.position.play(point("h8")).unwrap();
    let show = |slide: &Slide| Request::Show {
        slide: Box::new(slide.clone()),
    };
    teacher.request(show(&slide)).await.unwrap();
    assert_eq!(ann.request(answer("i9")).await, Err(ErrorCode::NotNow));
    assert_eq!(ann.room.table.class().unwrap().slide, slide);

    teacher
        .request(Request::Ask {
            floor: Floor::Everyone,
        })
        .await
        .unwrap();
    assert_eq!(ann.request(answer("h8")).await, Err(ErrorCode::Refused));
    ann.request(answer("g7")).await.unwrap();
    ann.request(answer("i9")).await.unwrap();
    bo.request(answer("h9")).await.unwrap();
    let cy = Person::member(&address, "Cy").await.enter(join).await;
    teacher.sync().await;
    ann.sync().await;
    assert_eq!(
        [&teacher, &ann, &bo, &cy].map(|it| answers(it).join(" ")),
        ["i9 h9", "i9", "h9", ""]
    );

    teacher
        .request(Request::Ask {
            floor: Floor::Pupil(bo.id),
        })
        .await
        .unwrap();
    assert_eq!(ann.request(answer("a1")).await, Err(ErrorCode::NotNow));
    bo.request(answer("a1")).await.unwrap();
    teacher
        .wait_for(Event::Answered { point: point("a1") })
        .await;
    slide.position.play(point("a1")).unwrap();
    teacher.request(show(&slide)).await.unwrap();
    assert_eq!(
        (teacher.room.table.class().unwrap().floor, answers(&teacher)),
        (Floor::Teacher, vec![])
    );
    slide.marks.push((point("t20"), SlideMark::Cross));
    assert_eq!(teacher.request(show(&slide)).await, Err(ErrorCode::Refused));
}

#[tokio::test]
async fn an_answer_outlasts_a_lost_connection_and_a_pupil_has_only_one() {
    let (_server, address, teacher) = club(|limits| limits.away_seconds = 2).await;
    let mut teacher = teacher
        .enter(json!({"type": "create", "name": "Class", "game": {"kind": "class"}}))
        .await;
    let join = json!({"type": "join", "code": teacher.room.code});
    let enter = async || {
        Person::member(&address, "Ann")
            .await
            .enter(join.clone())
            .await
    };
    let answer = |name: &str| Request::Answer {
        point: name.parse().unwrap(),
    };
    let floor = Floor::Everyone;
    teacher.request(Request::Ask { floor }).await.unwrap();
    let mut ann = enter().await;
    ann.request(answer("g7")).await.unwrap();
    drop(ann);
    teacher.wait_for(Event::Dropped).await;
    assert_eq!(answers(&teacher), ["g7"]);

    let ann = enter().await;
    assert_eq!(answers(&ann), ["g7"]);
    // A phone that wakes up may be back before the server has missed it.
    let mut again = enter().await;
    again.request(answer("h8")).await.unwrap();
    teacher.sync().await;
    assert_eq!(answers(&teacher), ["h8"]);
    assert_eq!(teacher.room.members.len(), 2);

    drop(again);
    teacher.wait_for(Event::Left).await;
    assert_eq!(teacher.room.members.len(), 1);
}

#[tokio::test]
async fn a_pupil_who_has_the_move_keeps_it_through_a_lost_connection() {
    let (_server, address, teacher) = club(|_| {}).await;
    let mut teacher = teacher
        .enter(json!({"type": "create", "name": "Class", "game": {"kind": "class"}}))
        .await;
    let join = json!({"type": "join", "code": teacher.room.code});
    let enter = async || {
        Person::member(&address, "Ann")
            .await
            .enter(join.clone())
            .await
    };
    let ann = enter().await;
    let floor = Floor::Pupil(ann.id);
    teacher.request(Request::Ask { floor }).await.unwrap();
    drop(ann);
    teacher.wait_for(Event::Dropped).await;

    let point = "h8".parse().unwrap();
    let mut ann = enter().await;
    ann.request(Request::Answer { point }).await.unwrap();
    teacher.wait_for(Event::Answered { point }).await;
}
