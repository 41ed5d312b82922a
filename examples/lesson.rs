//! A Gomoku lesson with marks, hints and its own referee: `cargo run --example lesson`.
//!
//! The pupil clicks a point to try it, and clicks again to play it. The lesson accepts only moves
//! that still win, and the computer defends.

use std::time::Duration;

use bevy::{input::common_conditions::input_just_pressed, prelude::*};
use lian::{
    board::{MarkShape, Origin, Proposal},
    computer::{Analyse, Analysis},
    engine::Level,
    gomoku::{
        GomokuMark, GomokuMarks,
        rules::{self, Action, Game, Point, Position, Rules, Size},
    },
    prelude::*,
};

const STONES: &str = "f8 e8 g8 g9 h8 h10 i9 f7 i10 k6";
const TASK: &str = "Black wins. The marked stones can make a four and a three at once.";

#[derive(Resource, Default)]
struct Lesson {
    words: String,
    /// The point that the pupil has clicked once.
    tried: Option<Point>,

    wrong: Option<Point>,
    shows_hint: bool,
}

/// A move that the pupil has confirmed. The same entity analyses the position after the move.
#[derive(Component)]
struct Confirmed(Point, Proposal<GomokuRequest>);

fn main() -> AppExit {
    App::new()
        .add_plugins((
            DefaultPlugins,
            GomokuPlugin::default(),
            ComputerPlugin::default(),
        ))
        .insert_resource(Lesson::saying(TASK))
        .add_systems(Startup, spawn_lesson)
        .add_systems(
            Update,
            (
                toggle_hint.run_if(input_just_pressed(KeyCode::KeyH)),
                restart.run_if(input_just_pressed(KeyCode::KeyR)),
                judge,
                show_lesson,
            )
                .chain()
                .after(BoardSystems::Referee)
                .before(BoardSystems::Mirror),
        )
        .run()
}

impl Lesson {
    fn saying(words: &str) -> Self {
        Self {
            words: words.into(),
            ..default()
        }
    }
}

fn problem() -> Result<Game> {
    let mut position = Position::empty(Size::STANDARD);
    for point in STONES.split(' ') {
        position.play(point.parse()?)?;
    }
    Ok(Game::from_position(Rules::default(), position))
}

fn quick_analysis() -> Analyse {
    Analyse::default().with_time(Duration::from_secs(2))
}

fn spawn_lesson(mut commands: Commands) -> Result {
    commands.spawn(Camera2d);
    let column = Node {
        width: percent(100),
        height: percent(100),
        flex_direction: FlexDirection::Column,
        padding: px(12).all(),
        ..default()
    };
    let words = (
        Text::default(),
        Node {
            min_height: px(52),
            ..default()
        },
    );
    let root = commands.spawn((column, children![words])).id();
    let slot = commands
        .spawn((
            Node {
                flex_grow: 1.0,
                ..default()
            },
            ChildOf(root),
        ))
        .id();

    let game = problem()?;
    let defender = ComputerPlayer::new(Level::try_from(5)?, !game.actor());
    let teacher = (HostReferee::default(), quick_analysis());
    commands
        .spawn((GomokuBoard::new(game), BoardNode(slot), defender, teacher))
        .observe(listen);
    Ok(())
}

fn listen(
    report: On<GomokuReport>,
    board: Single<&GomokuBoard>,
    pending: Query<Entity, With<Confirmed>>,
    mut lesson: ResMut<Lesson>,
    mut commands: Commands,
) {
    if report.event.changes_game() {
        pending
            .iter()
            .for_each(|stale| commands.entity(stale).despawn());
    }
    match &report.event {
        GomokuEvent::Proposed(proposal) => match proposal.action {
            GomokuAction::Act(Action::Place(point)) if proposal.origin == Origin::Device => {
                let mut after = board.game().clone();
                if lesson.tried.replace(point) != Some(point) {
                    (lesson.words, lesson.wrong) = ("Click it again to play it.".into(), None);
                } else if after.act(proposal.seat, Action::Place(point)).is_ok()
                    && after.outcome().is_some()
                {
                    commands.trigger(proposal.accept());
                } else {
                    commands.spawn((
                        Confirmed(point, proposal.clone()),
                        quick_analysis().of_game(&after),
                    ));
                    lesson.words = "Let me see.".into();
                }
            }
            _ => commands.trigger(proposal.accept()),
        },
        GomokuEvent::Acted(..) if report.origin == Origin::Device => {
            *lesson = Lesson::saying("Right!")
        }
        GomokuEvent::Acted(..) => *lesson = Lesson::saying("White has answered. Go on."),
        GomokuEvent::Ended(_) => *lesson = Lesson::saying("Five in a row. Well done!"),
        GomokuEvent::Loaded => *lesson = Lesson::saying(TASK),
        _ => {}
    }
}

fn judge(
    moves: Query<(Entity, &Confirmed, &Analysis)>,
    mut lesson: ResMut<Lesson>,
    mut commands: Commands,
) {
    for (entity, Confirmed(point, proposal), analysis) in
        moves.iter().filter(|(.., analysis)| analysis.is_done)
    {
        let defence = analysis.lines.first().and_then(|line| line.score);
        if defence.is_some_and(|score| score.loses_in().is_some()) {
            commands.trigger(proposal.accept());
        } else {
            commands.trigger(proposal.reject());
            *lesson = Lesson {
                wrong: Some(*point),
                ..Lesson::saying("White can defend against that. Try again.")
            };
        }
        commands.entity(entity).despawn();
    }
}

fn toggle_hint(mut lesson: ResMut<Lesson>) {
    lesson.shows_hint ^= true;
}

fn restart(board: Single<Entity, With<GomokuBoard>>, mut commands: Commands) -> Result {
    let game = problem()?;
    commands.trigger(GomokuRequest::new(
        *board,
        game.actor(),
        GomokuAction::Load(Box::new(game)),
    ));
    Ok(())
}

fn show_lesson(
    board: Single<(&GomokuBoard, &Analysis, &mut GomokuMarks)>,
    lesson: Res<Lesson>,
    mut text: Single<&mut Text>,
) -> Result {
    let (board, analysis, mut shown) = board.into_inner();
    let mut marks = GomokuMarks::default();
    marks.extend(lesson.tried.map(|point| {
        (
            point,
            GomokuMark::Candidate(rules::Color::Black, "?".into()),
        )
    }));
    marks.extend(lesson.wrong.map(|point| (point, GomokuMark::Flaw)));
    if lesson.shows_hint {
        marks.extend(analysis.marks(0).0);
    } else if board.game().moves().is_empty() {
        for point in ["f8", "g8", "h8"] {
            marks.push((point.parse()?, GomokuMark::Shape(MarkShape::Triangle)));
        }
        for (point, label) in [("i9", "A"), ("i10", "B")] {
            marks.push((point.parse()?, GomokuMark::Label(label.into())));
        }
        marks.push(("i10".parse()?, GomokuMark::Arrow("i12".parse()?)));
    }
    shown.set_if_neq(marks);
    text.set_if_neq(Text(format!(
        "{}\nH shows a hint, and R starts again.",
        lesson.words
    )));
    Ok(())
}
