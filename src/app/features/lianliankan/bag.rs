//! Keeps the run's bag up to date, and offers a second chance for one of its clocks.

use bevy::prelude::*;
use lian_content::{Hue, Icon};
use lian_tiles::{Effect, Game, Item};

use super::{
    InRun,
    deal::RunBoard,
    ending::{self, Ending},
    run::Run,
};
use crate::{
    app::{
        play::{
            finale::Finale,
            icons::sized_icon,
            scene::{Feat, Stage},
            tiles::{progress::Progress, request},
        },
        shell::prelude::*,
    },
    audio::{PlaySound, Sound},
    board::BoardSystems,
    tiles::{TileAction, TileBoard, TileEvent, TileReport},
};

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, offer_second_chance)
        .add_systems(
            Update,
            follow_game
                .after(BoardSystems::Referee)
                .in_set(super::WithRun),
        );
}

fn follow_game(
    board: Single<(Entity, &TileBoard), With<InRun>>,
    If(mut run): If<ResMut<Run>>,
    mut reports: MessageReader<TileReport>,
    mut progress: ResMut<Progress>,
) {
    let (entity, board) = *board;
    let earned = reports.read().filter_map(|report| match report.event {
        TileEvent::Affected(Effect::Earned(item)) if report.board == entity => Some(item),
        _ => None,
    });
    let bag = run.bag.after(&Vec::from_iter(earned), board.game());
    if run.has_bag() && bag != run.bag {
        run.bag = bag;
        progress
            .bags
            .extend(run.campaign.clone().map(|campaign| (campaign, bag)));
    }
}

/// The game after a clock has bought more time, if time has run out and the bag has a clock.
pub(super) fn second_chance(run: &Run, game: &Game) -> Option<Game> {
    game.second_chance().filter(|_| run.has_bag())
}

fn offer_second_chance(
    board: RunBoard,
    (run, ending): (If<Res<Run>>, Option<Res<Ending>>),
    finale: Option<Res<Finale>>,
    (locale, stage): (Res<Locale>, Stage),
) -> Option<View> {
    let game = board.game();
    let revived = second_chance(&run, game).filter(|_| ending.is_none())?;
    let offer = t!(
        locale,
        "second-chance-text",
        seconds = Game::SECOND_CHANCE.as_secs(),
        count = game.items(Item::Clock)
    );
    let go_on =
        request(TileAction::Update(Box::new(revived))).then(send(PlaySound::new(Sound::Item)));
    let body = [
        row(0.0)
            .centred()
            .child(sized_icon(Icon::Clock, &stage.theme, Hue::Jade, 96.0).moving(Motion::Pop)),
        text(
            Type::Heading,
            t!(locale, "pairs-were-left", count = game.grid().pairs()),
        )
        .centred(),
        text(Type::Body, offer).centred(),
        equal_row(
            M,
            [
                command(&locale, "give-up", &["Esc"]).on(ending::end_run),
                command(&locale, "use-clock", &["Enter", "C"])
                    .primary()
                    .on(go_on),
            ],
        ),
    ];
    let scene = stage.scene("second-chance", Feat::None, t!(locale, "out-of-time"), body);
    Some(Finale::hold(finale.as_deref(), scene))
}
