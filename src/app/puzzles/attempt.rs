//! A puzzle on the table. The engine defends as long as it can, so any move that wins is a solution.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use lian_engine::{Engine, Puzzle, Query, Score};
use lian_gomoku::{Action, Game, Outcome, Player, Rules};

use super::Progress;
use crate::{
    app::{
        background::{self, Errand},
        coach::{self, Coach},
        gomoku::{self, Prompt, words},
        icons,
        language::local,
        page::link,
        screen::Screen,
        table,
    },
    board::BoardSystems,
    content::Library,
    gomoku::{GomokuAction, GomokuBoard, LocalSeat, game_progressed},
    ui::{Type, View, space::*, t, widgets::*},
};

const DEFENCE_NODES: u64 = 600_000;
const PAUSE: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, follow_game.after(BoardSystems::Referee).run_if(game_progressed));
}

#[derive(Component)]
struct Attempt {
    book: String,
    index: usize,
    puzzle: Puzzle,
    solver: Player,
    /// How the solver stood after each of their moves.
    scores: Vec<Score>,
    defence: Option<Errand>,
}

pub(super) fn begin(world: &mut World, book: &str, index: usize) {
    let puzzle = world.resource::<Library>().books.get(book).and_then(|book| book.puzzles.get(index)).cloned();
    let Some(puzzle) = puzzle else { return Screen::Puzzles.open(world) };
    let game = Game::from_position(Rules::new(puzzle.rule), puzzle.position.clone());
    let solver = game.actor();
    let names = [Player::First, Player::Second].map(|player| words::nameless(world, &game, player));
    let attempt = Attempt { book: book.to_owned(), index, puzzle, solver, scores: Vec::new(), defence: None };
    let seats = (LocalSeat(solver), words::Seating { names, local: Some(solver) });
    Screen::Puzzle.open(world);
    table::lay(world, Screen::Puzzle, (GomokuBoard::new(game), attempt, seats, Coach::default()));
}

fn is_won(game: &Game, solver: Player) -> bool {
    game.outcome().and_then(Outcome::winner) == Some(game.color_of(solver))
}

fn follow_game(board: Single<&GomokuBoard, With<Attempt>>, mut commands: Commands) {
    let game = board.game().clone();
    commands.queue(move |world: &mut World| respond(world, &game));
}

fn respond(world: &mut World, game: &Game) {
    let Some(attempt) = table::get::<Attempt>(world) else { return };
    let (solver, key) = (attempt.solver, attempt.puzzle.key().to_owned());
    if is_won(game, solver) {
        world.resource_mut::<Progress>().solved.insert(key);
    }
    let defence = (game.outcome().is_none() && game.actor() != solver).then(|| defend(world, game));
    table::change(world, |attempt: &mut Attempt| {
        attempt.scores.truncate(game.moves().len() / 2);
        attempt.defence = defence;
    });
}

fn defend(world: &World, game: &Game) -> Errand {
    let (query, defender) = (Query::new(game.position(), game.rules().rule), game.actor());
    background::errand(world, move |courier| {
        let started = Instant::now();
        let analysis = Engine::new(4 << 20).search(&query, &courier.limits().with_nodes(DEFENCE_NODES));
        courier.pause_until(started + PAUSE);
        courier.send(move |world| {
            table::change(world, |attempt: &mut Attempt| attempt.scores.push(-analysis.score()));
            gomoku::act(defender, analysis.best().map_or(Action::Pass, Action::Place))(world);
        });
    })
}

pub(in crate::app) fn view(world: &World) -> Option<View> {
    let (attempt, game) = (table::get::<Attempt>(world)?, table::get::<GomokuBoard>(world)?.game());
    let (&Attempt { index, solver, .. }, book) = (attempt, world.resource::<Library>().books.get(&attempt.book));
    let is_solved = world.resource::<Progress>().has_solved(&attempt.puzzle);
    let title = row(S)
        .child(text(Type::Title, t!(world, "puzzle-number", number = index + 1)).unbroken().grow())
        .child(is_solved.then(|| text(Type::Small, t!(world, "puzzle-is-solved")).unbroken()));
    let details = book.map(|book| local(world, &book.name)).into_iter().chain([words::rules(world, game.rules())]);
    let heading = column(0.0).child(title).child(text(Type::Small, details.collect::<Vec<_>>().join(" · ")));
    let color = game.color_of(solver);
    let task = row(S)
        .child(icons::stone(world, color, 30.0))
        .child(text(Type::Heading, t!(world, "puzzle-task", who = words::color(world, color))).unbroken());

    let go_to = |index: usize| {
        let book = attempt.book.clone();
        move |world: &mut World| begin(world, &book, index)
    };
    let moves = game.moves().len();
    let undo = command(world, "undo", &["Z", "Ctrl+Z", "Backspace"]).enabled(moves > 0);
    let undo =
        undo.on(move |world| (0..2 - moves % 2).for_each(|_| gomoku::request(world, solver, GomokuAction::Undo)));
    let next = command(world, "puzzle-after", &["N", "PgDn"]);
    let rows = [
        [undo, command(world, "restart", &["R"]).enabled(moves > 0).on(go_to(index))],
        [
            coach::hint_button(world, game.outcome().is_none() && game.actor() == solver),
            link(world, "back", &["Esc"], Screen::Puzzles),
        ],
        [
            command(world, "puzzle-before", &["B", "PgUp"]).enabled(index > 0).on(go_to(index.saturating_sub(1))),
            if is_won(game, solver) { next.primary() } else { next }.on(go_to(index + 1)),
        ],
    ];
    let prompt = prompt(world, attempt, game).after(coach::remark(world));
    let commands = column(XS).children(rows.map(|buttons| equal_row(XS, buttons)));
    Some(table::view(board_slot().preferred(), [heading, task, prompt.view().grow(), commands]))
}

fn prompt(world: &World, attempt: &Attempt, game: &Game) -> Prompt {
    /// With better chances than this, a win may well be there, though the search has not seen its end.
    const PROMISING: f32 = 0.9;
    let told = |message: &str| Prompt::new(t!(world, message), t!(world, &format!("{message}-text")));
    let counted =
        |message: &str, stones: u32| Prompt::new(t!(world, message), t!(world, "puzzle-stones", stones = stones));
    match attempt.scores.last() {
        _ if is_won(game, attempt.solver) => told("puzzle-solved").into_result(),
        _ if game.outcome().is_some() => told("puzzle-slipped"),
        _ if game.actor() != attempt.solver => Prompt::new(t!(world, "thinking"), String::new()),
        None => attempt.puzzle.wins_in.map_or_else(|| told("puzzle-find"), |stones| counted("puzzle-find", stones)),
        Some(score) => match score.wins_in() {
            Some(stones) => counted("puzzle-on-track", stones),
            None if score.chance() > PROMISING => told("puzzle-unclear"),
            None => told("puzzle-slipped"),
        },
    }
}
