//! What follows a level: the next one, or the end of the run and its place on the leaderboard.

use bevy::prelude::*;
use lian_tiles::{Game, Status};

use super::{
    Mode, Run, campaign, leaderboard, map,
    pause::{menu_button, way_out},
    progress::{Progress, stars},
    run::{self, Difficulty},
    scores::{self, Scores},
};
use crate::{
    app::{icons, screen::Screen, settings::Settings, table, toast},
    board::BoardSystems,
    content::Hue,
    tiles::{TileBoard, TileEvent, TileReport},
    ui::{Type, View, space::*, t, widgets::*},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, notice_end.after(BoardSystems::Referee).run_if(in_state(Screen::Tiles)));
}

/// The run on the table is over.
#[derive(Resource, Clone, Copy)]
pub(super) struct Ending {
    /// `Playing` if the player stopped it.
    status: Status,
    /// Its place on the leaderboard, from 0.
    rank: Option<usize>,
}

impl Ending {
    pub(super) fn was_stopped(self) -> bool {
        self.status == Status::Playing
    }
}

fn notice_end(mut reports: MessageReader<TileReport>, run: Res<Run>, mut commands: Commands) {
    for report in reports.read() {
        if let TileEvent::Ended(status) = report.event {
            commands.queue(toast::dismiss);
            if status != Status::Cleared || run.difficulty.next().is_none() {
                commands.queue(conclude);
            }
        }
    }
}

/// Ends the run. The score is stored at once under the last name used, so closing the window now loses nothing.
pub(super) fn conclude(world: &mut World) {
    let Some(game) = table::get::<TileBoard>(world).map(|board| board.game().clone()) else { return };
    let run = world.resource::<Run>().at(&game);
    if game.status() == Status::Cleared {
        world.resource_mut::<Progress>().record(&run);
    }
    let rank = scores::rank(world, &run);
    world.insert_resource(Ending { status: game.status(), rank });
}

pub(super) fn view(world: &World, run: &Run, game: &Game) -> Option<View> {
    match (world.get_resource::<Ending>(), run.difficulty.next()) {
        (Some(&ending), _) => Some(run_over(world, run, game, ending)),
        (None, Some(next)) if game.status() == Status::Cleared => Some(level_cleared(world, game, next)),
        _ => None,
    }
}

fn totals(world: &World, game: &Game) -> View {
    let figure = |label: &str, value: String| {
        well(0.0).centred().child(text(Type::Small, t!(world, label))).child(text(Type::Figure, value))
    };
    let has_bonus = game.status() == Status::Cleared && game.time_limit().is_some();
    let bonus = has_bonus.then(|| figure("time-bonus", format!("+{}", game.time_bonus())));
    equal_row(M, bonus.into_iter().chain([figure("score", game.score().to_string())]))
}

fn level_cleared(world: &World, game: &Game, next: Difficulty) -> View {
    let onward = button(t!(world, "next-level", level = t!(world, &next.name()))).primary().keys(&["Enter"]);
    let onward = onward.on(move |world| world.resource_mut::<NextState<Difficulty>>().set(next));
    dialog(
        "cleared",
        440.0,
        t!(world, "cleared"),
        [totals(world, game), row(M).child(menu_button(world)).child(onward.grow())],
    )
}

fn run_over(world: &World, run: &Run, game: &Game, ending: Ending) -> View {
    let message = match ending.status {
        Status::Cleared if run.difficulty == Difficulty::Custom => "cleared",
        Status::Cleared => "won",
        Status::OutOfTime => "out-of-time",
        Status::OutOfMoves if game.lives() > 0 => "walled-in",
        Status::OutOfMoves => "out-of-moves",
        _ => "stopped",
    };
    let mut body = vec![text(Type::Body, t!(world, &format!("{message}-text"))).centred(), totals(world, game)];
    body.extend(ending.rank.map(|rank| name_entry(world, run, rank)));
    let is_starred = ending.status == Status::Cleared && matches!(run.mode, Mode::Level | Mode::Daily(_));
    if is_starred {
        body.push(
            column(XS)
                .centred()
                .child(icons::stars(world, stars(&run.level, game)))
                .child(text(Type::Small, t!(world, "stars-text")).centred()),
        );
    }
    let next = run.name.as_deref().filter(|_| is_starred).and_then(|name| campaign::level_after(world, name));
    let onward = match next {
        Some(next) => {
            Some(command(world, "next-on-map", &["Enter"]).primary().on(move |world| map::play(world, &next)))
        }
        None if run.mode.is_ranked() => Some(
            command(world, "leaderboard", &["Enter"])
                .primary()
                .on(move |world| leaderboard::open_at(world, ending.rank)),
        ),
        None => None,
    };
    let again = button(t!(world, "play-again"));
    let again = if onward.is_some() {
        again.on(run::play_again)
    } else {
        again.primary().keys(&["Enter"]).on(run::play_again).grow()
    };
    body.push(row(S).child(way_out(world, &["Esc"])).child(again).child(onward.map(View::grow)));
    dialog("ended", 480.0, t!(world, message), body)
}

fn name_entry(world: &World, run: &Run, rank: usize) -> View {
    let news = if rank == 0 { t!(world, "new-record") } else { t!(world, "ranked", rank = rank + 1) };
    let run = run.clone();
    let name = field(&world.resource::<Settings>().name, 1, Some(lian_net::NAME_LENGTH), move |world, name| {
        world.resource_mut::<Scores>().rename(&run, rank, name.trim());
        name.trim().clone_into(&mut world.resource_mut::<Settings>().name);
    });
    let line = row(M).child(text(Type::Body, t!(world, "your-name"))).child(name.preferred().grow());
    column(M).child(text(Type::Heading, news).ink(Hue::Jade).centred()).child(line)
}
