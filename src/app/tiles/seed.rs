//! Shows a game's seed, and lets another be typed.

use bevy::prelude::*;

use super::{
    Run,
    run::{self, Mode},
};
use crate::ui::{Type, View, space::*, t, widgets::*};

/// The seed being typed, while the dialog is open.
#[derive(Resource)]
pub(super) struct TypedSeed(String);

pub(super) fn seed_button(world: &World, run: &Run) -> View {
    let seed = run.game.seed().to_string();
    let button = button_with([text(Type::Small, t!(world, "seed-is", seed = &seed)).unbroken()]).quiet().keys(&["D"]);
    low(button
        .enabled(!matches!(run.mode, Mode::Daily(_)))
        .on(move |world| world.insert_resource(TypedSeed(seed.clone()))))
}

pub(super) fn view(world: &World) -> Option<View> {
    let typed = &world.get_resource::<TypedSeed>()?.0;
    let seed: Option<u64> = typed.trim().parse().ok();
    let close = |world: &mut World| _ = world.remove_resource::<TypedSeed>();
    let deal = command(world, "deal-seed", &["Enter"]).primary().enabled(seed.is_some()).on(move |world| {
        close(world);
        world.resource_mut::<Run>().seed = seed;
        run::restart(world);
    });
    let field = field(typed, 1, Some(20), |world, typed| {
        if let Some(mut seed) = world.get_resource_mut::<TypedSeed>() {
            seed.0 = typed;
        }
    });
    let buttons = equal_row(M, [command(world, "cancel", &["Esc"]).on(close), deal]);
    Some(dialog(
        "seed",
        460.0,
        t!(world, "seed"),
        [text(Type::Body, t!(world, "deal-seed-text")).centred(), field.preferred(), buttons],
    ))
}
