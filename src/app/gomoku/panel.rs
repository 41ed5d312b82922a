//! The panel beside the board: the game's number, the players with their clocks and wins, and the commands.

use bevy::prelude::*;
use lian_engine::Computer;
use lian_gomoku::{Action, Game, Player, record::Record};

use super::{
    Prompt, act, numbers_button, prompt, request,
    series::{self, Series},
    words,
};
use crate::{
    app::{coach, dialog::confirm, icons, opponent, page::link, records, screen::Screen, table},
    board::clock_face,
    content::Hue,
    gomoku::{GomokuAction, GomokuBoard},
    ui::{Skin, Type, View, space::*, t, widgets::*},
};

pub(super) fn view(world: &World, board: &GomokuBoard) -> [View; 5] {
    let game = board.game();
    let pattern =
        words::pattern(world, game.moves(), game.rules().size).filter(|_| game.start().board.stones().next().is_none());
    let title = row(S)
        .child(text(Type::Title, t!(world, "game-number", number = series::game_number(world))).unbroken().grow());
    let heading = column(0.0)
        .child(title.child(pattern.map(|name| text(Type::Small, name).unbroken())))
        .child(text(Type::Small, words::rules(world, game.rules())));
    let players = column(XS).children(
        [Player::First, Player::Second]
            .map(|player| seat(world, board, player, words::player(world, game, player), None)),
    );
    let prompt = opponent::prompt(world, game);
    let prompt = coach::remark(world).into_iter().fold(prompt, Prompt::with_detail);
    let prompt = prompt.or_else(|| coach::lines_view(world).unwrap_or_else(|| prompt::latest_moves(world, game)));
    [heading, players, prompt.view().grow(), scoreboard(world, game), commands(world, game)]
}

/// A player's stone, name, wins and clock. The one who has to act is framed, and in bold.
pub(in crate::app) fn seat(
    world: &World,
    board: &GomokuBoard,
    player: Player,
    name: String,
    wins: Option<u32>,
) -> View {
    let game = board.game();
    let is_acting = game.outcome().is_none() && game.actor() == player;
    let clock = game.time_left(player).map(|left| match (board.is_low_on_time(player), is_acting) {
        (true, _) => text(Type::Heading, format!("! {}", clock_face(left))).ink(Hue::Vermilion),
        (false, true) => text(Type::Heading, clock_face(left)),
        (false, false) => text(Type::Heading, clock_face(left)).ink(Hue::InkSoft),
    });
    let name = text(if is_acting { Type::Heading } else { Type::Body }, name).unbroken().clipped();
    let seat = row(S).height(40.0).skin(Skin::Frame(if is_acting { Hue::Vermilion } else { Hue::PaperDeep }));
    seat.with(|node| {
        (node.border, node.border_radius, node.padding) = (px(2).all(), BorderRadius::all(px(10)), px(S).horizontal())
    })
    .child(icons::stone(world, game.color_of(player), 30.0))
    .child(name.grow())
    .child(wins.filter(|&wins| wins > 0).map(|wins| text(Type::Small, format!("★ {wins}")).unbroken()))
    .child(clock)
}

fn scoreboard(world: &World, game: &Game) -> View {
    let opponent = series::opponent(world);
    let scoreboard = world.resource::<Series>().scoreboard(opponent.as_ref().map(|opponent| &opponent.mind));
    let first = opponent.map_or(Player::First, |opponent| !opponent.seat);
    let count = |label: String, count: u32| {
        column(0.0).centred().child(text(Type::Heading, count.to_string())).child(text(Type::Small, label).unbroken())
    };
    let wins = |seat, counted_as| count(words::player(world, game, seat), scoreboard.wins(counted_as)).clipped();
    let reset = button_with([text(Type::Small, t!(world, "reset"))]).enabled(!scoreboard.is_blank());
    let reset = reset.on(|world| confirm(world, "ask-reset", t!(world, "ask-reset-text"), series::reset_scoreboard));
    row(S)
        .child(
            equal_row(
                0.0,
                [
                    wins(first, Player::First),
                    count(t!(world, "draws"), scoreboard.draws()),
                    wins(!first, Player::Second),
                ],
            )
            .grow(),
        )
        .child(reset)
}

fn commands(world: &World, game: &Game) -> View {
    let opponent = series::opponent(world);
    let person = opponent.as_ref().map(|opponent| !opponent.seat);
    let player = person.unwrap_or(game.actor());
    let allowed = |label: &str, keys, action| command(world, label, keys).enabled(game.check(player, action).is_ok());
    let repeated = move |action: GomokuAction, times| {
        move |world: &mut World| (0..times).for_each(|_| request(world, player, action.clone()))
    };
    let undo = command(world, "undo", &["Z", "Ctrl+Z", "Backspace"]).enabled(game.actions().len() > 0);
    let undo = undo.on(repeated(
        GomokuAction::Undo,
        person.map_or(1, |person| game.actions_to_undo(person).unwrap_or(game.actions().len())),
    ));
    let redo = command(world, "redo", &["Y", "Ctrl+Y", "Ctrl+Shift+Z"]).enabled(game.can_redo()).on(move |world| {
        let game = table::get::<GomokuBoard>(world).map(|board| board.game().clone());
        repeated(GomokuAction::Redo, game.zip(person).map_or(1, |(game, person)| actions_until_turn(game, person)))(
            world,
        );
    });
    let question = t!(world, "ask-resign-text", who = words::player(world, game, player));
    let resign = allowed("resign", &["G"], Action::Resign)
        .on(move |world| confirm(world, "ask-resign", question.clone(), act(player, Action::Resign)));
    let copy = records::copy_button(world, |world| {
        table::get::<GomokuBoard>(world).map(|board| Record::of_game(board.game()))
    });
    let (again, rules) = (command(world, "new-game", &["R"]), game.rules());
    let again = if game.outcome().is_some() { again.primary() } else { again }.on(move |world| {
        let opponent = opponent.clone().map(|opponent| series::next_opponent(world, opponent.mind));
        series::ask_to_begin(world, Game::new(rules), opponent);
    });
    let first = match game.outcome() {
        Some(_) => command(world, "review", &["V"]).on(series::review),
        None => coach::hint_button(world, game.actor() == player),
    };
    let pass = allowed("pass", &["P"], Action::Pass).on(act(player, Action::Pass));
    let draw = allowed("offer-draw", &["D"], Action::OfferDraw).on(act(player, Action::OfferDraw));
    let rows = [
        vec![undo, redo],
        vec![first, coach::analysis_button(world)],
        [pass, draw, resign].map(snug).into(),
        vec![copy, numbers_button(world)],
        vec![again, link(world, "menu", &["Esc", "M"], Screen::Menu)],
    ];
    button_grid(rows)
}

/// What to redo for the computer's answer to come back too.
fn actions_until_turn(mut game: Game, person: Player) -> usize {
    let mut count = 0;
    while (count == 0 || Computer::is_asked(&game, !person)) && game.redo() {
        count += 1;
    }
    count
}
