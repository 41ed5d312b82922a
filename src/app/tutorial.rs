//! A few lessons for each game, played on a real board.

use bevy::prelude::*;
use lian_engine::Level as Strength;
use lian_gomoku::{Color, Game, Player, Position, Rules, Size};
use lian_tiles::{Level, Status};

use super::{
    gomoku::Prompt,
    mods,
    opponent::{Mind, Opponent, Seat},
    page::link,
    screen::Screen,
    table,
};
use crate::{
    content::Hue,
    gomoku::GomokuBoard,
    tiles::TileBoard,
    ui::{
        Skin, Type, View,
        space::*,
        t,
        widgets::{Button, *},
    },
};

#[derive(Clone, Copy)]
enum Task {
    /// Clear this layout.
    Clear(&'static [&'static str]),
    /// Win as Black, from these black and white stones.
    Win([&'static str; 2]),
    /// Outlast White's next move.
    Survive([&'static str; 2]),
}

/// The lessons of one game. Their words are `lesson-<name>-<number>`, with `-text` and `-done`.
#[derive(Clone, Copy)]
pub(super) struct Course {
    name: &'static str,
    tasks: &'static [Task],
}

pub(super) const TILES: Course = Course {
    name: "tiles",
    tasks: &[
        Task::Clear(&["A...A", ".....", ".B.B."]),
        Task::Clear(&["A....", "..B..", "....A", ".B..."]),
        Task::Clear(&["A###A", "#####", "B###B"]),
        Task::Clear(&["ABCDA", "EF.FE", "CDGGB"]),
    ],
};

pub(super) const GOMOKU: Course = Course {
    name: "gomoku",
    tasks: &[
        Task::Win(["c3 d4 e5 f6", "b2 d5 e4 f4"]),
        Task::Survive(["b5 d4 e6 f3", "c5 d5 e5 g5"]),
        Task::Win(["d5 e5 f5", "d6 e4 g7"]),
        Task::Win(["c4 d4 e5 e6", "c6 f7 g3 b8"]),
    ],
};

#[derive(Component, Clone, Copy)]
struct Lesson {
    course: Course,
    index: usize,
}

#[derive(PartialEq)]
enum Standing {
    Open,
    Done,
    Failed,
}

impl Course {
    /// A button's action that starts the course.
    pub(super) fn opener(self) -> impl Fn(&mut World) {
        Lesson { course: self, index: 0 }.opener()
    }
}

impl Lesson {
    fn opener(self) -> impl Fn(&mut World) {
        move |world| self.lay(world).unwrap_or_else(|| Screen::Menu.open(world))
    }

    /// `None` past the last lesson.
    fn lay(self, world: &mut World) -> Option<()> {
        match *self.course.tasks.get(self.index)? {
            Task::Clear(layout) => {
                let level = Level::from_ron(format!(r#"(name: "Lesson", layout: {layout:?})"#).as_bytes()).ok()?;
                let board = (TileBoard::new(lian_tiles::Game::new(&level, 0).ok()?), mods::tile_set(world), self);
                table::lay(world, Screen::Tutorial, board);
            }
            Task::Win(stones) | Task::Survive(stones) => {
                let mut position = Position::empty(Size::MIN);
                for (color, points) in [Color::Black, Color::White].into_iter().zip(stones) {
                    points.split(' ').try_for_each(|point| position.board.place(point.parse().ok()?, color).ok())?;
                }
                let seat = Seat::of(
                    world,
                    Opponent {
                        mind: Mind::Level(Strength::try_from(4).ok()?),
                        seat: Player::Second,
                        is_practice: true,
                    },
                );
                let board = GomokuBoard::new(Game::from_position(Rules::default(), position));
                table::lay(world, Screen::Tutorial, (board, seat, self));
            }
        }
        Screen::Tutorial.open(world);
        Some(())
    }

    fn standing(self, world: &World) -> Standing {
        if let Some(board) = table::get::<TileBoard>(world) {
            return match board.game().status() {
                Status::Playing => Standing::Open,
                Status::Cleared => Standing::Done,
                _ => Standing::Failed,
            };
        }
        let Some(game) = table::get::<GomokuBoard>(world).map(GomokuBoard::game) else { return Standing::Open };
        match (self.course.tasks[self.index], game.outcome().map(|outcome| outcome.winner())) {
            (Task::Survive(_), Some(_)) if game.moves().len() > 2 => Standing::Done,
            (Task::Survive(_), None) if game.moves().len() >= 2 => Standing::Done,
            (_, None) => Standing::Open,
            (_, Some(Some(Color::Black))) => Standing::Done,
            (_, Some(_)) => Standing::Failed,
        }
    }
}

pub(super) fn view(world: &World) -> Option<View> {
    let lesson @ Lesson { course, index } = *table::get(world)?;
    let (standing, count) = (lesson.standing(world), course.tasks.len());
    let words = |part: &str| t!(world, &format!("lesson-{}-{}{part}", course.name, index + 1));
    let step = |each: usize| {
        let bar =
            View::default().height(6.0).grow().skin(Skin::Fill(if each <= index { Hue::Jade } else { Hue::Edge }));
        bar.with(|node| node.border_radius = BorderRadius::all(px(3)))
    };
    let heading = column(XS)
        .child(text(Type::Title, t!(world, course.name)))
        .child(text(Type::Small, t!(world, "lesson-number", number = index + 1, count = count)))
        .child(row(XS).children((0..count).map(step)));
    let task = well(S).child(text(Type::Heading, words(""))).child(text(Type::Body, words("-text")));
    let verdict = match standing {
        Standing::Open => None,
        Standing::Done => Some(Prompt::new(t!(world, "lesson-done"), words("-done")).into_result()),
        Standing::Failed => Some(Prompt::new(t!(world, "lesson-failed"), t!(world, "lesson-failed-text"))),
    };
    let lit = |button: Button, when| if standing == when { button.primary() } else { button };
    let next = button(t!(world, if index + 1 < count { "next-lesson" } else { "lesson-finish" })).keys(&["N"]);
    let commands = column(XS).children([
        lit(next, Standing::Done).on(Lesson { course, index: index + 1 }.opener()),
        lit(command(world, "try-again", &["R"]), Standing::Failed).on(lesson.opener()),
        link(world, "skip-tutorial", &["Esc"], Screen::Menu),
    ]);
    let middle = column(M).grow().child(task).child(verdict.map(Prompt::view));
    Some(table::view(board_slot().preferred(), [heading, middle, commands]))
}
