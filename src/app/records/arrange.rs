//! The screen where a position is set up, with either side to move.

use bevy::prelude::*;
use lian_gomoku::{Board, Color, Game, Position, Rules, Size, record::Record};

use super::{
    list, play_on,
    study::{self, Study},
};
use crate::{
    app::{dialog::confirm, gomoku::words, screen::Screen, settings::Settings, table},
    audio::{Play, Sound},
    board::{BoardSystems, CellPressed},
    gomoku::{Diagram, point},
    ui::{Type, View, space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (place_stones, draw_position).chain().in_set(BoardSystems::Referee).run_if(in_state(Screen::Arrange)),
    )
    .add_systems(OnExit(Screen::Arrange), |mut commands: Commands| commands.remove_resource::<Arrangement>());
}

#[derive(Resource)]
struct Arrangement {
    position: Position,
    /// The colour that a click places. With none, colours alternate as in a game.
    brush: Option<Color>,
    is_asking_rule: bool,
    /// The replay to go back to, if the position came from one.
    origin: Option<Study>,
}

pub(super) fn begin(world: &mut World, position: Position) {
    let origin = world.get_resource::<Study>().cloned();
    Screen::Arrange.open(world);
    table::lay(world, Screen::Arrange, Diagram::new(position.board.clone()));
    world.insert_resource(Arrangement { position, brush: None, is_asking_rule: false, origin });
}

fn arrangement(world: &mut World) -> &mut Arrangement {
    world.resource_mut::<Arrangement>().into_inner()
}

fn place_stones(
    mut presses: MessageReader<CellPressed>,
    mut arrangement: ResMut<Arrangement>,
    mut sounds: MessageWriter<Play>,
) {
    let Arrangement { position: Position { board, to_move }, brush, .. } = &mut *arrangement;
    let size = board.size();
    for point in presses.read().filter_map(|press| point(press.cell, size)) {
        if board.place(point, brush.unwrap_or(*to_move)).is_err() {
            board.remove(point);
        } else if brush.is_none() {
            *to_move = !*to_move;
        }
        sounds.write(Play(Sound::Stone, 0));
    }
}

fn draw_position(arrangement: Res<Arrangement>, mut shown: Single<&mut Diagram>) {
    let Arrangement { position, brush, .. } = &*arrangement;
    shown.set_if_neq(Diagram { ghost: brush.or(Some(position.to_move)), ..Diagram::new(position.board.clone()) });
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let Arrangement { position, brush, is_asking_rule, .. } = world.get_resource::<Arrangement>()?;
    let section = |label: &str, content: View| column(XS).child(text(Type::Small, t!(world, label))).child(content);
    let colors = [Color::Black, Color::White].map(|color| (words::color(world, color), color));
    let brushes =
        [(t!(world, "alternate"), None)].into_iter().chain(colors.clone().map(|(name, color)| (name, Some(color))));

    // Only sizes that hold every stone are offered.
    let size = position.board.size();
    let sizes: Vec<Size> = Size::all().filter(|&size| resized(&position.board, size).is_some()).collect();
    let resize = |world: &mut World, size| {
        let board = &mut arrangement(world).position.board;
        *board = resized(board, size).unwrap_or_else(|| board.clone());
    };
    let ask = |is_asking| move |world: &mut World| arrangement(world).is_asking_rule = is_asking;
    let panel = [
        column(XS).child(text(Type::Title, t!(world, "arrange"))).child(text(Type::Small, t!(world, "arrange-text"))),
        section("brush", choice(brushes, *brush, |world, brush| arrangement(world).brush = brush)),
        section(
            "side-to-move",
            choice(colors, position.to_move, |world, color| arrangement(world).position.to_move = color),
        ),
        section("board-size", stepper(format!("{size} × {size}"), &sizes, size, resize)),
        button(t!(world, "clear-board")).on(move |world| arrangement(world).position = Position::empty(size)),
        spacer(),
        column(XS).children([
            command(world, "play-on", &["P"]).primary().on(ask(true)),
            command(world, "study-position", &["V"]).on(study_position),
            command(world, "back", &["Esc"]).on(ask_to_leave),
        ]),
    ];
    let game =
        |world: &World, rule| Game::from_position(Rules::new(rule), world.resource::<Arrangement>().position.clone());
    let dialog =
        is_asking_rule.then(|| play_on::dialog(world, world.resource::<Settings>().gomoku.rule, game, ask(false)));
    Some(table::view(board_slot().preferred(), panel).child(dialog))
}

fn ask_to_leave(world: &mut World) {
    let leave = |world: &mut World| match arrangement(world).origin.take() {
        Some(study) => study::show(world, study),
        None => list::browse_again(world),
    };
    let Arrangement { position, origin, .. } = arrangement(world);
    if position.board.stones().next().is_none() || origin.as_ref().is_some_and(|study| study.position() == *position) {
        leave(world);
    } else {
        confirm(world, "ask-discard", t!(world, "ask-discard-text"), leave);
    }
}

fn resized(board: &Board, size: Size) -> Option<Board> {
    let mut resized = Board::new(size);
    board.stones().try_for_each(|(point, color)| resized.place(point, color)).ok().map(|()| resized)
}

/// Makes the position a record in the history.
fn study_position(world: &mut World) {
    let mut record = Record::new(Rules::new(world.resource::<Settings>().gomoku.rule), &arrangement(world).position);
    record.set_date(&jiff::Zoned::now().date().to_string());
    study::begin(world, record, None);
    study::edit(world, |_| {});
}
