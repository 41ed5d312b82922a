//! The screen where a position is set up, with either side to move.

use bevy::prelude::*;
use lian_gomoku::{Board, Color, Game, Position, Rules, Size, record::Record};

use super::{ARRANGE, RECORDS, files::show::show_record, play_on, state::Study};
use crate::{
    app::{
        play::{gomoku::words, settings::PlaySettings},
        shell::{
            boards::{set_on_board, with_panel},
            prelude::*,
        },
    },
    audio::{PlaySound, Sound},
    board::{BoardControl, BoardGeometry, BoardSystems, CellPressed},
    gomoku::GomokuDiagram,
};

pub(super) fn plugin(app: &mut App) {
    let work = (place_stones, draw_position)
        .chain()
        .in_set(BoardSystems::Referee);
    app.add_screen(ARRANGE, view)
        .add_systems(Update, work.run_if(in_state(ARRANGE)));
}

#[derive(Component)]
struct Arrangement {
    position: Position,
    /// The colour that a click places. With `None`, colours alternate as in a game.
    brush: Option<Color>,
    is_asking_rule: bool,
    /// The record to go back to, if the position came from a record.
    origin: Option<Study>,
}

/// Opens the screen with the open record's position, or else with an empty board.
pub(crate) fn begin(study: Option<Res<Study>>, mut commands: Commands) {
    let origin = study.as_deref().cloned();
    let position = origin
        .as_ref()
        .map_or_else(|| Position::empty(Size::STANDARD), |study| study.position());
    let diagram = GomokuDiagram::new(position.board.clone());
    commands.open_board(
        ARRANGE,
        (
            diagram,
            Arrangement {
                position,
                brush: None,
                is_asking_rule: false,
                origin,
            },
        ),
    );
}

fn change<T: Send + 'static>(change: fn(&mut Arrangement, T)) -> Callback<T> {
    set_on_board(change)
}

fn place_stones(
    mut presses: MessageReader<CellPressed>,
    board: Single<(Entity, &BoardGeometry, &mut Arrangement)>,
    mut sounds: MessageWriter<PlaySound>,
) {
    let (entity, geometry, mut arrangement) = board.into_inner();
    for press in presses
        .read()
        .filter(|press| press.board == entity && press.control == BoardControl::Choose)
    {
        let Arrangement {
            position: Position { board, to_move },
            brush,
            ..
        } = &mut *arrangement;
        let Some(point) = press.cell(geometry) else {
            continue;
        };
        if board.place(point, brush.unwrap_or(*to_move)).is_err() {
            board.remove(point);
        } else if brush.is_none() {
            *to_move = !*to_move;
        }
        sounds.write(PlaySound::new(Sound::Stone));
    }
}

fn draw_position(board: Single<(&Arrangement, &mut GomokuDiagram), Changed<Arrangement>>) {
    let (
        Arrangement {
            position, brush, ..
        },
        mut shown,
    ) = board.into_inner();
    let mut diagram = GomokuDiagram::new(position.board.clone());
    diagram.ghost = brush.or(Some(position.to_move));
    shown.set_if_neq(diagram);
}

fn view(
    arrangement: Single<&Arrangement>,
    (locale, canvas): (Res<Locale>, Res<Canvas>),
    settings: Res<PlaySettings>,
) -> View {
    let Arrangement {
        position,
        brush,
        is_asking_rule,
        ..
    } = *arrangement;
    let section = |label: &str, content: View| {
        let label = t!(locale, label);
        column(XS)
            .child(text(Type::Small, &label))
            .child(content.named(&label))
    };
    let colors = [Color::Black, Color::White].map(|color| (words::color(&locale, color), color));
    let brushes = colors.clone().map(|(name, color)| (name, Some(color)));
    let brushes = [(t!(locale, "alternate"), None)].into_iter().chain(brushes);
    let clear = change(|arrangement, size| arrangement.position = Position::empty(size));
    let ask_rule = change(|arrangement, is_asking| arrangement.is_asking_rule = is_asking);
    let panel = [
        column(XS)
            .child(text(Type::Title, t!(locale, "arrange")))
            .child(text(Type::Small, t!(locale, "arrange-text"))),
        section(
            "brush",
            choice(
                brushes,
                *brush,
                change(|arrangement, brush| arrangement.brush = brush),
            ),
        ),
        section(
            "side-to-move",
            choice(
                colors,
                position.to_move,
                change(|arrangement, color| arrangement.position.to_move = color),
            ),
        ),
        section("board-size", sizes(&position.board)),
    ];
    let commands = [
        button(t!(locale, "clear-board")).on(clear.with(position.board.size())),
        spacer(),
        column(XS).children([
            command(&locale, "play-on", &["P"])
                .primary()
                .on(ask_rule.with(true)),
            command(&locale, "study-position", &["V"]).on(study_position),
            back_button(&locale, &arrangement),
        ]),
    ];
    let game = |rule| Game::from_position(Rules::new(rule), position.clone());
    let dialog = is_asking_rule.then(|| {
        play_on::view(
            &locale,
            &settings,
            settings.gomoku.rule,
            game,
            ask_rule.with(false),
        )
    });
    with_panel(*canvas, board_slot(&locale).preferred(), panel, commands).child(dialog)
}

/// The stepper for the board size. It offers only sizes that hold every stone.
fn sizes(board: &Board) -> View {
    let sizes: Vec<Size> = Size::all()
        .filter(|&size| resized(board, size).is_some())
        .collect();
    let resize = change(|arrangement, size| {
        if let Some(board) = resized(&arrangement.position.board, size) {
            arrangement.position.board = board;
        }
    });
    stepper(
        format!("{0} × {0}", board.size()),
        &sizes,
        board.size(),
        resize,
    )
}

fn resized(board: &Board, size: Size) -> Option<Board> {
    let mut resized = Board::new(size);
    board
        .stones()
        .try_for_each(|(point, color)| resized.place(point, color))
        .ok()?;
    Some(resized)
}

fn back_button(
    locale: &Locale,
    Arrangement {
        position, origin, ..
    }: &Arrangement,
) -> View {
    let is_empty = position.board.stones().next().is_none();
    let is_unchanged = origin
        .as_ref()
        .is_some_and(|study| study.position() == *position);
    let back = if is_empty || is_unchanged {
        leave.into_callback()
    } else {
        ask(locale, "ask-discard", leave)
    };
    command(locale, "back", &["Esc"]).on(back)
}

fn leave(mut arrangement: Single<&mut Arrangement>, mut commands: Commands) {
    match arrangement.origin.take() {
        Some(study) => commands.run_with(show_record, study),
        None => commands.set_state_if_neq(RECORDS),
    }
}

/// Opens the position as a new record, which is saved to the game history.
fn study_position(
    arrangement: Single<&Arrangement>,
    settings: Res<PlaySettings>,
    mut commands: Commands,
) {
    let mut record = Record::new(Rules::new(settings.gomoku.rule), &arrangement.position);
    record.set_date(&jiff::Zoned::now().date().to_string());
    let mut study = Study::new(record, None).returning_to(RECORDS);
    // A position that was set up from the study room is shown there, as it was left.
    if let Some(before) = arrangement
        .origin
        .as_ref()
        .filter(|before| before.is_in_room())
    {
        (study.room, study.tab, study.origin) = (before.room, before.tab, before.origin);
    }
    study.edits.revision += 1;
    commands.run_with(show_record, study);
}
