//! Relaxed games: any size, no clock, plenty of help, and undo.

use bevy::prelude::*;
use lian_text::Name;
use lian_tiles::{Draft, Game, Level, Shift};

use super::{Run, choices, request, run::Mode};
use crate::{
    app::page::{labelled, page},
    board::BoardSystems,
    content::Problem,
    tiles::{TileAction, TileBoard, WithTiles},
    ui::{Type, View, space::*, t, widgets::*},
};

const PLENTY: u32 = 99;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Form>()
        .init_resource::<Trail>()
        .add_systems(Update, remember.after(BoardSystems::Referee).in_set(WithTiles));
}

#[derive(Resource)]
struct Form {
    width: usize,
    height: usize,
    kinds: u16,
    shift: Shift,
    seed: String,
}

impl Default for Form {
    fn default() -> Self {
        Self { width: 14, height: 8, kinds: 20, shift: Shift::None, seed: String::new() }
    }
}

impl Form {
    fn most_kinds(&self) -> u16 {
        (self.width * self.height / 2).min(48) as u16
    }

    /// `Some(None)` for an empty field, which leaves the seed to chance.
    fn seed(&self) -> Option<Option<u64>> {
        if self.seed.trim().is_empty() { Some(None) } else { self.seed.trim().parse().ok().map(Some) }
    }
}

/// The game after each change of its board, the present one last.
#[derive(Resource, Default)]
pub(super) struct Trail(Vec<Game>);

fn remember(board: Single<Ref<TileBoard>>, run: If<Res<Run>>, mut trail: ResMut<Trail>) {
    if board.is_added() {
        trail.0.clear();
    }
    if run.mode == Mode::Relaxed && trail.0.last().is_none_or(|last| last.grid() != board.game().grid()) {
        trail.0.push(board.game().clone());
    }
}

pub(super) fn undo_button(world: &World) -> View {
    command(world, "undo-move", &["Z", "Ctrl+Z"]).enabled(world.resource::<Trail>().0.len() > 1).on(|world| {
        let trail = &mut world.resource_mut::<Trail>().into_inner().0;
        trail.pop();
        if let Some(earlier) = trail.last().cloned() {
            request(world, TileAction::Load(Box::new(earlier)));
        }
    })
}

fn form(world: &mut World) -> &mut Form {
    world.resource_mut::<Form>().into_inner()
}

pub(in crate::app) fn view(world: &World) -> View {
    let current = world.resource::<Form>();
    let kinds = current.kinds.min(current.most_kinds());
    let count = |label: &str, value: usize, most: usize, set: fn(&mut World, usize)| {
        labelled(t!(world, label), stepper(value.to_string(), &Vec::from_iter(2..=most), value, set))
    };
    let seed = column(XS)
        .child(field(&current.seed, 1, Some(20), |world, seed| form(world).seed = seed).on_enter(start))
        .child(text(Type::Small, t!(world, "seed-text")));
    page(
        world,
        "relaxed",
        560.0,
        [
            text(Type::Body, t!(world, "relaxed-text")),
            count("width", current.width, 30, |world, width| form(world).width = width),
            count("height", current.height, 16, |world, height| form(world).height = height),
            count("kinds", kinds.into(), current.most_kinds().into(), |world, kinds| form(world).kinds = kinds as u16),
            labelled(
                t!(world, "shift"),
                super::shift_chooser(world, current.shift, |world, shift| form(world).shift = shift),
            ),
            labelled(t!(world, "seed"), seed),
            command(world, "play", &["L"]).primary().enabled(current.seed().is_some()).on(start).height(46.0),
        ],
    )
}

fn start(world: &mut World) {
    let mut name = Name::from("Relaxed");
    name.set("zh", "休闲模式");
    let chosen = form(world);
    let Some(seed) = chosen.seed() else { return };
    let mut draft = Draft::rectangle(name, chosen.width, chosen.height, chosen.kinds.min(chosen.most_kinds()));
    (draft.shift, draft.hints, draft.shuffles, draft.lives) = (chosen.shift, PLENTY, PLENTY, PLENTY);
    let level = Level::try_from(draft).map_err(|error| Problem::new("relaxed", error));
    choices::start(world, level.and_then(|level| Run::new(Mode::Relaxed, None, level, seed)));
}
