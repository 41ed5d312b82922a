//! The tutorials: a few short lessons each for Lianliankan and Gomoku, played on a real board.
//!
//! `courses.rs` has the lessons' boards and judges the moves. In this file, `begin` opens a lesson
//! and `view` shows its instructions.

mod courses;

use bevy::prelude::*;
use courses::{Course, LessonStatus, Task};
use lian_content::Hue;
use lian_engine::Level;
use lian_gomoku::Player;
use lian_tiles::Status;

use crate::{
    app::{
        play::{
            computer::{Opponent, OpponentKind, SeatedOpponent},
            gomoku::Prompt,
            settings::PlaySettings,
        },
        shell::{boards::with_panel, devices::ViewOnly, mods::ChosenTileSet, prelude::*},
    },
    board::BoardSystems,
    gomoku::GomokuBoard,
    tiles::TileBoard,
};

const TUTORIAL: Screen = Screen::new("Tutorial");
const OPPONENT_LEVEL: u8 = 4;

pub(crate) fn plugin(app: &mut App) {
    app.add_screen(TUTORIAL, view)
        .add_systems(
            Update,
            stop_after_a_mistake
                .after(BoardSystems::Referee)
                .in_set(WithBoard::Gomoku),
        )
        .add_menu_entry(
            MenuSection::LIANLIANKAN.at(5, 0),
            menu_entry(courses::TILES, &["T"]),
        )
        .add_menu_entry(
            MenuSection::GOMOKU.at(4, 1),
            menu_entry(courses::GOMOKU, &["Y"]),
        );
}

#[derive(Component, Clone, Copy)]
struct Lesson {
    course: Course,
    index: usize,
}

/// Stops the board from taking input after a wrong move.
fn stop_after_a_mistake(
    board: Single<(Entity, &Lesson, &GomokuBoard), (Changed<GomokuBoard>, Without<ViewOnly>)>,
    mut commands: Commands,
) {
    let (entity, lesson, board) = *board;
    if lesson.status(None, Some(board)) == LessonStatus::Failed {
        commands.entity(entity).insert(ViewOnly);
    }
}

fn menu_entry(course: Course, keys: &'static [&'static str]) -> impl Fn(Res<Locale>) -> View {
    move |locale| command(&locale, "tutorial", keys).on(Lesson { course, index: 0 }.open())
}

impl Lesson {
    fn open(self) -> Callback {
        Callback::new(begin).with(self)
    }

    fn status(self, tiles: Option<&TileBoard>, gomoku: Option<&GomokuBoard>) -> LessonStatus {
        let Some(game) = gomoku.map(GomokuBoard::game) else {
            return match tiles.map(|board| board.game().status()) {
                Some(Status::Playing) | None => LessonStatus::InProgress,
                Some(Status::Cleared) => LessonStatus::Done,
                Some(_) => LessonStatus::Failed,
            };
        };
        self.course.tasks[self.index].status(game)
    }
}

/// Opens a lesson, or goes back to the menu after the last lesson.
fn begin(
    In(lesson): In<Lesson>,
    faces: Res<ChosenTileSet>,
    locale: Res<Locale>,
    settings: Res<PlaySettings>,
    mut commands: Commands,
) {
    let task = lesson.course.tasks.get(lesson.index);
    if let Some(game) = task.and_then(Task::tile_game) {
        commands.open_board(TUTORIAL, (TileBoard::new(game), faces.0.clone(), lesson));
    } else if let Some(game) = task.and_then(Task::gomoku_game) {
        let kind = OpponentKind::Level(Level::try_from(OPPONENT_LEVEL).unwrap_or_default());
        let opponent = Opponent {
            kind,
            seat: Player::Second,
            is_practice: true,
            is_serious: false,
        };
        let computer = SeatedOpponent::bundle(opponent, &locale, &settings);
        commands.open_board(TUTORIAL, (GomokuBoard::new(game), computer, lesson));
    } else {
        commands.run(Screen::LAST_MENU.open());
    }
}

fn view(
    board: Single<(&Lesson, Option<&TileBoard>, Option<&GomokuBoard>)>,
    (locale, canvas): (Res<Locale>, Res<Canvas>),
) -> View {
    let (&lesson, tiles, gomoku) = *board;
    let Lesson { course, index } = lesson;
    let status = lesson.status(tiles, gomoku);
    let words = |part: &str| {
        t!(
            locale,
            &format!("lesson-{}-{}{part}", course.name, index + 1)
        )
    };
    let task = well(S)
        .child(text(Type::Heading, words("")))
        .child(text(Type::Body, words("-text")));
    let result = match status {
        LessonStatus::InProgress => None,
        LessonStatus::Done => {
            Some(Prompt::new(t!(locale, "lesson-done"), words("-done")).into_result())
        }
        LessonStatus::Failed => Some(Prompt::new(
            t!(locale, "lesson-failed"),
            if gomoku.is_some() {
                words("-wrong")
            } else {
                t!(locale, "lesson-failed-text")
            },
        )),
    };
    let primary_if = |button: ButtonView, when| {
        if status == when {
            button.primary()
        } else {
            button
        }
    };
    let next = if index + 1 < course.tasks.len() {
        "next-lesson"
    } else {
        "lesson-finish"
    };
    let commands = column(XS).children([
        primary_if(command(&locale, next, &["N"]), LessonStatus::Done).on(Lesson {
            course,
            index: index + 1,
        }
        .open()),
        primary_if(command(&locale, "try-again", &["R"]), LessonStatus::Failed).on(lesson.open()),
        link(&locale, "skip-tutorial", &["Esc"], Screen::LAST_MENU),
    ]);
    let middle = column(M).grow().child(task).child(result.map(Prompt::view));
    with_panel(
        *canvas,
        board_slot(&locale).preferred(),
        [heading(&locale, lesson), middle],
        [commands],
    )
}

fn heading(locale: &Locale, Lesson { course, index }: Lesson) -> View {
    let count = course.tasks.len();
    let step = |each: usize| {
        let hue = if each <= index { Hue::Jade } else { Hue::Edge };
        View::default()
            .height(6.0)
            .grow()
            .skin(Skin::Fill(hue))
            .with(|node| node.border_radius = BorderRadius::all(px(3)))
    };
    column(XS)
        .child(text(Type::Title, t!(locale, course.name)))
        .child(text(
            Type::Small,
            t!(locale, "lesson-number", number = index + 1, count = count),
        ))
        .child(row(XS).children((0..count).map(step)))
}
