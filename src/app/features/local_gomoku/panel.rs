//! The panel beside the board: the two players, the state of the game, and the few actions that
//! matter now.

use bevy::prelude::*;
use lian_engine::{Computer, Level};
use lian_gomoku::{Game, Player};

use super::{
    InSeries,
    commands::{GameCommands, GameMenu},
    games::{self, SaveIsProtected},
    save::Series,
    settings::NewGameSettings,
};
use crate::{
    app::{
        play::{
            coach::Coach,
            computer::{
                Opponent, OpponentKind, SeatedOpponent,
                messages::StartGame,
                portrait::{Mood, portrait},
            },
            gomoku::{GamePanel, Prompt, words},
            messages::SavedGame,
            records,
            settings::PlaySettings,
            stats::Stats,
        },
        shell::{boards::with_panel, prelude::*},
    },
    computer::ComputerFailure,
};

pub(super) fn view(
    panel: GamePanel,
    board: Single<
        (
            &Coach,
            Option<&SeatedOpponent>,
            Option<&ComputerFailure>,
            Option<&Mood>,
        ),
        With<InSeries>,
    >,
    series: Res<Series>,
    protected: Res<SaveIsProtected>,
    (settings, new_game): (Res<PlaySettings>, Res<NewGameSettings>),
    (stats, menu): (Res<Stats>, Option<Res<GameMenu>>),
) -> View {
    let (coach, computer, failure, mood) = *board;
    let (locale, opponent) = (&*panel.locale, computer.map(|computer| &computer.opponent));
    let number = series
        .earlier_games
        .saturating_add(1 + u32::from(protected.0));
    let seats =
        [Player::First, Player::Second].map(|player| panel.seat(player, panel.name(player), None));
    let prompt = computer.map_or_else(
        || panel.prompt(),
        |computer| computer.prompt(&panel, failure),
    );
    let prompt = coach
        .remark(locale)
        .into_iter()
        .fold(prompt, Prompt::with_detail);
    let next_opponent =
        opponent.map(|opponent| series.next_opponent(opponent.kind.clone(), &new_game));
    let new_game = send(StartGame {
        game: Game::new(panel.game().rules()),
        opponent: next_opponent,
        saved: SavedGame::AskToReplace,
    });
    let is_over = panel.game().outcome().is_some();
    let serious = opponent.filter(|opponent| opponent.is_serious);
    let rating_line = serious.map(|opponent| match opponent.kind.rating() {
        Some(_) if is_over => t!(locale, "rating-now", rating = stats.rating.with_change()),
        Some(theirs) => t!(
            locale,
            "serious-ratings",
            own = stats.rating.points.to_string(),
            theirs = theirs.to_string()
        ),
        None => t!(locale, "serious-unrated"),
    });
    let prompt = match (is_over, coach.lines_view(locale, None)) {
        (true, _) => prompt.or_else(|| next_steps(locale, new_game.clone())),
        (false, lines) => prompt.or_else(|| lines.unwrap_or_else(|| panel.latest_moves())),
    };
    let title = match opponent
        .map(|opponent| (&opponent.kind, opponent.seat))
        .zip(mood)
    {
        Some(((&OpponentKind::Level(level), seat), &mood)) => column(XS).children([
            caption(locale, panel.game(), number),
            portrait_and_remark(&panel, level, seat, mood),
        ]),
        _ => heading(locale, panel.game(), number),
    };
    // During a game against the computer, the portrait needs the scoreboard's space.
    let is_blank = series
        .scoreboard(opponent.map(|opponent| &opponent.kind))
        .is_blank();
    let has_results = !is_blank && (is_over || opponent.is_none());
    let state = [
        title,
        column(XS).children(seats),
        rating_line.map_or_else(View::hidden, |rating_line| text(Type::Small, rating_line)),
        if has_results {
            scoreboard(&panel, &series, opponent)
        } else {
            View::hidden()
        },
    ];
    let commands = GameCommands::new(&panel, opponent, coach, (&settings, &series), new_game);
    let (buttons, menu) = commands.views(locale, menu.is_some());
    let slot = board_slot(locale).preferred();
    with_panel(*panel.canvas, slot, state, [prompt.view().grow(), buttons])
        .children(records::hotkeys())
        .child(menu)
}
fn next_steps(locale: &Locale, new_game: Callback) -> View {
    let again = command(locale, "play-again", &["R"]).primary().on(new_game);
    let review = command(locale, "review", &["V"]).on(games::review);
    column(XS)
        .keyed("next")
        .children([again.height(46.0), review])
}

/// The opponent's portrait and speech bubble.
fn portrait_and_remark(panel: &GamePanel, level: Level, seat: Player, mood: Mood) -> View {
    let is_thinking = Computer::is_asked(panel.game(), seat);
    let face = picture(portrait(level, mood, 80.0).into(), 80.0)
        .moving(is_thinking.then_some(Motion::Ponder));
    let remark = match mood {
        Mood::Beaten => format!("opponent-{level}-beaten"),
        Mood::Happy => format!("opponent-{level}-happy"),
        Mood::Calm if panel.game().moves().len() < 2 => format!("opponent-{level}-hello"),
        Mood::Calm if panel.game().outcome().is_some() => "mood-drawn".into(),
        Mood::Calm => ["mood-calm", "mood-calm-1", "mood-calm-2", "mood-calm-3"]
            [panel.game().moves().len() / 2 % 4]
            .into(),
        _ => format!("mood-{mood:?}").to_lowercase(),
    };
    let bubble = well(0.0)
        .padding(S)
        .centred()
        .grow()
        .child(text(Type::Body, t!(panel.locale, &remark)).centred());
    row(S)
        .with(|node| node.align_items = AlignItems::Stretch)
        .children([face, bubble])
}

fn pattern(locale: &Locale, game: &Game) -> Option<String> {
    let began_empty = game.start().board.stones().next().is_none();
    words::pattern(locale, game.moves(), game.rules().size).filter(|_| began_empty)
}

/// A compact version of [`heading`].
fn caption(locale: &Locale, game: &Game, number: u32) -> View {
    let parts = [
        t!(locale, "game-number", number = number),
        words::rules(locale, game.rules()),
    ];
    let pattern = pattern(locale, game).filter(|_| game.rules().rule == lian_gomoku::Rule::Renju);
    text(
        Type::Small,
        Vec::from_iter(parts.into_iter().chain(pattern)).join(" · "),
    )
}

fn heading(locale: &Locale, game: &Game, number: u32) -> View {
    let title = row(S)
        .child(
            text(Type::Title, t!(locale, "game-number", number = number))
                .unbroken()
                .grow(),
        )
        .child(pattern(locale, game).map(|name| text(Type::Small, name).unbroken()));
    column(0.0)
        .child(title)
        .child(text(Type::Small, words::rules(locale, game.rules())))
}

fn scoreboard(panel: &GamePanel, series: &Series, opponent: Option<&Opponent>) -> View {
    let locale = &*panel.locale;
    let scoreboard = series.scoreboard(opponent.map(|opponent| &opponent.kind));
    let first = opponent.map_or(Player::First, |opponent| !opponent.seat);
    let count = |label: String, count: u32| {
        column(0.0)
            .centred()
            .child(text(Type::Heading, count.to_string()))
            .child(text(Type::Small, label).unbroken())
    };
    let wins = |seat, counted_as| count(panel.name(seat), scoreboard.wins(counted_as)).clipped();
    let counts = [
        wins(first, Player::First),
        count(t!(locale, "draws"), scoreboard.draws()),
        wins(!first, Player::Second),
    ];
    equal_row(0.0, counts)
}
