//! The panel beside the tiles, and the news that the board's reports make.

use std::time::Duration;

use bevy::prelude::*;
use lian_tiles::{Game, Outlook, Refusal, Shift, Status};

use super::{
    Run,
    pause::{Pause, menu_button, restart_button, stop_button},
    progress::Progress,
    relaxed::undo_button,
    request,
    run::{Difficulty, Mode},
    scores::Scores,
    seed::seed_button,
};
use crate::{
    app::{
        icons::{Icon, shift_arrows},
        language::variant,
        toast,
    },
    board::BoardSystems,
    content::Hue,
    tiles::{TileAction, TileBoard, TileEvent, TileReport, WithTiles},
    ui::{Type, View, space::*, t, widgets::*},
    wake::Wake,
};

/// More lives than this are shown as a number.
const MOST_HEARTS: u32 = 5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (tell_news, watch_combo).after(BoardSystems::Referee).in_set(WithTiles));
}

/// A combo lapses by itself, also in a level with no clock to wake the window.
fn watch_combo(board: Single<&TileBoard>, mut wake: ResMut<Wake>) {
    if board.game().combo() > 1 && board.game().status() == Status::Playing && !board.is_paused() {
        wake.after(Duration::from_secs(1));
    }
}

fn tell_news(mut reports: MessageReader<TileReport>, mut commands: Commands) {
    let news = |report: &TileReport| match &report.event {
        TileEvent::Matched(_, matched) if matched.lost_life => Some("lost-life"),
        TileEvent::Missed(_, Refusal::NoPath) => Some("no-path"),
        TileEvent::Hinted(_, Outlook::Hopeless) => Some("hint-hopeless"),
        TileEvent::Hinted(_, Outlook::Unknown) => Some("hint-unknown"),
        TileEvent::Refused(Refusal::NoHints) => Some("no-hints"),
        TileEvent::Refused(Refusal::NoShuffles) => Some("no-shuffles"),
        TileEvent::Refused(Refusal::Unclearable) => Some("no-useful-shuffle"),
        _ => None,
    };
    for message in reports.read().filter_map(news) {
        commands.queue(move |world: &mut World| toast::show(world, t!(world, message)));
    }
}

pub(super) fn view(world: &World, run: &Run, game: &Game) -> [View; 7] {
    let stage = match Difficulty::CLASSIC.iter().position(|&difficulty| difficulty == run.difficulty) {
        Some(index) => t!(world, "level-of", number = index + 1, count = Difficulty::CLASSIC.len()),
        None => t!(
            world,
            match run.mode {
                Mode::Level => "for-stars",
                Mode::Daily(_) => "daily",
                Mode::Relaxed => "clock-none",
                _ => "custom",
            }
        ),
    };
    let line = |label: &str, value: View| {
        row(M).height(26.0).child(text(Type::Body, t!(world, label)).ink(Hue::InkSoft).grow()).child(value)
    };
    let best = if run.mode.is_ranked() {
        world.resource::<Scores>().best(run)
    } else {
        world.resource::<Progress>().best(run).map(|best| best.score)
    };
    let shift = (game.shift() != Shift::None).then(|| {
        row(M)
            .child(text(Type::Small, variant(world, "shift", game.shift())).grow())
            .child(shift_arrows(world, game.shift()))
    });
    let figures = column(S).children([
        line("lives", hearts(world, game.lives())),
        line("pairs-left", text(Type::Heading, game.grid().pairs().to_string())),
        line("best", text(Type::Heading, best.map_or("–".into(), |best| best.to_string()))),
    ]);
    let help = column(S).children([
        aid(world, "hint", Icon::Bulb, game.hints(), &["H"], TileAction::Hint),
        aid(world, "shuffle", Icon::Shuffle, game.shuffles(), &["S"], TileAction::Shuffle),
    ]);
    let pause = command(world, "pause", &["P", "Esc"]).on(|world| Pause::Paused.enter(world));
    let commands = column(S).children([
        equal_row(S, [pause, restart_button(world)]),
        equal_row(S, [stop_button(world), menu_button(world)]),
    ]);
    let heading = column(0.0)
        .child(text(Type::Small, stage))
        .child(text(Type::Title, run.level_name(world)).unbroken().clipped());
    let footer =
        column(XS).grow().with(|node| node.justify_content = JustifyContent::End).child(seed_button(world, run));
    [
        heading,
        score(world, game),
        figures.child(shift),
        divider(),
        help.child((run.mode == Mode::Relaxed).then(|| low(undo_button(world)))),
        footer,
        commands,
    ]
}

fn score(world: &World, game: &Game) -> View {
    let combo =
        (game.combo() > 1).then(|| text(Type::Heading, t!(world, "combo", count = game.combo())).ink(Hue::Vermilion));
    let caption = row(S).height(24.0).child(text(Type::Small, t!(world, "score")).grow()).child(combo);
    well(0.0).child(caption).child(text(Type::Display, game.score().to_string()).unbroken())
}

fn hearts(world: &World, lives: u32) -> View {
    let is_counted = !(1..=MOST_HEARTS).contains(&lives);
    let color = if lives == 0 { Hue::Edge } else { Hue::Vermilion };
    let hearts = (0..if is_counted { 1 } else { lives }).map(|_| Icon::Heart.view(world, color));
    row(XS).children(hearts).children(is_counted.then(|| text(Type::Heading, lives.to_string())))
}

/// It stays enabled when none is left, so that pressing it can say so.
fn aid(world: &World, label: &str, icon: Icon, left: u32, keys: &'static [&'static str], action: TileAction) -> View {
    let (ink, accent) = if left == 0 { (Hue::InkSoft, Hue::Edge) } else { (Hue::Ink, Hue::Jade) };
    let face = [
        icon.view(world, accent),
        text(Type::Body, t!(world, label)).ink(ink).grow(),
        text(Type::Heading, format!("× {left}")).ink(ink),
    ];
    button_with(face).keys(keys).on(move |world| request(world, action.clone())).height(42.0)
}
