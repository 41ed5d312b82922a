//! One opening on a board, with the book's moves.

use bevy::prelude::*;
use lian_engine::Book;
use lian_gomoku::{Action, Color, Game, Point, record::Record};

use super::{OPENING, OPENINGS, RULE, game_after, points, practice};
use crate::{
    app::{
        play::{
            gomoku::{GamePanel, act, book, request, words},
            records::messages::OpenRecord,
        },
        shell::{boards::with_panel, prelude::*},
    },
    board::BoardSystems,
    gomoku::{GomokuAction, GomokuBoard, GomokuMark, GomokuMarks},
};

pub(super) fn plugin(app: &mut App) {
    let mark = mark_moves
        .after(BoardSystems::Referee)
        .before(BoardSystems::Measure);
    app.add_screen(OPENING, view)
        .add_systems(Update, mark.in_set(WithBoard::Gomoku));
}

#[derive(Component)]
struct Browsed;

pub(super) fn open(In(moves): In<Vec<Point>>, mut commands: Commands) {
    commands.open_board(OPENING, (GomokuBoard::new(game_after(&moves)), Browsed));
}

fn book_moves(game: &Game) -> Vec<lian_engine::BookMove> {
    let mut moves = Book::built_in().moves(&game.position(), RULE);
    moves.retain(|_| game.moves().len() >= 3);
    moves
}

/// Gives each move of the book its rank.
fn mark_moves(
    board: Single<(&GomokuBoard, &mut GomokuMarks), (With<Browsed>, Changed<GomokuBoard>)>,
) {
    let (board, mut marks) = board.into_inner();
    let ranked = book_moves(board.game()).into_iter().zip(1..);
    let badges = ranked.map(|(next, rank): (_, u32)| {
        (
            next.point,
            GomokuMark::Badge {
                text: rank.to_string(),
                is_chosen: rank == 1,
            },
        )
    });
    marks.set_if_neq(GomokuMarks(badges.collect()));
}

fn view(panel: GamePanel) -> View {
    let (locale, game) = (&*panel.locale, panel.game());
    let (position, moves) = (game.position(), book_moves(game));
    let name = words::pattern(locale, game.moves(), game.rules().size).unwrap_or_default();
    let verdict = match Book::built_in().score(&position, RULE) {
        Some(score) => book::verdict(locale, score, position.to_move),
        None => t!(locale, "book-left"),
    };
    let heading = column(0.0).children([
        text(Type::Title, name).unbroken().clipped(),
        text(Type::Heading, verdict),
    ]);
    let caption = t!(
        locale,
        "book-moves",
        number = game.moves().len() + 1,
        color = words::color(locale, game.to_move())
    );
    let rows = moves.iter().map(|&next| {
        let face = book::move_row(locale, &position, RULE, next);
        let row = button_with(face)
            .quiet()
            .on(act(game.actor(), Action::Place(next.point)));
        row.with(|node| (node.min_height, node.padding) = (px(26), px(XS).horizontal()))
    });
    let list = list_or(locale, "book-ends", rows)
        .filling(80.0)
        .keyed(game.moves().len().to_string());
    let practise = |color: Color, keys| {
        let begin = Callback::new(practice::begin).with((points(game), color));
        command(locale, &format!("practise-{color:?}").to_lowercase(), keys)
            .enabled(!moves.is_empty())
            .on(begin)
    };
    let undo = command(locale, "undo", &["Z", "Ctrl+Z"]).enabled(game.moves().len() > 3);
    let study = OpenRecord::Study(Box::new(Record::of_game(game)), OPENINGS);
    let commands = button_grid([
        vec![practise(Color::Black, &["B"])],
        vec![practise(Color::White, &["W"])],
        vec![
            undo.on(request(game.actor(), GomokuAction::Undo, 1)),
            command(locale, "study-room", &["S"]).on(send(study)),
        ],
        vec![link(locale, "back", &["Esc"], OPENINGS)],
    ]);
    let note = (game.moves().len() == 3).then(|| text(Type::Small, t!(locale, "book-hold-text")));
    let parts = [
        heading,
        text(Type::Small, caption),
        list,
        note.unwrap_or_else(View::hidden),
    ];
    with_panel(
        *panel.canvas,
        board_slot(locale).preferred(),
        parts,
        [commands],
    )
}
