//! The live board, on which the mod can be tried while it is made.

use std::time::Duration;

use bevy::prelude::*;
use lian_content::{Library, artwork::Artwork};
use lian_runtime::Wake;
use lian_tiles::{Draft, Game, Level, Status};

use super::{MAKER, state::Maker};
use crate::{
    app::shell::{
        mods::{ChosenTileSet, DEFAULT_THEME, ShownAnyway, WantedLook},
        prelude::*,
    },
    board::BoardSystems,
    tiles::{HiddenPicture, TileBoard},
};

/// How long a finished board stays before it is dealt again.
const TIME_TO_ADMIRE: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    let has_changed = resource_exists_and_changed::<Maker>
        .or_else(resource_changed::<Library>)
        .or_else(not(any_with_component::<Dealt>));
    let systems = (follow_design.run_if(has_changed), clear_away).run_if(in_state(MAKER));
    app.add_systems(Update, systems.before(BoardSystems::Clock));
}

/// What the board was dealt from: a level, and the picture that it hides.
#[derive(Component, PartialEq)]
struct Dealt(Draft, Option<Artwork>);

/// A board with room for every face twice.
fn sample(maker: &Maker) -> Draft {
    let faces = match maker.design().faces().len() {
        0 => 12,
        count => count.min(60),
    };
    let (width, height) = [(4, 4), (6, 6), (8, 8), (10, 12)]
        .into_iter()
        .find(|(width, height)| width * height >= 2 * faces + 4)
        .unwrap_or((10, 12));
    Draft::rectangle(maker.design().name().clone(), width, height, faces as u16)
}

fn follow_design(
    maker: If<Res<Maker>>,
    board: Option<Single<(&Dealt, &mut WantedLook)>>,
    (library, faces): (Res<Library>, Res<ChosenTileSet>),
    mut wake: ResMut<Wake>,
    mut commands: Commands,
) {
    let (design, owner, stem) = (maker.design(), maker.owner(), maker.shown_level());
    let listed = stem.and_then(|stem| maker.draft(&library, stem));
    let mut draft = listed.cloned().unwrap_or_else(|| sample(&maker));
    let mut look = lian_content::Look::of_level(&draft)
        .or(design.look())
        .within(Some(&owner));
    look.theme.get_or_insert(DEFAULT_THEME.into());
    (draft.name, draft.seconds, draft.seconds_per_match) = ("".into(), None, 0);
    let mut campaigns = library.campaigns.of_mod(&owner);
    let hidden =
        stem.and_then(|stem| campaigns.find_map(|(_, campaign)| campaign.hidden_picture(stem)));
    let (wanted, look) = (Dealt(draft, hidden.cloned()), WantedLook(look));
    if let Some((_, mut shown)) = board
        .map(Single::into_inner)
        .filter(|(dealt, _)| **dealt == wanted)
    {
        if shown.set_if_neq(look) {
            wake.now();
        }
    } else if let Ok(level) =
        Level::try_from(wanted.0.clone()).or_else(|_| Level::try_from(sample(&maker)))
        && let Ok(game) = Game::new(&level, rand::random())
    {
        let hidden = wanted
            .1
            .as_ref()
            .map(|picture| HiddenPicture::new(picture, &level));
        let mut board = commands.spawn((
            ScreenBoard(MAKER),
            TileBoard::new(game),
            faces.0.clone(),
            wanted,
            look,
            ShownAnyway,
        ));
        hidden
            .into_iter()
            .for_each(|hidden| _ = board.insert(hidden));
        wake.now();
    }
}

/// Removes a finished board after a while, so that another is dealt.
fn clear_away(
    board: Single<(Entity, &TileBoard), With<Dealt>>,
    (time, mut wake): (Res<Time<Real>>, ResMut<Wake>),
    mut due: Local<Option<Duration>>,
    mut commands: Commands,
) {
    let (entity, board) = *board;
    if board.game().status() == Status::Playing {
        *due = None;
        return;
    }
    let left = due
        .get_or_insert(time.elapsed() + TIME_TO_ADMIRE)
        .saturating_sub(time.elapsed());
    wake.after(left);
    if left.is_zero() {
        commands.entity(entity).despawn();
    }
}
