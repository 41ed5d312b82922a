//! The screen of a battle at this computer, with its pause and its results.

use bevy::prelude::*;
use lian_tiles::battle::Bird;

use super::{
    BATTLE, BIRDS, TWO_PLAYERS, birds,
    referee::{self, Series},
};
use crate::app::{
    play::{
        battle::{Arena, ArenaView, BattleSystems, parts, results::Results},
        focus_loss::PlayerIsAway,
        icons::pause_icon,
    },
    shell::prelude::*,
};

pub(super) fn plugin(app: &mut App) {
    let pausing = pause
        .before(BattleSystems::Clock)
        .run_if(resource_exists::<Series>);
    app.add_screen(BATTLE, view)
        .add_overlay(Layer::Screen, results)
        .add_overlay(Layer::Screen, pause_menu)
        .add_systems(Update, pausing)
        .add_systems(OnExit(BATTLE), |mut commands: Commands| {
            commands.remove_resource::<Paused>()
        });
}

/// Exists while the pause menu is open.
#[derive(Resource, Clone)]
struct Paused;

/// Any dialog pauses the battle too.
fn pause(
    mut arena: If<ResMut<Arena>>,
    (paused, dialogs): (Option<Res<Paused>>, Res<Dialogs>),
    mut away: MessageReader<PlayerIsAway>,
    mut commands: Commands,
) {
    if away.read().count() > 0 && arena.battle.running {
        commands.insert_resource(Paused);
    }
    let is_paused = (paused.is_some() || dialogs.is_open()) && arena.battle.running;
    if arena.is_paused != is_paused {
        arena.is_paused = is_paused;
    }
}

fn view(arena: ArenaView, canvas: Res<Canvas>) -> View {
    let pause = button_with([pause_icon(&arena.theme)]).keys(&["P", "Esc"]);
    let pause = pause.on(insert(Paused)).named(&t!(arena.locale, "pause"));
    overlay()
        .padding(S)
        .child(arena.view(**canvas, Some(pause)))
}

/// The screen on which the series was set up.
fn setup(arena: &Arena) -> Screen {
    if arena.own.len() > 1 {
        TWO_PLAYERS
    } else {
        BIRDS
    }
}

fn pause_menu(
    _: If<Res<Paused>>,
    arena: If<Res<Arena>>,
    dialogs: Res<Dialogs>,
    locale: Res<Locale>,
) -> Option<View> {
    (!dialogs.is_open() && arena.battle.running).then(|| {
        let resume = command(&locale, "resume", &["P", "Esc"])
            .primary()
            .on(remove::<Paused>());
        let again =
            command(&locale, "deal-again", &["R"]).on(remove::<Paused>().then(referee::rematch));
        let leave = link(&locale, "end-battle", &["M"], setup(&arena));
        let help = arena.battle.rules.attacks.then(|| {
            let rule = text(Type::Body, t!(locale, "attacks-text"));
            well(S).children([rule, parts::legend(&locale, 2)])
        });
        let body = help
            .into_iter()
            .chain([resume.height(46.0), equal_row(S, [again, leave])]);
        dialog("pause", 560.0, t!(locale, "paused"), body)
    })
}

fn results(results: Results, _: If<Res<Series>>) -> Option<View> {
    results.view(|| ways_on(&results.locale, &results.arena))
}

fn ways_on(locale: &Locale, arena: &Arena) -> Vec<View> {
    let next = arena.beaten_bird().and_then(Bird::next);
    let rematch = command(locale, "rematch", &["R"]);
    let rematch = if next.is_some() {
        rematch
    } else {
        rematch.primary()
    };
    let challenge = next.map(|next| {
        let label = t!(locale, "challenge", name = parts::bird_name(locale, next));
        button(label)
            .keys(&["N"])
            .primary()
            .on(birds::challenge(next))
    });
    let back = link(locale, "back", &["Esc"], setup(arena));
    [back, rematch.on(referee::rematch)]
        .into_iter()
        .chain(challenge)
        .collect()
}
