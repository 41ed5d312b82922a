//! Shows a game's seed, and lets the player type another seed.

use bevy::prelude::*;

use super::{
    TILES, deal,
    pause::Pause,
    run::{Mode, Run},
};
use crate::app::shell::prelude::*;

/// The number of digits in the largest seed.
pub(super) const SEED_LENGTH: usize = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_overlay(Layer::Screen, view)
        .add_systems(OnExit(TILES), |mut commands: Commands| {
            commands.remove_resource::<TypedSeed>()
        });
}

/// The seed being typed, while the dialog is open.
#[derive(Resource, Clone)]
pub(super) struct TypedSeed(String);

pub(super) fn seed_button(locale: &Locale, run: &Run) -> View {
    let seed = run.game.seed().to_string();
    let button = button_with([text(Type::Small, t!(locale, "seed-is", seed = &seed)).unbroken()])
        .quiet()
        .unshown_keys(&["D"]);
    low(button
        .enabled(!matches!(run.mode, Mode::Daily(_)))
        .on(insert(TypedSeed(seed))))
}

fn view(typed: If<Res<TypedSeed>>, locale: Res<Locale>) -> View {
    let TypedSeed(typed) = &**typed;
    let title = t!(locale, "seed");
    let deal = set(|run: &mut Run, seed| run.seed = Some(seed))
        .then(remove::<TypedSeed>())
        .then(Pause::Running.enter())
        .then(deal::restart);
    let deal = command(&locale, "deal-seed", &["Enter"])
        .primary()
        .on_some(typed.trim().parse().ok(), &deal);
    let cancel = command(&locale, "cancel", &["Esc"]).on(remove::<TypedSeed>());
    let field = field(
        typed,
        1,
        Some(SEED_LENGTH),
        set(|seed: &mut TypedSeed, typed| seed.0 = typed),
    );
    let body = [
        text(Type::Body, t!(locale, "deal-seed-text")).centred(),
        field.named(&title).preferred(),
        equal_row(M, [cancel, deal]),
    ];
    dialog("seed", 460.0, title, body)
}
